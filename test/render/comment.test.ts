import { readFileSync } from 'node:fs';
import { Ajv } from 'ajv';
import addFormats from 'ajv-formats';
import { describe, expect, test } from 'vitest';
import { errorReport } from '../../src/gate/assess.js';
import { COMMENT_LIMIT, renderMarkdown } from '../../src/render/markdown.js';
import {
  COPY_A,
  edited,
  feedback,
  fullFeedback,
  fullReview,
  item,
  nextRound,
  review,
  TWO_COPIES,
} from '../support/builders.js';
import { exampleFiles } from '../support/examples.js';
import { reportOn, runBot, startGitHub } from '../support/harness.js';
import { reportsWith, VIEW } from '../support/hostile.js';
import { ROOT } from '../support/process.js';

const commentOn = (files, size = COMMENT_LIMIT.size) =>
  renderMarkdown(reportOn(files), VIEW, { ...COMMENT_LIMIT, size });
const many = (count, make) => Array.from({ length: count }, (_, n) => make(n));

test.each([
  ['blocked', exampleFiles('two-copies')],
  ['open', exampleFiles('two-rounds')],
  ['every-part', { 'feedback.json': fullFeedback(), 'review.json': fullReview() }],
  [
    'invalid',
    {
      'feedback.json': edited(COPY_A, (file) => [
        file.summary.total++,
        Object.assign(file.responses[1], { notes: 'x' }),
      ]),
    },
  ],
  ['settled', { 'feedback.json': feedback() }],
])('the whole comment: %s', async (name, files) => {
  await expect(commentOn(files)).toMatchFileSnapshot(`golden/${name}.md`);
});

test('a choose-one section without a pick is one line', () => {
  const comment = commentOn({
    'feedback.json': feedback(fullReview(), {
      card: 'unset',
      credit: 'unset',
      fraud: 'disagree',
      purge: 'decline',
      '*': 'agree',
    }),
  });
  expect(comment.match(/^- ⬜.*/gm)).toEqual([expect.stringMatching(/How refunds are paid.*no option picked$/)]);
});

test('only a ref inside the repository becomes a link', () => {
  const refs = ['src/a (1).ts:7', '../../other/repo:1', 'https://x.example:443', 'see the docs'];
  const comment = commentOn({
    'feedback.json': feedback(
      review(
        'r',
        refs.map((ref, n) => item(`i${n}`, { ref })),
      ),
      { '*': 'disagree' },
    ),
  });
  expect(comment.match(/\[`[^`]*`\]\((?!.*feedback).*\)/g)).toEqual([
    expect.stringMatching(/\/src\/a%20%281%29\.ts#L7\)$/),
  ]);
});

test('among several chains, the one that blocks leads and the settled one comes last', () => {
  const titled = (id, answers) => feedback(review(id, ['a'], { title: id }), answers);
  const comment = commentOn({
    ...TWO_COPIES,
    'c.feedback.json': titled('calm', { a: 'agree' }),
    'd.feedback.json': titled('grim', { a: 'disagree' }),
  });
  expect(comment.match(/^### \w+/gm)).toEqual(['### Refund', '### grim', '### calm']);
});

describe('a comment that is too long gives up the least important first', () => {
  const asked = review('r', [...many(20, (n) => `gap-${n}`), ...many(20, (n) => `fine-${n}`)]);
  const files = {
    'feedback.json': feedback(asked, {
      ...Object.fromEntries(many(20, (n) => [`gap-${n}`, ['disagree', `${'word '.repeat(300)}end`]])),
      '*': 'agree',
    }),
  };
  const whole = commentOn(files).length;

  test.each([
    [0, [true, true, true]],
    [1, [false, true, true]],
    [10_000, [false, false, true]],
    [whole - 3000, [false, false, false]],
  ])('%i characters short', (short, [settled, notes, tail]) => {
    const comment = commentOn(files, whole - short);
    expect(comment.length).toBeLessThanOrEqual(whole - short);
    expect(
      ['About fine-0', 'word end', 'About gap-19', 'About gap-0', 'left out to fit'].map((part) =>
        comment.includes(part),
      ),
    ).toEqual([settled, notes, tail, true, short > 0]);
  });

  test('every choose command survives a hundred undecided reviews', () => {
    const copies = many(200, (n) => [
      `${'deep/'.repeat(30)}${n}.feedback.json`,
      feedback(review(`r${n >> 1}`), { '*': ['disagree', `${n}`.repeat(1000)] }),
    ]);
    const comment = commentOn(Object.fromEntries(copies));
    expect([comment.length <= 65_536, comment.match(/\/rounds choose \w{16}/g).length]).toEqual([true, 200]);
  });

  test('a thousand rounds fit, and so do two thousand undecided reviews', () => {
    const rounds = {};
    for (let n = 0, each = review(); n < 1000; n++, each = nextRound(each, ['voucher']))
      Object.assign(rounds, { [`${n}.review.json`]: each, [`${n}.feedback.json`]: feedback(each) });
    const undecided = Object.fromEntries(
      many(4000, (n) => [`${n}.feedback.json`, feedback(review(`r${n >> 1}`, ['a']), { a: ['agree', `${n}`] })]),
    );
    expect(commentOn(rounds)).toMatch(/round 1000[\s\S]*older rounds left out/);
    expect(commentOn(undecided)).toMatch(/2,000 reviews[\s\S]*\/rounds choose[\s\S]*appear here as these are decided/);
  });
});

test('every kind of report fits the published schema, which describes every field', async () => {
  const close = (_, value) =>
    value?.type === 'object' && value.properties ? { ...value, additionalProperties: false } : value;
  const validate = addFormats(new Ajv({ allowUnionTypes: true })).compile(
    JSON.parse(readFileSync(`${ROOT}schemas/report.v1.schema.json`, 'utf8'), close),
  );
  const github = await startGitHub();
  github.pushTo('main', { 'feedback.json': COPY_A });
  const pull = github.openPull({ 'feedback.json': fullFeedback(), 'a.ts': 'export const a = 1' });
  const live = [(await runBot(github, pull.event(), { 'test-gaps': 'true' })).report];
  for (const command of [`choose ${pull.codes[0]}`, 'reopen'])
    live.push((await runBot(github, pull.say('maya', `/rounds ${command}`))).report);
  const reports = [
    ...live,
    ...reportsWith('Text'),
    reportOn(exampleFiles('two-rounds'), { failOn: ['negative'] }),
    reportOn({ 'feedback.json': feedback(fullReview(), {}) }),
    errorReport('No.'),
  ];
  for (const report of reports) expect(validate(JSON.parse(JSON.stringify(report))) || validate.errors).toBe(true);
  expect(validate({ ...reports[0], gate: 'maybe' })).toBe(false);
});

test.each([
  ['dissent', {}],
  ['dissent-asked-again', { '2.review.json': nextRound(review(), ['voucher', 'limit']) }],
])('the whole comment after a choice: %s', async (name, later) => {
  const answers = { voucher: ['disagree', 'Customers lose the rest.'], limit: ['partly', 'Too low.'], '*': 'agree' };
  const files = {
    'review.json': review(),
    'a.feedback.json': feedback(review(), answers, { respondent: { name: 'Sam' } }),
    'b.feedback.json': feedback(review(), { '*': 'agree' }, { respondent: { name: 'Noor' } }),
    ...later,
  };
  await expect(
    renderMarkdown(reportOn(files, { chosen: ['b.feedback.json'] }), VIEW, COMMENT_LIMIT),
  ).toMatchFileSnapshot(`golden/${name}.md`);
});
