import { logLine } from '../render/annotations.js';
import type { ReportFinding } from '../report/schema.js';
import { escaped } from '../support/text.js';

export const EXIT = { pass: 0, blocked: 1, error: 2, timeIsUp: 3 } as const;

/** A line for the person, on standard error, so that standard output stays data. */
export function tell(line: string): void {
  process.stderr.write(`${logLine(line)}\n`);
}

export function wantsColour(): boolean {
  const { NO_COLOR, FORCE_COLOR, TERM } = process.env;
  if (NO_COLOR) return false;
  return FORCE_COLOR ? FORCE_COLOR !== '0' : process.stdout.isTTY === true && TERM !== 'dumb';
}

/** JSON that can neither steer a terminal nor command a runner, shows a draft's marks, and parses to the same value. */
export function jsonText(value: unknown): string {
  return `${JSON.stringify(value, null, 2).replace(/[\u007f-\u009f\u2028-\u202e\u2063\u2066-\u2069]|(?<=##)\[/g, escaped)}\n`;
}

export function tellFindings(findings: readonly ReportFinding[]): void {
  for (const { path, line, column, severity, message, code } of findings)
    tell(`${path}:${line}:${column} ${severity}: ${message} (${code})`);
}

/** Ends a command that was given faulty input, once the faults have been told. */
export function endWithNothingWritten(): void {
  tell('Nothing was written.');
  process.exitCode = EXIT.blocked;
}
