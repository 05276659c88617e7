import { UNSET } from '../../protocol/answers.js';
import { FILE_START, isError } from '../../protocol/finding.js';
import type { Question } from '../../protocol/questions.js';
import { itemsOf, questionsOf } from '../../protocol/questions.js';
import { checkValue } from '../../protocol/reading/check-value.js';
import { feedbackFromPage } from '../../protocol/reading/page-feedback.js';
import type { Feedback, Request } from '../../protocol/schemas/feedback.js';
import type { Item, Review } from '../../protocol/schemas/review.js';
import type { Seed } from '../../protocol/schemas/seed.js';
import { groupBy, indexBy } from '../../support/collections.js';
import { normalise, quote } from '../../support/text.js';
import type { Added, LineFault, ReadLines, Said } from './read-lines.js';
import { joinedNotes, readLines } from './read-lines.js';
import { isLateApproval } from './words.js';

export interface Answering {
  name: string;
  role?: string;
  /** The time of the answers. */
  at: string;
  /** The same person's answers that these amend. */
  earlier?: Feedback;
}

export type Answers = Pick<ReadLines, 'said' | 'added'>;

/** What a file says of each question, as its lines would have. */
function answersIn(
  { responses, choices, requests, addedItems = [] }: Feedback,
  questions: Iterable<Question>,
): Answers {
  const byItem = indexBy(responses, ({ itemId }) => itemId);
  const picked = new Set(choices?.map(({ itemId }) => itemId));
  const asked = groupBy(requests ?? [], ({ itemId }) => itemId);
  const saidOf = (item: Item): Said[] => {
    const { verdict = UNSET, note } = byItem.get(item.id) ?? {};
    const said: Said[] = [{ act: { kind: 'verdict', item, verdict }, note: note ?? '' }];
    if (picked.has(item.id)) said.push({ act: { kind: 'pick', item }, note: '' });
    for (const { kind, note } of asked.get(item.id) ?? [])
      said.push({ act: { kind: 'request', item, request: kind }, note: note ?? '' });
    return said;
  };
  return {
    said: new Map([...questions].map((question) => [question, itemsOf(question).flatMap(saidOf)])),
    added: addedItems.map(({ title, body }) => ({ title, body })),
  };
}

/** Lines replace all that was said of their questions, and an added item replaces one with its title. The rest stays. */
function amended(review: Review, earlier: Feedback, { said, added }: Answers): Answers {
  const numbers = new Set([...said.keys()].map(({ number }) => number));
  const kept = answersIn(
    earlier,
    questionsOf(review).filter(({ number }) => !numbers.has(number)),
  );
  const keyOf = ({ title }: Added): string => normalise(title).toLowerCase();
  const titles = new Set(added.map(keyOf));
  return {
    said: new Map([...kept.said, ...said]),
    added: [...kept.added.filter((each) => !titles.has(keyOf(each))), ...added],
  };
}

/** The answers in the shape that a review page keeps them in. */
function seedOf({ said, added }: Answers): Seed {
  const seed = {
    verdicts: new Map<string, string>(),
    notes: new Map<string, string>(),
    choices: new Map<string, string>(),
  };
  const requests = new Map<string, { example: boolean; explain: boolean; note: string }>();
  for (const [question, all] of said) {
    const byItem = groupBy(all, ({ act }) => (act.kind === 'unset' ? itemsOf(question)[0] : act.item)?.id ?? '');
    for (const [id, own] of byItem) {
      const asks = (kind: Request['kind']): boolean =>
        own.some(({ act }) => act.kind === 'request' && act.request === kind);
      seed.notes.set(id, joinedNotes(own.filter(({ act }) => act.kind !== 'request')));
      requests.set(id, {
        example: asks('example'),
        explain: asks('explain'),
        note: joinedNotes(own.filter(({ act }) => act.kind === 'request')),
      });
    }
    for (const { act } of all) {
      if (act.kind === 'verdict') seed.verdicts.set(act.item.id, act.verdict);
      if (act.kind === 'pick') seed.choices.set(act.item.sectionId ?? '', act.item.id);
    }
  }
  return {
    verdicts: Object.fromEntries(seed.verdicts),
    notes: Object.fromEntries(seed.notes),
    choices: Object.fromEntries(seed.choices),
    requests: Object.fromEntries(requests),
    added,
  };
}

/** Builds the file as a page would, and holds it to every rule. What was not answered is unset. */
export function feedbackOf(
  review: Review,
  answers: Answers,
  { name, role, at }: Answering,
): { feedback: Feedback } | { faults: LineFault[] } {
  const built = {
    ...feedbackFromPage(review, { ...seedOf(answers), respondent: { name, role }, exportedAt: at }),
    via: 'chat',
  };
  const place = { origin: { path: 'feedback.json' }, locate: () => FILE_START };
  const document = checkValue(JSON.parse(JSON.stringify(built)), 'feedback', place, Date.parse(at));
  if (document.kind === 'feedback') return { feedback: document.feedback };
  return { faults: document.findings.filter(isError).map(({ message }) => ({ message })) };
}

export function saysNothing({ said, added }: Answers, isAmendment: boolean): boolean {
  const counts = ({ act, note }: Said): boolean => isAmendment || act.kind !== 'unset' || note !== '';
  return added.length === 0 && ![...said.values()].some((all) => all.some(counts));
}

/** A file has one time for all its answers, so an amendment cannot keep an approval that has expired since. */
function expiredApprovalFaults({ said }: Answers, now: number): LineFault[] {
  return [...said].flatMap(([{ number }, all]) =>
    all.some(({ act }) => isLateApproval(act, now))
      ? {
          message: `Question ${number} has expired since you approved it. To change any answer now, add the line "${number} unset".`,
        }
      : [],
  );
}

/** A person's whole copy from their lines, or all that is wrong with them. The bot and the CLI both answer through this. */
export function answerByLines(
  review: Review,
  text: string,
  answering: Answering,
): { feedback: Feedback; answers: Answers; hasOtherTalk: boolean } | { faults: LineFault[] } {
  const { earlier } = answering;
  const { faults, hasOtherTalk, ...answers } = readLines(review, text, Date.parse(answering.at));
  if (faults.length) return { faults };
  if (saysNothing(answers, earlier !== undefined)) {
    const example = `1 ${review.verdictSet.options[0]?.label}`;
    return {
      faults: [{ message: `There is no answer in it. Put a verdict after each number, as in ${quote(example)}.` }],
    };
  }
  const whole = earlier ? amended(review, earlier, answers) : answers;
  const expired = expiredApprovalFaults(whole, Date.parse(answering.at));
  if (expired.length) return { faults: expired };
  const result = feedbackOf(review, whole, answering);
  return 'faults' in result ? result : { ...result, answers, hasOtherTalk };
}
