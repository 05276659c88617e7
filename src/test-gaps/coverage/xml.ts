import { Parser } from 'htmlparser2';
import { memoise } from '../../support/collections.js';
import { quote } from '../../support/text.js';
import type { FileCoverage, ReportedFile } from './report.js';
import { recordLine } from './report.js';

type Attributes = Record<string, string | undefined>;

/** A file's coverage so far, and its long runs of `<line/>` elements, which are parsed only if it is asked for. */
interface Gathered extends FileCoverage {
  runs: string[];
}

interface Handler {
  files: ReportedFile[];
  open: (tag: string, attributes: Attributes) => void;
  close?: (tag: string, text: string) => void;
  /** The file that the parser is in. */
  current: () => Gathered;
}

const RUN_OF_LINES = /(?:<line [^<>]{1,300}\/>\s*){20,1000}/g;

function nothingYet(): Gathered {
  return { lines: new Map(), functions: [], runs: [] };
}

/** Cobertura's `number` and `hits` are JaCoCo's `nr` and `ci`. */
function takeLine({ lines }: FileCoverage, { number, hits, nr, ci }: Attributes): void {
  recordLine(lines, Number(number ?? nr), Number(hits ?? ci) > 0);
}

/** As Istanbul and coverage.py write a line. The parser takes several times as long over one. */
const USUAL_LINE = /<line number="(\d+)" hits="(\d+)"[^<>]*\/>\s*/g;

function completed(file: Gathered): FileCoverage {
  const others = file.runs
    .splice(0)
    .join('')
    .replace(USUAL_LINE, (_, number: string, hits: string) => {
      takeLine(file, { number, hits });
      return '';
    });
  const onopentag = (_: string, attributes: Attributes): void => takeLine(file, attributes);
  new Parser({ onopentag }, { xmlMode: true }).end(others);
  return file;
}

function cobertura(): Handler {
  const [files, roots]: [ReportedFile[], string[]] = [[], []];
  let file = nothingYet();
  let method: Attributes | undefined;
  // A file may have several classes.
  const fileAt = memoise((path: string): Gathered => {
    const gathered = nothingYet();
    files.push({ path, roots, read: () => completed(gathered) });
    return gathered;
  });
  return {
    files,
    current: () => file,
    open(tag, attributes) {
      if (tag === 'class') file = fileAt(attributes.filename ?? '');
      if (tag === 'method') method = attributes;
      if (tag !== 'line') return;
      // A method that has its own count lists only the line that it starts on.
      if (method?.hits === undefined) takeLine(file, attributes);
      else
        file.functions.push({ line: Number(attributes.number), name: method.name ?? '', ran: Number(method.hits) > 0 });
    },
    close(tag, text) {
      if (tag === 'method') method = undefined;
      if (tag === 'source') roots.push(text.trim());
    },
  };
}

function jacoco(): Handler {
  const files: ReportedFile[] = [];
  let [folder, file] = ['', nothingYet()];
  return {
    files,
    current: () => file,
    open(tag, attributes) {
      const { name = '' } = attributes;
      if (tag === 'package') folder = name;
      if (tag === 'line') takeLine(file, attributes);
      if (tag !== 'sourcefile') return;
      const gathered = nothingYet();
      files.push({
        path: folder ? `${folder}/${name}` : name,
        jvmPackage: folder.replaceAll('/', '.'),
        read: () => completed(gathered),
      });
      file = gathered;
    },
  };
}

const HANDLERS = new Map([
  ['coverage', cobertura],
  ['report', jacoco],
]);

/** Reads Cobertura or JaCoCo, by the root element. The parser fetches nothing, and expands no entity that a file declares. */
export function readXml(text: string): ReportedFile[] | { fault: string } {
  let root: string | undefined;
  let handler: Handler | undefined;
  let [inner, isWhole, isClover] = ['', false, false];
  const events = {
    onopentag(tag: string, attributes: Attributes): void {
      if (root === undefined) [root, handler] = [tag, HANDLERS.get(tag)?.()];
      // Clover, which Jest and Vitest write by default, has the same root as Cobertura.
      isClover ||= root === 'coverage' && tag === 'project';
      inner = '';
      handler?.open(tag, attributes);
    },
    ontext(part: string): void {
      inner += part;
    },
    onclosetag(tag: string, isImplied: boolean): void {
      isWhole ||= tag === root && !isImplied;
      handler?.close?.(tag, inner);
    },
  };
  const parser = new Parser(events, { xmlMode: true });
  let done = 0;
  for (const { 0: run, index } of text.matchAll(RUN_OF_LINES)) {
    parser.write(text.slice(done, index));
    handler?.current().runs.push(run);
    done = index + run.length;
  }
  parser.end(text.slice(done));
  if (isClover) return { fault: "it is in Clover's format" };
  if (!handler) return { fault: `it is XML, but its root element is ${quote(root ?? '')}` };
  return isWhole ? handler.files : { fault: `it is cut short: it does not end in "</${root}>"` };
}
