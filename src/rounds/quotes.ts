import { isVerdict } from '../protocol/answers.js';
import { error, type Problem, warning } from '../protocol/finding.js';
import type { Affects } from '../protocol/schemas/parts.js';
import type { Review } from '../protocol/schemas/review.js';
import { groupBy, indexById, memoise } from '../support/collections.js';
import type { JsonPath } from '../support/json.js';
import { normalise, quote, sameText } from '../support/text.js';
import { answersInAllCopies, type Round } from './chain.js';

export type QuoteCheck = (quoted: Affects, at: JsonPath) => Problem | undefined;

/** Checks a quote of an earlier decision against the copies of that review. */
export function makeQuoteCheck(rounds: readonly Round[]): QuoteCheck {
  const byId = indexById(rounds);
  const answersTo = memoise((review: string) =>
    groupBy(answersInAllCopies(byId.get(review)).filter(isVerdict), ({ id }) => id),
  );
  const chosenAnswersTo = memoise((review: string) => {
    const { files = [], answers = [] } = byId.get(review)?.comparison() ?? {};
    return files.length ? groupBy(answers.filter(isVerdict), ({ id }) => id) : undefined;
  });
  return ({ decision: { review, itemId, title, verdict } }, at) => {
    const answers = answersTo(review);
    if (answers.size === 0) {
      return warning(
        'decision-not-verified',
        at,
        `The quote of ${quote(itemId)} cannot be checked: the answers to ${quote(review)} are not here. Commit them if you have them.`,
      );
    }
    const given = answers.get(itemId);
    if (given?.some((answer) => sameText(answer.title, title) && answer.verdict === verdict)) return undefined;
    // A quote of any copy passes here, but the protocol's own checker knows only the chosen one.
    const [quotable] = (chosenAnswersTo(review) ?? answers).get(itemId) ?? [];
    const truth = quotable
      ? `${quote(itemId)} as ${quote(quotable.title)} with the verdict ${quote(quotable.verdict)}. Quote the decision as it stands there.`
      : `no item ${quote(itemId)}${given ? ' in the chosen copy' : ''}. Quote a decision that stands there, or remove the quote.`;
    return error('earlier-decisions-quoted-truthfully', at, `The answers to ${quote(review)} have ${truth}`);
  };
}

export function quotesAreTrue({ items }: Review, check: QuoteCheck): Problem[] {
  return items.flatMap(({ affects = [] }, n) =>
    affects.flatMap((quoted, m) => check(quoted, ['items', n, 'affects', m, 'decision']) ?? []),
  );
}

/** `carriesOlder` says whether an item takes up something that an older round dropped. */
export function* repliesAnswerSomething(
  { items }: Review,
  earlier: Round,
  carriesOlder: (itemId: string) => boolean,
): Iterable<Problem> {
  const answers = answersInAllCopies(earlier);
  const ids = new Set(answers.filter(isVerdict).map(({ id }) => id));
  const titles = new Set(answers.filter(({ kind }) => kind === 'added').map(({ title }) => normalise(title)));
  const picks = new Set<string | undefined>(answers.filter(({ kind }) => kind === 'pick').map(({ id }) => id));
  const marks = new Set(answers.filter(({ diagram }) => diagram !== undefined).map(({ id }) => id));
  for (const [n, { id, title, sectionId, reply, affects = [], answers: listed = [] }] of items.entries()) {
    const carries =
      ids.has(id) ||
      titles.has(normalise(title)) ||
      picks.has(sectionId) ||
      affects.some(({ decision }) => decision.review === earlier.id && ids.has(decision.itemId)) ||
      listed.some((answer) => marks.has(typeof answer === 'string' ? answer : answer.id)) ||
      carriesOlder(id);
    if (reply?.trim() && !carries) {
      yield error(
        'replies-answer-something',
        ['items', n, 'reply'],
        `Item ${quote(id)} has a reply, but carries nothing from ${quote(earlier.id)}. Give it the earlier item's id, or move the words to its "summary" or "body".`,
      );
    }
  }
}
