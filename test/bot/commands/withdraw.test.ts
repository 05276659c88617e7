import { describe, expect, test } from 'vitest';
import { asked } from '../../support/asked.js';
import { edited, nextRound, review } from '../../support/builders.js';
import { codesOf, runBot } from '../../support/harness.js';

const FILE = 'reviews/refunds.tess.feedback.json';

test("only those who may choose withdraw someone else's answers", async () => {
  const { pull, run, answer, sync, toSync, reply } = await asked();
  await answer();
  await sync();
  expect([(await run(pull.say('will', '/rounds withdraw tess'))).gate, reply()]).toEqual([
    'pass',
    expect.stringContaining('maintain role'),
  ]);
  await run(pull.say('will', '/rounds withdraw'));
  expect(reply()).toContain('nothing to withdraw');
  expect([codesOf(await run(pull.say('maya', '/rounds withdraw tess'))), await toSync()]).toEqual([
    ['answers-are-committed'],
    { [FILE]: null },
  ]);
  expect(await sync()).toMatchObject({ findings: [], gate: 'pass' });
});

test('a withdrawal leaves the committed answers that a later round builds on', async () => {
  const { pull, run, answer, sync, toSync, reply } = await asked();
  await answer();
  await sync();
  const { answerCode } = (await run(pull.push({ 'reviews/2.json': nextRound(review(), ['voucher']) }))).reviews[0];
  await run(pull.say('tess', `/rounds answer ${answerCode}\n1 agree`));
  for (const said of ['withdrew their answers', 'so they stay']) {
    const { findings, reviews } = await run(pull.say('tess', '/rounds withdraw'));
    expect([findings, reviews.map(({ state }) => state), await toSync()]).toEqual([[], ['awaiting', 'open'], {}]);
    expect(reply()).toContain(said);
  }
});

test.each([
  ['tess because she has left', '/rounds withdraw @tess'],
  ['the answers of tess', '/rounds withdraw @tess in refunds'],
  ['my answer to question 2', '3 unset'],
  ['\nmy answer to question 2', '3 unset'],
  ['@tess in returns', '/rounds withdraw @tess in refunds'],
  ['\n/rounds withdraw tess', 'a comment of its own'],
  ['question 2', '3 unset'],
  ['2', '3 unset'],
])('"/rounds withdraw %s" takes nothing back, and says what would do', async (words, remedy) => {
  const { pull, run, answer, reply } = await asked();
  await answer();
  await answer('1 agree', 'maya');
  expect((await run(pull.say('maya', `/rounds withdraw ${words}`))).reviews[0].copies).toHaveLength(2);
  expect(reply()).toContain(remedy);
});

test.each([
  ['Only my answer to question 2:', '3 unset'],
  ["Tess's answers are outdated:", '/rounds withdraw @tess in refunds'],
])('%j above "/rounds withdraw" takes nothing back either', async (words, remedy) => {
  const { pull, run, answer, reply } = await asked();
  await answer();
  await answer('1 agree', 'maya');
  expect((await run(pull.say('maya', `${words}\n/rounds withdraw`))).reviews[0].copies).toHaveLength(2);
  expect(reply()).toContain(remedy);
});

test("in a merge group, a withdrawal leaves the same person's answers in another pull request alone", async () => {
  const { github, pull, run, answer, sync } = await asked();
  await answer();
  await sync();
  const other = github.openPull({ 'other/review.json': review('other', ['tax']) });
  await run(other.say('tess', `/rounds answer ${(await run(other.event())).reviews[0].answerCode}\n1 agree`));
  await run(other.say('tess', '/rounds withdraw'));
  expect((await run(github.enqueue(pull, other)[1])).findings).toEqual([]);
});

test('the receipt hands the answers back as a block that gives the same copy again', async () => {
  const { pull, run, answer, reply } = await asked();
  const lines = '1 disagree: No.\n\n  2 agree\n  ```\n3 explain: Whose?\n+ Gift cards: Forgotten.';
  const [{ digest }] = (await answer(lines)).reviews[0].copies;
  await run(pull.say('tess', '/rounds withdraw'));
  const [, , block] = /^(`{3,})\n(.*)\n\1$/ms.exec(reply());
  expect((await run(pull.say('tess', block))).reviews[0].copies).toMatchObject([{ digest }]);
});

test.each([
  [
    'a question',
    edited(review(), (file) => file.items.shift()),
    /\n1 agree\n2 agree\n.*changed since.*About voucher: disagree: Customers lose/is,
  ],
  ['the review', null, /changed since.*About voucher: disagree: Customers lose.*About invoice: agree/s],
])('where %s is gone, the receipt still holds their words', async (_, changed, words) => {
  const { pull, run, answer, reply } = await asked();
  await answer();
  pull.push({ 'reviews/review.json': changed });
  await run(pull.say('tess', '/rounds withdraw'));
  expect(reply()).toMatch(words);
});

test.each([
  [55, (note) => `1 Disagree: ${note}`],
  [70, () => 'too long to repeat here'],
])('a block of %i thousand characters is handed back whole or not at all', async (size, expected) => {
  const ids = Array.from({ length: size }, (_, n) => `rule-${n}`);
  const { pull, run, answer, reply } = await asked({ files: { 'reviews/review.json': review('refunds', ids) } });
  const note = 'No. '.repeat(250).trim();
  await answer(`1-${size} disagree: ${note}`);
  expect((await run(pull.say('tess', '/rounds withdraw'))).gate).toBe('pass');
  expect(reply()).toContain(expected(note));
  expect(reply().split(note).length - 1).toBe(size === 55 ? size : 0);
});

describe('with answers to two reviews', () => {
  const files = { 'web/review.json': review(), 'api/review.json': review('tax', ['rate']) };
  const answeredIn = ({ reviews }) => reviews.flatMap(({ id, copies }) => (copies.length ? id : []));

  test.each([
    ['tess', '', 'in tax'],
    ['maya', 'tess', '@tess in tax'],
  ])(
    '%s is asked which is meant, and the command that is offered takes back only that one',
    async (who, words, offered) => {
      const { pull, run, reply } = await asked({ files });
      for (const { answerCode } of (await run()).reviews) pull.say('tess', `/rounds answer ${answerCode}\n1 agree`);
      expect(answeredIn(await run(pull.say(who, `/rounds withdraw ${words}`)))).toEqual(['refunds', 'tax']);
      expect(reply()).toContain(`\n/rounds withdraw ${offered}\n`);
      expect(answeredIn(await run(pull.say(who, `/rounds withdraw ${offered}`)))).toEqual(['refunds']);
    },
  );

  test('two set-ups do not each take back their own', async () => {
    const { github, pull } = await asked({ files, inputs: { include: 'web/**', 'status-context': 'web' } });
    const runBoth = async () => {
      const reports = [];
      for (const name of ['web', 'api'])
        reports.push((await runBot(github, pull.event(), { include: `${name}/**`, 'status-context': name })).report);
      return reports;
    };
    for (const { reviews } of await runBoth()) pull.say('tess', `/rounds answer ${reviews[0].answerCode}\n1 agree`);
    await runBoth();
    pull.say('tess', '/rounds withdraw');
    expect((await runBoth()).flatMap(answeredIn)).toEqual(['refunds', 'tax']);
    pull.say('tess', '/rounds withdraw in tax');
    expect((await runBoth()).flatMap(answeredIn)).toEqual(['refunds']);
  });
});
