// From the text of a comment to the command that it gives.
import { readCommandLine } from '../../draft/answers/command-line.js';
import { COMMENT_PREFIX } from '../../forge/forge.js';
import { groupBy } from '../../support/collections.js';
import { isBlank, isIndentedFurther, isQuoted, splitLines, withoutClosingFence } from '../../support/markdown-lines.js';
import { classifyLines, type LineKind, withoutMailText } from '../../support/own-lines.js';
import type { Command } from '../conversation/conversation.js';
import { withoutMail } from './hand-back.js';
import { rowOf } from './table.js';

const START = /^\/rounds(?:\s+([^\s`~]+)|(?=\s|$))/i;

/** A line with a command, and the lines below it up to the next. */
interface Part {
  /** From `/rounds` on. */
  line: string;
  indentation: string;
  below: string[];
}

/** The line from its `/rounds` on, without backticks around the command. Undefined if it starts with anything else. */
export function commandTextOf(line: string): string | undefined {
  const [opening = ''] = /^`*/.exec(line.trim()) ?? [];
  const rest = line.trim().slice(opening.length).trimStart();
  const text = opening ? rest.replace(/`+/, '') : rest;
  return START.test(text) ? text : undefined;
}

export function parseCommand(text: string): Pick<Command, 'verb' | 'argument'> {
  const [start = '', word = 'help'] = START.exec(text) ?? [];
  return { verb: word.toLowerCase().replace(/(?<=\w)[.,:;!]$/, ''), argument: text.slice(start.length).trim() };
}

/** What makes two commands the same: the verb, and its code or whose answers it withdraws. Their reasons may differ. */
function identityOf(line: string, answerCode: string | undefined): string {
  const command = parseCommand(line);
  if (command.verb === 'answer') return `answer ${readCommandLine(line)?.code ?? answerCode}`;
  if (command.verb === 'withdraw') return `withdraw ${command.argument.toLowerCase()}`;
  const row = rowOf(command);
  const [code = ''] = row?.usage.startsWith('<') && !row.takesSeveralLines ? (/\w+/.exec(command.argument) ?? []) : [];
  return `${command.verb} ${code.toLowerCase()}`;
}

/** Below answers, an indented line is part of a note, and a second block of answers is one even in a fence. */
function countsBelowAnswers(line: string, isPlain: boolean, first: string): boolean {
  return !isIndentedFurther(line, first) && (isPlain || readCommandLine(line)?.code !== undefined);
}

/** The indexes of the lines that give commands. One that is set as code counts only before any other text. */
function findCommandLines(lines: readonly string[], kinds: readonly LineKind[]): number[] {
  const found: number[] = [];
  let isOpening = true;
  let answerLine: string | undefined;
  for (const [at, line] of lines.entries()) {
    const kind = kinds[at];
    if (kind === 'fence' || isBlank(line)) continue;
    const command = kind === 'mail' ? undefined : commandTextOf(line);
    isOpening &&= command !== undefined;
    const isPlain = kind === 'plain' && command === line.trim();
    const counts = answerLine === undefined ? isOpening || isPlain : countsBelowAnswers(line, isPlain, answerLine);
    if (command === undefined || !counts) continue;
    found.push(at);
    answerLine ??= readCommandLine(line) && line;
  }
  return found;
}

/** The lines below the one at `at`, up to `end`, without the fences that commands stand in. */
export function linesBelow(lines: readonly string[], kinds: readonly LineKind[], at: number, end: number): string[] {
  const opensNext = kinds[end] === 'fenced' && kinds[end - 1] === 'fence';
  const below = lines.slice(at + 1, opensNext ? end - 1 : end);
  return kinds[at] === 'fenced' ? withoutClosingFence(below, lines[kinds.lastIndexOf('fence', at)] ?? '') : below;
}

/** The writer's text above a command. A quotation of the bot's comment is not theirs. */
function textAbove(lines: readonly string[], kinds: readonly LineKind[], at: number): string {
  const above = lines.slice(0, at).filter((_, n) => kinds[n] !== 'mail');
  const own = above.some((line) => isQuoted(line) && /\/rounds/i.test(line))
    ? above.filter((line) => !isQuoted(line))
    : above;
  return kinds[at] === 'fenced' ? '' : own.join('\n').trim();
}

function textOf(parts: readonly Part[]): string {
  return parts.flatMap(({ line, indentation, below }) => [indentation + line, ...below]).join('\n');
}

/** What follows the verb. The same command's later lines are left out, unless it takes several. */
function argumentOf([first, ...later]: readonly [Part, ...Part[]]): string {
  const keepsLines = rowOf(parseCommand(first.line))?.takesSeveralLines;
  // A command that is only explained must not look like one that is given.
  const own = ({ below }: Part): string[] => below.map((line) => (keepsLines && START.test(line) ? ` ${line}` : line));
  const lines = [
    first.line,
    ...own(first),
    ...later.flatMap((part) => [...(keepsLines ? [part.line] : []), ...own(part)]),
  ];
  const [line = '', ...below] = withoutMailText(lines);
  return [parseCommand(line).argument, ...below].join('\n').trim();
}

/**
 * The command that a comment gives: one that opens it, even in backticks or a fence, or a plain one at the start of a
 * later line. Whoever quotes one, names one in a sentence or sets one as code after other text is only explaining it.
 */
export function findCommand(body: string): Command | undefined {
  // The bot's own comments list commands, and with a personal token they have a person's login.
  if (body.startsWith(COMMENT_PREFIX) || !/\/rounds/i.test(body)) return undefined;
  const lines = splitLines(body.trimEnd());
  const kinds = classifyLines(lines);
  const found = findCommandLines(lines, kinds);
  const parts = found.map((at, n): Part => {
    const written = lines[at] ?? '';
    const below = linesBelow(lines, kinds, at, found[n + 1] ?? lines.length);
    return { line: commandTextOf(written) ?? '', indentation: /^[ \t]*/.exec(written)?.[0] ?? '', below };
  });
  const answerCode = parts.map(({ line }) => readCommandLine(line)?.code).find(Boolean);
  const [own, ...others] = groupBy(parts, ({ line }) => identityOf(line, answerCode)).values();
  if (!own) return undefined;
  const text = textOf(own);
  return {
    verb: parseCommand(own[0].line).verb,
    argument: argumentOf(own),
    written: {
      above: textAbove(lines, kinds, found[0] ?? 0),
      text,
      others: others.map((same) => withoutMail(textOf(same))),
    },
  };
}
