import type { Element, ElementContent } from 'hast';
import { h } from 'hastscript';
import type { Html, Link, Nodes, Paragraph, PhrasingContent, Root, RootContent } from 'mdast';
import { defaultHandlers, type Handlers, type State, toHast } from 'mdast-util-to-hast';
import type { Figures } from './figures.js';
import type { ShownAnswer } from './hints.js';

/** An address can come from a file, as a receipt's does from a choice file. */
const SAFE_ADDRESS = /^(https?:\/\/|\.\/)/;

/** For what every row has. `h` would parse the name and check each child again. */
function element(tagName: string, children: ElementContent[]): Element {
  return { type: 'element', tagName, properties: {}, children };
}

function startsWith(node: Nodes | undefined, markup: string): boolean {
  return node?.type === 'html' && node.value.startsWith(markup);
}

/** The comment's markup is never passed through. An alert gets its label, and the rest becomes what a terminal shows. */
function markupOf(_: State, { value, data }: Html): ElementContent {
  const [, initial, rest] = /^\[!(\w)(\w+)\]/.exec(value) ?? [];
  if (initial && rest) return h('strong.alert', initial + rest.toLowerCase());
  return { type: 'text', value: data?.terminal?.text ?? '' };
}

/** A paragraph that compares copies becomes its first line, and then a column for each side. */
function paragraphOf(state: State, { children }: Paragraph, figures: Figures): Element[] {
  const lead: PhrasingContent[] = [];
  const sides: { answer: ShownAnswer; line: PhrasingContent[] }[] = [];
  let current = lead;
  for (const node of children) {
    if (node.data?.answer) {
      current = [];
      sides.push({ answer: node.data.answer, line: current });
    } else current.push(node);
  }
  const textOf = (line: PhrasingContent[]): Element => {
    const words = state.all({ type: 'paragraph', children: line });
    return startsWith(line[0], '<sub>') ? h('p.small', words) : element('p', words);
  };
  const columns = sides.map(({ answer, line }) => h('li', [textOf(line), ...figures.takeFor(answer)]));
  return columns.length ? [textOf(lead), h('ul.sides', columns)] : [textOf(lead)];
}

function handlersWith(figures: Figures): Handlers {
  return {
    html: markupOf,
    heading: (state, node) => h(`h${node.depth - 1}`, state.all(node)),
    link: (state, node: Link) => (SAFE_ADDRESS.test(node.url) ? defaultHandlers.link(state, node) : state.all(node)),
    // Drawing a diagram takes a script. The list below it says the same.
    code: (state, node) => (node.lang === 'mermaid' ? undefined : defaultHandlers.code(state, node)),
    paragraph: (state, node) => paragraphOf(state, node, figures),
    listItem(state, node) {
      const blocks = state.all(node);
      return element('li', node.data?.answer ? blocks.concat(figures.takeFor(node.data.answer)) : blocks);
    },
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

/** The report's tree as HTML elements, with the pictures in their rows. */
export function elementsOf({ children }: Root, figures: Figures): ElementContent[] {
  // toHast first searches all that it is given for footnotes. There are none, so it gets the tree through a handler.
  const handlers: Handlers = { ...handlersWith(figures), root: (state) => withFolds(state, children) };
  const root = toHast({ type: 'root', children: [] }, { handlers });
  return root.type === 'root' ? root.children.filter((child) => child.type === 'element') : [];
}
