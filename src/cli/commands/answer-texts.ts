import type { Question } from '../../protocol/questions.js';
import { hasExpired } from '../../protocol/questions.js';
import type { Item, Review } from '../../protocol/schemas/review.js';
import { valueAt } from '../../support/json.js';

function given(...texts: unknown[]): string[] {
  return texts.filter((each): each is string => typeof each === 'string' && each.trim() !== '');
}

export function openingOf(review: Review): string[] {
  const hasDrawings = review.flow !== undefined || Boolean(review.diagrams?.length);
  return given(
    review.title,
    valueAt(review, ['ask']),
    hasDrawings && 'This review has screens or diagrams, which only its page can show.',
    'Ctrl+C stops, and offers to save what you have answered.',
  );
}

function detailsOfItem({ summary, body, reply, affects = [], approval }: Item): string[] {
  return given(
    summary,
    body,
    reply && `The author replies: ${reply}`,
    ...affects.map(({ effect, decision, why }) => `Earlier decision "${decision.title}" (${effect}): ${why}`),
    approval &&
      `To approve: ${approval.action}\nScope: ${approval.scope}\nRisk: ${approval.risk}. Expires: ${approval.expiresAt}`,
    approval?.preview,
    approval && 'An approval here is your opinion, and never permission to act.',
  );
}

export function detailsOf(question: Question): string[] {
  const { section } = question;
  if (question.kind === 'item')
    return given(
      section && `[${section.label}]`,
      question.item.title,
      ...detailsOfItem(question.item),
      hasExpired(question.item, Date.now()) && 'This has expired, and can no longer be approved.',
      section?.kind === 'challenge' && 'This is a doubt: to agree is to say that the concern is real.',
    );
  const advice = question.section.recommended;
  return question.options.flatMap(({ letter, item }) =>
    given(
      `${letter}) ${item.title}`,
      ...detailsOfItem(item),
      advice?.itemId === item.id && advice.why && `Recommended: ${advice.why}`,
    ),
  );
}

export function headingOf(question: Question, total: number): string {
  const title = question.kind === 'item' ? question.item.title : `${question.section.label} (choose one)`;
  return `${question.number} of ${total}: ${title}`;
}
