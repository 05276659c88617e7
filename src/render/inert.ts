import type { PhrasingContent } from 'mdast';
import { maskSecrets } from '../support/secrets.js';
import { visible } from '../support/text.js';

// GitHub acts on these after it has parsed the Markdown, so no backslash stops them. Only a code span does.
const ACTIVE = new RegExp(
  [
    /@[\w-]/, // a mention, or a mail address
    /#\d|\bGH-\d/, // an issue
    /:\/\/|\bwww\.|_www\.|\b(mailto|xmpp):/, // a URL
    /:(?!\d\d:)[\w+-]+:/, // an emoji, but not the minutes of 10:30:00
    /\$/, // maths
    /\[!/, // an alert
    /\b(?=[0-9a-f]{7,40}\b)(?=\d*[a-f])(?=[a-f]*\d)/, // a commit
  ]
    .map(({ source }) => source)
    .join('|'),
  'i',
);

/** Leaves the punctuation around a word outside its code span, as in `(@name),`. */
function peel(word: string): [string, string, string] {
  const start = /^["(]{0,3}/.exec(word)?.[0].length ?? 0;
  const end = word.length - (/[.,;!?")]*$/.exec(word.slice(-4))?.[0].length ?? 0);
  return [word.slice(0, start), word.slice(start, end), word.slice(end)];
}

/**
 * The one way in which someone else's text enters a report, on one line. remark escapes the Markdown in it;
 * this takes care of the rest.
 */
export function inert(untrusted: string): PhrasingContent[] {
  const line = visible(untrusted.replace(/[\r\n]+/g, ' '));
  const nodes: PhrasingContent[] = [];
  const addText = (value: string): void => {
    const last = nodes.at(-1);
    if (last?.type === 'text') last.value += value;
    else if (value) nodes.push({ type: 'text', value });
  };
  // A pipe stays outside code spans, because in a table it would end the cell even there.
  for (const word of line.split(/([\s|]+)/)) {
    if (ACTIVE.test(word)) {
      const [before, token, after] = peel(word);
      addText(before);
      nodes.push({ type: 'inlineCode', value: token });
      addText(after);
    } else {
      addText(word);
    }
  }
  return nodes;
}

/** The same for a note, whose line breaks are kept. */
export function inertLines(untrusted: string): PhrasingContent[] {
  const lines = maskSecrets(untrusted)
    .trim()
    .split(/\r\n?|\n/);
  return lines.flatMap((line, n) => (n > 0 ? [{ type: 'break' }, ...inert(line.trimEnd())] : inert(line.trimEnd())));
}
