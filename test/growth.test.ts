import { Hash } from 'node:crypto';
import fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { assess } from '../src/gate/assess.js';
import { EMPTY_CONVERSATION } from '../src/gate/conversation.js';
import { picturesOf } from '../src/gate/pictures.js';
import { buildLog } from '../src/log/log.js';
import { copyNamesOf } from '../src/render/copy-names.js';
import { COMMENT_LIMIT, renderMarkdown } from '../src/render/markdown.js';
import { renderPage } from '../src/render/page/page.js';
import { FOLDER_VIEW } from '../src/render/views.js';
import { wordKeysOfReview } from '../src/rounds/left-open.js';
import { feedback, review } from './support/builders.js';
import { countingCalls, totalOf } from './support/calls.js';
import { GROWING } from './support/growing.js';
import { reportOn } from './support/harness.js';

const callsIn = countingCalls();
const inFolders = (calls, folders) => totalOf(calls.filter(({ url }) => folders.test(url)));

test.each(GROWING.filter(({ name }) => !name.includes('notes')))(
  'four times the $name take at most five times the calls',
  async ({ prepare }) => {
    const [small, large] = [prepare(25), prepare(100)];
    const [few, many] = [await callsIn(() => buildLog(small())), await callsIn(() => buildLog(large()))];
    for (const part of [/src.rounds/, /src.gate/, /src.protocol/])
      expect(inFolders(many, part), part.source).toBeLessThanOrEqual(5 * inFolders(few, part));
    expect(inFolders(few, /src.rounds/)).toBeGreaterThan(100);
  },
);

test('four times the pictures take at most five times the calls to place them on the page', async () => {
  const callsFor = async (count) => {
    const files = GROWING.find(({ name }) => name.includes('picture')).prepare(count)();
    const report = assess(files, EMPTY_CONVERSATION, { failOn: [] });
    let page = '';
    const calls = await callsIn(() => {
      page = renderPage(report, FOLDER_VIEW, picturesOf(report, files));
    });
    expect(page.match(/<img /g)).toHaveLength(count);
    return inFolders(calls, /pictures|figures/);
  };
  expect(await callsFor(100)).toBeLessThanOrEqual(5 * (await callsFor(25)));
});

test('a report that is too long is not written again for a cut that saves nothing', async () => {
  const report = reportOn({ 'a.feedback.json': feedback(review(), { '*': ['disagree', '$ '.repeat(200)] }) });
  const limit = { ...COMMENT_LIMIT, size: 2400 };
  let comment = '';
  const calls = await callsIn(() => {
    comment = renderMarkdown(report, FOLDER_VIEW, limit);
  });
  expect(comment).toContain('shortened');
  expect(totalOf(calls.filter(({ functionName }) => functionName === 'renderBlocks'))).toBe(2);
});

test('the codes of many copies hash their digests once', () => {
  const copy = (n) => [`${n}.feedback.json`, feedback(review(), { '*': ['agree', `Note ${n}`] })];
  const update = vi.spyOn(Hash.prototype, 'update');
  reportOn(Object.fromEntries(Array.from({ length: 200 }, (_, n) => copy(n))));
  const lengths = update.mock.calls.map(([data]) => data.length);
  update.mockRestore();
  expect(lengths.filter((length) => length > 200 * 64)).toHaveLength(1);
});

test('naming every copy looks at each name a few times', async () => {
  const copies = Array.from({ length: 200 }, (_, n) => ({ letter: `L${n}`, name: `P ${n}`, respondent: `P ${n}` }));
  const calls = await callsIn(() => copies.map(({ letter }) => copyNamesOf(copies).of(letter)));
  expect(totalOf(calls.filter(({ functionName }) => functionName === 'tidy'))).toBe(4 * copies.length);
});

test('a long review in a script without spaces has a bounded number of keys', () => {
  const codes = fc.sample(fc.noBias(fc.integer({ min: 0x4e00, max: 0x5800 })), { seed: 15, numRuns: 100_000 });
  const body = codes.map((code) => String.fromCharCode(code)).join('');
  expect(wordKeysOfReview({ items: [{ title: 'A', body }] }).size).toBeLessThan(70_000);
});
