import { lazy, memoise } from '../../support/collections.js';
import type { JsonPath } from '../../support/json.js';
import type { Position } from '../finding.js';
import { endOfString } from './json.js';

export type Locate = (at: JsonPath) => Position;

export function positionFinder(text: string): (offset: number) => Position {
  const lineStarts = lazy(() => {
    const starts = [0];
    const lines = text.includes('\r') ? text.replace(/\r(?!\n)/g, '\n') : text;
    for (let end = lines.indexOf('\n'); end !== -1; end = lines.indexOf('\n', end + 1)) starts.push(end + 1);
    return starts;
  });
  return (offset) => {
    const starts = lineStarts();
    let low = 0;
    let high = starts.length - 1;
    while (low < high) {
      const middle = (low + high + 1) >> 1;
      if ((starts[middle] ?? 0) <= offset) low = middle;
      else high = middle - 1;
    }
    return { line: low + 1, column: offset - (starts[low] ?? 0) + 1 };
  };
}

function afterSpace(json: string, offset: number): number {
  let next = offset;
  while (json.charCodeAt(next) <= 0x20) next++;
  return next;
}

/** Where the member or element after the one at `start` starts, if there is one. */
function nextSibling(json: string, start: number): number | undefined {
  for (let offset = start, depth = 0; offset < json.length && depth >= 0; offset++) {
    offset = afterSpace(json, offset);
    const character = json[offset];
    if (character === '"') offset = endOfString(json, offset);
    else if (character === '{' || character === '[') depth++;
    else if (character === '}' || character === ']') depth--;
    else if (character === ',' && depth === 0) return afterSpace(json, offset + 1);
  }
  return undefined;
}

/** Finds where a member or an element of the object or list at `opening` starts. It scans no further than it is asked to. */
function childFinder(json: string, opening: number): (step: string | number) => number | undefined {
  const isObject = json[opening] === '{';
  const starts = new Map<unknown, number>();
  let last: number | undefined = opening;
  const next = (after: number): number | undefined => {
    if (after !== opening) return nextSibling(json, after);
    const first = afterSpace(json, opening + 1);
    return json[first] === '}' || json[first] === ']' ? undefined : first;
  };
  return (step) => {
    const key = isObject ? String(step) : Number(step);
    while (last !== undefined && !starts.has(key)) {
      last = next(last);
      if (last !== undefined)
        starts.set(isObject ? JSON.parse(json.slice(last, endOfString(json, last) + 1)) : starts.size, last);
    }
    return starts.get(key);
  };
}

/**
 * Finds a member by its key, an element by its start, and whatever is missing by what should hold it. `json` must be
 * valid. Only the parts on the way are scanned: a syntax tree of a long review costs more than all its rules.
 */
export function locatorFor(json: string): Locate {
  const positionOf = positionFinder(json);
  const childrenAt = memoise((opening: number) => childFinder(json, opening));
  return (at) => {
    let value = afterSpace(json, 0);
    let offset = value;
    for (const step of at) {
      const isObject = json[value] === '{';
      const child = isObject || json[value] === '[' ? childrenAt(value)(step) : undefined;
      if (child === undefined) break;
      offset = child;
      value = isObject ? afterSpace(json, json.indexOf(':', endOfString(json, child)) + 1) : child;
    }
    return positionOf(offset);
  };
}
