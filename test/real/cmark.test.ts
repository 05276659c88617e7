import { execFileSync } from 'node:child_process';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { hostileText } from '../support/generators.js';
import { ACTIVE, asShown, commentsWith } from '../support/hostile.js';
import { program } from './rigs.js';

const EXTENSIONS = ['table', 'strikethrough', 'autolink', 'tagfilter', 'tasklist', 'footnotes'].flatMap((name) => [
  '-e',
  name,
]);
const htmlOf = (markdown) =>
  execFileSync(program('cmark-gfm'), ['--unsafe', ...EXTENSIONS], { input: markdown, encoding: 'utf8' });

const tagsIn = (html) =>
  html
    .match(/<[^>]*>/g)
    .map((tag) => tag.replace(/ href="https:\/\/github\.example\/[^"]*"/, ''))
    .filter((tag) => !['<code>', '</code>', '<br />'].includes(tag));
const textIn = (html) =>
  html
    .replace(/<[^>]*>/g, '')
    .replace(/&(lt|gt|quot|amp);/g, (_, name) => ({ lt: '<', gt: '>', quot: '"', amp: '&' })[name]);

test("GitHub's parser finds the same structure for hostile text as for plain, and the text reads back the same", () => {
  const plain = commentsWith('Plain').map(htmlOf);
  const occurrences = (html, text) => textIn(html).replace(/\s+/g, '').split(text.replace(/\s+/g, '')).length - 1;
  const staysText = (text) => {
    const pages = commentsWith(text).map(htmlOf);
    // In a body, fenced code keeps its layout: a block of code may stand for a paragraph, and its fence is not shown.
    const hasFence = /^ *```.*[\r\n]/m.test(text);
    const structureOf = (html) => tagsIn(html).filter((tag) => !(hasFence && /^<\/?(p|pre)>$/.test(tag)));
    expect(pages.map(structureOf)).toEqual(plain.map(structureOf));
    for (const html of pages) expect(textIn(html.replace(/<code>[^<]*<\/code>/g, ' '))).not.toMatch(ACTIVE);
    expect(
      textIn(/<blockquote>([\s\S]*?)<\/blockquote>/.exec(pages[1])[1])
        .replace(/\s+/g, ' ')
        .trim(),
    ).toBe(asShown(text));
    if (hasFence) return;
    // Our own messages spell out line breaks, and the ref loses its colons, so those places are left out of the count.
    const quotedPlaces = /[\r\n]/.test(text) ? 8 : 2;
    expect(occurrences(pages[1], asShown(text))).toBeGreaterThanOrEqual(occurrences(plain[1], 'Plain') - quotedPlaces);
  };
  fc.assert(fc.property(hostileText, staysText), { seed: 8, numRuns: Number(process.env.CMARK_RUNS ?? 400) });
});
