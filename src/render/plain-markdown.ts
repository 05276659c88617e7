import type { ListItem, Nodes, PhrasingContent } from 'mdast';

// toMarkdown tries dozens of patterns on every text, which is most of the time that a long report takes. Most lines
// need none of them. This file escapes nothing: it writes such a line as toMarkdown would, and leaves it all others.

const MAY_NEED_ESCAPING = /[\t\r\n!&*<>[\\\]_`|~]/;
const OPENS_A_BLOCK = /^(?:[#+:=-]|\d+[.)])/;
const PLAIN_URL = /^[\w#%./:-]+$/;

function isPlain(text: string): boolean {
  return text !== '' && !MAY_NEED_ESCAPING.test(text);
}

function isTrimmed(text: string): boolean {
  return text.length === text.trim().length;
}

/** Stars beside a letter or a sign may not count as bold, so bold text needs a space or the line's end on each side. */
function standsApart(before: PhrasingContent | undefined, after: PhrasingContent | undefined): boolean {
  return (
    (!before || (before.type === 'text' && before.value.endsWith(' '))) &&
    (!after || (after.type === 'text' && after.value.startsWith(' ')))
  );
}

function plainNode(node: PhrasingContent): string | undefined {
  if (node.type === 'text') return isPlain(node.value) ? node.value : undefined;
  if (node.type === 'inlineCode') return isPlain(node.value) && isTrimmed(node.value) ? `\`${node.value}\`` : undefined;
  if (node.type !== 'link' || node.title || !PLAIN_URL.test(node.url)) return undefined;
  const label = plainNodes(node.children, false);
  return label && `[${label}](${node.url})`;
}

function plainBold(children: readonly PhrasingContent[]): string | undefined {
  const words = plainNodes(children, false);
  return words && isTrimmed(words) ? `**${words}**` : undefined;
}

function plainNodes(nodes: readonly PhrasingContent[], mayBeBold: boolean): string | undefined {
  let line = '';
  const arePlain = nodes.every((node, n) => {
    const isBold = node.type === 'strong' && mayBeBold && standsApart(nodes[n - 1], nodes[n + 1]);
    const written = isBold ? plainBold(node.children) : plainNode(node);
    line += written;
    return written;
  });
  return arePlain ? line : undefined;
}

/** The Markdown of a paragraph in which nothing needs escaping. */
export function plainMarkdownOf(nodes: readonly PhrasingContent[]): string | undefined {
  const line = plainNodes(nodes, true);
  return line && isTrimmed(line) && !OPENS_A_BLOCK.test(line) ? line : undefined;
}

function plainParagraph(node: Nodes | undefined): string | undefined {
  return node?.type === 'paragraph' ? plainMarkdownOf(node.children) : undefined;
}

/** The Markdown of a usual row in a list with dashes: one such paragraph, and perhaps another as a quote. */
export function plainRowOf({ children: [first, quote, ...others], spread }: ListItem): string | undefined {
  const line = spread === false && others.length === 0 ? plainParagraph(first) : undefined;
  if (!line || !quote) return line && `- ${line}`;
  const note =
    quote.type === 'blockquote' && quote.children.length === 1 ? plainParagraph(quote.children[0]) : undefined;
  return note && `- ${line}\n  > ${note}`;
}
