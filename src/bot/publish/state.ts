import type { Files } from '../../gate/files.js';
import type { Scope } from '../../gate/scope.js';
import { type Turn, turnOfReport } from '../../gate/turn.js';
import { type Document, readableAnswersOf } from '../../protocol/document.js';
import type { Report } from '../../report/schema.js';
import { copyOf, type SeenCopy, seenKeyOf } from '../../rounds/copies.js';
import { uniqueBy, unlessEmpty } from '../../support/collections.js';
import { byText } from '../../support/text.js';
import { offerKey, reviewsOnOffer } from '../commands/choose-target.js';
import { canReopen } from '../commands/reopen.js';
import { lastCommentBeforeShown, type PostedCommand, type PullConversation } from '../conversation/conversation.js';
import type { State } from '../conversation/markers.js';
import { latestReceipts } from '../conversation/receipts.js';
import type { TaskOf } from '../task.js';

/** More than one comment can show. */
const MOST_CODES = 1000;
const MOST_OFFERS = 200;
const MOST_ASKING = 50;
/** More than one comment can remember copies. */
const MOST_WORDINGS = 500;

/** Every copy that this pull request has held. Those that are gone come first, since only this list knows of them. */
function seenAfter(files: Files, scope: Scope, conversation: PullConversation): SeenCopy[] {
  const describe = (document: Document): SeenCopy[] => {
    const { path, blob, commit } = document.origin;
    const answers = readableAnswersOf(document);
    return answers && blob && commit
      ? [{ review: answers.reviewId, path, blob, commit, digest: copyOf(answers).digest }]
      : [];
  };
  const held = files.documents.filter(({ origin }) => files.changed.has(origin.path)).flatMap(describe);
  // A force push would take the commits in which no run saw them.
  const inCommits = new Set(files.pull?.earlierAnswers);
  const unseen = scope.files.seen.flatMap((file) =>
    'document' in file && inCommits.has(file.document) ? describe(file.document) : [],
  );
  const before = uniqueBy([...conversation.state.seen, ...unseen], seenKeyOf);
  const present = new Set(held.map(seenKeyOf));
  const gone = before.filter((copy) => !present.has(seenKeyOf(copy)));
  return [gone, uniqueBy(held, seenKeyOf)].flatMap((copies) =>
    copies.toSorted((a, b) => byText(seenKeyOf(a), seenKeyOf(b))),
  );
}

/** The choices that wait for a reply, and whose authors cannot have seen the copies that the comment shows now. */
export function listPostedEarlier(
  pending: readonly PostedCommand[],
  before: State,
  offers: State['offers'],
): string[] | undefined {
  const showsMore = offers?.some((key) => !before.offers?.includes(key));
  const ids = pending
    .filter(({ id, command }) => command.verb === 'choose' && (showsMore || before.postedEarlier?.includes(id)))
    .map(({ id }) => id);
  return unlessEmpty(ids.slice(0, MOST_CODES));
}

/** Those of files that are gone stay, in case they come back. */
function wordingsAfter({ pull }: Files, before: State['wordings'] = []): State['wordings'] {
  const present = [...(pull?.wordings ?? [])].flatMap(([answers, { blob, isOnBase }]) =>
    isOnBase ? [] : { answers, blob },
  );
  const all = uniqueBy([...present, ...before], ({ answers }) => answers).slice(0, MOST_WORDINGS);
  return unlessEmpty(all);
}

/** When each review's questions were first shown as they are now, which answers without a code are held against. */
function listAsking(conversation: PullConversation, { reviews }: Report): State['asking'] {
  const codes = reviews.flatMap(({ answerCode }) => answerCode ?? []).slice(0, MOST_ASKING);
  const after = (code: string): number =>
    conversation.state.asking?.find((each) => each.code === code)?.after ??
    lastCommentBeforeShown(conversation, code) ??
    conversation.lastCommentId;
  return unlessEmpty(codes.map((code) => ({ code, after: after(code) })));
}

export interface StateFacts {
  files: Files;
  scope: Scope;
  report: Report;
  head: string;
  /** What the merge queue has just found. */
  queue: TaskOf<'pull'>['queue'];
  requested: State['requested'];
  turn: Turn | undefined;
}

/** What the comment is to remember. */
export function nextState(
  conversation: PullConversation,
  { files, scope, report, head, queue: news, requested, turn }: StateFacts,
): State {
  const { state: before, earlier, pending } = conversation;
  const queue = news === undefined ? before.queue : news && { head, ...news };
  const onOffer = reviewsOnOffer(report);
  const offers = unlessEmpty(onOffer.slice(0, MOST_OFFERS).map(offerKey));
  const decided = new Set(report.reviews.filter(({ choice, allCount }) => choice || allCount).map(({ id }) => id));
  const shown = new Set(report.reviews.map(({ id }) => id));
  const inherits = [
    ...new Set([...latestReceipts(earlier)].flatMap(([review, { pull }]) => (shown.has(review) ? [pull] : []))),
  ].sort((a, b) => a - b);
  // Once the rival copy is on the base branch, the report itself says more than the queue's note could.
  const isStale =
    queue?.head !== head ||
    report.reviews.some(({ id, copies }) => copies.length > 1 && queue.reviews.includes(id) && !decided.has(id));
  return {
    seen: seenAfter(files, scope, conversation),
    wordings: wordingsAfter(files, before.wordings),
    answered: before.answered,
    inherits: unlessEmpty(inherits),
    codes: [
      report.deferCode ?? [],
      report.reviews.flatMap(({ answerCode }) => answerCode ?? []),
      onOffer.flatMap(({ allCode, copies }) => [allCode ?? [], ...copies.map(({ code }) => code)].flat()),
    ]
      .flat()
      .slice(0, MOST_CODES),
    offers,
    postedEarlier: listPostedEarlier(pending, before, offers),
    asking: listAsking(conversation, report),
    canReopen: canReopen(report) || undefined,
    queue: isStale ? undefined : queue,
    turn,
    lastRun: { head, turn: turnOfReport(report) },
    requested,
  };
}
