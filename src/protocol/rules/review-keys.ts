import { isRecord } from '../../support/json.js';
import { isNearMiss } from '../../support/spelling.js';
import { type Problem, warning } from '../finding.js';
import { LONGEST } from '../limits.js';
import { nameOf, unknownKeyMessage } from '../reading/shape.js';
import { hasTextAt, type Placed, partsAt } from './parts.js';

const EXAMPLE_KEYS = 'name what shows source';

/** The keys that the protocol knows, by the path of their object. */
const KNOWN_KEYS: Record<string, string> = {
  '': 'protocol schemaVersion id title subtitle intro createdAt createdBy continues ask afterwards audience verdictSet fields allowAddedItems addNoun sections items flow diagrams focus brief usage',
  createdBy: 'agent model note',
  'fields.*': 'key label tone',
  'sections.*': 'id label description kind mode recommended diagram',
  'sections.*.recommended': 'itemId why',
  'items.*': 'id sectionId title summary body step examples approval answers reply affects fields ref',
  'items.*.examples.*': EXAMPLE_KEYS,
  'items.*.step': 'goal part status basis from on outcomes',
  'items.*.step.outcomes.*': 'label effect to because canNow system data',
  flow: 'start layers screens parts',
  'flow.screens.*': 'id title end blocks image hotspots',
  'flow.parts.*': 'id title parent status basis',
  'diagrams.*': 'id kind title lanes agent tokenUsage nodes edges',
  'diagrams.*.nodes.*': 'id kind label lane step part subflow icon stop component col row columns sampleRows',
  'diagrams.*.edges.*': 'from to kind label fromColumn toColumn cardinality',
  brief: 'question explains highlights recommendation examples risks',
  'brief.highlights': 'nodes screens',
  'brief.examples.*': EXAMPLE_KEYS,
};

/** The protocol's limits on texts that our own schema lets pass. */
const LONGEST_TEXTS: Record<string, number> = {
  subtitle: 400,
  ask: LONGEST.ask,
  afterwards: 600,
  audience: 120,
  addNoun: 40,
  'fields.*.label': 40,
  'sections.*.label': LONGEST.label,
  'sections.*.description': LONGEST.description,
  'sections.*.recommended.why': LONGEST.why,
  'items.*.title': LONGEST.title,
  'items.*.ref': 300,
  'diagrams.*.title': 160,
  'diagrams.*.nodes.*.label': 160,
  'diagrams.*.edges.*.label': 80,
};

const CODE = 'matches-the-schema';

/** The format is still growing, so a key is reported only if it seems to stand for a known one that is absent. */
function* misspeltKeysIn({ value, at }: Placed, known: readonly string[]): Iterable<Problem> {
  if (!isRecord(value)) return;
  for (const key of Object.keys(value).filter((each) => !known.includes(each))) {
    const meant = known.find((each) => !(each in value) && isNearMiss(key, each));
    if (meant) yield warning(CODE, [...at, key], unknownKeyMessage(at, key, meant));
  }
}

export function* keysAreSpeltRight(review: Placed): Iterable<Problem> {
  for (const [path, keys] of Object.entries(KNOWN_KEYS)) {
    const known = keys.split(' ');
    for (const part of partsAt(review, path)) yield* misspeltKeysIn(part, known);
  }
}

export function* textsFitTheirLimits(review: Placed): Iterable<Problem> {
  for (const [path, limit] of Object.entries(LONGEST_TEXTS)) {
    for (const { value, at } of partsAt(review, path)) {
      if (typeof value !== 'string' || [...value].length > limit)
        yield warning(CODE, at, `${nameOf(at)} does not fit. Make it text of at most ${limit} characters.`);
    }
  }
}

export function* recommendationsSayWhy(review: Placed): Iterable<Problem> {
  for (const part of partsAt(review, 'sections.*.recommended')) {
    if (!hasTextAt(part, 'why')) yield warning(CODE, part.at, `${nameOf(part.at)} gives no reason. Add "why".`);
  }
}
