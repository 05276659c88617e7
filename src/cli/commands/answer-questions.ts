// The dialogue of `answer`: one question at a time, then a last menu.
import { isDeepStrictEqual } from 'node:util';
import {
  type Act,
  type Added,
  type Answers,
  joinedNotes,
  type Said,
  saysNothing,
} from '../../draft/answers/answers.js';
import { hasExpired, itemsOf, type Question, questionsOf, verdictsFor } from '../../protocol/questions.js';
import type { Item, Review } from '../../protocol/schemas/review.js';
import { valueAt } from '../../support/json.js';
import { askMenu, askText, Interrupt, type MenuEntry, show } from './answer-prompts.js';

type Ending = 'save' | 'discard';
type Move = 'back' | 'skip';

const REQUESTS = [
  ['explain', 'Ask for another explanation'],
  ['example', 'Ask for an example'],
] as const;

function keepTexts(...texts: unknown[]): string[] {
  return texts.filter((each): each is string => typeof each === 'string' && each.trim() !== '');
}

function describeReview(review: Review): string[] {
  const hasDrawings = review.flow !== undefined || Boolean(review.diagrams?.length);
  return keepTexts(
    review.title,
    valueAt(review, ['ask']),
    hasDrawings && 'This review has screens or diagrams, which only its page can show.',
    'Ctrl+C stops, and offers to save what you have answered.',
  );
}

function describeItem({ summary, body, reply, affects = [], approval }: Item): string[] {
  return keepTexts(
    summary,
    body,
    reply && `The author replies: ${reply}`,
    ...affects.map(({ effect, decision, why }) => `Earlier decision "${decision.title}" (${effect}): ${why}`),
    approval &&
      `To approve: ${approval.action}\nScope: ${approval.scope}\nRisk: ${approval.risk}. Expires: ${approval.expiresAt}`,
    approval?.preview,
    approval && 'An approval here is your opinion, and never permission to act.',
  );
}

function describeQuestion(question: Question): string[] {
  const { section } = question;
  if (question.kind === 'item')
    return keepTexts(
      section && `[${section.label}]`,
      question.item.title,
      ...describeItem(question.item),
      hasExpired(question.item, Date.now()) && 'This has expired, and can no longer be approved.',
      section?.kind === 'challenge' && 'This is a doubt: to agree is to say that the concern is real.',
    );
  const advice = question.section.recommended;
  return question.options.flatMap(({ letter, item }) =>
    keepTexts(
      `${letter}) ${item.title}`,
      ...describeItem(item),
      advice?.itemId === item.id && advice.why && `Recommended: ${advice.why}`,
    ),
  );
}

function headingOf(question: Question, total: number): string {
  const title = question.kind === 'item' ? question.item.title : `${question.section.label} (choose one)`;
  return `${question.number} of ${total}: ${title}`;
}

function listActs(review: Review, question: Question): MenuEntry<Act>[] {
  if (question.kind === 'choice')
    return question.options.map(({ letter, item }) => ({
      label: `${letter}) ${item.title}${question.section.recommended?.itemId === item.id ? ' (recommended)' : ''}`,
      value: { kind: 'pick', item },
    }));
  const { item } = question;
  const verdicts = verdictsFor(review, item).filter(
    ({ value }) => value !== 'approve' || !hasExpired(item, Date.now()),
  );
  return [
    ...verdicts.map(
      ({ label, value }): MenuEntry<Act> => ({ label, value: { kind: 'verdict', item, verdict: value } }),
    ),
    { label: 'Only a note', value: { kind: 'note', item } },
    ...REQUESTS.map(([request, label]): MenuEntry<Act> => ({ label, value: { kind: 'request', item, request } })),
  ];
}

function buildMenu(review: Review, question: Question, said: readonly Said[]): MenuEntry<Act | Move>[] {
  const entries: MenuEntry<Act | Move>[] = listActs(review, question);
  entries.push({ label: said.length ? 'Keep my answer' : 'Skip', value: 'skip' });
  if (said.length) entries.push({ label: 'Clear my answer', value: { kind: 'unset' } });
  if (question.number > 1) entries.push({ label: 'Back', value: 'back' });
  return entries;
}

/** A question has one verdict, pick or note, and one request of each kind. */
function slotOf(act: Act): string {
  return act.kind === 'request' ? act.request : 'answer';
}

/** The act is kept before its note is asked for, so that an interrupt there does not lose it. */
async function record(act: Act, question: Question, { said }: Answers): Promise<void> {
  const before = said.get(question) ?? [];
  const current = { act, note: before.find((each) => slotOf(each.act) === slotOf(act))?.note ?? '' };
  const others = before.filter((each) => slotOf(each.act) !== slotOf(act));
  said.set(question, [...others, current]);
  if (act.kind !== 'request') {
    await askText('Your note (Enter for none)', 'note', current.note, (note) => {
      current.note = note;
    });
    return;
  }
  // An item's requests share one note.
  const requests = [...others, current].filter((each) => each.act.kind === 'request');
  await askText('What is unclear? (Enter to leave it open)', 'note', joinedNotes(requests), (note) => {
    for (const request of requests) request.note = note;
  });
}

/** Returns how far to move: a request stays on its question, which may still get a verdict. */
async function askQuestion(review: Review, question: Question, total: number, answers: Answers): Promise<number> {
  const said = answers.said.get(question) ?? [];
  const entries = buildMenu(review, question, said);
  // Enter alone must neither approve anything nor change an answer.
  const startsOnSkip = said.length > 0 || itemsOf(question).some(({ approval }) => approval);
  const start = startsOnSkip ? entries.findIndex(({ value }) => value === 'skip') : 0;
  const current = entries.filter(({ value }) => said.some(({ act }) => isDeepStrictEqual(act, value)));
  for (const entry of current) entry.label += ' (your answer)';

  show(describeQuestion(question));
  const chosen = await askMenu(headingOf(question, total), entries, start);
  if (chosen === 'back') return -1;
  if (chosen === 'skip') return 1;
  if (chosen.kind === 'unset') answers.said.delete(question);
  else await record(chosen, question, answers);
  return chosen.kind === 'unset' || chosen.kind === 'request' ? 0 : 1;
}

async function addItem({ added }: Answers): Promise<void> {
  const item: Added = { title: '' };
  await askText('Its title (Enter to add nothing)', 'title', '', (title) => {
    item.title = title;
  });
  if (item.title === '') return;
  added.push(item);
  await askText('What do you want to say about it?', 'note', '', (body) => {
    item.body = body;
  });
}

function describeProgress({ said }: Answers, total: number): string {
  const answered = [...said.values()].filter((all) =>
    all.some(({ act }) => act.kind === 'verdict' || act.kind === 'pick'),
  );
  return `${answered.length} of ${total} answered`;
}

async function askAtEnd(review: Review, total: number, answers: Answers): Promise<'save' | 'back'> {
  const entries: MenuEntry<'save' | 'add' | 'back'>[] = [{ label: 'Save', value: 'save' }];
  if (review.allowAddedItems !== false) entries.push({ label: 'Add something that is missing', value: 'add' });
  entries.push({ label: 'Back', value: 'back' });
  for (;;) {
    const chosen = await askMenu(`That was the last question: ${describeProgress(answers, total)}`, entries);
    if (chosen !== 'add') return chosen;
    await addItem(answers);
  }
}

/** A second interrupt saves, so that no habit of pressing it twice loses anything. */
async function offerToSave(total: number, answers: Answers): Promise<Ending | 'go-on'> {
  if (saysNothing(answers, false)) return 'discard';
  return askMenu<Ending | 'go-on'>(`Save what you have? ${describeProgress(answers, total)}`, [
    { label: 'Save and stop', hint: 'the rest stays unanswered', value: 'save' },
    { label: 'Go on answering', value: 'go-on' },
    { label: 'Stop without saving', value: 'discard' },
  ]).catch(() => 'save');
}

/** Fills in `answers` as they are given, so that the caller has them however this ends. */
export async function askAll(review: Review, answers: Answers): Promise<Ending> {
  const questions = questionsOf(review);
  const total = questions.length;
  show(describeReview(review));
  for (let position = 0; ; ) {
    try {
      const question = questions[position];
      if (question) position += await askQuestion(review, question, total, answers);
      else if ((await askAtEnd(review, total, answers)) === 'save') return 'save';
      else position--;
    } catch (thrown) {
      if (!(thrown instanceof Interrupt)) throw thrown;
      const chosen = await offerToSave(total, answers);
      if (chosen !== 'go-on') return chosen;
    }
  }
}
