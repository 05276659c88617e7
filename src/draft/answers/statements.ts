// Gathers all that a comment says of each question, and decides what of it stands.
import { hasExpired, type Question } from '../../protocol/questions.js';
import type { Item } from '../../protocol/schemas/review.js';
import { figure } from '../../support/text.js';
import { type Act, type Answers, isLateApproval, joinedNotes, overLimit, type Said, secretFault } from './answers.js';
import { clearSpelling, type Words } from './verdicts.js';
import type { Vocabulary } from './vocabulary.js';

/** A range gives its note to each question in it, so a short text could otherwise make a file too large to check. */
const LONGEST_NOTES_TOGETHER = 1_000_000;
/** Keeps the time linear, however many lines give a long range. */
const MOST_LINES_ON_A_QUESTION = 10;

/** What one entry says of one target. */
interface Statement extends Said {
  words: Words;
  vocabulary: Vocabulary;
  isOfSeveral: boolean;
}

export interface Statements {
  now: number;
  statements: Map<Question, Statement[]>;
  lengthOfNotes: number;
}

/** The option that words on a whole choice pick or speak of. */
export function optionIn({ meaning }: Words): Item | undefined {
  return 'item' in meaning ? meaning.item : undefined;
}

/** Whether they give one question two verdicts, or two options. */
function contradicts({ act: a, words }: Statement, { act: b, words: other }: Statement): boolean {
  if (a.kind === 'verdict' && b.kind === 'verdict') return a.item === b.item && a.verdict !== b.verdict;
  if (optionIn(words) && optionIn(other)) return optionIn(words) !== optionIn(other);
  const kinds = [a.kind, b.kind];
  return kinds.includes('unset') && (kinds.includes('verdict') || kinds.includes('pick'));
}

function isOnSameItem(a: Act, b: Act): boolean {
  return a.kind === 'unset' || b.kind === 'unset' || a.item === b.item;
}

function faultInNote(said: Said, before: readonly Said[], draft: Statements): string | undefined {
  if (said.note === '') return undefined;
  const sharesNote = ({ act }: Said): boolean =>
    isOnSameItem(act, said.act) && (act.kind === 'request') === (said.act.kind === 'request');
  const fault = overLimit(joinedNotes([...before.filter(sharesNote), said]), 'note') ?? secretFault(said.note);
  if (fault) return fault;
  draft.lengthOfNotes += said.note.length;
  if (draft.lengthOfNotes <= LONGEST_NOTES_TOGETHER) return undefined;
  return `All notes together may have ${figure(LONGEST_NOTES_TOGETHER)} characters, and a note counts once for each of its questions. Shorten it.`;
}

/** Adds a statement, or says why it cannot stand. */
export function record(question: Question, statement: Statement, draft: Statements): string | undefined {
  const { act, note } = statement;
  const before = draft.statements.get(question) ?? [];
  if (before.some((other) => contradicts(other, statement)))
    return `An earlier line answers question ${question.number} differently. Keep one of the two.`;
  if (before.length >= MOST_LINES_ON_A_QUESTION * (question.kind === 'choice' ? question.options.length : 1))
    return `Too many lines speak of question ${question.number}. Put them together.`;
  if (act.kind === 'unset' && note && question.kind === 'choice')
    return 'A note on a choice goes with the letter of an option.';
  if (isLateApproval(act, draft.now))
    return `Question ${question.number} has expired, and can no longer be approved. Leave it out, and ask the author to ask again.`;
  const fault = faultInNote(statement, before, draft);
  if (fault) return fault;
  before.push(statement);
  draft.statements.set(question, before);
  return undefined;
}

/** Whether it would settle its question, unless other words say otherwise. A colon rules those out, but not for a range. */
function mayYield({ words: { settles, hasColon }, isOfSeveral }: Statement): boolean {
  return settles === true && (!hasColon || isOfSeveral);
}

/**
 * An afterthought, such as "actually no on 4", stands away from its answer. It is a note on the question that it
 * mentions, if that would otherwise be settled.
 */
export function recordAfterthought(question: Question, note: string, draft: Statements): string | undefined {
  const [only, other] = draft.statements.get(question) ?? [];
  if (other || !only || !mayYield(only) || !('item' in only.act)) return undefined;
  const words: Words = { meaning: { kind: 'note' }, note, form: 'free', written: note };
  return record(question, { ...only, act: { kind: 'note', item: only.act.item }, note, words }, draft);
}

/** A verdict or pick that settles gives way to other words on its question, as it does to those on its own line. */
function givesWay(statement: Statement, all: readonly Statement[]): boolean {
  const { act, words } = statement;
  if (!mayYield(statement)) return false;
  const isReservation = (other: Statement): boolean =>
    other.words.form === 'free' || (words.form === 'stock' && (other.note !== '' || other.act.kind === 'request'));
  return all.some((other) => isOnSameItem(other.act, act) && isReservation(other));
}

/** Whether the words on several questions give this one's number, as those of "1-4 agree, except 3" do. */
function isSingledOut(number: number, { isOfSeveral, words }: Statement): boolean {
  return isOfSeveral && (words.written.match(/\d+/g)?.includes(`${number}`) ?? false);
}

interface Conclusion extends Pick<Answers, 'said'> {
  proposed: Map<number, string>;
  takenAsVerdicts: string[];
}

export function conclude({ statements, now }: Statements): Conclusion {
  const proposed = new Map<number, string>();
  const taken = new Set<string>();
  const saidOf = (question: Question, statement: Statement, all: readonly Statement[]): Said => {
    const { act, note, words, vocabulary } = statement;
    if ('item' in act && givesWay(statement, all))
      return { act: { kind: 'note', item: act.item }, note: words.written };
    if (words.proposed && 'item' in act && !hasExpired(act.item, now) && !isSingledOut(question.number, statement))
      proposed.set(question.number, clearSpelling(vocabulary, words.proposed));
    if (words.form === 'stock') taken.add(words.written.slice(0, words.written.length - note.length).trim());
    return words.hasColon && note === '' ? { act, note, dropsNote: true } : { act, note };
  };
  const said = new Map(
    [...statements].map(([question, all]) => [question, all.map((each) => saidOf(question, each, all))]),
  );
  return { said, proposed, takenAsVerdicts: [...taken] };
}
