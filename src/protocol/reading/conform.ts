import type { ErrorObject } from 'ajv';
import { isRecord, type JsonPath, valueAt } from '../../support/json.js';
import { isMisspelling, nearest } from '../../support/spelling.js';
import { figure } from '../../support/text.js';
import { error, isError, type Problem } from '../finding.js';
import { LIMITS } from '../limits.js';
import {
  placeholderFor,
  type Schema,
  type Shape,
  schemaAt,
  schemaMessage,
  unknownKeyMessage,
  type Validator,
} from './shape.js';

/** A check on a value of the right types. It is skipped where a part that it `needs`, such as `items.*.id`, broke the schema. */
export interface Rule<T> {
  needs?: readonly string[];
  check: (value: T) => Iterable<Problem>;
}

interface Conformed<T> {
  problems: Problem[];
  /** The value, if it fits the schema. */
  value?: T;
  /** The value even if it is faulty, so long as it has the right types, and the places in it that are at fault. */
  typed?: { value: T; faults: JsonPath[] };
}

interface Breach {
  problem: Problem;
  /** The value at fault. An unknown key has none: it spoils nothing that a rule reads. */
  spoils?: JsonPath;
  /** The value is missing or of the wrong type. */
  needsPlaceholder: boolean;
  misspeltKey?: string;
}

const MAY_BE_MORE = 'More faults may follow: in a file this large, only the first is looked for.';

function breaksType({ keyword }: ErrorObject): boolean {
  return ['required', 'type', 'enum', 'const'].includes(keyword);
}

/** ajv's errors, without those that only say why each branch of a `oneOf` failed. */
function listErrors({ errors }: Validator<unknown>): ErrorObject[] {
  return (errors ?? []).filter(({ schemaPath }) => !/\/oneOf\/\d/.test(schemaPath));
}

/** Lengths, patterns and unknown keys may still be at fault, but rules can run on it. */
function isTyped<T>(value: unknown, validate: Validator<T>): value is T {
  return validate(value) || !listErrors(validate).some(breaksType);
}

function countValues(value: unknown): number {
  if (typeof value !== 'object' || value === null) return 1;
  return Object.values(value).reduce<number>((count, member) => count + countValues(member), 1);
}

function parsePointer(root: unknown, pointer: string): JsonPath {
  const at: (string | number)[] = [];
  for (const step of pointer.split('/').slice(1)) {
    at.push(Array.isArray(valueAt(root, at)) ? Number(step) : step.replaceAll('~1', '/').replaceAll('~0', '~'));
  }
  return at;
}

function describeBreach(fault: ErrorObject, root: unknown, rootSchema: Schema): Breach {
  const at = parsePointer(root, fault.instancePath);
  const schema = schemaAt(rootSchema, at);
  if (fault.keyword === 'additionalProperties') {
    const key = String(fault.params.additionalProperty);
    const known = nearest(key, Object.keys(schema.properties ?? {}));
    const problem = error('matches-the-schema', [...at, key], unknownKeyMessage(at, key, known));
    const meant = known && isMisspelling(key, known) ? [...at, known] : undefined;
    return { problem, needsPlaceholder: false, spoils: meant, misspeltKey: meant?.join('/') };
  }
  return {
    problem: error('matches-the-schema', at, schemaMessage(fault, at, schema, valueAt(root, at))),
    spoils: fault.keyword === 'required' ? [...at, String(fault.params.missingProperty)] : at,
    needsPlaceholder: breaksType(fault),
  };
}

/** One problem for each faulty value. A misspelt key is not also reported as a missing one. */
function withoutCascades(breaches: Breach[]): Problem[] {
  const reported = new Set(breaches.flatMap((breach) => breach.misspeltKey ?? []));
  return breaches.flatMap(({ problem, spoils, misspeltKey }) => {
    if (!spoils || misspeltKey) return [problem];
    const key = spoils.join('/');
    if (reported.has(key)) return [];
    reported.add(key);
    return [problem];
  });
}

function putPlaceholders(root: unknown, schema: Schema, breaches: readonly Breach[]): void {
  for (const { spoils = [], needsPlaceholder } of breaches) {
    const [holder, key] = [valueAt(root, spoils.slice(0, -1)), spoils.at(-1)];
    if (needsPlaceholder && key !== undefined && typeof holder === 'object' && holder) {
      Reflect.set(holder, key, placeholderFor(schemaAt(schema, spoils)));
    }
  }
}

/** Whether one path lies inside the other. A `*` in the pattern stands for any step. */
function overlaps(pattern: string, at: JsonPath): boolean {
  return pattern.split('.').every((step, n) => n >= at.length || step === '*' || step === String(at[n]));
}

/** `gaps` repeats the ids of other entries, so it is held to the limit apart from them. */
function tooManyEntries(value: unknown): Problem | undefined {
  if (!isRecord(value)) return undefined;
  const length = (member: unknown): number => (Array.isArray(member) ? member.length : 0);
  const { gaps, ...parts } = value;
  const entries = Math.max(
    length(gaps),
    Object.values(parts).reduce<number>((sum, part) => sum + length(part), 0),
  );
  if (entries <= LIMITS.entries) return undefined;
  return error(
    'file-is-readable',
    [],
    `The file has ${figure(entries)} entries, over the limit of ${figure(LIMITS.entries)}. Split the review into several.`,
  );
}

/**
 * Holds a value to its schema and its rules, and reports all of its faults at once. Parts of the wrong type are
 * overwritten with placeholders, so that the rules can still judge the rest.
 */
export function conform<T>(root: unknown, shape: Shape<T>, rules: readonly Rule<T>[] = []): Conformed<T> {
  const tooMany = tooManyEntries(root);
  if (tooMany) return { problems: [tooMany] };
  const placesOf = (problems: Problem[]): JsonPath[] => problems.filter(isError).map(({ at }) => at);
  if (shape.validate(root)) {
    const problems = rules.flatMap((rule) => [...rule.check(root)]);
    return { value: root, problems, typed: { value: root, faults: placesOf(problems) } };
  }

  const isLarge = countValues(root) > LIMITS.valuesForAllErrors;
  const validate = isLarge ? shape.validate : shape.validateAll;
  validate(root);
  const breaches = listErrors(validate).map((fault) => describeBreach(fault, root, shape.schema));
  const problems = withoutCascades(breaches);
  if (isLarge) for (const problem of problems) problem.message += ` ${MAY_BE_MORE}`;
  const spoilt = breaches.flatMap(({ spoils }) => (spoils ? [spoils] : []));
  putPlaceholders(root, shape.schema, breaches);
  if (!isTyped(root, validate) || (isLarge && validate.errors)) return { problems };

  const spoiltKeys = new Set(spoilt.map((at) => at.join('/')));
  const isSound = ({ at }: Problem): boolean => at.every((_, n) => !spoiltKeys.has(at.slice(0, n + 1).join('/')));
  const runnable = rules.filter(({ needs = [] }) => !needs.some((part) => spoilt.some((at) => overlaps(part, at))));
  const broken = runnable.flatMap((rule) => [...rule.check(root)].filter(isSound));
  return { problems: [...problems, ...broken], typed: { value: root, faults: [...spoilt, ...placesOf(broken)] } };
}
