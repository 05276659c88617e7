import { createHash } from 'node:crypto';
import type { Element, ElementContent } from 'hast';
import { toHtml } from 'hast-util-to-html';
import { h } from 'hastscript';
import type { Html, Link, Nodes, Paragraph, PhrasingContent, Root, RootContent } from 'mdast';
import { defaultHandlers, type Handlers, type State, toHast } from 'mdast-util-to-hast';
import type { AttachedPicture } from '../../gate/pictures.js';
import type { Report } from '../../report/schema.js';
import { headlineOf } from '../headline.js';
import { EVERYTHING, type View } from '../layout.js';
import type { ShownAnswer } from '../nodes.js';
import { reportBlocks } from '../report-blocks.js';
import { Figures } from './figures.js';

/** The page's whole style sheet. It names no file and no font to fetch. */
const STYLE = `
:root { color-scheme: light dark; --text: #1f2328; --dim: #555d66; --back: #fff; --panel: #f5f7f9; --line: #cfd6dd; --link: #0757ba; --alert: #b3202c }
@media (prefers-color-scheme: dark) {
  :root { --text: #e8edf2; --dim: #a5aeb8; --back: #0f1318; --panel: #191f27; --line: #3b444e; --link: #79b4ff; --alert: #ff8c85 }
}
* { box-sizing: border-box }
body { margin: 0; color: var(--text); background: var(--back); font: 1rem/1.5 system-ui, sans-serif; overflow-wrap: anywhere }
main { max-width: 60rem; margin: auto; padding: 1rem }
h1 { font-size: clamp(1.2rem, 5vw, 1.5rem); line-height: 1.25 }
h2 { font-size: 1.25rem; margin-top: 2rem; border-bottom: 1px solid var(--line) }
h3 { font-size: 1.05rem; margin: 1.75rem 0 .5rem }
a { color: var(--link); text-underline-offset: .15em }
p { margin: .5rem 0 }
ul { margin: .25rem 0; padding-left: 1.25rem }
li p { margin: .25rem 0 }
main > ul, details > ul { padding: 0; list-style: none }
main > ul > li, details > ul > li { padding: .5rem 0; border-top: 1px solid var(--line) }
blockquote { margin: .25rem 0; padding-left: .75rem; border-left: 3px solid var(--line) }
blockquote:has(.alert) { border-color: var(--alert) }
code { font: .875em ui-monospace, monospace }
pre { margin: .5rem 0; padding: .75rem; border-radius: 6px; background: var(--panel); white-space: pre-wrap; user-select: all }
table { border-collapse: collapse; font-size: .875rem }
th, td { padding: .25rem .4rem; border: 1px solid var(--line); text-align: left }
details { margin: 1rem 0 }
summary { padding: .25rem 0; font-weight: 600; cursor: pointer }
figure { margin: .5rem 0 }
img { display: block; max-width: 100%; border: 1px solid var(--line); border-radius: 6px }
figcaption, .small { color: var(--dim); font-size: .8125rem }
.small { margin-top: 2rem }
.alert { display: block; color: var(--alert) }
.sides, .gallery { display: grid; grid-template-columns: repeat(auto-fit, minmax(min(18rem, 100%), 1fr)); gap: .5rem; padding: 0; list-style: none }
.sides > li { padding: .5rem .75rem; border: 0; border-radius: 6px; background: var(--panel) }
`;

/** Should anything ever get past the escaping, the browser still runs nothing and fetches nothing. */
const POLICY = [
  "default-src 'none'",
  'img-src data:',
  `style-src 'sha256-${createHash('sha256').update(STYLE).digest('base64')}'`,
  "base-uri 'none'",
  "form-action 'none'",
].join('; ');

/** An address can come from a file, as a receipt's does from a choice file. */
const SAFE_ADDRESS = /^(https?:\/\/|\.\/)/;

function startsWith(node: Nodes | undefined, markup: string): boolean {
  return node?.type === 'html' && node.value.startsWith(markup);
}

/** The comment's markup is never passed through. An alert gets its label, and the rest becomes what a terminal shows. */
function convertMarkup(_: State, { value, data }: Html): ElementContent {
  const [, initial, rest] = /^\[!(\w)(\w+)\]/.exec(value) ?? [];
  if (initial && rest) return h('strong.alert', initial + rest.toLowerCase());
  return { type: 'text', value: data?.terminal?.text ?? '' };
}

/** A paragraph that compares copies becomes its first line, and then a column for each side. */
function convertParagraph(state: State, { children }: Paragraph, figures: Figures): Element[] {
  const lead: PhrasingContent[] = [];
  const sides: { answer: ShownAnswer; line: PhrasingContent[] }[] = [];
  let current = lead;
  for (const node of children) {
    if (node.data?.answer) {
      current = [];
      sides.push({ answer: node.data.answer, line: current });
    } else current.push(node);
  }
  const convertLine = (line: PhrasingContent[]): Element => {
    const words = state.all({ type: 'paragraph', children: line });
    return startsWith(line[0], '<sub>') ? h('p.small', words) : h('p', words);
  };
  const columns = sides.map(({ answer, line }) => h('li', [convertLine(line), ...figures.takeFor(answer)]));
  return columns.length ? [convertLine(lead), h('ul.sides', columns)] : [convertLine(lead)];
}

function handlersWith(figures: Figures): Handlers {
  return {
    html: convertMarkup,
    heading: (state, node) => h(`h${node.depth - 1}`, state.all(node)),
    link: (state, node: Link) => (SAFE_ADDRESS.test(node.url) ? defaultHandlers.link(state, node) : state.all(node)),
    // Drawing a diagram takes a script. The list below it says the same.
    code: (state, node) => (node.lang === 'mermaid' ? undefined : defaultHandlers.code(state, node)),
    paragraph: (state, node) => convertParagraph(state, node, figures),
    listItem: (state, node) => h('li', state.all(node), node.data?.answer && figures.takeFor(node.data.answer)),
    root: (state, { children }: Root) => withFolds(state, children),
  };
}

function holdsPicture(node: ElementContent): boolean {
  return node.type === 'element' && (node.tagName === 'img' || node.children.some(holdsPicture));
}

/** A fold that holds a picture starts open. */
function withFolds(state: State, children: readonly RootContent[]): ElementContent[] {
  const converted = (node: RootContent): Element[] =>
    [state.one(node, undefined) ?? []].flat().filter((child) => child.type === 'element');
  const top: ElementContent[] = [];
  const folds: Element[] = [];
  for (const node of children) {
    const siblings = folds.at(-1)?.children ?? top;
    if (startsWith(node, '<details')) {
      const fold = h('details', [h('summary', node.data?.terminal?.text)]);
      siblings.push(fold);
      folds.push(fold);
    } else if (startsWith(node, '</details>')) {
      const fold = folds.pop();
      if (fold) fold.properties.open = holdsPicture(fold);
    } else {
      siblings.push(...converted(node));
    }
  }
  return top;
}

/** The page may be printed in a workflow's log. As character references, a runner's commands are only text. */
function withCommandsEncoded(html: string): string {
  return html.replaceAll('##[', '##&#x5B;').replace(/^([^\S\r\n]*):(?=:)/gm, '$1&#x3A;');
}

/** The whole report as one HTML file, in the comment's order, with the pictures that a comment cannot show. */
export function renderPage(
  report: Report,
  view: View,
  pictures: readonly AttachedPicture[],
  mostRows = Infinity,
): string {
  const figures = new Figures(pictures);
  const detail = { ...EVERYTHING, majorRows: mostRows, minorRows: mostRows };
  const children = reportBlocks(report, { ...view, asksQuestions: false }, detail);
  const content = toHast({ type: 'root', children }, { handlers: handlersWith(figures) });
  const head = h('head', [
    h('meta', { charSet: 'utf-8' }),
    h('meta', { httpEquiv: 'Content-Security-Policy', content: POLICY }),
    h('meta', { name: 'viewport', content: 'width=device-width, initial-scale=1' }),
    h('meta', { name: 'referrer', content: 'no-referrer' }),
    h('title', `Review rounds: ${headlineOf(report)}`),
    h('style', STYLE),
  ]);
  const body = h('body', [h('main', content, figures.rest())]);
  return `${withCommandsEncoded(toHtml([{ type: 'doctype' }, h('html', { lang: 'en' }, [head, body])]))}\n`;
}
