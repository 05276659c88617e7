import { Parser } from 'htmlparser2';
import { memoise } from '../../support/collections.js';
import { quote } from '../../support/text.js';
import { type FileCoverage, type ReportedFile, recordLine } from './report.js';

type Attributes = Record<string, string | undefined>;

interface Handler {
  files: ReportedFile[];
  open: (tag: string, attributes: Attributes) => void;
  close?: (tag: string, text: string) => void;
}

function emptyCoverage(): FileCoverage {
  return { lines: new Map(), functions: [] };
}

/** Cobertura's `number` and `hits` are JaCoCo's `nr` and `ci`. */
function takeLine({ lines }: FileCoverage, { number, hits, nr, ci }: Attributes): void {
  recordLine(lines, Number(number ?? nr), Number(hits ?? ci) > 0);
}

function cobertura(): Handler {
  const [files, roots]: [ReportedFile[], string[]] = [[], []];
  let file = emptyCoverage();
  let method: Attributes | undefined;
  // A file may have several classes.
  const fileAt = memoise((path: string): FileCoverage => {
    const gathered = emptyCoverage();
    files.push({ path, roots, read: () => gathered });
    return gathered;
  });
  return {
    files,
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
  let [folder, file] = ['', emptyCoverage()];
  return {
    files,
    open(tag, attributes) {
      const { name = '' } = attributes;
      if (tag === 'package') folder = name;
      if (tag === 'line') takeLine(file, attributes);
      if (tag !== 'sourcefile') return;
      const gathered = emptyCoverage();
      files.push({
        path: folder ? `${folder}/${name}` : name,
        jvmPackage: folder.replaceAll('/', '.'),
        read: () => gathered,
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
  new Parser(events, { xmlMode: true }).end(text);
  if (isClover) return { fault: "it is in Clover's format" };
  if (!handler) return { fault: `it is XML, but its root element is ${quote(root ?? '')}` };
  return isWhole ? handler.files : { fault: `it is cut short: it does not end in "</${root}>"` };
}
