import { UNSET } from '../protocol/answers.js';
import type { Feedback } from '../protocol/schemas/feedback.js';
import type { Item, Review } from '../protocol/schemas/review.js';
import { carryingOf } from '../rounds/carrying.js';
import { type Round, roundsBefore } from '../rounds/chain.js';
import { historiesOf } from '../rounds/history.js';
import { quoteCheck } from '../rounds/quotes.js';
import { memoise } from '../support/collections.js';
import { timeOf } from '../support/date-time.js';
import { quote, shorten } from '../support/text.js';
import { copiesDescriber, withCopiesParagraph } from './copies-paragraph.js';
import { type Drafted, draftItems, freeId } from './items.js';
import { partsNeededBy } from './needed-parts.js';
import { reviewEchoedBy } from './source.js';

export interface Draft {
  review: Review;
  /** What the author must write before the draft passes the check. */
  required: string[];
  /** What the reviewer will expect, though no rule asks for it. */
  expected: string[];
}

function expectedOf({ item, carries }: Drafted, earlierId: string, now: number): string[] {
  const answered = carries.some(({ kind, verdict }) => kind === 'added' || (kind !== 'pick' && verdict !== UNSET));
  const proposals = carries.filter(({ code, round }) => code === 'proposals-answered' && round.id === earlierId);
  return [
    answered && 'a "reply" that says what was done about the answer',
    ...proposals.map(
      ({ id }) =>
        `the outcome of ${id}: in "answers", {"review": "${earlierId}", "id": "${id}", "outcome": …, "why": …}`,
    ),
    item.approval && timeOf(item.approval.expiresAt) <= now && 'a later "expiresAt", since its approval has expired',
  ].flatMap((task) => (task ? [`${item.id}: ${task}`] : []));
}

/** The round after `round`, whose chosen copy is `chosen`. Undefined where nothing is left open. It invents no words of the author's. */
export function draftNextRound(round: Round, chosen: Feedback, all: readonly Round[], now: number): Draft | undefined {
  const history = historiesOf([round, ...roundsBefore(round)].reverse()).get(round);
  const toCarry = history ? [...history.toCarry(), ...history.dropped] : [];
  const drafted = draftItems(round, toCarry);
  if (drafted.length === 0) return undefined;

  const checkQuote = quoteCheck(all);
  const describerOf = memoise(copiesDescriber);
  const told = new Set<unknown>();
  const expected = drafted.flatMap((entry) => expectedOf(entry, round.id, now));
  const items = drafted.map(({ item, carries }): Item => {
    // Every option of a section carries its pick, but the copies' picks are told once.
    const sentences = [
      ...new Set(carries.filter((answer) => !told.has(answer)).flatMap((answer) => describerOf(answer.round)(answer))),
    ];
    for (const answer of carries) told.add(answer);
    const body = sentences.length ? withCopiesParagraph(item.body ?? '', sentences) : item.body;
    if (sentences.length && !body)
      expected.push(
        `${item.id}: what each copy answered, for which its body has no room: ${shorten(sentences.join(' '), 1000)}`,
      );
    const affects = item.affects?.filter((quoted) => checkQuote(quoted, [])?.severity !== 'error');
    return { ...item, body: body ?? item.body, affects: affects?.length ? affects : undefined };
  });

  const latest = round.questions?.review ?? reviewEchoedBy(chosen);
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
    ...partsNeededBy(drafted, latest),
    items,
  };

  const { isCarried, carriersOf } = carryingOf(review, round);
  const required = toCarry
    .filter((answer) => answer.request && !isCarried(answer))
    .map((answer) => {
      const missing = answer.request === 'example' ? '"examples"' : 'a "summary" or "body" in other words';
      const note = answer.note ? ` (${quote(answer.note)})` : '';
      return `${carriersOf(answer)[0]?.id ?? answer.id}: ${missing}, since the reviewer ${answer.label}${note}`;
    });
  return { review, required: [...new Set(required)], expected };
}
