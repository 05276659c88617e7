import { dirname } from 'node:path';
import { type Decoded, decode, type Unreadable } from '../support/decode.js';
import { valueAt } from '../support/json.js';
import type { Document, FaultyDocument, Origin, SourceFile } from './document.js';
import { FILE_START, type Finding } from './finding.js';
import { isPagePath, MIB, sizeLimitOf } from './limits.js';
import { CHOICE_PROTOCOL, checkChoice, faultyChoice, hasChoiceName, isChoice } from './reading/check-choice.js';
import { checkPage } from './reading/check-page.js';
import { checkValue, detectRole, identify, salvageText } from './reading/check-value.js';
import { isLfsPointer, notItsContent, type Parsed, parseJson } from './reading/json.js';
import {
  hasChatFileName,
  hasExportName,
  isAnotherKindOfJson,
  isChatFile,
  isMarkdownExport,
  namesTheProtocol,
  setsAnswers,
} from './reading/ownership.js';
import { isForm, readPage, reformatted } from './reading/page.js';
import { isInHistory } from './reading/page-history.js';
import { locatorFor, positionFinder } from './reading/positions.js';

const OR_EXCLUDE = 'If it is no review or feedback file, add it to "exclude".';

interface Reading {
  origin: Origin;
  named: boolean;
  /** Its name, or the user, says that it is ours even if nothing in it can be read. */
  claimed: boolean;
  nearby: boolean;
  /** A review or answers lie in the same folder. */
  besideOurs: boolean;
  now: number;
}

function faulty(origin: Origin, finding: Partial<Finding> & { message: string }): FaultyDocument {
  const { path, commit } = origin;
  return {
    kind: 'faulty',
    origin,
    findings: [{ code: 'file-is-readable', severity: 'error', path, ...FILE_START, commit, ...finding }],
  };
}

function unreadable(origin: Origin, text: string, { cause, offset }: Unreadable): FaultyDocument {
  return faulty(origin, { ...positionFinder(text)(offset), message: cause });
}

function isTestGapReport(value: unknown): boolean {
  const has = (...at: string[]): boolean => valueAt(value, at) !== undefined;
  return (
    has('totals', 'gapBySeverity') ||
    has('gaps', '0', 'expectedTestPaths') ||
    (has('stack') && has('gaps') && has('schemaVersion'))
  );
}

/** Text that does not parse is a fault only where something says that the file is ours. */
function readUnparsable(
  text: string,
  fault: Unreadable,
  { origin, named, claimed, besideOurs, now }: Reading,
): Document | undefined {
  if (namesTheProtocol(text))
    return { ...unreadable(origin, text, fault), salvaged: salvageText(text, fault, origin, now) };
  if (text.includes('"gapBySeverity"') || named) return unreadable(origin, text, fault);
  const looksOurs = /\.json$/i.test(origin.path) && (besideOurs || hasExportName(origin.path));
  const isOurs = claimed || (looksOurs && !isAnotherKindOfJson(text));
  return isOurs ? unreadable(origin, text, { ...fault, cause: `${fault.cause} ${OR_EXCLUDE}` }) : undefined;
}

function isDamagedChoice(text: string, { path }: Origin): boolean {
  return text.includes(`"${CHOICE_PROTOCOL}"`) || (hasChoiceName(path) && !isAnotherKindOfJson(text));
}

function readChoiceFile(text: string, { value, fault }: Parsed, origin: Origin): Document {
  if (!fault) return checkChoice(value, { origin, locate: locatorFor(text) });
  // Its usual name still says which review it is for.
  const [, review] = /([^/]+)\.choice\.json$/i.exec(origin.path) ?? [];
  return faultyChoice(value ?? { review }, origin, unreadable(origin, text, fault).findings);
}

function readJsonFile({ text, fault: encodingFault }: Decoded, reading: Reading): Document | undefined {
  const { origin, named, now } = reading;
  const { value, fault: jsonFault } = parseJson(text);
  const fault = encodingFault ?? jsonFault;
  if (value === undefined ? isDamagedChoice(text, origin) : isChoice(value))
    return readChoiceFile(text, { value, fault }, origin);
  if (fault && value === undefined) return readUnparsable(text, fault, reading);
  const role = detectRole(value);
  if (role && !fault) return checkValue(value, role, { origin, locate: locatorFor(text) }, now);
  if (role && fault) {
    const salvaged = salvageText(text, fault, origin, now);
    return { ...unreadable(origin, text, fault), ...identify(value, role), salvaged };
  }
  if (isTestGapReport(value))
    return fault
      ? unreadable(origin, text, fault)
      : { kind: 'test-gaps', origin, findings: [], value, locate: locatorFor(text) };
  if (!named) return undefined;
  const message =
    'This is JSON, but neither feedback nor a review: it has no "protocol" of letmeshowyousomething. Name the exported file instead.';
  return faulty(origin, { code: 'matches-the-schema', message });
}

/** HTML without a page's two data lines is an ordinary page, unless it holds answers or its content is kept elsewhere. */
function readOtherHtml({ text, fault }: Decoded, { origin, named, besideOurs }: Reading): Document | undefined {
  const isRewritten = setsAnswers(text);
  if (named || isRewritten) {
    const cause = isRewritten
      ? reformatted('SEED')
      : 'This is not a review page: it has no line "const REVIEW = …;". Name the page that the reviewer sent back.';
    return unreadable(origin, text, fault ?? notItsContent(text) ?? { cause, offset: 0 });
  }
  const isOurs = hasExportName(origin.path);
  const pointer = isLfsPointer(text) && (isOurs || besideOurs) && notItsContent(text);
  if (!pointer) return undefined;
  return faulty(origin, { message: `${pointer.cause} ${OR_EXCLUDE}`, severity: isOurs ? 'error' : 'warning' });
}

function readPageFile(decoded: Decoded, reading: Reading): Document | undefined {
  const { text, fault } = decoded;
  const { origin, named, nearby, now } = reading;
  const withoutAnswers = (message: string): Document | undefined =>
    named ? faulty(origin, { code: 'nothing-answered', severity: 'warning', message }) : undefined;
  if (isForm(text))
    return withoutAnswers(
      'This is a form, which never holds answers. Ask the reviewer for the feedback.json that its last screen downloads.',
    );
  const page = readPage(text);
  if (page.state === 'unanswered')
    return withoutAnswers(
      'The page holds no answers, so it is not feedback. Ask the reviewer for the page that they downloaded after answering.',
    );
  if (page.state === 'other') return readOtherHtml(decoded, reading);
  if (page.state === 'damaged')
    return nearby && !setsAnswers(text) ? undefined : unreadable(origin, text, fault ?? page.fault);
  return fault && !isInHistory(text, fault) ? unreadable(origin, text, fault) : checkPage(decoded, page, origin, now);
}

function reportUnread(
  why: 'symlink' | 'too-large',
  { origin, claimed, nearby, besideOurs }: Reading,
): Document | undefined {
  if (nearby) return undefined;
  if (why === 'symlink') {
    const message = `The file is a symbolic link, which is never followed. Commit the file itself. ${OR_EXCLUDE}`;
    const isJson = /\.json$/i.test(origin.path);
    if (claimed || (isJson && hasExportName(origin.path))) return faulty(origin, { message });
    // A link such as latest.json may only give one of our files a second name.
    return isJson && besideOurs ? faulty(origin, { message, severity: 'warning' }) : undefined;
  }
  // Too large to look into, so only its name can say whose it is. Any other file is passed over, but not silently.
  const message = `The file is over the limit of ${sizeLimitOf(origin.path) / MIB} MiB and was not read. Split the review, or attach fewer pictures. ${OR_EXCLUDE}`;
  const ours = claimed || /feedback|(^|[/.])review\.json$/i.test(origin.path);
  return faulty(origin, { message, severity: ours ? 'error' : 'warning' });
}

/** A file in another encoding must still be known as ours, even if NULs lie between its letters. */
function readText(content: Uint8Array): Decoded {
  const { text, fault } = decode(content);
  return { text: fault ? text.replaceAll('\0', '') : text, fault };
}

const IN_MARKDOWN =
  'This looks like answers exported as Markdown, which cannot be read, so they do not count. Commit the exported JSON or the answered page.';

/** Reads one candidate. The result is undefined for a file that is somebody else's, such as a translation. */
export function readDocument(file: SourceFile, now: number, besideOurs = false): Document | undefined {
  const { content, named = false, nearby = false, ...origin } = file;
  if (isMarkdownExport(origin.path) && !named)
    return faulty(origin, { code: 'answers-in-markdown', severity: 'warning', message: IN_MARKDOWN });
  const claimed = named || /(^|[/.])feedback\.json$/i.test(origin.path);
  const reading = { origin, named, nearby, besideOurs, now, claimed };
  if (typeof content === 'string') return reportUnread(content, reading);
  if (content.length > sizeLimitOf(origin.path)) return reportUnread('too-large', reading);
  const decoded = readText(content);
  // A page is sometimes saved under the name of the JSON export, and the other way round.
  const isPage = isPagePath(origin.path)
    ? !/^\s*\{\s*"/.test(decoded.text)
    : /^\s*<(!doctype|html)/i.test(decoded.text) && readPage(decoded.text).state === 'answered';
  const document = isPage ? readPageFile(decoded, reading) : readJsonFile(decoded, reading);
  return nearby && hasChatFileName(origin.path) && !isChatFile(document) ? undefined : document;
}

/** Reads files together, because one that cannot be read is judged by its company. `load` is called as each is needed. */
export function readTogether<File extends { path: string }>(
  files: readonly File[],
  load: (file: File) => SourceFile,
  now: number,
): Document[] {
  const alone = files.map((file) => ({ file, document: readDocument(load(file), now) }));
  const ours = alone.filter(({ document }) => document?.reviewId !== undefined);
  const folders = new Set(ours.map(({ file }) => dirname(file.path)));
  return alone.flatMap(({ file, document }) => {
    if (document) return [document];
    return folders.has(dirname(file.path)) ? (readDocument(load(file), now, true) ?? []) : [];
  });
}

/** What is left of answers in a file too broken to be read. A Git LFS pointer may stand for any. */
const TRACES =
  /letmeshowyousomething\\?\/feedback|"responses"\s*:\s*\[|const\s+SEED\s*=\s*\{|^version https:\/\/git-lfs\./i;

/** Whether a file holds a reviewer's answers, valid or not. */
export function holdsAnswers(path: string, content: Uint8Array): boolean {
  // The Markdown export cannot be read, so only its name tells.
  if (/(^|[/\\.])feedback\.md$/i.test(path)) return true;
  const document = readDocument({ path, content, named: true }, 0);
  if (!document) return false;
  if (document.kind !== 'faulty') return document.kind === 'feedback';
  if (document.role) return document.role === 'feedback';
  const isUnansweredPage = document.findings.some(({ code }) => code === 'nothing-answered');
  return !isUnansweredPage && TRACES.test(readText(content).text);
}
