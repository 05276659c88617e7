import type { Nodes } from 'mdast';
import { linesOf } from '../../documents/markdown.js';
import { ownBlocks, type Part, partsBelow } from '../../documents/parts.js';
import { blocksText } from '../../documents/plain-text.js';
import type { Lines } from '../../documents/ref.js';

/** A section that no question covers, or covers only in part. */
export interface LeftOut {
  /** Empty for the text above the first heading. */
  title: string;
  lines: Lines[];
  isPartlyAsked: boolean;
}

/** Whether a node starts on one of the lines. */
export function startsWithin(covered: readonly Lines[]): (node: Nodes) => boolean {
  const lines = new Set<number>();
  for (const { first, last } of covered) for (let line = first; line <= last; line++) lines.add(line);
  return (node) => lines.has(linesOf(node).first);
}

/** The smallest stretches that can be asked about apart from their neighbours. */
function splitIntoPieces(node: Nodes, isCovered: (node: Nodes) => boolean): Nodes[] {
  if (node.type === 'table') return node.children.slice(1);
  if (node.type === 'list' || (node.type === 'listItem' && !isCovered(node)))
    return node.children.flatMap((child) => splitIntoPieces(child, isCovered));
  return [node];
}

export function findLeftOut(whole: Part, isCovered: (node: Nodes) => boolean): LeftOut[] {
  return [whole, ...partsBelow(whole).filter(({ kind }) => kind === 'section')].flatMap((section): LeftOut[] => {
    const { title, heading } = section;
    const own = ownBlocks(section)
      .flatMap((block) => splitIntoPieces(block, isCovered))
      .filter((piece) => blocksText([piece]));
    const isAsked = section.nodes.some((block) => splitIntoPieces(block, isCovered).some(isCovered));
    if (heading && !isAsked) return [{ title, lines: [section.lines], isPartlyAsked: false }];

    const lines: Lines[] = [];
    let run: Lines | undefined;
    for (const piece of own) {
      if (isCovered(piece)) run = undefined;
      else if (run) run.last = linesOf(piece).last;
      else {
        run = linesOf(piece);
        lines.push(run);
      }
    }
    return lines.length ? [{ title, lines, isPartlyAsked: isAsked }] : [];
  });
}
