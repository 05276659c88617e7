import { groupBy } from '../../support/collections.js';
import { type CoveredFunction, type FileCoverage, type ReportedFile, recordLine } from './report.js';

const LINE = /^DA:(\d+),([^,\s]+)/gm;
const FUNCTION = /^(FN|FNDA|FNL|FNA):(.*)$/gm;

function hasRun(count: string): boolean {
  return Number(count) > 0;
}

/** Names repeat, so the second count for a name belongs to the second function with that name. */
function readFunctions(record: string): CoveredFunction[] {
  const declared: CoveredFunction[] = [];
  const counts: { name: string; ran: boolean }[] = [];
  const lineByIndex = new Map<string, number>();
  const numbered: CoveredFunction[] = [];
  for (const [, kind, fields = ''] of record.matchAll(FUNCTION)) {
    const [first = '', second = '', ...rest] = fields.trim().split(',');
    const afterFirst = [second, ...rest].join();
    // "FN:line,name" or "FN:line,end,name". From lcov 2.2 on, "FNL:index,line" and "FNA:index,count,name".
    if (kind === 'FN') declared.push({ line: Number(first), name: afterFirst.replace(/^\d+,/, ''), ran: false });
    else if (kind === 'FNDA') counts.push({ name: afterFirst, ran: hasRun(first) });
    else if (kind === 'FNL') lineByIndex.set(first, Number(second));
    else numbered.push({ line: lineByIndex.get(first) ?? 0, name: rest.join(), ran: hasRun(second) });
  }
  const countsByName = groupBy(counts.toReversed(), ({ name }) => name);
  return [...declared.map((each) => ({ ...each, ran: countsByName.get(each.name)?.pop()?.ran ?? false })), ...numbered];
}

function readRecord(record: string): FileCoverage {
  const lines = new Map<number, boolean>();
  for (const [, line, count = ''] of record.matchAll(LINE)) recordLine(lines, Number(line), hasRun(count));
  return { lines, functions: readFunctions(record) };
}

export function isLcov(text: string): boolean {
  return /^\s*(TN|SF):/.test(text.replace(/^(#.*\s*){1,100}/, ''));
}

export function readLcov(text: string): ReportedFile[] | { fault: string } {
  const records = text.split(/^end_of_record/m);
  if (/^SF:/m.test(records.at(-1) ?? '')) return { fault: 'it is cut short: its last file has no "end_of_record"' };
  return records.flatMap((record) => {
    const [, path] = /^SF:(.+)$/m.exec(record) ?? [];
    return path ? [{ path: path.trim(), read: () => readRecord(record) }] : [];
  });
}
