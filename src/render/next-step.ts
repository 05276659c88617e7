import type { BlockContent, Paragraph } from 'mdast';
import { turnOfReport } from '../gate/turn.js';
import type { Report } from '../report/schema.js';
import { figure, quoteAll, shorten } from '../support/text.js';
import { alert, code, command, type Inline, joined, paragraph, strong } from './nodes.js';

const MOST_NAMES = 5;

function listLogins(logins: readonly string[]): Inline {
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
  const awaited: Inline = isNamed && [' Answers are awaited from ', listLogins(reviewers), '.'];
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

export function titlesOf(answers: readonly { title: string }[], most: number): Inline {
  const titles = [...new Set(answers.map(({ title }) => shorten(title.trim(), 100)))];
  const more = titles.length > most && ` and ${figure(titles.length - most)} more`;
  return [joined(titles.slice(0, most).map((title) => strong(title))), more];
}

/** Which answers `fail-on` blocks on, and what to do. Their rows follow with their rounds. */
export function failOnBlocks({ reviews, deferCode }: Report): BlockContent[] {
  const answers = reviews.flatMap(({ blocking = [] }) => blocking);
  const deferring = deferCode
    ? [
        paragraph('To merge with these still open, a maintainer comments, with a reason after the code:'),
        command(`/rounds defer ${deferCode}`),
      ]
    : [];
  if (answers.length === 0) return deferring;
  const names = quoteAll([...new Set(answers.map(({ failOn }) => failOn))]);
  const isAwaited = answers.every(({ failOn }) => failOn === 'awaiting');
  const remedy = isAwaited ? 'Commit the answers' : 'Commit a next round that takes this up';
  const blocked = alert(
    'CAUTION',
    'Blocked by ',
    titlesOf(answers, 5),
    `. ${remedy}, or take ${names} out of fail-on.`,
  );
  return [blocked, ...deferring];
}

export function answersToSync({ uncommitted = [] }: Report): NonNullable<Report['uncommitted']> {
  return uncommitted.filter(({ state }) => state === 'uncommitted');
}

/** Answers that wait to be committed are the next step, and no fault. */
export function syncBlocks(report: Report, afterChoice: boolean): BlockContent[] {
  const logins = [...new Set(answersToSync(report).map(({ by }) => by))];
  if (logins.length === 0) return [];
  return [
    paragraph(
      ['The answers of ', listLogins(logins), ' are only in comments, and a merge would lose them. '],
      afterChoice ? 'After the choice, the author runs ' : 'Run ',
      code('review-rounds sync'),
      afterChoice ? ', commits and pushes.' : ', then commit and push.',
    ),
  ];
}
