import type { ErrorObject } from 'ajv';
import type { JsonPath } from '../../support/json.js';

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

/** What the build makes of one schema. */
export interface Shape<T> {
  schema: Schema;
  validate: ((value: unknown) => value is T) & { errors?: ErrorObject[] | null };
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
