import { basename } from 'node:path';
import { type ParseError, parse } from 'jsonc-parser';
import type { Document } from '../document.js';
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

/** `<review id>.<login>`. A login never leads out of the review's folder, whatever a host allows in one. */
export function chatFileStem(review: string, login: string): string {
  return `${review}.${login.toLowerCase().replace(/[^a-z0-9._-]/g, '_')}`;
}

/** Whether a file is named as answers by comment are. Only its content can tell that it holds them. */
export function hasChatFileName(path: string): boolean {
  return (
    path.endsWith('.feedback.json') &&
    /^[a-z0-9][a-z0-9._-]*$/.test(basename(path)) &&
    basename(path).split('.').length > 3
  );
}

/** Whether it holds answers by comment, under the name that `sync` gives them. */
export function isChatFile(document: Document | undefined): boolean {
  if (document?.kind !== 'feedback' || document.feedback.via !== 'chat') return false;
  const stem = chatFileStem(document.reviewId, document.feedback.respondent?.name ?? '');
  return basename(document.origin.path).startsWith(`${stem}.`);
}
