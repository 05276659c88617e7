import type { BlockContent, Paragraph } from 'mdast';
import { turnOfReport } from '../gate/turn.js';
import type { Report, ReviewReport } from '../report/schema.js';
import { figure, shorten } from '../support/text.js';
import type { Layout } from './layout.js';
import { code, command, type Inline, item, joined, link, paragraph, strong } from './nodes.js';

const MOST_NAMES = 5;

export function namesOf(logins: readonly string[]): Inline {
  const left = logins.length - MOST_NAMES;
  // In a code span, a login notifies nobody.
  const names = logins.slice(0, MOST_NAMES).map((login) => code(shorten(login, 40)));
  return [joined(names), left > 0 && ` and ${figure(left)} more`];
}

/** Errors come with their own remedies, just below. */
function authorsTask({ gate, findings }: Report): Inline {
  if (gate !== 'pass') return undefined;
  if (findings.some(({ code }) => code === 'choice-is-committed'))
    return [' Commit the choice: ', code('review-rounds sync'), ' writes its file.'];
  return [' Take up what is open in a next round: ', code('review-rounds next'), ' drafts it.'];
}

/** Whose turn it is, in one line. There is none where the headline says it, so that the choose commands stay high up. */
export function turnLine(report: Report, reviewers: readonly string[]): Paragraph | undefined {
  const turn = turnOfReport(report);
  const isNamed = reviewers.length > 0 && report.reviews.some((review) => review.turn === 'reviewer');
  const awaited: Inline = isNamed && [' Answers are awaited from ', namesOf(reviewers), '.'];
  switch (turn) {
    case 'author':
      return paragraph(strong("The author's turn."), authorsTask(report), awaited);
    case 'maintainer':
      if (report.findings.some(({ code }) => code === 'copies-agree')) return undefined;
      return paragraph(strong("A maintainer's turn."), awaited);
    case 'reviewer':
      return paragraph(strong(reviewers.length > 1 ? "The reviewers' turn." : "The reviewer's turn."), awaited);
    case 'nobody':
      return undefined;
  }
}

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
