import { indexById } from '../../support/collections.js';
import { quote, quoteAll } from '../../support/text.js';
import { type Answer, APPROVAL_LABELS, answersOf, type BareFeedback, isGap, isVerdict, UNSET } from '../answers.js';
import { error, type Problem } from '../finding.js';
import type { Feedback } from '../schemas/feedback.js';

// The fields that a file derives from its own answers, and the rules that they must be true.

export function summarise({ responses, addedItems = [], verdictSet }: BareFeedback): Feedback['summary'] {
  const counts = new Map([...verdictSet.options.map(({ value }) => value), UNSET].map((value) => [value, 0]));
  for (const { verdict } of responses) counts.set(verdict, (counts.get(verdict) ?? 0) + 1);
  const unset = counts.get(UNSET) ?? 0;
  const total = responses.length;
  return { total, answered: total - unset, unset, added: addedItems.length, byVerdict: Object.fromEntries(counts) };
}

export function listGapIds(feedback: BareFeedback): string[] {
  return answersOf(feedback).flatMap((answer) => (isGap(answer.standing) ? [answer.id] : []));
}

export function allowedVerdicts({ verdictSet }: Feedback, answer: Answer): string[] {
  if (answer.approval) return [...APPROVAL_LABELS.keys(), UNSET];
  const values = verdictSet.options.map(({ value }) => value);
  return answer.kind === 'layer' ? values : [...values, UNSET];
}

/** A misspelt verdict has its own finding. Nothing can be derived from it, so it is not reported a second time here. */
function isUnderstood(feedback: Feedback, answer: Answer): boolean {
  return allowedVerdicts(feedback, answer).includes(answer.verdict);
}

function wrongCount(at: string[], stated: number | undefined, counted: number): Problem {
  const name = at.map((key) => quote(key).slice(1, -1)).join('.');
  const message = `summary.${name} is ${stated ?? 'missing'}, but the answers count ${counted}. Set it to ${counted}.`;
  return error('summary-is-true', ['summary', ...at], message);
}

export function* summaryIsTrue(feedback: Feedback): Iterable<Problem> {
  const derived = summarise(feedback);
  const responses = answersOf(feedback).filter((answer) => answer.kind === 'response');
  const understood = responses.every((answer) => isUnderstood(feedback, answer));
  for (const key of understood ? (['total', 'answered', 'unset', 'added'] as const) : (['total', 'added'] as const)) {
    if (feedback.summary[key] !== derived[key]) yield wrongCount([key], feedback.summary[key], derived[key]);
  }
  if (understood) yield* countsByVerdictAreTrue(feedback, derived, responses);
}

function* countsByVerdictAreTrue(
  feedback: Feedback,
  derived: Feedback['summary'],
  responses: Answer[],
): Iterable<Problem> {
  const stated = new Map(Object.entries(feedback.summary.byVerdict));
  const counted = new Map(Object.entries(derived.byVerdict));
  const approvals = responses.filter((answer) => answer.standing === 'approval');
  for (const verdict of new Set([...counted.keys(), ...stated.keys()])) {
    const all = counted.get(verdict) ?? 0;
    const says = stated.get(verdict);
    if ((says ?? 0) === all) continue;
    const withoutApprovals = all - approvals.filter((answer) => answer.verdict === verdict).length;
    // Approvals may be left out. Where the word is not also an ordinary verdict, that means leaving out its key.
    const leftOut =
      (says ?? 0) === withoutApprovals &&
      (says === undefined || feedback.verdictSet.options.some(({ value }) => value === verdict));
    if (!leftOut) yield wrongCount(['byVerdict', verdict], says, all);
  }
}

export function* gapsAreDerived(feedback: Feedback): Iterable<Problem> {
  if (!feedback.gaps) return;
  const answers = answersOf(feedback).filter(isVerdict);
  const byId = indexById(answers);
  if (byId.size < answers.length) return;
  const inSections = new Set(feedback.responses.filter(({ sectionId }) => sectionId).map(({ itemId }) => itemId));
  // Where a pick does not echo its section, the file alone cannot say which unset responses are its options.
  const sectionsUnknown = (feedback.choices ?? []).some(({ itemId }) => itemId !== null && !inSections.has(itemId));
  const mayGoEitherWay = (answer: Answer): boolean =>
    !isUnderstood(feedback, answer) ||
    (answer.standing === 'approval' && answer.verdict === 'decline') ||
    (answer.kind === 'response' &&
      answer.verdict === UNSET &&
      !inSections.has(answer.id) &&
      (sectionsUnknown || answer.standing === 'nothing'));

  const listed = new Set<string>();
  for (const [n, id] of feedback.gaps.entries()) {
    const answer = byId.get(id);
    if (listed.has(id)) yield error('gaps-are-derived', ['gaps', n], `gaps lists ${quote(id)} twice. Remove one.`);
    else if (!answer || !(isGap(answer.standing) || mayGoEitherWay(answer))) {
      const cause = answer ? 'is not a gap' : 'is no answer in this file';
      yield error('gaps-are-derived', ['gaps', n], `gaps lists ${quote(id)}, which ${cause}. Remove it from the list.`);
    }
    listed.add(id);
  }
  const missing = answers.filter(
    (answer) => isGap(answer.standing) && !listed.has(answer.id) && !mayGoEitherWay(answer),
  );
  if (missing.length) {
    const ids = quoteAll(missing.map((answer) => answer.id));
    yield error('gaps-are-derived', ['gaps'], `gaps leaves out ${ids}. List every negative and unanswered item.`);
  }
}

function whetherFollowed(followed: boolean | null): string {
  if (followed === null) return 'nothing is picked';
  return followed ? 'the pick is the recommended option' : 'the pick is not the recommended option';
}

export function* picksAreDerived({ choices = [], responses }: Feedback): Iterable<Problem> {
  const itemIds = new Set(responses.map((response) => response.itemId));
  for (const [n, { itemId, recommended, followedRecommendation: stated = null }] of choices.entries()) {
    if (itemId !== null && !itemIds.has(itemId)) {
      yield error(
        'choices-are-derived',
        ['choices', n, 'itemId'],
        `The pick ${quote(itemId)} is none of the responses. Name one of the options, or null for no pick.`,
      );
      continue;
    }
    const followed = itemId === null ? null : itemId === recommended?.itemId;
    if (recommended && stated !== followed) {
      yield error(
        'choices-are-derived',
        ['choices', n, 'followedRecommendation'],
        `followedRecommendation is ${stated}, but ${whetherFollowed(followed)}. Set it to ${followed}.`,
      );
    }
  }
}
