import type { Place, Report } from '../report/schema.js';
import { shorten, visible } from '../support/text.js';
import { isInRepository, testGapsOf } from './test-gaps.js';

interface Annotation {
  level: 'error' | 'warning' | 'notice';
  title: string;
  message: string;
  path: string;
  line: number;
  column?: number;
}

/** A runner obeys `::command::` at the start of a log line, and `##[command]` anywhere in it. */
export function withoutLogCommands(text: string): string {
  return text.replaceAll('##[', '##\\[').replace(/^([^\S\r\n]*):(?=:)/gm, '$1\\:');
}

/** Text from a file or from GitHub as one harmless line of a log. */
export function logLine(text: string): string {
  return withoutLogCommands(visible(text));
}

/** Findings first, then the gaps and overruled recommendations of each newest round. */
export function buildAnnotations(report: Report, mostOfEachLevel = Infinity): Annotation[] {
  const { findings, reviews } = report;
  const newest = reviews.filter((review) => review.newest);
  const notice = (title: string, message: string, { path, line }: Place): Annotation => ({
    level: 'notice',
    title,
    message,
    path,
    line,
  });
  const all = [
    ...findings.map(({ code, severity, message, path, line, column }) => ({
      level: severity,
      title: code,
      message,
      path,
      line,
      column,
    })),
    ...newest
      .flatMap(({ gaps }) => gaps)
      .map((gap) => notice('Gap', [gap.title, gap.label, gap.note || []].flat().join(' · '), gap)),
    ...newest
      .flatMap(({ overruled }) => overruled)
      .map((pick) =>
        notice('Overruled recommendation', `${pick.title}: picked ${pick.picked}, not ${pick.recommended}`, pick),
      ),
    ...testGapsOf(report)
      .filter(({ sourcePath }) => isInRepository(sourcePath))
      .map(
        ({ sourcePath: path, line = 1, symbol, severity, hint }): Annotation => ({
          level: severity === 'suggestion' ? 'notice' : 'warning',
          title: `Test gap (${severity})`,
          message: `${symbol}: ${hint}`,
          path,
          line,
        }),
      ),
  ];
  const counts = { error: 0, warning: 0, notice: 0 };
  const shown = all.filter(({ level }) => ++counts[level] <= mostOfEachLevel);
  return shown.map((annotation) => ({
    ...annotation,
    message: logLine(shorten(annotation.message, 2000)),
    path: logLine(annotation.path),
  }));
}

export function formatWorkflowCommand({ level, title, message, path, line, column }: Annotation): string {
  const data = (text: string): string => text.replaceAll('%', '%25');
  const property = (text: string): string => data(text).replaceAll(':', '%3A').replaceAll(',', '%2C');
  return `::${level} title=${property(title)},file=${property(path)},line=${line}${column ? `,col=${column}` : ''}::${data(message)}`;
}
