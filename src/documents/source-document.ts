import { LIMITS, MIB } from '../protocol/limits.js';
import { positionFinder } from '../protocol/reading/positions.js';
import { groupBy, lazy } from '../support/collections.js';
import { decode } from '../support/decode.js';
import { figure } from '../support/text.js';
import { hashPart } from './hash.js';
import { findCrowdedLine, type Markdown, MOST_MARKS, parseMarkdown } from './markdown.js';
import { findOptionLists, type OptionList } from './options.js';
import { type Part, partsBelow, splitIntoParts } from './parts.js';

/** A Markdown document that questions are made from. */
export interface SourceDocument extends Markdown {
  whole: Part;
  optionLists: OptionList[];
  /** Every part that a question can be about, whichever rule or `--from` took it. */
  parts: Part[];
  /** The parts that have these very words, wherever they now stand. */
  partsWithHash: (hash: string) => readonly Part[];
}

export function parseSourceDocument(text: string): SourceDocument {
  const markdown = parseMarkdown(text);
  const whole = splitIntoParts(markdown.tree);
  const optionLists = findOptionLists(whole);
  const asOption = new Map(optionLists.flatMap(({ listed, options }) => listed.map((part, n) => [part, options[n]])));
  const parts = [...partsBelow(whole).map((part) => asOption.get(part) ?? part), whole];
  const byHash = lazy(() => groupBy(parts, hashPart));
  return { ...markdown, whole, optionLists, parts, partsWithHash: (hash) => byHash().get(hash) ?? [] };
}

/** Why a file cannot be taken as a document, and what to do about it. */
interface UnreadableDocument {
  fault: string;
  line?: number;
}

export const MOST_BYTES = MIB;

/** What lies at a document's path. A link or a folder counts as absent. */
export type SourceContent = Uint8Array | 'absent' | 'too-large';

const TOO_MANY_MARKS = `A paragraph has over ${figure(MOST_MARKS)} marks such as * and [. Split it, or fence it as code.`;
const TOO_DEEP = 'Lists, quotes or marks are nested too deeply to be read. Flatten them.';
const OPENS_PART = /^[ \t>]{0,200}(?:[-*+]\s|\d+[.)]\s|[#|]|[=-]+ *\r?$)/gm;
const NESTED_TOO_DEEP = /^(?:[ \t]{0,8}(?:>|[-*+][ \t]|\d+[.)][ \t])){100}|^[ \t]{200,}(?:[-*+]|\d+[.)])[ \t]/m;

/** An absent document has no parts. The parser is slow on more parts than a review can have, so those are counted first. */
export function readSourceDocument(content: SourceContent): SourceDocument | UnreadableDocument {
  if (content === 'absent') return parseSourceDocument('');
  if (content === 'too-large' || content.length > MOST_BYTES)
    return { fault: "The file is over a document's limit of 1 MiB. Split it." };
  const { text, fault } = decode(content);
  if (fault) return { fault: fault.cause, line: positionFinder(text)(fault.offset).line };
  const parts = text.match(OPENS_PART)?.length ?? 0;
  if (parts > LIMITS.entries)
    return {
      fault: `The file has ${figure(parts)} headings, list entries and table rows, over the limit of ${figure(LIMITS.entries)}. Split it.`,
    };
  const tooDeep = text.search(NESTED_TOO_DEEP);
  if (tooDeep >= 0) return { fault: TOO_DEEP, line: positionFinder(text)(tooDeep).line };
  try {
    const line = findCrowdedLine(text);
    return line ? { fault: TOO_MANY_MARKS, line } : parseSourceDocument(text);
  } catch (thrown) {
    // The parser's own walks are recursive.
    if (thrown instanceof RangeError) return { fault: TOO_DEEP };
    throw thrown;
  }
}
