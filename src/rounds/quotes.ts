import { isVerdict } from '../protocol/answers.js';
import { error, type Problem, warning } from '../protocol/finding.js';
import type { Affects } from '../protocol/schemas/parts.js';
import type { Review } from '../protocol/schemas/review.js';
import { groupBy, indexById, memoise } from '../support/collections.js';
import type { JsonPath } from '../support/json.js';
import { quote, sameText } from '../support/text.js';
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
