import type { Nodes } from 'mdast';
import { sha256 } from '../support/canonical.js';
import { memoiseWeakly } from '../support/collections.js';
import { normaliseCode } from './code.js';

// A `ref` stores this hash, so what goes into it is a stored format. It is the words, and nothing that a formatter
// changes: not the marks of emphasis, lists and headings, the ends of lines or the width of a column.

function joinChildren(node: Nodes, between: string): string {
  return 'children' in node ? node.children.map(wordsOf).join(between) : '';
}

const wordsOf = memoiseWeakly((node: Nodes): string => {
  switch (node.type) {
    case 'break':
      return ' ';
    case 'code':
      return normaliseCode(node);
    case 'delete':
      return `~~${joinChildren(node, '')}~~`;
    case 'link':
      return `${joinChildren(node, '')}<${node.url}>`;
    case 'image':
      return `${node.alt ?? ''}<${node.url}>`;
    case 'tableRow':
      return joinChildren(node, ' | ');
    case 'heading':
    case 'paragraph':
    case 'tableCell':
    case 'strong':
    case 'emphasis':
      return joinChildren(node, '');
    default:
      return 'value' in node ? node.value : joinChildren(node, ' ');
  }
});

export function wordsIn(nodes: readonly Nodes[]): string {
  return nodes.map(wordsOf).join(' ').replace(/\s+/g, ' ').trim();
}

export function hashWords(nodes: readonly Nodes[]): string {
  return sha256(wordsIn(nodes)).slice(0, 8);
}
