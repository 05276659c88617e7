import type { Code, Nodes } from 'mdast';
import { sha256 } from '../support/canonical.js';
import { memoiseWeakly } from '../support/collections.js';
import type { Part } from './parts.js';

// A `ref` stores this hash, so what goes into it is a stored format. It is the words, and nothing that a formatter
// changes: not the marks of emphasis, lists and headings, the ends of lines or the width of a column.

const FREE_FORM = /^(?:[cm]?[jt]sx?|javascript|typescript|json[c5]?|s?css|less|graphql|gql)$/i;
const YAML = /^ya?ml$/i;

/** Puts each line's depth in the place of its indentation, whose width does not matter. */
function markDepths(code: string, indentation: RegExp): string {
  const widths: number[] = [];
  return code.replace(indentation, (opening) => {
    while ((widths.at(-1) ?? 0) > opening.length) widths.pop();
    if ((widths.at(-1) ?? 0) < opening.length) widths.push(opening.length);
    return `${'·'.repeat(widths.length)}${opening.trim()}`;
  });
}

/** Without spacing, semicolons, closing commas, and the brackets and quotes that a parameter or a key can do without. */
function withoutStyle(code: string): string {
  const tokens = code.replaceAll("'", '"').match(/[\p{L}\p{N}_$]+|[^\s;]/gu) ?? [];
  return tokens
    .join(' ')
    .replace(/, (?=[)\]}])/g, '')
    .replace(/\( (\w+) \)(?= = >)/g, '$1')
    .replace(/" (\w+) "(?= :)/g, '$1');
}

/** A formatter such as Prettier also rewrites fenced code in the languages that it knows. This is what it leaves alone. */
function normaliseCode({ lang, value }: Code): string {
  if (FREE_FORM.test(lang ?? '')) return withoutStyle(value);
  if (!YAML.test(lang ?? '')) return markDepths(value, /^[ \t]*(?=\S)/gm);
  // A list's dashes may stand at the depth of its key, or below it.
  const marked = markDepths(value, /^ *(?:- +)?(?=\S)/gm);
  return marked.replaceAll("'", '"').replace(/[[\]{},]/g, ' $& ');
}

function joinChildren(node: Nodes, between: string): string {
  return 'children' in node ? node.children.map(nodeWords).join(between) : '';
}

const nodeWords = memoiseWeakly((node: Nodes): string => {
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
  return nodes.map(nodeWords).join(' ').replace(/\s+/g, ' ').trim();
}

export const hashPart = memoiseWeakly(({ nodes }: Part): string => sha256(wordsIn(nodes)).slice(0, 8));
