import { maskSecrets } from '../support/secrets.js';

/** A reviewer's words as a review may hold them: no secret, and nothing that passes for a template's `[[fill in:`. */
export function copiedWords(text: string): string {
  return maskSecrets(text).replace(/(?<!\[)\[{2,}(?=fill\s+in:)/g, '[');
}
