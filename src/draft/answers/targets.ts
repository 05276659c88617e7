import type { Question } from '../../protocol/questions.js';
import { questionsOf } from '../../protocol/questions.js';
import type { Item, Review } from '../../protocol/schemas/review.js';
import { quote } from '../../support/text.js';

/** What a line speaks of: a question, or by its id one option of a choice. */
export interface Target {
  question: Question;
  option?: Item;
}

/** A review's questions, by all that a line may call them. */
export interface QuestionIndex {
  questions: readonly Question[];
  /** An item and a section may have the same id. */
  byId: ReadonlyMap<string, Target[]>;
}

export function indexOf(review: Review): QuestionIndex {
  const questions = questionsOf(review);
  const named = questions.flatMap((question): [string, Target][] =>
    question.kind === 'item'
      ? [[question.item.id, { question }]]
      : [
          [question.section.id, { question }],
          ...question.options.map(({ item }): [string, Target] => [item.id, { question, option: item }]),
        ],
  );
  const byId = new Map<string, Target[]>();
  for (const [id, target] of named) byId.set(id, [...(byId.get(id) ?? []), target]);
  return { questions, byId };
}

const WORD = /^[a-z0-9][a-z0-9._-]{0,64}/i;
const NUMBERS = /^#?(\d{1,9})(?:\s?[-–—]\s?(\d{1,9}))?(?!\d)[.)]?/;
const ONLY_NUMBERS = /^\d+(-\d+)?\.?$/;

type Read = { targets: Target[]; rest: string } | { fault: string };

/** The id that opens a text. One that looks like a number is left to be a number: those are what the reviewer sees. */
export function idAt(text: string, { byId }: QuestionIndex): string | undefined {
  const word = WORD.exec(text)?.[0].toLowerCase() ?? '';
  const isWhole = /^(?:[\s,:)]|$)/.test(text.slice(word.length, word.length + 1));
  return isWhole && !ONLY_NUMBERS.test(word) ? [word, word.replace(/\.$/, '')].find((id) => byId.has(id)) : undefined;
}

function readOne(text: string, index: QuestionIndex): Read | undefined {
  const { questions, byId } = index;
  const id = idAt(text, index);
  if (id !== undefined) {
    const targets = byId.get(id) ?? [];
    if (targets.length > 1)
      return { fault: `${quote(id)} is the id of both an item and a section. Use the question's number.` };
    return { targets, rest: text.slice(id.length).replace(/^[.)]/, '') };
  }
  const [written, from, to = from] = NUMBERS.exec(text) ?? [];
  if (written === undefined) return undefined;
  const [first, last] = [Number(from), Number(to)];
  const missing = [first, last].find((number) => number < 1 || number > questions.length);
  if (missing !== undefined)
    return { fault: `There is no question ${missing}. They go from 1 to ${questions.length}.` };
  if (first > last) return { fault: `A range goes from the lower number to the higher: "${last}-${first}".` };
  return {
    targets: questions.slice(first - 1, last).map((question) => ({ question })),
    rest: text.slice(written.length),
  };
}

/** The numbers, ranges and ids that open a line, and what follows them. */
export function readTargets(line: string, index: QuestionIndex): Read {
  const targets: Target[] = [];
  for (let rest = line; ; ) {
    const read = readOne(rest, index) ?? {
      fault: `Start with a question's number or exact id, without formatting, as in "1" or "3-5, 7".`,
    };
    if ('fault' in read) return read;
    for (const target of read.targets) targets.push(target);
    if (targets.length > index.byId.size) return { fault: 'It names the same question more than once.' };
    rest = read.rest.trimStart();
    if (!rest.startsWith(',')) return { targets, rest };
    rest = rest.slice(1).trimStart();
  }
}
