import { groupBy } from '../../support/collections.js';
import { parseDateTime } from '../../support/date-time.js';
import { isRecord, type JsonPath } from '../../support/json.js';
import { findSecretKinds } from '../../support/secrets.js';
import { quote } from '../../support/text.js';
import { type FindingCode, type Problem, warning } from '../finding.js';
import { LIMITS } from '../limits.js';
import { nameOf } from '../reading/shape.js';
import type { Feedback } from '../schemas/feedback.js';
import type { Review } from '../schemas/review.js';
import { hasTextAt, idsAt, type Placed, partsAt, textsAt, wholeFile } from './parts.js';
import { keysAreSpeltRight, recommendationsSayWhy, textsFitTheirLimits } from './review-keys.js';
import { diagramsResolve, flowPartsResolve, flowResolves, focusResolves, highlightsResolve } from './review-links.js';

function* itemFieldsAreDeclared(review: Placed): Iterable<Problem> {
  const declared = idsAt(review, 'fields.*.key');
  for (const { value, at } of partsAt(review, 'items.*.fields')) {
    for (const key of isRecord(value) ? Object.keys(value) : []) {
      if (declared.has(key)) continue;
      const message = `${nameOf(at)} has ${quote(key)}, which the review's "fields" do not declare. Declare it, or remove it.`;
      yield warning('item-fields-declared', [...at, key], message);
    }
  }
}

function* examplesAreHonest(review: Placed): Iterable<Problem> {
  const code = 'examples-are-honest';
  for (const example of [...partsAt(review, 'items.*.examples.*'), ...partsAt(review, 'brief.examples.*')]) {
    if (!hasTextAt(example, 'name') || !hasTextAt(example, 'what'))
      yield warning(code, example.at, `${nameOf(example.at)} is incomplete. Give it a "name" and a "what".`);
    for (const { value, at } of partsAt(example, 'source')) {
      if (typeof value !== 'string' || !/^https?:\/\/\S/i.test(value))
        yield warning(code, at, `${nameOf(at)} is no http or https address. Give one, or leave it out.`);
    }
  }
}

function* choicesAreWellFormed({ sections = [], items }: Review): Iterable<Problem> {
  const code = 'choices-well-formed';
  const options = groupBy(items, ({ sectionId }) => sectionId);
  for (const [n, { id, mode, recommended }] of sections.entries()) {
    if (mode === 'choose-one' && (options.get(id)?.length ?? 0) < 2) {
      const message = `Section ${quote(id)} is a choice with fewer than two options. Add one, or remove its "mode".`;
      yield warning(code, ['sections', n, 'mode'], message);
    }
    if (mode !== 'choose-one' && recommended) {
      const message = `Section ${quote(id)} recommends an option, but is no choice. Set its "mode" to "choose-one", or remove "recommended".`;
      yield warning(code, ['sections', n, 'recommended'], message);
    }
  }
}

function* approvalsCanBeGiven({ items, createdAt }: Review, now: number): Iterable<Problem> {
  for (const [n, { id, approval }] of items.entries()) {
    if (!approval) continue;
    const fault = (key: string, words: string, code: FindingCode = 'approvals-well-formed'): Problem =>
      warning(code, ['items', n, 'approval', key], `The approval ${quote(id)} ${words}`);
    for (const key of (['action', 'scope'] as const).filter((each) => !approval[each].trim()))
      yield fault(key, `has a blank "${key}". Fill it in.`);
    const expiry = parseDateTime(approval.expiresAt);
    if (!approval.expiresAt.endsWith('Z'))
      yield fault('expiresAt', 'has an expiry that does not end in Z. Write Z as its zone.');
    if (createdAt && expiry <= parseDateTime(createdAt))
      yield fault('expiresAt', 'has run out by the review\'s "createdAt". Give it a later "expiresAt".');
    else if (expiry <= now)
      yield fault(
        'expiresAt',
        'has expired, so nobody can give it. Give it a later "expiresAt".',
        'approval-already-expired',
      );
  }
}

const ON_UNCHECKED_PARTS = [
  keysAreSpeltRight,
  textsFitTheirLimits,
  recommendationsSayWhy,
  itemFieldsAreDeclared,
  diagramsResolve,
  flowResolves,
  flowPartsResolve,
  focusResolves,
  highlightsResolve,
  examplesAreHonest,
];

/** What the protocol's own tools would refuse in a review that we can use. None of it blocks. */
export function reviewWarnings(review: Review, now: number): Problem[] {
  return [
    ...textWarnings(review),
    ...choicesAreWellFormed(review),
    ...approvalsCanBeGiven(review, now),
    ...ON_UNCHECKED_PARTS.flatMap((check) => [...check(wholeFile(review))]),
  ];
}

const FILL_IN = '[[fill in:';

/** Every text and key but picture data. */
function* allTexts(value: unknown, at: JsonPath): Iterable<Placed<string>> {
  if (typeof value === 'string' && !(at.at(-1) === 'src' && value.startsWith('data:'))) yield { value, at };
  if (typeof value !== 'object' || value === null) return;
  for (const [key, member] of Array.isArray(value) ? value.entries() : Object.entries(value)) {
    if (typeof key === 'string') yield { value: key, at: [...at, key] };
    yield* allTexts(member, [...at, key]);
  }
}

function secretWarnings({ value, at }: Placed<string>): Problem[] {
  return findSecretKinds(value).map((kind) => {
    const message = `${nameOf(at)} holds what looks like ${kind}. Remove it. If it is real, revoke it too: git keeps old versions.`;
    return warning('no-secrets', at, message);
  });
}

/** Where a feedback file has the reviewer's own words. The rest repeats the review, which has its own warnings. */
const REVIEWERS_WORDS = {
  responses: ['note'],
  requests: ['note'],
  addedItems: ['title', 'body', 'note'],
  layerVerdicts: ['note'],
  comments: ['note'],
  proposals: ['text', 'why'],
} as const satisfies Partial<Record<keyof Feedback, readonly string[]>>;

export function secretsInAnswers(feedback: Feedback): Problem[] {
  return Object.entries(REVIEWERS_WORDS)
    .flatMap(([list, keys]) => partsAt(wholeFile(feedback), `${list}.*`).flatMap((entry) => textsAt(entry, ...keys)))
    .flatMap(secretWarnings);
}

/** Finds secrets and template markers in any value, even one that breaks the schema. */
export function textWarnings(review: unknown): Problem[] {
  const problems: Problem[] = [];
  for (const { value, at } of allTexts(review, [])) {
    if (problems.length > LIMITS.findingsPerFile) break;
    problems.push(...secretWarnings({ value, at }));
    if (value.includes(FILL_IN)) {
      const message = `${nameOf(at)} still has the marker "${FILL_IN}". Write the text that it stands for.`;
      problems.push(warning('nothing-left-to-fill-in', at, message));
    }
  }
  return problems;
}
