// A person's answers by comment: which files hold them, and what is left of them once the review has changed.
import type { FeedbackDocument } from '../protocol/document.js';
import { answerCodeOf, hasExpired } from '../protocol/questions.js';
import { readDocument } from '../protocol/read.js';
import {
  ADDED_ITEMS,
  describeAnswers,
  hashQuestions,
  listAnswered,
  restate,
  type SomeAnswers,
  saysOnlyPartOf,
  withoutVerdicts,
} from '../protocol/restate.js';
import type { Feedback } from '../protocol/schemas/feedback.js';
import type { Review } from '../protocol/schemas/review.js';
import { copyOf } from '../rounds/copies.js';
import { comparedAnswersOf, digestOf } from '../rounds/digest.js';
import { canonical, sha256 } from '../support/canonical.js';
import { groupBy, indexBy, memoiseWeakly, uniqueBy } from '../support/collections.js';
import { fileText } from '../support/json.js';
import type { AnswersVersion, ChangedQuestion, Deferral, GivenAnswers } from './conversation.js';
import { undeferred } from './deferrals.js';

/** The feedback in a receipt, unless the receipt was edited or deleted. */
export const readVersion = memoiseWeakly(({ file }: AnswersVersion): Feedback | undefined => {
  const document = file && readDocument({ path: 'feedback.json', content: Buffer.from(file) }, 0);
  return document && document.kind === 'feedback' ? document.feedback : undefined;
});

/**
 * Whether a file holds what this person has said by comment at some time, written for any version of the review. Their
 * answered page never does, even if it says the same: it must not be written over.
 */
export function isOwnFile({ review, logins, versions }: GivenAnswers, document: FeedbackDocument): boolean {
  const { reviewId, feedback } = document;
  const name = feedback.respondent?.name?.toLowerCase() ?? '';
  if (reviewId !== review || feedback.via !== 'chat' || !logins.includes(name)) return false;
  if (versions.some(({ digest }) => digest === copyOf(document).digest)) return true;
  const isFromThen = versions.some(({ at }) => at === feedback.respondedAt);
  return (
    isFromThen &&
    saysOnlyPartOf(
      feedback,
      versions.flatMap((version) => readVersion(version) ?? []),
    )
  );
}

export interface UpdatedAnswers {
  /** Their file for this version of the review, and its digest. Both are missing where none of their answers is left. */
  file?: string;
  digest?: string;
  /** The same answers, where the review is no longer the one that they answered. */
  restated?: Feedback;
  /** The questions that have changed since they answered them. `key` stands for one in a deferral. */
  changed: (ChangedQuestion & { key: string })[];
  /** What they had said of those, for a person to read. */
  changedAnswers?: string[];
}

/** A question that someone has answered. `source` holds that answer, unless its receipt is lost. */
interface Answered extends ChangedQuestion {
  source?: Feedback;
  /** It is asked in the words that they answered. */
  isSame: boolean;
}

/** An amendment leaves out the changed questions that it passes over. Their answers stay in the receipts before it. */
function listEverAnswered(given: GivenAnswers, latest: Feedback, review: Review): Answered[] {
  const hashes = hashQuestions(review);
  const listIn = ({ at, code, asked }: AnswersVersion, source: Feedback | undefined): Answered[] => {
    const known = new Set<string | undefined>(asked);
    const isSame = (id: string): boolean =>
      code === answerCodeOf(review) || id === ADDED_ITEMS || known.has(hashes.get(id));
    return (source ? listAnswered(source) : []).map((each) => ({ ...each, at, source, isSame: isSame(each.id) }));
  };
  const keyOf = ({ at, id }: ChangedQuestion): string => `${at} ${id}`;
  const times = new Set(given.changed.map(({ at }) => at));
  const versions = given.versions.filter(({ at }) => times.has(at)).reverse();
  const earlier = indexBy(
    versions.flatMap((version) => listIn(version, readVersion(version))),
    keyOf,
  );
  // A file has one time for all its answers, so it cannot take back in an approval that had expired by then.
  const expired = new Set(
    review.items.filter((item) => hasExpired(item, Date.parse(given.latest.at))).map(({ id }) => id),
  );
  const passedOver = given.changed.map((each) => {
    const found = earlier.get(keyOf(each));
    return { ...each, ...found, isSame: found?.isSame === true && !expired.has(each.id) };
  });
  return uniqueBy([...passedOver, ...listIn(given.latest, latest)], ({ id }) => id);
}

function bySource(answered: readonly Answered[]): SomeAnswers[] {
  return [...groupBy(answered, ({ source }) => source)].flatMap(([feedback, own]) =>
    feedback ? { feedback, ids: new Set(own.map(({ id }) => id)) } : [],
  );
}

/**
 * Their answers for the review as it is now. Those to changed questions do not count, and once such a question is
 * deferred its notes come back. `own` are their files on the branch. The result is undefined if the review has changed,
 * and neither a receipt nor a file still has the answers.
 */
export function updateAnswers(
  given: GivenAnswers,
  review: Review,
  own: readonly FeedbackDocument[],
  deferrals: readonly Deferral[],
): UpdatedAnswers | undefined {
  const { code, digest, file } = given.latest;
  const isCurrent = code === answerCodeOf(review);
  if (isCurrent && given.changed.length === 0) return { file, digest, changed: [] };
  const latest = readVersion(given.latest) ?? own.find((each) => copyOf(each).digest === digest)?.feedback;
  if (!latest) return undefined;

  const hashes = hashQuestions(review);
  const keyOf = ({ id, at }: ChangedQuestion): string =>
    sha256(canonical([review.id, 'changed', given.logins[0], id, at, hashes.get(id)])).slice(0, 12);
  const answered = listEverAnswered(given, latest, review);
  const changed = answered.filter(({ isSame }) => !isSame).map((each) => ({ ...each, key: keyOf(each) }));
  const blocking = new Set(undeferred(changed, deferrals));
  const changedAnswers = bySource(changed).flatMap(({ feedback, ids }) =>
    describeAnswers(feedback, (id) => ids.has(id)),
  );
  const same = answered.filter(({ isSame }) => isSame);
  const deferred = changed.filter((each) => !blocking.has(each) && hashes.has(each.id));
  if (isCurrent && [...same, ...deferred].every(({ source }) => source === latest))
    return { file, digest, changed, changedAnswers };

  const notes = bySource(deferred).map(({ feedback, ids }) => ({ feedback: withoutVerdicts(feedback), ids }));
  const restated = restate(latest, review, [...bySource(same), ...notes]);
  if (listAnswered(restated).length === 0) return { restated, changed, changedAnswers };
  return { file: fileText(restated), digest: digestOf(comparedAnswersOf(restated)), restated, changed, changedAnswers };
}

/**
 * What an amendment starts from once the latest receipt is lost: the notes and added items of the last one that is left.
 * Its verdicts do not count, since the lost one may have changed them.
 */
export function salvageNotes({ latest }: GivenAnswers, review: Review): Feedback | undefined {
  let version: AnswersVersion | undefined = latest;
  while (version && !readVersion(version)) version = version.amends;
  const last = version && readVersion(version);
  if (!last) return undefined;
  return restate(last, review, [{ feedback: withoutVerdicts(last), ids: new Set(hashQuestions(review).keys()) }]);
}
