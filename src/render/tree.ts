import type { BlockContent, Root } from 'mdast';
import { isError } from '../protocol/finding.js';
import type { Report, ReportFinding, ReviewReport } from '../report/schema.js';
import { plural, quoteAll, shorten } from '../support/text.js';
import { findingRow } from './answer-rows.js';
import { otherChoices } from './copy-blocks.js';
import { headlineOf } from './headline.js';
import type { Layout } from './layout.js';
import { deferOffer, namesOf, titlesOf } from './next-step.js';
import { alert, code, heading, paragraph, smallPrint } from './nodes.js';
import { pageHistoryBlocks } from './page-history.js';
import { earlierRounds, roundBlocks } from './round-blocks.js';
import { testGapBlocks } from './test-gaps.js';

type Chain = [newest: ReviewReport, ...earlier: ReviewReport[]];

function chainsOf(reviews: readonly ReviewReport[]): Chain[] {
  const chains: Chain[] = [];
  for (const review of reviews) {
    if (review.newest) chains.push([review]);
    else chains.at(-1)?.push(review);
  }
  return chains;
}

function reviewsWith(report: Report, code: string): Set<string | undefined> {
  return new Set(report.findings.filter((finding) => finding.code === code).map(({ review }) => review));
}

function chainBlocks(layout: Layout, report: Report): BlockContent[] {
  const undecided = reviewsWith(report, 'copies-agree');
  const holdsUp = new Set([...undecided, ...reviewsWith(report, 'chosen-copy-is-present')]);
  const urgency = (chain: Chain): number => {
    const [{ gaps, overruled, state }] = chain;
    return [
      chain.some(({ id }) => holdsUp.has(id)),
      gaps.length > 0,
      overruled.length > 0,
      state !== 'settled',
      true,
    ].indexOf(true);
  };
  const chains = chainsOf(report.reviews).sort((a, b) => urgency(a) - urgency(b));

  const { nodes, left } = layout.take(chains, layout.detail.chains, ([newest, ...earlier]) => {
    // An earlier round is shown in full, and first, only while it is what blocks.
    const blocking = earlier.filter(({ id }) => holdsUp.has(id)).slice(0, layout.detail.chains);
    const folded = earlier.filter(({ id }) => !holdsUp.has(id));
    const changeable = folded.filter(({ copies }) => copies.length > 1).slice(0, layout.detail.minorRows);
    return [
      ...[...blocking, newest].flatMap((review) => roundBlocks(layout, review, undecided.has(review.id))),
      ...earlierRounds(layout, folded),
      ...pageHistoryBlocks(layout, newest.history),
      ...changeable.flatMap((review) => otherChoices(layout, review)),
    ];
  });
  return left
    ? [
        ...nodes,
        paragraph(`${plural(left, 'more review')} left out. Any that need a choice appear here as these are decided.`),
      ]
    : nodes;
}

/** Which answers `fail-on` blocks on, and what to do. Their rows follow with their rounds. */
function failOnBlocks({ reviews }: Report): BlockContent[] {
  const answers = reviews.flatMap(({ blocking = [] }) => blocking);
  if (answers.length === 0) return [];
  const names = quoteAll([...new Set(answers.map(({ failOn }) => failOn))]);
  const isAwaited = answers.every(({ failOn }) => failOn === 'awaiting');
  const remedy = isAwaited ? 'Commit the answers' : 'Commit a next round that takes this up';
  return [alert('CAUTION', 'Blocked by ', titlesOf(answers, 5), `. ${remedy}, or take ${names} out of fail-on.`)];
}

function answersToSync({ uncommitted = [] }: Report): NonNullable<Report['uncommitted']> {
  return uncommitted.filter(({ state }) => state === 'uncommitted');
}

/** Answers that wait to be committed are the next step, and no fault. */
function syncBlocks(report: Report, afterChoice: boolean): BlockContent[] {
  const logins = [...new Set(answersToSync(report).map(({ by }) => by))];
  if (logins.length === 0) return [];
  return [
    paragraph(
      ['The answers of ', namesOf(logins), ' are only in comments, and a merge would lose them. '],
      afterChoice ? 'After the choice, the author runs ' : 'Run ',
      code('review-rounds sync'),
      afterChoice ? ', commits and pushes.' : ', then commit and push.',
    ),
  ];
}

/** Findings that other blocks say better are not listed as well. */
function listedFindings(report: Report): ReportFinding[] {
  const { findings, reviews } = report;
  const toSync = new Set(answersToSync(report).map(({ path }) => path));
  const shownAsDropped = new Set(reviews.flatMap(({ dropped }) => dropped.map(({ code }) => code)));
  return findings
    .filter(({ code, path }) => code !== 'answers-are-committed' || !toSync.has(path))
    .filter((finding) =>
      isError(finding)
        ? !['copies-agree', 'chosen-copy-is-present', 'fail-on'].includes(finding.code)
        : !shownAsDropped.has(finding.code),
    );
}

/** The report as a tree, gap-first. Markdown and terminal text are both written from it. */
export function treeOf(report: Report, layout: Layout): Root {
  const { notices = [], commit, whole } = layout.view;
  const findings = listedFindings(report);
  const row = (finding: ReportFinding): ReturnType<typeof findingRow> => findingRow(layout, finding);
  const needsChoice = reviewsWith(report, 'copies-agree').size > 0;
  const sync = syncBlocks(report, needsChoice);
  const body = [
    heading(2, `Review rounds: ${headlineOf(report)}`),
    ...(report.error ? [alert('CAUTION', shorten(report.error, 2000))] : []),
    ...notices,
    ...(needsChoice ? [] : sync),
    ...layout.section('To fix', 'majorRows', findings.filter(isError), row),
    ...failOnBlocks(report),
    ...deferOffer(report),
    ...chainBlocks(layout, report),
    ...(needsChoice ? sync : []),
    ...testGapBlocks(layout, report),
    ...layout.section(
      'Warnings',
      'minorRows',
      findings.filter((finding) => !isError(finding)),
      row,
    ),
  ];
  const cut = layout.isCut
    ? [paragraph('Some of this is shortened or left out to fit. ', whole && ['The whole report is in ', whole, '.'])]
    : [];
  const caveat =
    report.reviews.length > 0 &&
    'Unanswered is not agreement, and agreement is not permission. Feedback files are unsigned.';
  const footer =
    commit || caveat
      ? [smallPrint(commit && ['Checked at ', code(commit.slice(0, 7)), caveat ? '. ' : '.'], caveat)]
      : [];
  return { type: 'root', children: [...body, ...cut, ...footer] };
}
