import { readLabel } from '../../documents/headings.js';
import type { Part } from '../../documents/parts.js';
import { blocksText, firstSentence, sentencesIn } from '../../documents/plain-text.js';
import { LONGEST } from '../../protocol/limits.js';
import { maskSecrets } from '../../support/secrets.js';

const CUT_NOTICE = '… (cut short: the document has the rest)';

/** Cuts at the end of a word, where there is one near. Secrets are masked first, since half of one would not be known. */
export function cutAtWord(text: string, most: number, ending = '…'): string {
  const characters = [...maskSecrets(text)];
  if (characters.length <= most) return characters.join('');
  const kept = characters.slice(0, most - ending.length + 1);
  const lastSpace = kept.findLastIndex((character) => /\s/.test(character));
  const end = lastSpace > Math.max(0, kept.length - 60) ? lastSpace : -1;
  return kept.slice(0, end).join('').trimEnd() + ending;
}

export function cutWithNotice(text: string, most: number): string {
  return cutAtWord(text, most, CUT_NOTICE);
}

/**
 * A heading that is only a label, such as "Requirement 3", goes on with its first sentence. A bare number is left out,
 * since reviewers would take it for the number to answer by.
 */
export function fullTitle({ kind, title, body, isTask }: Part): string {
  const isOnlyLabel = kind === 'section' && readLabel(title)?.rest === '';
  if (title && !isOnlyLabel)
    return kind === 'section' || isTask ? title.replace(/^\d+(?:[.)] (?=\S)| [–—-] (?=\p{L}))/u, '') : title;
  const sentence = title && sentencesIn(body).length === 0 ? '' : firstSentence(body);
  return [title.replace(/[.:：]$/, ''), sentence].filter(Boolean).join(': ') || 'Untitled';
}

interface Wording {
  title: string;
  body?: string;
  isCut: boolean;
}

/** A title that is too long is whole at the start of the body. */
export function wordPart(part: Part): Wording {
  const title = fullTitle(part);
  const isTitleCut = [...title].length > LONGEST.title;
  const body = [isTitleCut && part.title.endsWith(title) && title, blocksText(part.body)].filter(Boolean).join('\n\n');
  return {
    title: cutAtWord(title, LONGEST.title),
    body: cutWithNotice(body, LONGEST.body) || undefined,
    isCut: isTitleCut || [...body].length > LONGEST.body,
  };
}
