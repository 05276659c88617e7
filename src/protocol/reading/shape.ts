import type { ErrorObject } from 'ajv';
import type { JsonPath } from '../../support/json.js';
import { isMisspelling } from '../../support/spelling.js';
import { figure, plural, quote, quoteAll, shorten, visible } from '../../support/text.js';

/** The keywords of a JSON Schema that are read at run time. */
export interface Schema {
  type?: string | string[];
  const?: unknown;
  enum?: unknown[];
  description?: string;
  required?: string[];
  properties?: Record<string, Schema>;
  additionalProperties?: boolean | Schema;
  items?: Schema;
}

export type Validator<T> = ((value: unknown) => value is T) & { errors?: ErrorObject[] | null };

/** What the build makes of one schema. */
export interface Shape<T> {
  schema: Schema;
  /** Stops at the first error. */
  validate: Validator<T>;
  /** Finds every error, and keeps them all in memory. */
  validateAll: Validator<T>;
}

export function schemaAt(root: Schema, at: JsonPath): Schema {
  let schema = root;
  for (const step of at) {
    const { properties = {}, items, additionalProperties: others } = schema;
    const named = Object.hasOwn(properties, step) ? properties[step] : undefined;
    schema = named ?? items ?? (typeof others === 'object' ? others : {});
  }
  return schema;
}

/** A value of the right type, to stand where a broken one was. */
export function placeholderFor(schema: Schema): unknown {
  if (schema.const !== undefined || schema.enum) return schema.const ?? schema.enum?.[0];
  const [type] = [schema.type].flat();
  if (type === 'object') {
    return Object.fromEntries((schema.required ?? []).map((key) => [key, placeholderFor(schemaAt(schema, [key]))]));
  }
  if (type === 'array') return [];
  if (type === 'boolean') return false;
  return type === 'integer' || type === 'number' ? 0 : '';
}

const TYPE_NAMES: Record<string, string> = {
  string: 'text in double quotes',
  integer: 'a whole number',
  number: 'a number',
  boolean: 'true or false',
  array: 'a list',
  object: 'an object',
  null: 'null',
};

export function nameOf(at: JsonPath): string {
  const name = at.map((step) => (typeof step === 'number' ? `[${step}]` : `.${step}`)).join('');
  return name ? visible(shorten(name.replace(/^\./, ''), 120)) : 'The file';
}

function shown(value: unknown): string {
  if (typeof value === 'string') return quote(value);
  if (typeof value !== 'object' || value === null) return String(value);
  return Array.isArray(value) ? 'a list' : 'an object';
}

export function unknownKeyMessage(at: JsonPath, key: string, known: string | undefined): string {
  const remedy =
    known && isMisspelling(key, known)
      ? `Rename it to ${quote(known)}.`
      : `Remove it, or rename it: the nearest known key is ${quote(known ?? '')}.`;
  return `${nameOf(at)} has the unknown key ${quote(key)}. ${remedy}`;
}

/** One of ajv's errors in words. `at` is where it lies, and `schema` and `value` are what is found there. */
export function schemaMessage({ keyword, params }: ErrorObject, at: JsonPath, schema: Schema, value: unknown): string {
  const name = nameOf(at);
  const limit = Number(params.limit);
  const changeTo = (wanted: string): string => `${name} is ${shown(value)}. Make it ${wanted}.`;
  switch (keyword) {
    case 'required':
      return `${name} lacks the key ${quote(String(params.missingProperty))}. Add it.`;
    case 'type':
      return changeTo(
        [schema.type ?? []]
          .flat()
          .map((type) => TYPE_NAMES[type])
          .join(' or '),
      );
    case 'const':
      return changeTo(shown(schema.const));
    case 'enum':
      return changeTo(`one of ${quoteAll((schema.enum ?? []).map(String))}`);
    case 'format':
      return changeTo('a date and time with its zone, such as "2026-12-03T09:30:00Z"');
    case 'minimum':
      return changeTo(`${limit} or more`);
    case 'maximum':
      return changeTo(`${limit} or less`);
    case 'minLength':
      return `${name} is empty. Fill it in.`;
    case 'maxLength':
      return `${name} is too long. Shorten it to ${figure(limit)} characters.`;
    case 'minItems':
      return `${name} is too short. Give it at least ${plural(limit, 'entry', 'entries')}.`;
    case 'maxItems':
      return `${name} is too long. Keep at most ${plural(limit, 'entry', 'entries')}.`;
    case 'oneOf':
      return `${name} must be ${schema.description}. Give it exactly one of them.`;
    default:
      return changeTo(schema.description ?? 'fit the schema');
  }
}
