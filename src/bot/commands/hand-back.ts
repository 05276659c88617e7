// What a reply gives back to be posted again, so that nobody has to type it twice.
import type { BlockContent, List } from 'mdast';
import type { LineFault } from '../../draft/answers/answers.js';
import { COMMENT_LIMIT, renderBlocks } from '../../render/markdown.js';
import { blocks, code, codeBlock, item, joined, list, paragraph, strong } from '../../render/nodes.js';
import { groupBy } from '../../support/collections.js';
import { splitLines } from '../../support/markdown-lines.js';
import { withoutMailText } from '../../support/own-lines.js';
import { findSecretKinds } from '../../support/secrets.js';
import { figure, shorten } from '../../support/text.js';

/** The text of one comment. */
export interface ToPost {
  text: string;
  /** The review that it is for, where there are several to choose from. */
  title?: string;
}

/** What is left of a comment beside a reply's marker. */
const ROOM = COMMENT_LIMIT.size - 1000;
const MOST_HANDED_BACK = 10;
const MOST_FAULTS = 50;
/** Phones add these. Shown as escapes, they would keep a line from being an answer, or end up in its note. */
const DIRECTION_MARKS = /[\u061c\u200b\u200e\u200f\u202a-\u202e\u2066-\u2069\ufeff]/g;
const MAY_BE_AN_ANSWER = /^\s*(?:[-*] )?(?:\+ |[*(#]*(?:q|question |re |for |on )?\d{1,5}[.):*]* )/i;

/** Without a mail's signature and earlier message, unless answers may follow them. */
export function withoutMail(text: string): string {
  const isOwn = (line: string): boolean => MAY_BE_AN_ANSWER.test(line) && !/(?:wrote|@.*):?$/.test(line.slice(-100));
  return withoutMailText(splitLines(text), isOwn).join('\n').trimEnd();
}

/** The lines to mend. Those that need the same correction share a row. */
export function listFaults(faults: readonly LineFault[]): List {
  const alike = groupBy(faults.slice(0, MOST_FAULTS), ({ message }) => message);
  const rows = [...alike].map(([message, same]) => {
    const lines = same.flatMap(({ text }) => (text === undefined ? [] : code(shorten(text, 120))));
    return item(paragraph(joined(lines), lines.length > 0 && ' ', shorten(message, 500)));
  });
  if (faults.length > MOST_FAULTS) rows.push(item(paragraph(`And ${figure(faults.length - MOST_FAULTS)} more.`)));
  return list(rows);
}

function warnOfSecret(texts: readonly string[]): BlockContent[] {
  const [kind] = texts.flatMap(findSecretKinds);
  if (!kind) return [];
  const advice =
    'Revoke it now, and delete that comment: others can read it, and editing would leave it in the history.';
  return [paragraph(strong(`The comment holds what looks like ${kind}.`), ` ${advice}`)];
}

function toBlock({ text, title }: ToPost): BlockContent[] {
  const label = title !== undefined && paragraph('For ', strong(shorten(title.trim(), 200)), ':');
  return blocks(label, codeBlock(text.replace(DIRECTION_MARKS, '')));
}

/**
 * A reply with the texts to post again below it, whole and without their secrets. One that is cut would lose words
 * when it is posted, so where they do not fit, only their first lines are given. `comment` is all that was written.
 */
export function handBack(
  reply: readonly BlockContent[],
  toPost: readonly ToPost[],
  comment: readonly string[],
): BlockContent[] {
  const lead = [...reply, ...warnOfSecret(comment)];
  const whole = [...lead, ...toPost.flatMap(toBlock)];
  if (toPost.length <= MOST_HANDED_BACK && renderBlocks(whole).length <= ROOM) return whole;
  const firstLines = toPost
    .slice(0, MOST_HANDED_BACK)
    .map(({ text, title }) => ({ title, text: /^\s*(?:\S+ ){0,2}\S{0,20}/.exec(text.slice(0, 100))?.[0] ?? '' }));
  return [
    ...lead,
    paragraph('The text is too long to repeat here. Copy it from your comment, below this line:'),
    ...firstLines.flatMap(toBlock),
  ];
}
