import type { BlockContent, ListItem } from 'mdast';
import type { CarriedEntry, EarlierAnswer } from '../report/schema.js';
import { indexById } from '../support/collections.js';
import { sameText, shorten } from '../support/text.js';
import type { Rows } from './answer-rows.js';
import { explainVerdict, openSince } from './answer-words.js';
import { dotted, folded, item, list, paragraph } from './nodes.js';
import { awaitsAnswers, listWordings, quoteDetails, shortDetail } from './question-blocks.js';

/** The letter is added only where the name does not tell the copies apart. */
function speakerName({ copy, respondent, round }: EarlierAnswer, all: readonly EarlierAnswer[]): string {
  if (!respondent) return `copy ${copy}`;
  const isShared = all.some(
    (other) => other.round === round && other.copy !== copy && sameText(other.respondent, respondent),
  );
  return `${shorten(respondent, 100)}${isShared ? ` (copy ${copy})` : ''}`;
}

/** The report has only the label of an earlier answer. On a doubt, its meaning is looked up in this round's verdicts. */
function earlierVerdict(rows: Rows, id: string, label: string): string {
  if (!rows.isDoubt({ source: 'response', id })) return label;
  const tone = rows.review.questionnaire?.verdicts.find((verdict) => verdict.label === label)?.tone;
  if (tone === 'positive') return explainVerdict(label, 'concern', true);
  return tone === 'negative' ? explainVerdict(label, 'settled', true) : label;
}

function earlierAnswerRows(rows: Rows, { id, earlier, said = [] }: CarriedEntry, allCounted: boolean): ListItem[] {
  const row = (lead: string, { label, note }: CarriedEntry['earlier']): ListItem =>
    item(paragraph(`${lead}: ${earlierVerdict(rows, id, label)}`), rows.layout.quoted(note));
  // Where all copies counted, `earlier` only sums up what each said.
  const isAmongSaid = said.some(({ label, note }) => allCounted || (label === earlier.label && note === earlier.note));
  return [
    ...(isAmongSaid ? [] : [row(`Round ${earlier.round}`, earlier)]),
    ...said.map((each) =>
      row(`Round ${each.round}, ${speakerName(each, said)}${each.chosen && !allCounted ? ', chosen' : ''}`, each),
    ),
  ];
}

/**
 * What earlier rounds said of the items that this one takes up, in one fold. While it awaits answers, the author's
 * replies stand with the questions, and those items' details are here.
 */
export function saidBeforeBlocks(rows: Rows): BlockContent[] {
  const { layout, review } = rows;
  if (review.carried.length === 0) return [];
  const isAwaited = awaitsAnswers(review);
  const wordings = isAwaited ? listWordings(review.questionnaire?.questions ?? []) : [];
  const byId = indexById(wordings);
  const allCounted = review.carried.every(({ said = [] }) => said.every(({ chosen }) => chosen));
  const row = (carried: CarriedEntry): ListItem => {
    const reply = !isAwaited && layout.quoted(carried.reply);
    const wording = byId.get(carried.id);
    return item(
      paragraph(dotted(rows.title({ ...carried, source: 'response' }), openSince(carried.since))),
      wording && quoteDetails(layout, wording),
      list([...earlierAnswerRows(rows, carried, allCounted), ...(reply ? [item(paragraph('Reply:'), reply)] : [])]),
    );
  };
  const hasDetails =
    layout.view.asksQuestions &&
    review.carried.some(({ id }) => {
      const wording = byId.get(id);
      return wording?.details && !shortDetail(layout, wording);
    });
  return folded(
    hasDetails ? 'Details, and what was said before' : 'What was said before',
    layout.rows(review.carried, layout.detail.majorRows, row),
  );
}
