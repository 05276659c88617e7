import { lazy, memoise } from '../../support/collections.js';
import type { JsonPath } from '../../support/json.js';
import type { Position } from '../finding.js';
import { endOfString } from './json.js';

export type Locate = (at: JsonPath) => Position;

export function positionsIn(text: string): (offset: number) => Position {
  const lineStarts = lazy(() => {
    const starts = [0];
    for (const ends = /\r\n?|\n/g; ends.test(text); ) starts.push(ends.lastIndex);
    return starts;
  });
  return (offset) => {
    const starts = lineStarts();
    let [low, high] = [0, starts.length - 1];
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

/** Where each member or element of the object or list at `opening` starts. */
function childrenAt(json: string, opening: number): number[] {
  const starts: number[] = [];
  for (let offset = opening, depth = 0; offset < json.length; offset++) {
    const character = json[offset];
    if (character === '"') offset = endOfString(json, offset);
    else if (character === '{' || character === '[') depth++;
    else if ((character === '}' || character === ']') && --depth === 0) break;
    if (offset === opening || (character === ',' && depth === 1)) starts.push(afterSpace(json, offset + 1));
  }
  return starts.filter((start) => json[start] !== '}' && json[start] !== ']');
}

/**
 * Finds a member by its key, an element by its start, and whatever is missing by what should hold it. `json` must be
 * valid. Only the parts on the way are scanned: a syntax tree of a long review costs more than all its rules.
 */
export function locatorFor(json: string): Locate {
  const positionOf = positionsIn(json);
  const elementsAt = memoise((opening: number) => childrenAt(json, opening));
  const membersAt = memoise(
    (opening: number) =>
      new Map(
        childrenAt(json, opening).map((start): [unknown, number] => [
          JSON.parse(json.slice(start, endOfString(json, start) + 1)),
          start,
        ]),
      ),
  );
  return (at) => {
    let value = afterSpace(json, 0);
    let offset = value;
    for (const step of at) {
      const isObject = json[value] === '{';
      const child = isObject
        ? membersAt(value).get(String(step))
        : json[value] === '['
          ? elementsAt(value)[Number(step)]
          : undefined;
      if (child === undefined) break;
      offset = child;
      value = isObject ? afterSpace(json, json.indexOf(':', endOfString(json, child)) + 1) : child;
    }
    return positionOf(offset);
  };
}
