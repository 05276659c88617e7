import { quote } from '../../support/text.js';
import { USER_FLOW } from '../diagrams.js';
import { asWarning, type FindingCode, type Problem, warning } from '../finding.js';
import { nameOf } from '../reading/shape.js';
import { hasTextAt, idsAt, type Placed, partsAt, repeatedIds, textsAt } from './parts.js';

/** Warns of each reference that is not among the `known` ids. `what` says what those are. */
function unresolved(
  code: FindingCode,
  references: Placed<string>[],
  known: ReadonlySet<string>,
  what: string,
): Problem[] {
  return references
    .filter(({ value }) => !known.has(value))
    .map(({ value, at }) =>
      warning(
        code,
        at,
        `${nameOf(at)} is ${quote(value)}, which is not ${what}. Correct the id, or add what it names.`,
      ),
    );
}

function repeats(code: FindingCode, ids: Placed<string>[]): Problem[] {
  return [...repeatedIds(code, ids)].map(asWarning);
}

/** A later round keeps diagrams and flow whole, but carries only the items that are open. */
function isFirstRound(review: Placed): boolean {
  return !hasTextAt(review, 'continues');
}

export function* diagramsResolve(review: Placed): Iterable<Problem> {
  const code = 'diagrams-resolve';
  const parts = idsAt(review, 'flow.parts.*.id');
  const subflows = new Set([...parts, ...idsAt(review, 'diagrams.*.id')]);
  yield* repeats(code, textsAt(review, 'diagrams.*.id'));
  for (const diagram of partsAt(review, 'diagrams.*')) {
    const ends = textsAt(diagram, 'edges.*.from', 'edges.*.to');
    yield* repeats(code, textsAt(diagram, 'nodes.*.id'));
    yield* unresolved(code, ends, idsAt(diagram, 'nodes.*.id'), 'a node of this diagram');
    yield* unresolved(code, textsAt(diagram, 'nodes.*.lane'), idsAt(diagram, 'lanes.*.id'), 'a lane of this diagram');
  }
  yield* unresolved(code, textsAt(review, 'diagrams.*.nodes.*.part'), parts, 'a part of the flow');
  yield* unresolved(code, textsAt(review, 'diagrams.*.nodes.*.subflow'), subflows, 'a diagram or a part of the flow');
  const references = textsAt(review, 'diagrams.*.nodes.*.step');
  if (!isFirstRound(review)) return;
  const hasFlow = partsAt(review, 'flow').length > 0;
  const items = partsAt(review, 'items.*').filter((item) => !hasFlow || partsAt(item, 'step').length > 0);
  const steps = new Set(items.flatMap((item) => [...idsAt(item, 'id')]));
  yield* unresolved(code, references, steps, hasFlow ? 'an item with a step' : 'an item');
}

export function* flowResolves(review: Placed): Iterable<Problem> {
  const code = 'flow-resolves';
  const references = textsAt(review, 'flow.start', 'items.*.step.from', 'items.*.step.outcomes.*.to');
  yield* repeats(code, textsAt(review, 'flow.screens.*.id'));
  yield* unresolved(code, references, idsAt(review, 'flow.screens.*.id'), 'a screen of the flow');
  for (const step of partsAt(review, 'items.*.step')) {
    const outcomes = partsAt(step, 'outcomes.*');
    if (outcomes.length < 2) continue;
    for (const { at } of outcomes.filter((outcome) => !hasTextAt(outcome, 'label')))
      yield warning(code, at, `${nameOf(at)} is one of several outcomes. Give it a "label".`);
  }
}

/** One `parent` of each loop among the parts. Each part is visited once. */
function* loopsAmong(parts: Placed[]): Iterable<Placed<string>> {
  const parents = new Map(parts.map((part) => [textsAt(part, 'id')[0]?.value, textsAt(part, 'parent')[0]]));
  const reachedFrom = new Map<string, string | undefined>();
  for (const [start, first] of parents) {
    let parent = first;
    while (parent && !reachedFrom.has(parent.value)) {
      reachedFrom.set(parent.value, start);
      parent = parents.get(parent.value);
    }
    if (parent && reachedFrom.get(parent.value) === start) yield parent;
  }
}

export function* flowPartsResolve(review: Placed): Iterable<Problem> {
  const code = 'flow-parts-resolve';
  const ids = textsAt(review, 'flow.parts.*.id');
  if (ids.length === 0) return;
  const references = textsAt(review, 'flow.parts.*.parent', 'items.*.step.part');
  yield* repeats(code, ids);
  yield* unresolved(code, references, idsAt(review, 'flow.parts.*.id'), 'a part of the flow');
  for (const { value, at } of loopsAmong(partsAt(review, 'flow.parts.*')))
    yield warning(code, at, `The part ${quote(value)} lies inside itself. Change or remove a "parent".`);
  for (const { at } of partsAt(review, 'items.*.step').filter((step) => !hasTextAt(step, 'part')))
    yield warning(code, at, `${nameOf(at)} is in no part of the flow. Give it a "part".`);
  if (!isFirstRound(review)) return;
  const used = new Set(references.map(({ value }) => value));
  for (const { value, at } of ids.filter((id) => !used.has(id.value)))
    yield warning(code, at, `The part ${quote(value)} is empty. Put a step in it, or remove it.`);
}

export function focusResolves(review: Placed): Problem[] {
  const known = idsAt(review, 'diagrams.*.id').add(USER_FLOW);
  return unresolved('focus-resolves', textsAt(review, 'focus'), known, `a diagram or "${USER_FLOW}"`);
}

export function highlightsResolve(review: Placed): Problem[] {
  const highlights = textsAt(review, 'brief.highlights.nodes.*', 'brief.highlights.screens.*');
  const known = new Set([
    ...idsAt(review, 'diagrams.*.nodes.*.id'),
    ...[...idsAt(review, 'flow.screens.*.id')].flatMap((id) => [id, `screen:${id}`]),
    ...[...idsAt(review, 'items.*.id')].map((id) => `step:${id}`),
  ]);
  return unresolved('brief-highlights-resolve', highlights, known, 'a screen, node or step of this round');
}
