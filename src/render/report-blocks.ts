import type { BlockContent, ListItem } from 'mdast';
import { isError } from '../protocol/finding.js';
import type { Report, ReportFinding, ReviewReport } from '../report/schema.js';
import { plural, shorten } from '../support/text.js';
import { earlierRoundBlocks, pageHistoryBlocks } from './earlier-rounds.js';
import { headlineOf } from './headline.js';
import { type Detail, Layout, type View } from './layout.js';
import { answersToSync, failOnBlocks, openingLines, stopWaitingBlocks, syncBlocks, whenToSync } from './next-step.js';
import { alert, blocks, code, heading, item, link, paragraph, sentences, smallPrint } from './nodes.js';
import { roundBlocks } from './round-blocks.js';
import { testGapBlocks } from './test-gaps.js';
import { withLinksToReceipts } from './views.js';

type Chain = [newest: ReviewReport, ...earlier: ReviewReport[]];

function splitIntoChains(reviews: readonly ReviewReport[]): Chain[] {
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
  const chains = splitIntoChains(report.reviews).sort((a, b) => urgency(a) - urgency(b));

  const { shown, left } = layout.first(chains, layout.detail.chains);
  const rounds = shown.flatMap(([newest, ...earlier]) => {
    // An earlier round is shown in full, and first, only while it is what blocks.
    const blocking = earlier.filter(({ id }) => holdsUp.has(id)).slice(0, layout.detail.chains);
    const folded = earlier.filter(({ id }) => !holdsUp.has(id));
    return [
      ...[...blocking, newest].flatMap((review) =>
        roundBlocks(layout, review, {
          asksForChoice: undecided.has(review.id),
          isOneOfSeveral: undecided.size > 1,
          listsPeople: chains.length > 1 || !review.newest,
        }),
      ),
      ...earlierRoundBlocks(layout, folded),
      ...pageHistoryBlocks(layout, newest.history),
    ];
  });
  const more = `${plural(left, 'more review')} left out. Any that need a choice appear here as these are decided.`;
  return blocks(rounds, left > 0 && paragraph(more));
}

export function findingRow(layout: Layout, finding: ReportFinding): ListItem {
  const place = link(
    layout.view.urlOf(finding),
    code(`${shorten(finding.path, 300)}:${finding.line}:${finding.column}`),
  );
  return item(paragraph(place, ' ', shorten(finding.message, 2000), ' ', code(finding.code)));
}

/** The findings to list, without those that another part of the report already shows. */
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

function footer({ view: { commit, whole }, isCut }: Layout, { reviews }: Report): BlockContent[] {
  const checked = commit && ['Checked at ', code(commit.slice(0, 7)), '.'];
  const caveat = 'Unanswered is not agreement, and agreement is not permission. Feedback files are unsigned.';
  const words = sentences(checked, reviews.length > 0 && caveat);
  return blocks(
    isCut &&
      paragraph('Some of this is shortened or left out to fit. ', whole && ['The whole report is in ', whole, '.']),
    words && smallPrint(words),
  );
}

/** The report, gap-first. The Markdown, the terminal text and the page are all written from these blocks. */
export function reportBlocks(report: Report, view: View, detail: Detail): BlockContent[] {
  const layout = new Layout(withLinksToReceipts(view, report), detail);
  const findings = listedFindings(report);
  const warnings = findings.filter((finding) => !isError(finding));
  const row = (finding: ReportFinding): ListItem => findingRow(layout, finding);
  const syncsLater = whenToSync(report) !== undefined;
  const sync = syncBlocks(report);
  return blocks(
    heading(2, `Review rounds: ${headlineOf(report)}`),
    report.error && alert('CAUTION', shorten(report.error, 2000)),
    openingLines(report, view.asksQuestions),
    !syncsLater && sync,
    view.notices,
    layout.section('To fix', 'majorRows', findings.filter(isError), row),
    failOnBlocks(report),
    chainBlocks(layout, report),
    syncsLater && sync,
    stopWaitingBlocks(report),
    testGapBlocks(layout, report),
    layout.section('Warnings', 'minorRows', warnings, row),
    footer(layout, report),
  );
}
