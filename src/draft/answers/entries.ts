// Splits a comment into entries: an answer or an added item, each with the lines that belong to it.
import type { MailText } from '../../support/mail.js';
import { mailFinder } from '../../support/mail.js';
import {
  blockAt,
  closesFence,
  fenceOf,
  findLine,
  isBlank,
  isIndentedFurther,
  isQuoted,
} from '../../support/markdown-lines.js';
import { readCommandLine } from './command-line.js';
import type { Naming, QuestionIndex } from './names.js';
import { readNames } from './names.js';
import { quotedQuestion } from './quotations.js';
import { isOnlyThanks, isSignOff, opensWithStockWord } from './stock-words.js';
import { givesVerdict } from './verdicts.js';
import { vocabularyOf } from './vocabulary.js';

export interface NoteLine {
  text: string;
  /** `verbatim` is fenced, indented or part of a list, and is never looked into. */
  kind: 'prose' | 'quoted' | 'verbatim';
}

type Start = { naming: Naming } | { added: string } | { fault: string };

export interface Entry {
  /** Its first line as it was written, and the index of that line. */
  line: string;
  at: number;
  start: Start;
  isQuotation?: boolean;
  below: NoteLine[];
}

export interface Entries {
  entries: Entry[];
  /** The writer's own words above the first entry. */
  introduction: string[];
  /** The lines that belong to no entry, those included. */
  unrecorded: string[];
  /** The codes after `/rounds answer`. */
  codes: string[];
  hasMailText: boolean;
}

/** Direction marks and the like, which a phone or a paste may put before a line. */
const UNSEEN_START = /^[\s\p{Cf}]+/u;
const BULLET = /^(?:[-•]|\*(?!\*))\s*(?=\S)/;
const MOST_LINES_OF_SIGN_OFF = 3;

export function contentOf(line: string): string {
  return line.replace(UNSEEN_START, '').trimEnd().replace(BULLET, '');
}

function startOf(line: string, index: QuestionIndex): Start | undefined {
  const content = contentOf(line);
  // "+1" agrees, and "+44" starts a phone number.
  if (/^\+(?!\d)/.test(content)) return { added: content.slice(1) };
  const named = readNames(content, index);
  return named && ('fault' in named ? named : { naming: named });
}

function namingOf(start: Start | undefined): Naming | undefined {
  return start && 'naming' in start ? start.naming : undefined;
}

export function isWordless(rest: string): boolean {
  return /^[:：,=–—-]?[*_]{0,2}$/.test(rest);
}

export function proseBelow({ below }: Entry): string[] {
  return below.filter(({ kind }) => kind === 'prose').map(({ text }) => text);
}

const LIST_OR_ANSWER =
  'This can be an answer, or a list in the note above. For a list, start each of its lines with two spaces. For an answer, take the colon off the end of that note.';

class Splitter {
  readonly result: Entries = { entries: [], introduction: [], unrecorded: [], codes: [], hasMailText: false };
  private readonly mailAt: (at: number) => MailText | undefined;
  private readonly named = new Set<number>();
  /** The entry that the next line of text belongs to. */
  private open?: Entry;
  /** Whether that entry is only a name so far. */
  private awaitsWords = false;
  private lastWithWords?: Entry;
  /** The last line of the open entry that is not blank. */
  private lastLine = '';
  /** The fence that the answers themselves stand in. */
  private wrapper?: string;
  private mayOpenWrapper = true;
  /** The next number of a list inside a note. */
  private nextInList?: number;
  private followsAttribution = false;

  constructor(
    private readonly lines: readonly string[],
    private readonly index: QuestionIndex,
  ) {
    this.mailAt = mailFinder(lines, (line) => {
      const start = isQuoted(line) ? undefined : startOf(line, index);
      return start !== undefined && ('added' in start || Boolean(namingOf(start)?.rest));
    });
  }

  /** Reads what starts at a line, and returns the index of the line after it. */
  read(at: number): number {
    const line = this.lines[at] ?? '';
    if (isBlank(line)) {
      if (this.open) this.open.below.push({ text: line, kind: 'verbatim' });
      else this.result.unrecorded.push('');
      return at + 1;
    }
    if (this.open && isIndentedFurther(line, this.open.line)) return this.keep(at, at + 1, 'verbatim');
    if (isQuoted(line)) return this.readQuotation(at);
    return this.readWrapper(line, at) ?? this.readBlock(at) ?? this.readMail(at) ?? this.readProse(line, at);
  }

  private begin(entry: Omit<Entry, 'below'>): void {
    const naming = namingOf(entry.start);
    this.open = { ...entry, below: [] };
    this.result.entries.push(this.open);
    this.awaitsWords = naming !== undefined && isWordless(naming.rest);
    if (!this.awaitsWords) this.lastWithWords = this.open;
    if (naming && !this.awaitsWords) this.named.add(naming.first.question.number);
    this.lastLine = entry.line;
    this.mayOpenWrapper = false;
    this.nextInList = undefined;
  }

  /** A number that was left as the block had it, with a blank line below, does not take the remark after that. */
  private passOverUnanswered(): void {
    const { open, lines } = this;
    if (!open || !this.awaitsWords || open.isQuotation || open.below.length === 0) return;
    const above = lines[open.at - 1] ?? '';
    if (isBlank(above) || readCommandLine(above)) return;
    this.open = this.lastWithWords;
    this.open?.below.push({ text: '', kind: 'verbatim' });
  }

  private keep(start: number, end: number, kind: NoteLine['kind']): number {
    this.passOverUnanswered();
    if (!this.open && kind === 'prose') this.result.introduction.push(this.lines[start] ?? '');
    if (!this.open) return this.leaveOut(start, end);
    for (const text of this.lines.slice(start, end)) this.open.below.push({ text, kind });
    this.awaitsWords = false;
    this.lastWithWords = this.open;
    this.lastLine = this.lines[end - 1] ?? '';
    this.mayOpenWrapper = false;
    return end;
  }

  private leaveOut(start: number, end: number): number {
    for (const line of this.lines.slice(start, end)) this.result.unrecorded.push(line);
    return end;
  }

  /** A fence around the answers, as opposed to one inside a note. */
  private readWrapper(line: string, at: number): number | undefined {
    if (this.wrapper && closesFence(line, this.wrapper)) {
      this.wrapper = undefined;
      this.mayOpenWrapper = true;
      return at + 1;
    }
    if (this.wrapper || !this.mayOpenWrapper || !/^[`~]+\w{0,20}$/.test(line.trim())) return undefined;
    this.wrapper = fenceOf(line);
    return this.wrapper === undefined ? undefined : at + 1;
  }

  private readBlock(at: number): number | undefined {
    const { lines } = this;
    const block = blockAt(lines, at);
    if (!block) return undefined;
    const [line = '', end] = [lines[at], Math.min(block.last + 1, lines.length)];
    if (block.kind === 'html-comment') return this.leaveOut(at, end);
    if (block.last === lines.length) {
      if (line.trim() === fenceOf(line)) return at + 1;
      if (lines.slice(at + 1).some((each) => startOf(each, this.index))) {
        const fault = 'This block is never closed, so the lines below it may be answers or part of it. Close it.';
        this.begin({ line, at, start: { fault } });
      }
    }
    return this.keep(at, end, block.kind === 'html-quotation' ? 'quoted' : 'verbatim');
  }

  private readMail(at: number): number | undefined {
    const mail = this.mailAt(at);
    if (!mail) return undefined;
    if (mail.kind === 'earlier-message') return this.leaveOut(at, mail.end);
    this.result.hasMailText = true;
    this.followsAttribution ||= mail.kind === 'attribution';
    return mail.end;
  }

  /** Whether the line can be the answer to a question that is quoted above it. */
  private answersQuotation(at: number): boolean {
    const line = this.lines[at];
    if (line === undefined || isQuoted(line) || readCommandLine(line) || this.mailAt(at)) return false;
    if (this.wrapper && closesFence(line, this.wrapper)) return false;
    return isMinusOne(line) || startOf(line, this.index) === undefined;
  }

  private readQuotation(at: number): number {
    const { lines, index, open } = this;
    const end = findLine(lines, at, (line) => !isQuoted(line));
    const below = findLine(lines, end, (line) => !isBlank(line));
    const quotation = lines.slice(at, end);
    const question = quotedQuestion(quotation, index);
    const isOfOpen = question === namingOf(open?.start)?.first.question && !this.awaitsWords;
    if (question && !isOfOpen && this.answersQuotation(below)) {
      const first = { question };
      const naming = { names: [{ target: first, count: 1, isClosed: true, rest: '' }], first, rest: '' };
      this.begin({ line: quotation[0] ?? '', at, start: { naming }, isQuotation: true });
      // Such as a question's details.
      this.leaveOut(at + 1, end);
      return end;
    }
    if (this.followsAttribution) return end;
    const introducesNext = question === namingOf(startOf(lines[below] ?? '', index))?.first.question;
    const isContext = question ? !isOfOpen && (introducesNext || open?.isQuotation) : quotation.some(quotesCommand);
    return isContext ? this.leaveOut(at, end) : this.keep(at, end, 'quoted');
  }

  /** A list starts at "1.", where that is unlikely to be question 1: below a colon, say, or once that has its answer. */
  private mayStartList({ line, start }: Entry, next: string): boolean {
    if (this.lastLine.trimEnd().endsWith(':')) return true;
    if (this.named.has(1) && namingOf(start)?.first.question.number !== 1) return true;
    return numberInList(line) === undefined && numberInList(next) === 2;
  }

  /** A verdict ends a list, but not on a question that comes before the one whose note it is. */
  private continuesList(line: string, at: number, naming: Naming | undefined): boolean {
    const [{ open, index }, number] = [this, numberInList(line)];
    if (!open || !naming || number === undefined || this.awaitsWords) return false;
    const hasVerdict = givesVerdict(vocabularyOf(index.review, naming.first), naming.rest);
    const isInList =
      number === this.nextInList
        ? !hasVerdict || number <= (namingOf(open.start)?.first.question.number ?? 0)
        : number === 1 && !hasVerdict && this.mayStartList(open, this.lines[at + 1] ?? '');
    if (isInList) this.nextInList = number + 1;
    return isInList;
  }

  /** "1. OK" below a note such as "I tried both:". */
  private isListOrAnswer(line: string, naming: Naming | undefined): boolean {
    if (!this.open || !naming || this.awaitsWords || numberInList(line) !== 1) return false;
    return this.lastLine.trimEnd().endsWith(':') && opensWithStockWord(naming.rest.trim());
  }

  private readProse(written: string, at: number): number {
    const command = readCommandLine(written);
    if (command?.code) this.result.codes.push(command.code);
    const line = command ? command.rest : written;
    if (isBlank(line)) return at + 1;
    const start = this.awaitsWords && isMinusOne(line) ? undefined : startOf(line, this.index);
    if (this.continuesList(line, at, namingOf(start))) return this.keep(at, at + 1, 'verbatim');
    if (this.isListOrAnswer(line, namingOf(start))) this.begin({ line, at, start: { fault: LIST_OR_ANSWER } });
    else if (start) this.begin({ line, at, start });
    else if (command) for (const list of [this.result.introduction, this.result.unrecorded]) list.push(line.trim());
    else this.keep(at, at + 1, 'prose');
    return at + 1;
  }

  /** Thanks and a name at the end are not part of the last answer, and nor is a quotation below them. */
  takeOffSignOff(writer: string): void {
    const below = this.open?.below ?? [];
    const filled = below.flatMap(({ text, kind }, n) => (isBlank(text) ? [] : { text: text.trim(), kind, n }));
    const end = filled.findLastIndex(({ kind }) => kind !== 'quoted') + 1;
    const last = filled.slice(Math.max(0, end - MOST_LINES_OF_SIGN_OFF), end);
    const first = last.find((_, n) => {
      const lines = last.slice(n);
      const texts = lines.map(({ text }) => text);
      return lines.every(({ kind }) => kind === 'prose') && isSignOff(texts, writer);
    });
    if (!first) return;
    // The only words below a question are its answer, even if they look like a name, as "– Agree" does.
    const isOnlyAnswer = first === filled[0] && isWordless(namingOf(this.open?.start)?.rest ?? '+');
    if (!isOnlyAnswer || isOnlyThanks(first.text))
      this.result.unrecorded.push('', ...below.splice(first.n).map(({ text }) => text));
  }
}

function numberInList(line: string): number | undefined {
  const [, digits] = /^\s*(\d{1,9})[.)] /.exec(line) ?? [];
  return digits === undefined ? undefined : Number(digits);
}

/** "-1" disagrees, though it could be a bullet and a number. */
function isMinusOne(line: string): boolean {
  return /^\s*-1\s*(?:$|[,.!])/.test(line);
}

function quotesCommand(line: string): boolean {
  return readCommandLine(line.replace(/^[\s>]+/, '')) !== undefined;
}

/** `writer` is the name or login of whoever wrote the lines. */
export function splitIntoEntries(lines: readonly string[], index: QuestionIndex, writer: string): Entries {
  const splitter = new Splitter(lines, index);
  for (let at = 0; at < lines.length; ) at = splitter.read(at);
  splitter.takeOffSignOff(writer);
  return splitter.result;
}
