import { findNodeAtLocation, parseTree } from 'jsonc-parser';
import { location } from 'vfile-location';
import { lazy } from '../../support/collections.js';
import type { JsonPath } from '../../support/json.js';
import { FILE_START, type Position } from '../finding.js';

export type Locate = (at: JsonPath) => Position;

export function positionFinder(text: string): (offset: number) => Position {
  const { toPoint } = location(text);
  return (offset) => {
    const { line, column } = toPoint(offset) ?? FILE_START;
    return { line, column };
  };
}

/** Finds a member by its key, an element by its start, and whatever is missing by what should hold it. */
export function locatorFor(json: string): Locate {
  const positionAt = positionFinder(json);
  const tree = lazy(() => parseTree(json));
  const locate: Locate = (at) => {
    const root = tree();
    const node = root && findNodeAtLocation(root, [...at]);
    if (!node) return at.length ? locate(at.slice(0, -1)) : FILE_START;
    return positionAt(node.parent?.type === 'property' ? node.parent.offset : node.offset);
  };
  return locate;
}
