// Lines that are well formed, and could still be read in two ways.
import { quote } from '../../support/text.js';
import type { LineFault } from './answers.js';
import type { Entry } from './entries.js';
import { contentOf, proseBelow } from './entries.js';
import type { Naming, QuestionIndex } from './names.js';
import { readNames, verdictAfter } from './names.js';
import { verdictAtStart } from './verdicts.js';
import { openingsOf, standsAlone, vocabularyOf } from './vocabulary.js';

/** A number after a space, with what would set it off from the words before or after it. */
const LATER_NUMBER = /(?<before>[.,;!?/|])?\s(?=(?<marked>[q#(]\d|\d{1,9}[.):] )|\d)/gi;
/** How much of a line is looked at, from each number on. */
const WINDOW = 100;

function opensWithAnswer(text: string, index: QuestionIndex): boolean {
  // A third answer may follow, and so may a note.
  const [cut = ''] = /^\S+\s.*?(?=\s[q#(]?\d|[,;.]|$)/i.exec(text) ?? [];
  return [text, cut].some((each) => {
    const named = readNames(each, index);
    if (!named || 'fault' in named) return false;
    const [opening] = openingsOf(vocabularyOf(index.review, named.first), named.rest);
    return (
      verdictAfter(named, index) === 'whole' || (opening?.term.meaning.kind === 'verdict' && !opening.term.settles)
    );
  });
}

/** Where a second answer starts inside a text, as in "too short. 2 agree". "Only 2 agree" is a sentence. */
function secondAnswerIn(text: string, index: QuestionIndex): string | undefined {
  for (const { index: at, 0: gap, groups } of text.matchAll(LATER_NUMBER)) {
    const before = text.slice(0, at);
    const followsVerdict =
      at <= WINDOW && !/\S.*[:：,]/.test(before) && verdictAtStart(index.anyWords, before) === 'whole';
    const rest = text.slice(at + gap.length, at + gap.length + WINDOW);
    if ((groups?.before || groups?.marked || followsVerdict) && opensWithAnswer(rest, index)) return rest;
  }
  return undefined;
}

/** Where verdicts are numbers, "1 - 3: Why." may be a note on three questions or the verdict 3 on one. */
function rangeOrVerdict(line: string, { first }: Naming, { review }: QuestionIndex): string | undefined {
  const [, from, to = ''] = /^#?(\d+)\s?[-–—]\s?(\d+)\s*[:：]/.exec(contentOf(line)) ?? [];
  if (!from || !openingsOf(vocabularyOf(review, first), to).some(standsAlone)) return undefined;
  return `That can be a range or a verdict. Write "${from} ${to}" for the verdict, or list the questions with commas.`;
}

export function findAmbiguity(entry: Entry, naming: Naming, index: QuestionIndex): LineFault | undefined {
  const { line } = entry;
  const message = rangeOrVerdict(line, naming, index);
  if (message) return { text: line.trim(), message };
  const prose = proseBelow(entry).map((text) => ({ written: text, words: text }));
  for (const { written, words } of [{ written: line, words: naming.rest }, ...prose]) {
    const second = secondAnswerIn(words, index);
    if (second)
      return {
        text: written.trim(),
        message: `Another answer seems to start at ${quote(second.slice(0, 30))}. Give it a line of its own. If it is part of the note, start that line with two spaces.`,
      };
  }
  return undefined;
}

const ONE = /^(\s*)1(?=[.)](?:\s|$))/;

/** Markdown shows "1." on every line as 1, 2, 3. Gives the lines as they were shown, if that is how they are written. */
export function renumber(lines: readonly string[], entries: readonly Entry[]): string[] | undefined {
  const answers = entries.filter(({ start }) => !('added' in start));
  if (answers.length < 2 || !answers.every(({ line }) => ONE.test(line))) return undefined;
  const mended = [...lines];
  answers.forEach(({ at, line }, n) => {
    const lead = (lines[at] ?? '').trimEnd().slice(0, -line.trim().length);
    mended[at] = `${lead}${n + 1}${line.trim().slice(1)}`;
  });
  return mended;
}
