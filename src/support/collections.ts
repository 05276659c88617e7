export function groupBy<T, K>(values: Iterable<T>, keyOf: (value: T) => K): Map<K, [T, ...T[]]> {
  const groups = new Map<K, [T, ...T[]]>();
  for (const value of values) {
    const key = keyOf(value);
    const group = groups.get(key);
    if (group) group.push(value);
    else groups.set(key, [value]);
  }
  return groups;
}

/** The first value wins where two share a key. */
export function indexBy<T, K>(values: Iterable<T> | undefined, keyOf: (value: T) => K): Map<K, T> {
  const index = new Map<K, T>();
  for (const value of values ?? []) {
    const key = keyOf(value);
    if (!index.has(key)) index.set(key, value);
  }
  return index;
}

/** It may be asked for an id that is missing, such as the `sectionId` of an item outside every section. */
export function indexById<T extends { id: string }>(
  values: Iterable<T> | undefined,
): Map<string | null | undefined, T> {
  return indexBy(values, ({ id }) => id);
}

export function uniqueBy<T>(values: Iterable<T>, keyOf: (value: T) => unknown): T[] {
  return [...indexBy(values, keyOf).values()];
}

/** For a list that a file leaves out when it is empty. */
export function unlessEmpty<T>(values: T[]): T[] | undefined {
  return values.length ? values : undefined;
}

export function chunks<T>(values: readonly T[], size: number): T[][] {
  return Array.from({ length: Math.ceil(values.length / size) }, (_, n) => values.slice(n * size, (n + 1) * size));
}

/** Computes a value once for each key. A promise that fails is forgotten, so that the next call tries again. */
export function memoise<K, V>(compute: (key: K) => V): (key: K) => V {
  const known = new Map<K, { value: V }>();
  return (key) => {
    const box = known.get(key);
    if (box) return box.value;
    const value = compute(key);
    known.set(key, { value });
    if (value instanceof Promise) value.catch(() => known.delete(key));
    return value;
  };
}

/** Computes a value when it is first asked for. */
export function lazy<T>(compute: () => T): () => T {
  const once = memoise<undefined, T>(compute);
  return () => once(undefined);
}

/** Computes a value once for each object, and holds it no longer than the object lives. The object must not change. */
export function memoiseWeakly<K extends object, V>(compute: (key: K) => V): (key: K) => V {
  const known = new WeakMap<K, { value: V }>();
  return (key) => {
    const box = known.get(key);
    if (box) return box.value;
    const value = compute(key);
    known.set(key, { value });
    return value;
  };
}
