import { LONGEST } from '../protocol/limits.js';
import { hasExpired } from '../protocol/questions.js';
import type { Item, Review } from '../protocol/schemas/review.js';
import { type AnswerToCarry, answersToCarry } from '../rounds/answers-to-carry.js';
import { type Round, roundsBefore } from '../rounds/chain.js';
import { traceHistories } from '../rounds/history.js';
import { copiedWords } from '../rounds/item-text.js';
import { makeQuoteCheck, type QuoteCheck } from '../rounds/quotes.js';
import { memoise, unlessEmpty } from '../support/collections.js';
import { formatDateTime } from '../support/date-time.js';
import { valueAt } from '../support/json.js';
import { shorten } from '../support/text.js';
import { copiesDescriber, withCopiesParagraph } from './copies-paragraph.js';
import { type ChainDocument, type Reread, rereadDocuments } from './document/reread.js';
import { reviewEchoedBy } from './echoed-review.js';
import { type Drafted, draftItems, freeId } from './items.js';
import { diagramsFor, fieldsFor, flowFor, sectionsFor, stepFits } from './needed-parts.js';
import { expectedTasks, requiredTasks } from './tasks.js';

export interface Draft extends Pick<Reread, 'changes' | 'unasked'> {
  review: Review;
  /** What the author must write before the draft passes the check. */
  required: string[];
  /** What the reviewer will expect, though no rule asks for it. */
  expected: string[];
}

/** What holds for every round. `intro`, `subtitle`, `brief`, `createdBy` and `usage` describe only their own. */
const KEPT_FIELDS = ['ask', 'afterwards', 'audience', 'addNoun', 'allowAddedItems', 'focus'];

/** A round that is not in the repository still has its id. */
export function idAfter(round: Round, all: readonly Round[]): string {
  const ending = `-r${round.number + 1}`;
  const taken = all.flatMap(({ id, questions }) => [id, questions?.review.continues ?? id]);
  return freeId(round.id.replace(/-r\d+(-\d+)?$/, '').slice(0, 64 - ending.length) + ending, new Set(taken));
}

function titleAfter(round: Round, { title }: Review): string {
  const ending = ` · round ${round.number + 1}`;
  return shorten(title.replace(/ · round \d+$/i, ''), LONGEST.reviewTitle - ending.length) + ending;
}

function keepTrueQuotes({ affects = [] }: Item, checkQuote: QuoteCheck): Item['affects'] {
  return unlessEmpty(affects.filter((quoted) => checkQuote(quoted, [])?.severity !== 'error'));
}

/** The items as the draft has them, and a task for whatever one of them had no place for. */
function finishItems(
  drafted: readonly Drafted[],
  latest: Review,
  flow: Review['flow'],
  all: readonly Round[],
): { items: Item[]; tasks: string[] } {
  const checkQuote = makeQuoteCheck(all);
  const describerOf = memoise(copiesDescriber);
  const told = new Set<AnswerToCarry>();
  const tasks: string[] = [];
  const items = drafted.map(({ item, carries, source }): Item => {
    // Every option of a section carries its pick, but the copies' picks are told once.
    const untold = carries.filter((answer) => !told.has(answer));
    for (const answer of carries) told.add(answer);
    const sentences = [...new Set(untold.flatMap((answer) => describerOf(answer.round)(answer)))];
    const allCounted = carries.some(({ said }) => said);
    const body = sentences.length ? withCopiesParagraph(item.body ?? '', sentences, allCounted) : item.body;
    if (sentences.length && !body)
      tasks.push(
        `${item.id}: what each copy answered, for which its body has no room: ${shorten(copiedWords(sentences.join(' ')), 1000)}`,
      );
    const losesStep = item.step && source !== latest && source.flow !== flow && !stepFits(item.step, flow);
    if (losesStep) tasks.push(`${item.id}: a new "step", since its old one does not fit the flow any more`);
    return {
      ...item,
      body: body ?? item.body,
      step: losesStep ? undefined : item.step,
      affects: keepTrueQuotes(item, checkQuote),
    };
  });
  return { items, tasks };
}

/**
 * The round after `round`. Undefined where nothing is left open. It invents no words of the author's. `documents` has
 * those that the chain's questions were made from, by their paths.
 */
export function draftNextRound(
  round: Round,
  all: readonly Round[],
  now: number,
  documents: ReadonlyMap<string, ChainDocument> = new Map(),
): Draft | undefined {
  const history = traceHistories([round, ...roundsBefore(round)].reverse()).get(round);
  const toCarry = [...answersToCarry(round), ...(history?.dropped ?? [])];
  const { drafted, changes, unasked } = rereadDocuments(round, draftItems(round, toCarry), documents);
  const [file] = round.comparison().files;
  if (!file || drafted.length === 0) return undefined;

  const latest = round.questions?.review ?? reviewEchoedBy(file.feedback);
  const flow = flowFor(drafted, latest);
  const { items, tasks } = finishItems(drafted, latest, flow, all);
  // The protocol refuses an approval that expired before its review was created. Without a date, it only warns.
  const isDated = !items.some((item) => hasExpired(item, now));
  const review: Review = {
    protocol: latest.protocol,
    schemaVersion: 1,
    id: idAfter(round, all),
    continues: round.id,
    title: titleAfter(round, latest),
    createdAt: isDated ? formatDateTime(now) : undefined,
    ...Object.fromEntries(KEPT_FIELDS.map((key) => [key, valueAt(latest, [key])])),
    verdictSet: latest.verdictSet,
    fields: fieldsFor(drafted, latest),
    sections: sectionsFor(drafted),
    flow,
    diagrams: diagramsFor(drafted, latest, flow),
    items,
  };
  return {
    review,
    changes,
    unasked,
    required: requiredTasks(review, round, toCarry),
    expected: [...expectedTasks(review, drafted, round, now), ...tasks],
  };
}
