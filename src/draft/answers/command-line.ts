import { indentationOf } from '../../support/markdown-lines.js';

const COMMAND = /^(`*) ?\/rounds\s+answer\b[.,:;!]?/i;
/** Also one that is cut short or mistyped, which must not pass for no code at all. People paste it with its backticks. */
const CODE = /^[`"'<]{0,3}([0-9a-f]{4,300}|(?=\w{0,299}\d)\w{12,300})[`"'>.,:;]{0,3}(?=\s|$)/i;

/** Splits a line that starts with `/rounds answer` into its code, if it has one, and the first answer after that. */
export function readCommandLine(line: string): { code?: string; rest: string } | undefined {
  const [command, backticks] = COMMAND.exec(line.trim()) ?? [];
  if (command === undefined) return undefined;
  const argument = line.trim().slice(command.length);
  const words = (backticks ? argument.replace(/`+/, '') : argument).trim();
  const [written = '', code] = CODE.exec(words) ?? [];
  return { code: code?.toLowerCase(), rest: `${indentationOf(line)}${words.slice(written.length).trim()}` };
}
