import { canonical } from '../../support/canonical.js';
import { groupBy, indexById } from '../../support/collections.js';
import type { JsonPath } from '../../support/json.js';
import { normalise, quote, quoteAll, sameText } from '../../support/text.js';
import { diagramCheck, type EarlierItems } from '../diagrams.js';
import { error, type FindingCode, type Problem, warning } from '../finding.js';
import { listLayerEntries } from '../layers.js';
import type { Feedback } from '../schemas/feedback.js';
import type { VerdictSet } from '../schemas/parts.js';
import type { Item, Review, Section } from '../schemas/review.js';

interface Pair {
  feedback: Feedback;
  review: Review;
  items: Map<string | null | undefined, Item>;
  sections: Map<string | null | undefined, Section>;
  earlier: EarlierItems;
}

/** The answers are to another version of the review. */
function mismatch(code: FindingCode, at: JsonPath, cause: string): Problem {
  return error(code, at, `${cause}. Export the answers again, or restore the review as it was answered.`);
}

function* sameItems({ feedback, review, items }: Pair): Iterable<Problem> {
  const answered = new Set(feedback.responses.map((response) => response.itemId));
  const missing = review.items.map((item) => item.id).filter((id) => !answered.has(id));
  if (missing.length) {
    yield error(
      'every-item-answered',
      ['responses'],
      `There is no response to ${quoteAll(missing)}. Add one for each item, with the verdict "unset" if it was not answered.`,
    );
  }
  for (const [n, { itemId }] of feedback.responses.entries()) {
    if (!items.has(itemId))
      yield mismatch('no-unknown-responses', ['responses', n, 'itemId'], `The review has no item ${quote(itemId)}`);
  }
}

export function tonesOf({ options }: VerdictSet): string[] {
  return options.map(({ value, tone }) => `${value} (${tone})`).sort();
}

function* verdictsEchoTheReview({ feedback, review }: Pair): Iterable<Problem> {
  const tones = tonesOf(review.verdictSet).join(', ');
  if (tonesOf(feedback.verdictSet).join(', ') === tones) return;
  yield mismatch(
    'answers-echo-the-review',
    ['verdictSet'],
    `The verdicts or their tones differ from the review's: ${tones}`,
  );
}

function* responsesEchoTheReview({ feedback, items, sections }: Pair): Iterable<Problem> {
  const code = 'answers-echo-the-review';
  for (const [n, { itemId, title, sectionKind }] of feedback.responses.entries()) {
    const item = items.get(itemId);
    if (!item) continue;
    if (!sameText(title, item.title))
      yield mismatch(code, ['responses', n, 'title'], `The review words ${quote(itemId)} as ${quote(item.title)}`);
    if (sectionKind !== sections.get(item.sectionId)?.kind) {
      const remedy = sectionKind
        ? 'is not a doubt in the review. Remove its sectionKind'
        : 'is a doubt in the review. Set its sectionKind to "challenge"';
      yield error(code, ['responses', n, 'sectionKind'], `${quote(itemId)} ${remedy}.`);
    }
  }
}

function* recommendationsEchoTheReview({ feedback, items, sections }: Pair): Iterable<Problem> {
  const code = 'answers-echo-the-review';
  for (const [n, { sectionId, recommended }] of (feedback.choices ?? []).entries()) {
    const section = sections.get(sectionId);
    if (section?.mode !== 'choose-one') continue;
    const item = items.get(section.recommended?.itemId);
    if (recommended?.itemId !== item?.id || !sameText(recommended?.title, item?.title)) {
      const truth = item ? `${quote(item.id)}, ${quote(item.title)},` : 'nothing';
      yield mismatch(code, ['choices', n, 'recommended'], `The review recommends ${truth} for ${quote(sectionId)}`);
    }
  }
}

function* everyPickRecorded({ feedback: { choices = [] }, items, sections }: Pair): Iterable<Problem> {
  const code = 'every-choice-recorded';
  const recorded = new Set(choices.map((pick) => pick.sectionId));
  for (const { id, mode } of sections.values()) {
    if (mode === 'choose-one' && !recorded.has(id)) {
      yield error(
        code,
        ['choices'],
        `The pick for ${quote(id)} is not recorded. Add it to choices, with itemId null if nothing was picked.`,
      );
    }
  }
  for (const [n, { sectionId, itemId, title }] of choices.entries()) {
    const picked = items.get(itemId);
    if (sections.get(sectionId)?.mode !== 'choose-one') {
      yield mismatch(code, ['choices', n, 'sectionId'], `The review has no choose-one section ${quote(sectionId)}`);
    } else if (itemId !== null && picked?.sectionId !== sectionId) {
      yield mismatch(code, ['choices', n, 'itemId'], `${quote(itemId)} is not an option of ${quote(sectionId)}`);
    } else if (picked && !sameText(title, picked.title)) {
      yield mismatch(code, ['choices', n, 'title'], `The review words the picked option as ${quote(picked.title)}`);
    }
  }
}

function* approvalsEchoTheReview({ feedback, items }: Pair): Iterable<Problem> {
  for (const [n, { itemId, approval }] of feedback.responses.entries()) {
    const item = items.get(itemId);
    if (item && canonical(approval) !== canonical(item.approval)) {
      const cause =
        approval && item.approval
          ? 'differs from the one in the review'
          : `is only in the ${approval ? 'answers' : 'review'}`;
      yield mismatch(
        'approvals-echo-the-review',
        ['responses', n, 'approval'],
        `The approval of ${quote(itemId)} ${cause}`,
      );
    }
  }
}

function* requestsResolve({ feedback: { requests = [] }, items }: Pair): Iterable<Problem> {
  for (const [n, { itemId }] of requests.entries()) {
    if (!items.has(itemId))
      yield mismatch(
        'requests-resolve',
        ['requests', n, 'itemId'],
        `A request is on ${quote(itemId)}, which is no item of the review`,
      );
  }
}

function* marksResolve({
  feedback: { proposals = [], comments = [], pictures = [] },
  review,
  earlier,
}: Pair): Iterable<Problem> {
  const diagrams = diagramCheck(review, earlier);
  for (const [n, proposal] of proposals.entries()) {
    const cause = diagrams.propose(proposal);
    if (cause)
      yield mismatch(
        'proposals-fit-the-diagram',
        ['proposals', n],
        `${quote(proposal.id)} cannot be applied: ${cause}`,
      );
  }
  for (const [n, comment] of comments.entries()) {
    const cause = diagrams.missingTarget(comment);
    if (cause) yield mismatch('comments-resolve', ['comments', n], `${quote(comment.id)} points at nothing: ${cause}`);
  }
  for (const [n, { id, screen }] of pictures.entries()) {
    if (screen !== undefined && !review.flow?.screens?.some((known) => known.id === screen)) {
      yield mismatch(
        'comments-resolve',
        ['pictures', n, 'screen'],
        `${quote(id)} shows the screen ${quote(screen)}, which is not in the review's flow`,
      );
    }
  }
}

function* layerVerdictsEchoTheReview({ feedback: { layerVerdicts = [] }, review }: Pair): Iterable<Problem> {
  const code = 'layer-verdicts-echo-the-review';
  // Two outcomes of one step may use the same entry id; a verdict may echo either.
  const entries = groupBy(listLayerEntries(review), (entry) => entry.id);
  for (const [n, verdict] of layerVerdicts.entries()) {
    const id = `${verdict.stepId}/${verdict.entryId}`;
    const named = entries.get(id);
    if (verdict.id !== id)
      yield error(
        code,
        ['layerVerdicts', n, 'id'],
        `The id is not the step and the entry that it judges. Set it to ${quote(id)}.`,
      );
    if (!named) {
      yield mismatch(code, ['layerVerdicts', n, 'entryId'], `The review has no layer entry ${quote(id)}`);
      continue;
    }
    const entry = named.find((candidate) => sameText(candidate.entry, verdict.entry)) ?? named[0];
    for (const key of ['layer', 'stepTitle', 'entry'] as const) {
      if (!sameText(verdict[key], entry[key]))
        yield mismatch(
          code,
          ['layerVerdicts', n, key],
          `In the review, the ${key} of ${quote(id)} is ${quote(entry[key])}`,
        );
    }
  }
}

function* addedItemsPermitted({ feedback, review }: Pair): Iterable<Problem> {
  if (review.allowAddedItems === false && feedback.addedItems?.length) {
    yield warning(
      'added-items-permitted',
      ['addedItems'],
      'The reviewer added items although the review does not allow it. Read them all the same.',
    );
  }
}

const RULES = [
  sameItems,
  verdictsEchoTheReview,
  responsesEchoTheReview,
  recommendationsEchoTheReview,
  everyPickRecorded,
  approvalsEchoTheReview,
  requestsResolve,
  marksResolve,
  layerVerdictsEchoTheReview,
  addedItemsPermitted,
];

/** Holds a feedback file to the review that it answers. The problems lie in the feedback. */
export function fitProblems(feedback: Feedback, review: Review, earlier: EarlierItems): Problem[] {
  const items = indexById(review.items);
  const sections = indexById(review.sections);
  return RULES.flatMap((rule) => [...rule({ feedback, review, items, sections, earlier })]);
}

/** What the reviewer read of each item, by its id. */
function wordingOf({ items }: Review): Map<string, string> {
  return new Map(
    items.map(({ id, title, summary, body }) => [
      id,
      JSON.stringify([title, summary, body].map((text) => normalise(text ?? ''))),
    ]),
  );
}

/** Answers repeat only the titles, so a page alone can show that the rest of a question has changed since. */
export function pageProblems(embedded: Review, committed: Review): Problem[] {
  const [shown, asked] = [wordingOf(embedded), wordingOf(committed)];
  const differing = [...new Set([...shown.keys(), ...asked.keys()])].filter((id) => shown.get(id) !== asked.get(id));
  if (differing.length === 0) return [];
  const message = `The questions in this page differ from the committed review's, in ${quoteAll(differing)}: the reviewer answered another version. Restore the review as it was answered, and make the change in a next round.`;
  return [warning('page-shows-the-review', [], message)];
}
