import { type ParseError, parse } from 'jsonc-parser';
import { exceedsLimits } from './json.js';

/** What a browser or a file manager adds to the name of a second copy. */
const COPY_SUFFIX = String.raw`( ?\(\d+\)|( -)? copy( \(?\d+\)?)?|[-_ ]\d+)*`;
const EXPORT_NAME = new RegExp(String.raw`((^|[/.])feedback|[^/]\.review)${COPY_SUFFIX}\.(json|html?)$`, 'i');
const MARKDOWN_EXPORT_NAME = new RegExp(String.raw`\.feedback${COPY_SUFFIX}\.md$`, 'i');

export function isMarkdownExport(path: string): boolean {
  return MARKDOWN_EXPORT_NAME.test(path);
}

export function hasExportName(path: string): boolean {
  return EXPORT_NAME.test(path);
}

export function namesTheProtocol(text: string): boolean {
  return /letmeshowyousomething\\?\/(feedback|review)/i.test(text);
}

/** Whether a page's script sets a review and answers, however it is laid out. */
export function setsAnswers(html: string): boolean {
  return namesTheProtocol(html) && /\bSEED\s*=\s*\{/.test(html) && /<script/i.test(html);
}

/** Whether text that we cannot parse is sound for another program: JSON with comments, JSON Lines, or a data set past our limits. */
export function isAnotherKindOfJson(text: string): boolean {
  if (exceedsLimits(text)) return true;
  const isSound = (part: string): boolean => {
    const errors: ParseError[] = [];
    parse(part, errors, { allowTrailingComma: true });
    return errors.length === 0;
  };
  const lines = text.trim().split('\n', 2);
  return isSound(text) || (lines.length === 2 && lines.every((line) => !exceedsLimits(line) && isSound(line)));
}
