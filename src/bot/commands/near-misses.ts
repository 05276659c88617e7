// Comments that are nearly commands, and what their writers would have to post.
import { readCommandLine } from '../../draft/answers/command-line.js';
import { fenceOf, findLine, isBlank, isQuoted, splitLines } from '../../support/markdown-lines.js';
import { classifyLines, type LineKind } from '../../support/own-lines.js';
import { isNearMiss } from '../../support/spelling.js';
import { withoutMail } from './hand-back.js';
import { commandTextOf, linesBelow, parseCommand } from './parse.js';
import { COMMANDS, rowOf } from './table.js';

export interface NearMiss {
  /** `misplaced` is spelt right, and does not count where it stands. */
  kind: 'misspelt' | 'misplaced';
  /** The comment that would count. */
  text: string;
}

const MISSPELT =
  /^(?<mention>(?:@[\w[\]-]{1,50}[,:]? +){0,3})(?<slash>[/\\] ?)?(?<name>[a-z-]{4,14})[:,.]? +(?<verb>[a-z]+)[.,:;!]?(?<rest> .*)?$/is;
const EMPHASISED = /^([*_]{1,3})(.*)\1$/;
const WITH_CODE = /^ +[0-9a-f]{16}\b/i;
const ANSWER_WITH_CODE = /(?<command>\/rounds answer [0-9a-f]{16})\b[*_`]*(?<rest>.*)/i;

/** The command that an unknown verb was meant for. */
export function nearestVerb(word: string): string | undefined {
  return COMMANDS.find(({ verb }) => isNearMiss(word, verb))?.verb;
}

/** "/round answer", "/rounds: choose" or "@bot /rounds choose", or one in bold, put right. Without the slash it takes a code to tell. */
function respell(line: string): string | undefined {
  const { slash, name = '', verb = '', rest = '' } = MISSPELT.exec(line.trim().replace(EMPHASISED, '$2'))?.groups ?? {};
  const isOurs = isNearMiss(name, 'rounds') || name.toLowerCase() === 'review-rounds';
  const row = rowOf({ verb: verb.toLowerCase() });
  return isOurs && row && (slash || WITH_CODE.test(rest)) ? `/rounds ${row.verb}${rest}` : undefined;
}

function unquote(line: string): string {
  return line.replace(/^\s*> ?/, '');
}

/** Lines as they are compared, to tell a quotation from a block that was filled in. */
export function flatten(lines: readonly string[]): string {
  return `${lines.flatMap((line) => (isBlank(line) ? [] : line.trim())).join('\n')}\n`;
}

/** Below a quoted command: the quoted block if it was filled in, and the writer's own lines. */
function linesBelowQuoted(lines: readonly string[], at: number, earlier: readonly string[]): string[] {
  const end = findLine(lines, at, (line) => !isQuoted(line));
  const quoted = lines.slice(at, end).map(unquote);
  const block = quoted.slice(
    0,
    findLine(quoted, 0, (line) => fenceOf(line) !== undefined),
  );
  const flat = flatten(block);
  return [...(earlier.some((text) => text.includes(flat)) ? [] : block.slice(1)), ...lines.slice(end)];
}

/** The command in a line that gives none, from its `/rounds` on. In a sentence or a quotation, only answers can be meant. */
function misplacedIn(line: string, kind: LineKind | undefined, isLast: boolean): string | undefined {
  if (kind === 'mail') return undefined;
  const own = kind === 'quoted' ? undefined : commandTextOf(line);
  if (own) return rowOf(parseCommand(own)) && own;
  const { command, rest } = ANSWER_WITH_CODE.exec(line)?.groups ?? {};
  if (command === undefined) return undefined;
  if (readCommandLine(unquote(line))) return commandTextOf(unquote(line));
  // With answers below it, the first may stand on its line. Without, it is a sentence about the command.
  return isLast ? command : `${command}${rest}`;
}

/** For a comment that gives no command. `earlier` has the comments that it may quote, flattened. */
export function findNearMiss(body: string, earlier: readonly string[]): NearMiss | undefined {
  const lines = splitLines(body.trimEnd());
  const kinds = classifyLines(lines);
  const from = (kind: NearMiss['kind'], commands: (string | undefined)[]): NearMiss | undefined => {
    const at = commands.findIndex(Boolean);
    if (at < 0) return undefined;
    const below =
      kinds[at] === 'quoted' ? linesBelowQuoted(lines, at, earlier) : linesBelow(lines, kinds, at, lines.length);
    const isBelowAnswers = kind === 'misspelt' && below.length === 0 && readCommandLine(commands[at] ?? '');
    return { kind, text: withoutMail([commands[at], ...(isBelowAnswers ? lines.slice(0, at) : below)].join('\n')) };
  };
  const misplaced = lines.map((line, at) => misplacedIn(line, kinds[at], at === lines.length - 1));
  return (
    from(
      'misspelt',
      lines.map((line, at) => (kinds[at] === 'plain' ? respell(line) : undefined)),
    ) ??
    from(
      'misplaced',
      misplaced.map((command, at) => (kinds[at] === 'quoted' ? undefined : command)),
    ) ??
    from('misplaced', misplaced)
  );
}
