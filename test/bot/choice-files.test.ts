import { readFileSync } from 'node:fs';
import { Ajv } from 'ajv';
import formats from 'ajv-formats';
import { describe, expect, test } from 'vitest';
import { COPY_A, COPY_B, COPY_C, feedback, nextRound, review, TWO_COPIES } from '../support/builders.js';
import { codesOf, filesToSync, reportOn, runBot, startGitHub } from '../support/harness.js';
import { ROOT } from '../support/process.js';

const FILE = 'refunds.choice.json';
const ROUND_1 = { ...TWO_COPIES, 'review.json': review() };
const ROUND_2 = { '2.review.json': nextRound(review(), ['voucher']) };
const sample = (name) => readFileSync(`${ROOT}test/samples/v1/${name}`, 'utf8');

/** A pull request in which maya has chosen the first copy, and the file that this calls for. */
async function chosen() {
  const github = await startGitHub();
  const pull = github.openPull(ROUND_1);
  const run = async (event = pull.event(), inputs = {}) => (await runBot(github, event, inputs)).report;
  const codes = (await run()).reviews[0].copies.map(({ code }) => code);
  const report = await run(pull.say('maya', `/rounds choose ${codes[0]} Support hears from the customers.`));
  const file = JSON.parse((await filesToSync(github, pull))[FILE]);
  const sync = async (which = pull) => run(which.push(await filesToSync(github, which)));
  return { github, pull, run, codes, report, file, sync };
}

async function merged() {
  const scene = await chosen();
  await scene.sync();
  scene.pull.merge();
  return scene;
}

test('a choice without its file passes with a warning, unless fail-on says otherwise, and the file says what the receipt says', async () => {
  const { github, pull, run, report, file, sync } = await chosen();
  const { choice, copies } = report.reviews[0];
  expect([report.gate, codesOf(report)]).toEqual(['pass', ['warning choice-is-committed']]);
  expect(codesOf(await run(pull.event(), { 'fail-on': 'uncommitted' }))).toEqual(['choice-is-committed']);
  expect(choice).toEqual({
    by: 'maya',
    url: github.urlOf(pull.replies[0]),
    reason: 'Support hears from the customers.',
    at: pull.comments[1].created.replace('.000', ''),
  });
  expect(file).toMatchObject({
    review: 'refunds',
    chosen: copies[0].digest,
    by: 'maya',
    at: choice.at,
    reason: choice.reason,
    receipt: choice.url,
  });
  expect([codesOf(await sync()), await filesToSync(github, pull)]).toEqual([[], {}]);

  const schema = JSON.parse(readFileSync(`${ROOT}schemas/choice.v1.schema.json`, 'utf8'));
  const validate = formats(new Ajv()).compile(schema);
  expect(
    [file, JSON.parse(sample('refunds.choice.json')), { ...file, chosen: 'a' }].map((each) => validate(each)),
  ).toEqual([true, true, false]);
});

describe('in a checkout', () => {
  test('the version 1 sample counts, and says who chose and why', () => {
    const report = reportOn({
      'a.feedback.json': sample('first.json'),
      'b.feedback.json': sample('second.json'),
      [FILE]: sample('refunds.choice.json'),
    });
    expect(report).toMatchObject({
      gate: 'pass',
      reviews: [
        { choice: { by: 'maya', reason: 'Support hears from the customers.' }, copies: [{ chosen: true }, {}] },
      ],
    });
  });

  test('--chosen overrides the file, and new answers make it lapse', async () => {
    const files = { ...ROUND_1, [FILE]: (await chosen()).file };
    expect(reportOn(files, { chosen: ['b.feedback.json'] }).reviews[0].copies).toMatchObject([
      { chosen: false },
      { chosen: true },
    ]);
    expect(reportOn({ ...files, 'c.feedback.json': COPY_C })).toMatchObject({
      gate: 'blocked',
      reviews: [{ lapsed: { by: 'maya', why: 'new-answers' } }],
    });
  });

  test.each([
    ['cut short', (file) => ({ [FILE]: JSON.stringify(file).slice(0, 80) }), 'file-is-readable', /sync/],
    ['empty', () => ({ [FILE]: '' }), 'file-is-readable', /sync/],
    ['without its chooser', (file) => ({ [FILE]: { ...file, by: undefined } }), 'matches-the-schema', /"by".*sync/],
    [
      'of a later version',
      (file) => ({ [FILE]: { ...file, schemaVersion: 3 } }),
      'matches-the-schema',
      /Upgrade review-rounds\.$/,
    ],
    [
      'for an unknown review',
      (file) => ({ [FILE]: { ...file, review: 'other' } }),
      'choice-names-a-review',
      /"other".*remove/,
    ],
    [
      'beside one that disagrees',
      (file) => ({
        [FILE]: file,
        'x.choice.json': { ...file, chosen: file.seen.find((digest) => digest !== file.chosen) },
      }),
      'choice-files-agree',
      /"refunds.choice.json" and "x.choice.json"/,
    ],
  ])('one that is %s makes no choice, and gets its remedy', async (_, filesFor, code, message) => {
    const { findings } = reportOn({ ...ROUND_1, ...filesFor((await chosen()).file) });
    expect(findings).toMatchObject([{ code: 'copies-agree' }, { code, message: expect.stringMatching(message) }]);
  });

  test("someone else's file of that name is ignored", () => {
    expect(reportOn({ 'quiz.choice.json': { question: 'Why?' } }).findings).toEqual([]);
  });
});

describe('a file that the pull request brings', () => {
  const otherDigest = (file) => file.seen.find((digest) => digest !== file.chosen);

  test.each([
    ['another copy', (file) => ({ chosen: otherDigest(file) })],
    ['more copies seen', (file) => ({ seen: [...file.seen, 'f'.repeat(64)] })],
    ['another chooser', () => ({ by: 'ada' })],
    ['another reason', () => ({ reason: 'Made up.' })],
    ['another time', () => ({ at: '2026-12-09T00:00:00Z' })],
    ['another comment', (file) => ({ receipt: file.receipt.replace(/\d+$/, '1') })],
    ['a pull request that does not exist', (file) => ({ receipt: file.receipt.replace('/1#', '/99#') })],
    ['no receipt at all', () => ({ receipt: 'https://shop.example/' })],
  ])('is red if it names %s, until sync renews it', async (_, change) => {
    const { pull, run, file, sync } = await chosen();
    expect(codesOf(await run(pull.push({ [FILE]: { ...file, ...change(file) } })))).toEqual(['choice-has-a-receipt']);
    expect(codesOf(await sync())).toEqual([]);
  });

  test.each([
    [FILE, {}],
    ['reviews/decision.json', {}],
    ['far/away/X.CHOICE.JSON', { include: '*.feedback.json' }],
    ['reviews/decision.json', { include: '*.feedback.json' }],
  ])('as %s with %j makes no choice on the word of a pull request that is not merged', async (path, inputs) => {
    const { github, run, file } = await chosen();
    const pull = github.openPull({ ...TWO_COPIES, [path]: file });
    expect(codesOf(await run(pull.event(), inputs))).toEqual(['copies-agree', 'choice-has-a-receipt']);
  });

  test.each([true, false])(
    'counts in a backport, and in a repository that was renamed (GraphQL: %s)',
    async (hasGraphql) => {
      const { github, pull, run, file } = await chosen();
      github.branches.set('release', pull.tip);
      pull.merge();
      github.hasGraphql = hasGraphql;
      const backport = github.openPull(
        { ...ROUND_1, [FILE]: { ...file, receipt: file.receipt.replace('acme/shop', 'old/name') } },
        { base: 'release' },
      );
      expect(await run(backport.event())).toMatchObject({ findings: [], reviews: [{ choice: { by: 'maya' } }] });
    },
  );

  test('merged ahead of its copies, does not decide them', async () => {
    const { github, run, file } = await chosen();
    github.pushTo('main', {
      [FILE]: { ...file, receipt: file.receipt.replace('/1#', '/99#') },
      'a.feedback.json': COPY_A,
    });
    expect(codesOf(await run(github.openPull({ 'b.feedback.json': COPY_B }).event()))).toEqual(['copies-agree']);
  });

  test.each([
    ['a later choice', ({ codes }) => `/rounds choose ${codes[1]}`, [], expect.stringContaining('"ada"')],
    ['a reopen', () => '/rounds reopen', ['copies-agree'], null],
  ])('is out of date after %s', async (_, command, left, content) => {
    const scene = await chosen();
    const { github, pull, run, sync } = scene;
    await sync();
    expect(codesOf(await run(pull.say('ada', command(scene))))).toEqual([...left, 'choice-file-is-current']);
    expect(await filesToSync(github, pull)).toEqual({ [FILE]: content });
    expect(codesOf(await sync())).toEqual(left);
  });

  test('does not outlive an edit of its receipt', async () => {
    const { github, pull, run, sync } = await chosen();
    await sync();
    github.editComment(pull.replies[0], `${pull.replies[0].body}!`);
    expect(codesOf(await run())).toEqual(['copies-agree', 'choice-has-a-receipt']);
  });

  test('counts for nothing once it has lapsed, and the comment says why', async () => {
    const { pull, run, sync } = await chosen();
    await sync();
    expect([codesOf(await run(pull.push({ 'c.feedback.json': COPY_C }))), pull.report]).toEqual([
      ['copies-agree'],
      expect.stringContaining('different answers have arrived'),
    ]);
  });

  test('is held to the receipts in a merge group too', async () => {
    const { github, pull, run, file, sync } = await chosen();
    await sync();
    expect((await run(github.enqueue(pull)[0])).findings).toEqual([]);
    pull.push({ [FILE]: { ...file, by: 'ada' } });
    expect(codesOf(await run(github.enqueue(pull)[0]))).toEqual(['choice-has-a-receipt']);
  });

  test("is left to the set-up that sees its review's copies", async () => {
    const { pull, run, sync } = await chosen();
    await sync();
    expect((await run(pull.event(), { include: 'api/**', 'status-context': 'api' })).findings).toEqual([]);
  });
});

describe('a file on the base branch', () => {
  test('counts at no more cost than a single copy', async () => {
    const costOn = async (github) => {
      const pull = github.openPull(ROUND_2);
      github.forgetRequests();
      expect((await runBot(github, pull.event())).report.findings).toEqual([]);
      return github.requests.length;
    };
    const single = await startGitHub();
    single.pushTo('main', { 'a.feedback.json': COPY_A, 'review.json': review() });
    expect(await costOn((await merged()).github)).toBe(await costOn(single));
  });

  test.each([
    ['moved and reformatted', (file) => ({ [FILE]: null, 'old/1.choice.json': JSON.stringify(file) }), []],
    ['deleted', () => ({ [FILE]: null }), ['warning choice-is-committed']],
  ])('still counts when it is %s, though its receipt is gone', async (_, change, codes) => {
    const { github, run, file } = await merged();
    github.comments = [];
    const report = await run(github.openPull(change(file)).event());
    expect([codesOf(report), report.reviews[0].choice.by]).toEqual([codes, 'maya']);
  });

  test('gives way to a later receipt, and a revert does not bring it back', async () => {
    const { github, run, file, codes, sync } = await merged();
    const second = github.openPull(ROUND_2);
    expect(codesOf(await run(second.say('ada', `/rounds choose ${codes[1]}`)))).toEqual(['choice-file-is-current']);
    await sync(second);
    second.merge();
    const report = await run(github.openPull({ [FILE]: file }).event());
    expect([codesOf(report), report.reviews.at(-1).choice.by]).toEqual([['choice-has-a-receipt'], 'ada']);
  });

  test('that is dated in the future does not stand in the way of a choice', async () => {
    const { github, run, file, codes, sync } = await merged();
    github.pushTo('main', { [FILE]: { ...file, at: '2099-01-01T00:00:00Z' } });
    const second = github.openPull(ROUND_2);
    await run(second.say('ada', `/rounds choose ${codes[1]}`));
    expect(await sync(second)).toMatchObject({ findings: [], reviews: [{}, { choice: { by: 'ada' } }] });
  });
});

describe.each([true, false])('a pull request stacked on an open one (GraphQL: %s)', (hasGraphql) => {
  test("counts that one's choices, and its reopening", async () => {
    const { github, pull, run } = await chosen();
    github.hasGraphql = hasGraphql;
    const upper = github.stackOn(pull, ROUND_2);
    expect(await run(upper.event())).toMatchObject({ gate: 'pass', reviews: [{}, { choice: { by: 'maya' } }] });
    await run(pull.say('maya', '/rounds reopen'));
    expect((await run(upper.event())).gate).toBe('blocked');
  });

  test('does not take its made-up file for one of the base branch', async () => {
    const { github, run, file } = await chosen();
    github.hasGraphql = hasGraphql;
    const upper = github.stackOn(github.openPull({ ...ROUND_1, [FILE]: file }), ROUND_2);
    expect(codesOf(await run(upper.event()))).toEqual(['copies-agree']);
  });
});

test("sync takes a free name beside someone else's file, and leaves a later version's alone", async () => {
  const { github, pull, file } = await chosen();
  pull.push({ [FILE]: feedback(review('other')) });
  expect(Object.keys(await filesToSync(github, pull))).toEqual(['refunds.2.choice.json']);
  pull.push({ [FILE]: { ...file, schemaVersion: 3 } });
  expect(await filesToSync(github, pull)).toEqual({});
});

test('a receipt of the first release gives a file too', async () => {
  const github = await startGitHub();
  const pull = github.openPull({ 'a.feedback.json': sample('first.json'), 'b.feedback.json': sample('second.json') });
  pull.say('github-actions[bot]', sample('choice.md'));
  expect((await runBot(github, pull.push(await filesToSync(github, pull)))).report).toMatchObject({
    findings: [],
    reviews: [{ choice: { by: 'maya' } }],
  });
});

test("a choice that overturns the base branch's file must be committed, even once the pull request changes nothing else", async () => {
  const github = await startGitHub();
  const run = async (event) => codesOf((await runBot(github, event)).report);
  const first = github.openPull(TWO_COPIES);
  await run(first.event());
  await run(first.say('maya', '/rounds choose all'));
  first.push(await filesToSync(github, first));
  first.merge();
  const second = github.openPull({ 'b.feedback.json': null });
  await run(second.event());
  await run(second.say('maya', `/rounds choose ${second.codeFor('b.feedback.json')}`));
  expect(await run(second.push(TWO_COPIES))).toEqual(['choice-file-is-current']);
  expect(await run(second.push(await filesToSync(github, second)))).toEqual([]);
});
