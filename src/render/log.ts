import type { BlockContent, ListItem } from 'mdast';
import type { Turn } from '../gate/turn.js';
import type { LoggedChoice } from '../log/choices.js';
import type { LoggedDecision, LoggedQuestionChoice } from '../log/decisions.js';
import type { Log, LoggedChain, LoggedCopy, LoggedRound } from '../log/log.js';
import type { StillOpen } from '../log/open.js';
import { ALL } from '../rounds/competing-copies.js';
import { groupBy, uniqueBy } from '../support/collections.js';
import { figure, plural } from '../support/text.js';
import { quotedBodies } from './document-blocks.js';
import { pageHistoryBlocks } from './earlier-rounds.js';
import { EVERYTHING, Layout, type View } from './layout.js';
import { blocks, code, dotted, heading, type Inline, item, joined, link, list, paragraph, strong } from './nodes.js';
import { findingRow } from './report-blocks.js';
import { shortTitle } from './words.js';

const TURNS: Record<Turn, string> = {
  author: "It is the author's turn, to work on what is open.",
  maintainer: "It is a maintainer's turn, to choose a copy.",
  reviewer: "It is the reviewer's turn, to answer.",
  nobody: "It is nobody's turn: all is settled.",
};

const STATES: Record<LoggedRound['state'], string> = {
  awaiting: 'awaits answers',
  invalid: 'has faulty files',
  undecided: 'awaits a choice',
  open: 'open',
  settled: 'settled',
};

const LAPSES: Record<NonNullable<LoggedChoice['why']>, string> = {
  'new-answers': 'there are answers that it did not see',
  'chosen-copy-gone': 'the chosen copy is not here',
  'files-disagree': 'another file records a different choice',
};

const OPEN_TITLES: Record<StillOpen['kind'], string> = {
  gap: 'Gaps',
  dissent: 'Dissent',
  dropped: 'Dropped from earlier rounds',
  open: 'Open answers',
  carried: 'Still open, and asked again',
};

/** The day and the time where it was written, with that place's offset. */
function timeText(dateTime: string): string {
  const offset = /[+-][\d:]+$/.exec(dateTime.slice(16))?.[0] ?? '';
  return `${dateTime.slice(0, 10)} ${dateTime.slice(11, 16)} UTC${offset}`;
}

function titleText(title: string): string {
  return shortTitle(title, 300);
}

function fileLink(layout: Layout, path: string): Inline {
  return link(layout.view.urlOf({ path }), path);
}

function copyRow(layout: Layout, { respondent, people, respondedAt, paths }: LoggedCopy): ListItem {
  const who = people?.join(', ') ?? respondent;
  const answered = ['Answered', who && [' by ', strong(who)], respondedAt && ` on ${timeText(respondedAt)}`];
  const files = (people ? paths : paths.slice(0, 1)).map((path) => fileLink(layout, path));
  return item(paragraph(dotted(answered, joined(files))));
}

function chosenText({ chosen }: { chosen: string }, copies: readonly LoggedCopy[]): string {
  if (chosen === ALL) return 'all copies';
  const copy = copies.find(({ digest }) => digest === chosen);
  if (!copy) return 'a copy';
  const isNamed = copy.respondent && copies.every((other) => other === copy || other.respondent !== copy.respondent);
  return isNamed ? `the copy by ${copy.respondent}` : (copy.paths[0] ?? '');
}

function choiceRow(layout: Layout, choice: LoggedChoice, what: string): ListItem {
  const { by, at, reason, removed, among, why, path } = choice;
  const line = dotted(
    [strong(by), ` chose ${what} on ${timeText(at)}`],
    why && [strong('lapsed'), `: ${LAPSES[why]}`],
    !why && removed > 0 && `${figure(removed)} of ${plural(among, 'copy', 'copies')} since removed`,
    fileLink(layout, path),
  );
  return item(paragraph(line), layout.quoted(reason));
}

function overruledRows(layout: Layout, overruled: LoggedQuestionChoice['overruled']): ListItem[] {
  return overruled.map(({ by, label, note }) =>
    item(paragraph(`Overruled: ${label}`, by.length > 0 && ` (${by.join(', ')})`), layout.quoted(note)),
  );
}

function questionChoiceRow(layout: Layout, choice: LoggedQuestionChoice, copies: readonly LoggedCopy[]): ListItem {
  const { by, title, reason, overruled } = choice;
  return item(
    paragraph(strong(by), ` chose ${chosenText(choice, copies)} on `, strong(titleText(title))),
    layout.quoted(reason),
    overruled.length > 0 && list(overruledRows(layout, overruled)),
  );
}

function decisionRow(
  layout: Layout,
  { title, text = '', label, isDoubt, round, by, choice }: LoggedDecision,
): ListItem {
  const line = dotted(
    strong(titleText(title)),
    [label, isDoubt && ': no problem', by.length > 0 && ` (${by.join(', ')})`],
    `round ${round}`,
  );
  const chosen = choice && item(paragraph('Chosen by ', strong(choice.by)), layout.quoted(choice.reason));
  return item(
    paragraph(line),
    quotedBodies(layout, layout.detail.bodyLength, [text]),
    chosen && list([chosen, ...overruledRows(layout, choice.overruled)]),
  );
}

/** A choice by question is left out if the list of decisions shows it. `decided` has that list's rounds and ids. */
function roundRow(layout: Layout, round: LoggedRound, decided: ReadonlySet<string>): ListItem {
  const { id, state, newest, copies, choices, questionChoices = [], recommendations } = round;
  const { answered, total } = round.questions;
  const otherChoices = questionChoices.filter((choice) => !decided.has(`${round.round} ${choice.id}`));
  const line = dotted(
    strong(`Round ${round.round}`),
    code(id),
    copies.some(({ counts }) => counts)
      ? `${figure(answered)} of ${figure(total)} answered`
      : total > 0 && plural(total, 'question'),
    recommendations.overruled > 0 && plural(recommendations.overruled, 'overruled recommendation'),
    !newest && (state === 'open' || state === 'awaiting') ? 'continued' : STATES[state],
  );
  const events = [
    ...copies.map((copy) => copyRow(layout, copy)),
    ...choices.map((choice) => choiceRow(layout, choice, chosenText(choice, copies))),
    ...otherChoices.map((choice) => questionChoiceRow(layout, choice, copies)),
  ];
  return item(paragraph(line), events.length > 0 && list(events));
}

function openRow(layout: Layout, { title, label, note, by, said, since, path, line }: StillOpen): ListItem {
  const text = dotted(
    strong(link(layout.view.urlOf({ path, line }), titleText(title))),
    !said && [label, by && ` (${by.join('; ')})`],
    [`since round ${since.round}`, since.at && `, ${since.at.slice(0, 10)}`],
  );
  const sides = said?.map((side) =>
    item(paragraph(`${side.label} (${side.respondent ?? `copy ${side.copy}`})`), layout.quoted(side.note)),
  );
  return item(paragraph(text), sides ? list(sides) : layout.quoted(note));
}

function chainBlocks(
  layout: Layout,
  { title, turn, rounds, history, decisions, open }: LoggedChain,
  faulty: ReadonlySet<string | undefined>,
): BlockContent[] {
  const decided = new Set(decisions.map(({ round, id }) => `${round} ${id}`));
  const isFaulty = turn === 'author' && rounds.some(({ id }) => faulty.has(id));
  return [
    heading(3, titleText(title)),
    paragraph(isFaulty ? "It is the author's turn, to fix the faulty files named below." : TURNS[turn]),
    ...pageHistoryBlocks(layout, history),
    list(rounds.map((round) => roundRow(layout, round, decided))),
    ...layout.section('Decided', 'majorRows', decisions, (decision) => decisionRow(layout, decision)),
    ...[...groupBy(open, ({ kind }) => kind)].flatMap(([kind, entries]) =>
      layout.section(OPEN_TITLES[kind], 'majorRows', entries, (entry) => openRow(layout, entry)),
    ),
  ];
}

function faultBlocks(layout: Layout, { faults }: Log): BlockContent[] {
  if (faults.length === 0) return [];
  const firstOfEach = uniqueBy(faults, ({ path }) => path);
  return [
    heading(3, `Faulty files (${figure(firstOfEach.length)})`),
    list(firstOfEach.map((fault) => findingRow(layout, fault))),
    paragraph('The log may lack what these files say. ', code('review-rounds check'), ' lists every fault.'),
  ];
}

function otherChoiceBlocks(layout: Layout, { otherChoices }: Log): BlockContent[] {
  if (otherChoices.length === 0) return [];
  const rows = otherChoices.map((choice) => choiceRow(layout, choice, `a copy for ${choice.review}`));
  return [heading(3, 'Choices for reviews that are not here'), list(rows)];
}

function countRounds({ rounds, history = [] }: LoggedChain): number {
  return new Set([...rounds, ...history].map(({ id }) => id)).size;
}

/** The log as blocks. Markdown and terminal text are both written from them, and nothing is left out to fit. */
export function logBlocks(log: Log, view: View): BlockContent[] {
  const layout = new Layout(view, EVERYTHING);
  const { chains } = log;
  const { followed, overruled } = log.recommendations;
  const rest = [...otherChoiceBlocks(layout, log), ...faultBlocks(layout, log)];
  if (chains.length === 0) return [heading(2, 'Review log: no rounds were found'), ...rest];
  const faulty = new Set(log.faults.map(({ review }) => review));
  const rounds = chains.reduce((count, chain) => count + countRounds(chain), 0);
  return blocks(
    heading(2, `Review log: ${plural(rounds, 'round')} in ${plural(chains.length, 'chain')}`),
    chains.flatMap((chain) => chainBlocks(layout, chain, faulty)),
    rest,
    followed + overruled > 0 &&
      paragraph(strong('Recommendations:'), ` ${figure(followed)} followed, ${figure(overruled)} overruled.`),
  );
}
