import type { BlockContent } from 'mdast';
import type { Report, ReviewReport } from '../report/schema.js';
import { figure, shorten } from '../support/text.js';
import type { Layout } from './layout.js';
import type { Inline } from './nodes.js';
import { code, command, item, joined, link, paragraph, strong } from './nodes.js';

/** The way to merge in spite of `fail-on`. */
export function deferOffer({ deferCode }: Report): BlockContent[] {
  if (!deferCode) return [];
  return [
    paragraph('To merge with these still open, a maintainer comments, with a reason after the code:'),
    command(`/rounds defer ${deferCode}`),
  ];
}

export function titlesOf(answers: readonly { title: string }[], most: number): Inline {
  const titles = [...new Set(answers.map(({ title }) => shorten(title.trim(), 100)))];
  const more = titles.length > most && ` and ${figure(titles.length - most)} more`;
  return [joined(titles.slice(0, most).map((title) => strong(title))), more];
}

/** Who has let which answers through, and why. */
export function deferralBlocks(layout: Layout, { deferred = [] }: ReviewReport): BlockContent[] {
  return layout.section(
    'Deferred',
    'majorRows',
    deferred,
    ({ by, url, reason, answers }) =>
      item(paragraph(code(by), ' ', link(url, 'deferred'), ' ', titlesOf(answers, 10)), layout.quoted(reason)),
    deferred.flatMap(({ answers }) => answers).length,
  );
}
