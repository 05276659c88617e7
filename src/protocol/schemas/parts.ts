import { type Static, type TObject, type TProperties, type TString, type TUnsafe, Type } from '@sinclair/typebox';

// The build turns these definitions into validators (scripts/generate.ts). The product imports only their types.

export function closed<T extends TProperties>(properties: T, keywords: object = {}): TObject<T> {
  return Type.Object(properties, { additionalProperties: false, ...keywords });
}

export function oneOf<const T extends readonly string[]>(...values: T): TUnsafe<T[number]> {
  return Type.Unsafe<T[number]>({ enum: values });
}

export function text(maxLength?: number): TString {
  return Type.String(maxLength === undefined ? {} : { maxLength });
}

export function filled(maxLength?: number): TString {
  return Type.String({ ...text(maxLength), minLength: 1 });
}

export function textOrNull(maxLength?: number): TUnsafe<string | null> {
  return Type.Unsafe<string | null>({ type: ['string', 'null'], ...(maxLength === undefined ? {} : { maxLength }) });
}

/** `description` is what a finding says the text must be, in place of the bare pattern. */
export function patterned(pattern: string, description: string): TString {
  return Type.String({ pattern: `^${pattern}$`, description });
}

export const optional = Type.Optional;
export const list = Type.Array;
export const count = Type.Integer({ minimum: 0 });
export const dateTime = Type.String({ format: 'date-time' });

export const ID_PATTERN = '[a-z0-9][a-z0-9._-]{0,63}';
export const id = patterned(ID_PATTERN, 'up to 64 of a-z, 0-9, ".", "_" and "-", starting with a letter or digit');

const tone = oneOf('positive', 'caution', 'negative', 'neutral');

export const verdictSet = closed({
  id: patterned('[a-z0-9-]{1,32}', 'up to 32 of a-z, 0-9 and "-"'),
  options: list(
    closed({
      value: patterned('[a-z0-9][a-z0-9-]{0,23}', 'up to 24 of a-z, 0-9 and "-", starting with a letter or digit'),
      label: filled(40),
      tone,
      hint: optional(text(160)),
    }),
    { minItems: 2, maxItems: 8 },
  ),
});

export const approval = closed({
  action: filled(300),
  scope: filled(600),
  risk: oneOf('low', 'medium', 'high'),
  expiresAt: Type.String({ ...dateTime, pattern: '([Zz]|[+-]00(:?00)?)$', description: 'a time in UTC, ending in Z' }),
  preview: optional(text(4000)),
});

export const affects = closed({
  decision: closed({ review: id, itemId: id, title: filled(300), verdict: text() }),
  effect: oneOf('reopens', 'extends', 'contradicts', 'depends-on'),
  why: filled(600),
});

export type Tone = Static<typeof tone>;
export type VerdictSet = Static<typeof verdictSet>;
export type Approval = Static<typeof approval>;
export type Affects = Static<typeof affects>;
