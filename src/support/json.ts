/** A place inside a JSON value, such as `['responses', 2, 'verdict']`. */
export type JsonPath = readonly (string | number)[];

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

export function valueAt(root: unknown, at: JsonPath): unknown {
  return at.reduce(
    (value, step) => (isRecord(value) || Array.isArray(value) ? Reflect.get(value, step) : undefined),
    root,
  );
}

/** Empty where the value there is no list. */
export function listAt(root: unknown, at: JsonPath): unknown[] {
  const value = valueAt(root, at);
  return Array.isArray(value) ? value : [];
}

/** JSON as we write it to a file. */
export function fileText(value: unknown): string {
  return `${JSON.stringify(value, null, 2)}\n`;
}
