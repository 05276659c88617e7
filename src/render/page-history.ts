import type { BlockContent, ListItem } from 'mdast';
import type { Entry, HistoryRound } from '../report/schema.js';
import { figure, plural, shorten } from '../support/text.js';
import { iconOf, saidIn } from './answer-rows.js';
import type { Layout } from './layout.js';
import { code, dotted, folded, item, link, paragraph, strong } from './nodes.js';

function answerRow(layout: Layout, answer: Entry): ListItem {
  const line = dotted(shorten(answer.title, 300), saidIn(answer));
  return item(paragraph(iconOf(answer), ' ', line), layout.quoted(answer.body, answer.note));
}

function roundRow(layout: Layout, round: HistoryRound): ListItem {
  const { id, answered, total, respondent, path, commit, gaps, overruled, open, requests, added, marks } = round;
  const line = dotted(
    strong(`Round ${round.round}`),
    code(id),
    `${figure(answered)} of ${figure(total)} answered${respondent ? ` by ${shorten(respondent, 100)}` : ''}`,
    plural(gaps.length, 'gap'),
    overruled.length > 0 && plural(overruled.length, 'overruled recommendation'),
    link(layout.view.urlOf({ path, commit }), path),
  );
  const leftOpen = [...gaps, ...open, ...requests, ...added, ...marks];
  const row = (answer: Entry): ListItem => answerRow(layout, answer);
  return item(paragraph(line), leftOpen.length ? layout.rows(leftOpen, layout.detail.minorRows, row) : undefined);
}

/** The rounds that only a page holds, each with what it left open at the time. */
export function pageHistoryBlocks(layout: Layout, rounds: readonly HistoryRound[] = []): BlockContent[] {
  if (rounds.length === 0) return [];
  return folded('Earlier rounds, only in a page', rounds.length, [
    paragraph('These answers are not committed as files. They are unsigned, and decide nothing here.'),
    layout.rows(rounds, layout.detail.minorRows, (round) => roundRow(layout, round)),
  ]);
}
