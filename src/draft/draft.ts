import type { Feedback } from '../protocol/schemas/feedback.js';
import type { Item, Review } from '../protocol/schemas/review.js';
import { carryingOf } from '../rounds/carrying.js';
import { type Round, roundsBefore } from '../rounds/chain.js';
import { historiesOf } from '../rounds/history.js';
import { quoteCheck } from '../rounds/quotes.js';
import { memoise } from '../support/collections.js';
import { timeOf } from '../support/date-time.js';
import { quote, shorten } from '../support/text.js';
import { sidesFinder, withCopiesParagraph } from './copies-paragraph.js';
import { frameFor } from './frame.js';
import { type Drafted, draftItems, freeId } from './items.js';
import { reviewEchoedBy } from './source.js';

export interface Draft {
  review: Review;
  /** What the author must write before the draft passes the check. */
  required: string[];
  /** What the reviewer will expect, though no rule asks for it. */
  expected: string[];
}

function expectedOf({ item, debts }: Drafted, earlierId: string, now: number): string[] {
  const answered = debts.some(({ label, subject }) => subject.type !== 'choice' && label !== 'not answered');
  const proposals = debts.filter(({ code, round }) => code === 'proposals-answered' && round.id === earlierId);
  return [
    answered && 'a "reply" that says what was done about the answer',
    ...proposals.map(
      ({ id }) =>
        `the outcome of ${id}: in "answers", {"review": "${earlierId}", "id": "${id}", "outcome": …, "why": …}`,
    ),
    item.approval && timeOf(item.approval.expiresAt) <= now && 'a later "expiresAt", since its approval has expired',
  ].flatMap((task) => (task ? [`${item.id}: ${task}`] : []));
}

/** The round after `round`, whose answer of record is `record`. Undefined where nothing is left open. It invents no words of the author's. */
export function draftNextRound(round: Round, record: Feedback, all: readonly Round[], now: number): Draft | undefined {
  const history = historiesOf([round, ...roundsBefore(round)].reverse()).get(round);
  const debts = history ? [...history.debts(), ...history.dropped] : [];
  const drafted = draftItems(round, debts);
  if (drafted.length === 0) return undefined;

  const checkQuote = quoteCheck(all);
  const sidesIn = memoise(sidesFinder);
  const told = new Set<unknown>();
  const expected = drafted.flatMap((entry) => expectedOf(entry, round.id, now));
  const items = drafted.map(({ item, debts: carried }): Item => {
    // All the options of a choice carry its debt, but the copies' picks are told once.
    const sides = [...new Set(carried.filter((debt) => !told.has(debt)).flatMap((debt) => sidesIn(debt.round)(debt)))];
    for (const debt of carried) told.add(debt);
    const body = sides.length ? withCopiesParagraph(item.body ?? '', sides) : item.body;
    if (sides.length && !body)
      expected.push(
        `${item.id}: what each copy answered, for which its body has no room: ${shorten(sides.join(' '), 1000)}`,
      );
    const affects = item.affects?.filter((quoted) => checkQuote(quoted, [])?.severity !== 'error');
    return { ...item, body: body ?? item.body, affects: affects?.length ? affects : undefined };
  });

  const latest = round.questions?.review ?? reviewEchoedBy(record);
  const [idEnding, titleEnding] = [`-r${round.number + 1}`, ` · round ${round.number + 1}`];
  const review: Review = {
    protocol: latest.protocol,
    schemaVersion: 1,
    id: freeId(
      round.id.replace(/-r\d+(-\d+)?$/, '').slice(0, 64 - idEnding.length) + idEnding,
      new Set(all.map(({ id }) => id)),
    ),
    continues: round.id,
    title: shorten(latest.title.replace(/ · round \d+$/i, ''), 200 - titleEnding.length) + titleEnding,
    createdAt: new Date(now).toISOString().replace(/\.\d+/, ''),
    audience: latest.audience,
    addNoun: latest.addNoun,
    allowAddedItems: latest.allowAddedItems,
    verdictSet: latest.verdictSet,
    ...frameFor(drafted, latest),
    items,
  };

  const { isMet, carriersOf } = carryingOf(review, round);
  const required = debts
    .filter((debt) => debt.request && !isMet(debt))
    .map(
      (debt) =>
        `${carriersOf(debt)[0]?.id ?? debt.id}: ${debt.request === 'example' ? '"examples"' : 'a "summary" or "body" in other words'}, since the reviewer ${debt.label}${debt.note ? ` (${quote(debt.note)})` : ''}`,
    );
  return { review, required: [...new Set(required)], expected };
}
