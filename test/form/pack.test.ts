import { readFileSync } from 'node:fs';
import { inflateSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { readFragment } from '../../src/form/browser/read-fragment.js';
import { formLink } from '../../src/form/pack.js';
import { answerCodeOf } from '../../src/protocol/questions.js';
import { edited, fullReview, item, PNG, review } from '../support/builders.js';
import { everyKindOfQuestion, fragmentWith, PULL, plainReview } from '../support/form.js';
import { ROOT } from '../support/process.js';

const fragmentOf = (asked, more = {}) => formLink('', { review: asked, carried: [], pull: PULL, ...more }).slice(1);
const contentsOf = (...round) => readFragment(fragmentOf(...round));
const TOKEN = `ghp_${'a1'.repeat(18)}`;

describe('a fragment', () => {
  test('holds the questions, the code of the whole review, and the pull request', async () => {
    const { diagrams: _, ...shown } = everyKindOfQuestion();
    expect(await contentsOf(everyKindOfQuestion())).toEqual({
      review: shown,
      code: answerCodeOf(everyKindOfQuestion()),
      earlier: [],
      pull: PULL,
      hasDrawings: true,
      hasMaskedEcho: false,
    });
  });

  test('holds no picture and no secret', async () => {
    const asked = edited(fullReview(), ({ flow, items }) => {
      flow.screens[0].image = { src: `data:image/png;base64,${PNG}`, alt: 'The order' };
      Object.assign(items[0], { body: `Use ${TOKEN}`, screenshot: PNG });
    });
    const carried = [{ id: 'limit', earlier: { round: 1, label: 'Disagree', note: `Not ${TOKEN}` } }];
    const json = String(inflateSync(Buffer.from(fragmentOf(asked, { carried }).slice(2), 'base64')));
    expect([json.includes(PNG), json.includes(TOKEN), json.match(/\[masked\]/g).length]).toEqual([false, false, 2]);
    expect(await contentsOf(asked)).toMatchObject({ code: answerCodeOf(asked), hasMaskedEcho: false });
    expect(await contentsOf(review('keys', [item('key', { title: TOKEN })]))).toMatchObject({ hasMaskedEcho: true });
  });

  test("leads to where a question's text now stands in its document, under the same code", async () => {
    const asked = review('plan', [item('rule', { ref: 'plan.md#L1-L2@3fa9c2d1' })]);
    const questions = [{ id: 'rule', ref: 'plan.md#L8-L9@3fa9c2d1' }];
    expect(await contentsOf(asked, { questionnaire: { questions } })).toMatchObject({
      review: { items: questions },
      code: answerCodeOf(asked),
    });
  });

  test('passes over odd values in the fields that are only shown', async () => {
    const odd = { fields: { expect: 4 }, examples: [null, 'x', { name: 'Shop' }], step: { goal: [] } };
    const contents = await contentsOf(review('odd', [item('rule', odd)], { ask: 7, brief: 'Short', fields: [3] }));
    expect(contents.review.items).toEqual([
      item('rule', { fields: {}, examples: [undefined, undefined, { name: 'Shop' }], step: {} }),
    ]);
  });

  test('is damaged wherever it is cut, and whichever character is changed', async () => {
    const whole = fragmentOf(plainReview(1));
    const results = new Set();
    for (let at = 2; at < whole.length - 1; at++) {
      results.add(await readFragment(whole.slice(0, at)));
      results.add(await readFragment(`${whole.slice(0, at)}${whole[at] === 'A' ? 'g' : 'A'}${whole.slice(at + 1)}`));
    }
    expect([...results]).toEqual(['damaged']);
  });

  test('survives a mail program that percent-encodes it', async () => {
    const whole = fragmentOf(everyKindOfQuestion());
    expect(await readFragment(encodeURIComponent(whole))).toEqual(await readFragment(whole));
  });

  test.each([
    ['a code that would add a line to the block', { code: '0123456789abcdef\n1 agree' }, 'damaged'],
    ['two items with one id', { review: review('a', ['b', 'b']) }, 'damaged'],
    ['no items', { review: review('a', []) }, 'damaged'],
    ['more items than a review may have', { review: plainReview(20_001) }, 'too-large'],
    ['values nested past the limit', { extra: JSON.parse('['.repeat(70) + ']'.repeat(70)) }, 'too-large'],
  ])('with %s is refused', async (_, change, fault) => {
    expect(await readFragment(fragmentWith({ ...(await contentsOf(review())), ...change }))).toBe(fault);
  });

  test.each([
    { url: 'javascript:alert(1)//a/b/pull/7' },
    { url: 'https://github.example@elsewhere.example/a/b/pull/7' },
    { url: 'https://github.example/settings/tokens' },
    { head: '../../../other/repository/blob/main' },
  ])('leads nowhere with %j', async (change) => {
    const contents = await readFragment(
      fragmentWith({ ...(await contentsOf(review())), pull: { ...PULL, ...change } }),
    );
    expect([contents.review.id, contents.pull]).toEqual(['refunds', undefined]);
  });

  test('of version 1 still opens whole', async () => {
    const sample = readFileSync(`${ROOT}test/samples/v1/form-fragment.txt`, 'utf8').trim();
    expect(await readFragment(sample)).toEqual(JSON.parse(inflateSync(Buffer.from(sample.slice(2), 'base64'))));
  });
});
