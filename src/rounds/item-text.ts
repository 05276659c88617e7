import type { Item } from '../protocol/schemas/review.js';
import { maskSecrets } from '../support/secrets.js';

// What a draft adds to an item's text, and how to read an item without it.

/** INVISIBLE SEPARATOR. A pair encloses the paragraph in which a draft says what each copy answered: a stored format. */
export const PARAGRAPH_MARK = '\u2063';
// In an author's own text, the character stands inside a formula, and so never after a space.
const MARKED_PARAGRAPH = new RegExp(`(?<!\\S)${PARAGRAPH_MARK}[^${PARAGRAPH_MARK}]*${PARAGRAPH_MARK}`);

/** The first release marked it only by these words, which must not follow changes to today's messages. */
function withoutFirstReleaseParagraph(body: string): string {
  const closing = 'So it is asked again.';
  const start = body.indexOf('The copies of the earlier answers differ here.');
  const end = body.lastIndexOf(closing);
  return start === -1 || end < start ? body : (body.slice(0, start) + body.slice(end + closing.length)).trim();
}

/** An item's body without that paragraph, which is neither a change to the item nor an explanation of it. */
export function ownBody({ body = '' }: Item): string {
  return MARKED_PARAGRAPH.test(body) ? body.replace(MARKED_PARAGRAPH, '').trim() : withoutFirstReleaseParagraph(body);
}

/** A reviewer's words as a review may hold them: no secret, and nothing that passes for a template's `[[fill in:`. */
export function copiedWords(text: string): string {
  return maskSecrets(text).replace(/(?<!\[)\[{2,}(?=fill\s+in:)/g, '[');
}
