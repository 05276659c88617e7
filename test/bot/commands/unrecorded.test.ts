import { expect, test } from 'vitest';
import { refuse } from '../../fake-github/rest.js';
import { asked } from '../../support/asked.js';
import { review } from '../../support/builders.js';
import { codesOf, runBot, startGitHub } from '../../support/harness.js';

const refuseComments = (reply) => (github) => {
  github.intercept = ({ method, route }) => (method === 'POST' && route.endsWith('/comments') ? reply : undefined);
};

test.each([
  ['a 500', refuseComments(refuse(500, 'Down'))],
  ['a rate limit', refuseComments({ ...refuse(429, 'API rate limit exceeded'), headers: { 'retry-after': '3600' } })],
  ['a lock', (_, pull) => Object.assign(pull, { locked: true })],
])('an answer whose receipt meets %s keeps the status red, until a later run records it', async (_, spoil) => {
  const { github, pull, run, answer, sync } = await asked();
  spoil(github, pull);
  await answer();
  await run();
  expect(pull.status).toMatchObject({ state: 'failure', description: expect.stringContaining('receipt') });
  expect(github.statuses.filter(({ state }) => state === 'success')).toHaveLength(1);
  [github.intercept, pull.locked] = [undefined, false];
  expect(codesOf(await run())).toEqual(['answers-are-committed']);
  expect(codesOf(await sync())).toEqual([]);
});

test('it stays red when a push makes that answer too late, until its author is told so', async () => {
  const { pull, run, answer, reply } = await asked();
  pull.locked = true;
  await answer();
  await run(pull.push({ 'reviews/review.json': { ...review(), title: 'Other rules' } }));
  expect(codesOf(await run())).toEqual(['receipts-are-posted']);
  pull.locked = false;
  expect(codesOf(await run())).toEqual([]);
  expect(reply()).toMatch(/not accepted.*Customers lose the rest/s);
});

test('so it does on the next pull request from the branch', async () => {
  const { github, pull, run, answer } = await asked();
  refuseComments(refuse(500, 'Down'))(github);
  await answer();
  pull.push({ 'reviews/review.json': { ...review(), title: 'Other rules' } });
  pull.close();
  expect(codesOf(await run(github.openFromBranchOf(pull).event()))).toEqual(['receipts-are-posted']);
});

test('a withdrawal keeps it red too, even behind a refusal that cannot be posted', async () => {
  const { pull, run, answer, sync } = await asked();
  await answer();
  await sync();
  pull.locked = true;
  pull.say('sam', '/rounds reopen');
  expect(codesOf(await run(pull.say('tess', '/rounds withdraw')))).toEqual(['receipts-are-posted']);
});

test('commands that would be refused leave the status green, posted or not', async () => {
  const { pull, run, answer } = await asked();
  pull.locked = true;
  await answer('1 agree', 'sam');
  await answer('2 disagre');
  await run(pull.say('sam', '/rounds answer 0123456789abcdef\n1 agree'));
  expect(pull.status.state).toBe('success');
});

test.each([
  ['will', ['no-command-waits']],
  ['sam', []],
])('an answer of %s that waits behind the limit leaves %j, even after a commit', async (who, codes) => {
  const { pull, code, answer } = await asked({ inputs: { commit: 'true' } });
  for (let n = 0; n < 20; n++) pull.say('tess', `/rounds answer ${code}\n1 agree: Take ${n}.`);
  expect(codesOf(await answer('1 disagree', who))).toEqual(codes);
});

test('a crowd of strangers whose roles are not looked up leaves the status green', async () => {
  const { pull, run, code } = await asked();
  for (let n = 0; n < 40; n++)
    pull.say(`stranger-${n}`, n % 2 ? `/rounds answer ${code}\n1 disagree` : '/rounds withdraw');
  expect((await run()).gate).toBe('pass');
});

test.each([true, false])('a command on a line of the diff gets one reply, with GraphQL: %s', async (hasGraphql) => {
  const { pull, run, code, reply } = await asked({ hasGraphql });
  const block = `/rounds answer ${code}\n1 disagree: No.`;
  pull.replyOnLine('will', 'Use `/rounds answer` for that.');
  const { review } = pull.replyOnLine('tess', block);
  await run();
  expect([(await run()).reviews[0].copies, pull.replies.length]).toEqual([[], 1]);
  for (const part of [review.onLines[0].url, 'Post it as a comment', block]) expect(reply()).toContain(part);
});

test('without GraphQL, replies on lines cost an unrelated pull request no request', async () => {
  const costWith = async (replies) => {
    const github = Object.assign(await startGitHub(), { hasGraphql: false });
    const pull = github.openPull({ 'src/shop.ts': 'code' });
    for (let n = 0; n < replies; n++) pull.replyOnLine('will', 'Why?');
    await runBot(github, pull.event());
    return [github.requests.length, pull.status.state];
  };
  expect(await costWith(6)).toEqual(await costWith(0));
});
