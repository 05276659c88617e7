import { UNSET } from '../../protocol/answers.js';
import type { Option } from '../../protocol/questions.js';
import { hasExpired, verdictsFor } from '../../protocol/questions.js';
import type { Request } from '../../protocol/schemas/feedback.js';
import type { Item, Review } from '../../protocol/schemas/review.js';
import { quoteAll } from '../../support/text.js';
import type { Target } from './targets.js';

/** What a line does to a question. `note` gives a note and nothing else. */
export type Act =
  | { kind: 'verdict'; item: Item; verdict: string }
  | { kind: 'pick'; item: Item }
  | { kind: 'request'; item: Item; request: Request['kind'] }
  | { kind: 'note'; item: Item }
  | { kind: 'unset' };

export function isLateApproval(act: Act, now: number): boolean {
  return act.kind === 'verdict' && act.verdict === 'approve' && hasExpired(act.item, now);
}

type Read = { act: Act; note: string } | { fault: string };

/** No label, value or id is longer, however it is spaced. */
const LONGEST_WORDS = 100;

/** Phones add capitals, curly apostrophes and full stops. */
function plain(words: string): string {
  return words
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[‘’]/g, "'")
    .replace(/\s+/g, ' ')
    .trim()
    .replace(/(?<=[^.!])[.!]$/, '');
}

function actsOnItem(review: Review, item: Item, words: string): Act[] {
  if (words === UNSET) return [{ kind: 'unset' }];
  const verdicts = verdictsFor(review, item).filter(({ value, label }) => words === value || words === plain(label));
  if (verdicts.length) return verdicts.map(({ value }) => ({ kind: 'verdict', item, verdict: value }));
  return words === 'example' || words === 'explain' ? [{ kind: 'request', item, request: words }] : [];
}

function actsOnChoice(options: readonly Option[], words: string): Act[] {
  if (words === UNSET) return [{ kind: 'unset' }];
  const byLetter = options.find(({ letter }) => letter === words.replace(/\)$/, ''));
  const picked = byLetter ?? options.find(({ item }) => item.id === words);
  return picked ? [{ kind: 'pick', item: picked.item }] : [];
}

function itemOf({ question, option }: Target): Item | undefined {
  return question.kind === 'item' ? question.item : option;
}

function actsOf(review: Review, target: Target, words: string): Act[] {
  const item = itemOf(target);
  if (item) return actsOnItem(review, item, plain(words));
  return target.question.kind === 'choice' ? actsOnChoice(target.question.options, plain(words)) : [];
}

/** Every way to read a text as words that we know, and a note after a colon. A label may hold a colon too. */
function readingsOf(review: Review, target: Target, text: string): { act: Act; note: string }[] {
  const ends = [...text.slice(0, LONGEST_WORDS).matchAll(/[:：]/g)].map(({ index }) => index);
  if (text.length <= LONGEST_WORDS) ends.push(text.length);
  return ends.flatMap((end) =>
    actsOf(review, target, text.slice(0, end)).map((act) => ({ act, note: text.slice(end + 1).trim() })),
  );
}

function whatWouldDo(review: Review, target: Target): string {
  const { question } = target;
  const item = itemOf(target);
  if (item) {
    const verdicts = verdictsFor(review, item).map(({ value, label }) => (item.approval ? value : label));
    return `Question ${question.number} takes one of ${quoteAll([...verdicts, 'explain', 'example', UNSET], 12)}. A note goes after a colon.`;
  }
  const last = question.kind === 'choice' ? question.options.at(-1)?.letter : 'a';
  const otherwise =
    review.allowAddedItems === false ? '' : ' If no option will do, add a line "+ A title: what you want".';
  return `Question ${question.number} is a choice: give one letter from a to ${last}, as in "${question.number} a: your note".${otherwise}`;
}

/** A verdict's value, or its label where the value is another verdict's label. */
function clearNameOf(review: Review, item: Item, verdict: string): string {
  if (actsOnItem(review, item, verdict).length === 1) return verdict;
  return verdictsFor(review, item).find(({ value }) => value === verdict)?.label ?? verdict;
}

function onlyReading(readings: { act: Act; note: string }[], review: Review, target: Target): Read {
  const [first, second] = readings;
  if (!first) return { fault: whatWouldDo(review, target) };
  if (!second) return first;
  const values = readings.flatMap(({ act }) =>
    act.kind === 'verdict' ? [clearNameOf(review, act.item, act.verdict)] : [],
  );
  return { fault: `That can mean more than one verdict. Write the one that you mean as ${quoteAll(values)}.` };
}

/** After a bare colon comes a note, or the option that a choice picks. */
function readAfterColon(review: Review, target: Target, text: string): Read {
  const readings = readingsOf(review, target, text);
  const item = itemOf(target);
  if (!item) return onlyReading(readings, review, target);
  if (readings.length === 0) return { act: { kind: 'note', item }, note: text };
  return {
    fault: 'After a colon comes a note, and this one reads like a verdict. For a verdict, leave that colon out.',
  };
}

/** What the rest of a line, after its numbers or ids, says of one target. It is never guessed. */
export function readWords(review: Review, target: Target, rest: string): Read {
  if (/^[:：]/.test(rest)) return readAfterColon(review, target, rest.slice(1).trim());
  const readings = readingsOf(review, target, rest);
  // "1 - agree", unless the dash belongs to a label.
  return onlyReading(
    readings.length ? readings : readingsOf(review, target, rest.replace(/^[-–—=]\s*/, '')),
    review,
    target,
  );
}
