import { describe, expect, test } from 'vitest';
import { refuse } from '../../fake-github/rest.js';
import { asked, LINES } from '../../support/asked.js';
import { review } from '../../support/builders.js';
import { codesOf, filesToSync } from '../../support/harness.js';

const TESS = 'reviews/refunds.tess.feedback.json';
const UNCOMMITTED = ['answers-are-committed'];

/** `replace` closes a pull request, and opens another from its branch. */
async function askedFirst(options) {
  const scene = await asked(options);
  const { github, pull: first, code } = scene;
  const replace = (pull = first) => {
    pull.close();
    return github.openFromBranchOf(pull);
  };
  const verdicts = async (pull) =>
    JSON.parse((await filesToSync(github, pull))[TESS]).responses.map(({ verdict }) => verdict);
  return { ...scene, first, replace, verdicts, block: (lines = LINES) => `/rounds answer ${code}\n${lines}` };
}

describe.each([{ hasGraphql: true }, { hasGraphql: false }])('%j', (host) => {
  test.each([
    [
      'met a 500',
      async ({ github, answer }) => {
        github.intercept = ({ method, route }) =>
          method === 'POST' && route.endsWith('/comments') ? refuse(500, 'Down') : undefined;
        await answer();
        github.intercept = undefined;
      },
    ],
    ['met a lock', ({ first, answer }) => Object.assign(first, { locked: true }) && answer()],
    ['no run saw', ({ first, block }) => first.say('tess', block())],
    ['had no code', ({ first }) => first.say('tess', `/rounds answer\n${LINES}`)],
    [
      'a run saw only after the close',
      async ({ first, block, run, reply }) => {
        const event = first.say('tess', block());
        first.close();
        await run(event);
        await run(first.say('will', 'See the next one.'));
        expect([first.replies.length, reply()]).toEqual([1, expect.stringContaining('from the same branch')]);
      },
    ],
  ])('an answer that %s is recorded by the next pull request from the branch', async (_, post) => {
    const scene = await askedFirst(host);
    const { github, run, replace } = scene;
    await post(scene);
    const [second, written] = [replace(), github.statuses.length];
    expect(codesOf(await run(second.event('opened')))).toEqual(UNCOMMITTED);
    expect(github.statuses.slice(written).map(({ state }) => state)).not.toContain('success');
    const files = await filesToSync(github, second);
    expect(files).toEqual({ [TESS]: expect.stringContaining('Customers lose the rest.') });
    expect([codesOf(await run(second.push(files))), second.replies.length]).toEqual([[], 1]);
  });
});

test('where its receipt fails there too, the status says so', async () => {
  const { first, block, run, replace } = await askedFirst();
  first.say('tess', block());
  const second = Object.assign(replace(), { locked: true });
  expect([codesOf(await run(second.event())), second.status.state]).toEqual([['receipts-are-posted'], 'failure']);
});

test('it is recorded once, whichever pull request runs later, and can be withdrawn under a new login', async () => {
  const { github, first, block, run, replace } = await askedFirst();
  first.say('tess', block());
  const second = replace();
  await run(second.event());
  github.rename('tess', 'tia');
  const third = replace(second);
  first.state = 'open';
  for (const pull of [third, first]) expect(codesOf(await run(pull.event()))).toEqual(UNCOMMITTED);
  expect([first, second, third].map(({ replies }) => replies.length)).toEqual([0, 1, 0]);
  await run(third.say('maya', '/rounds withdraw tia'));
  expect(third.status.state).toBe('success');
});

test.each(['say', 'review'])('answers keep their order across pull requests, given by %s', async (post) => {
  const { github, first, block, run, verdicts } = await askedFirst();
  const second = github.openFromBranchOf(first);
  first.locked = true;
  first[post]('tess', block('1-3 disagree'));
  second.say('tess', block('2-3 partly'));
  first[post]('tess', block('3 agree'));
  await run(second.event());
  expect(await verdicts(second)).toEqual(['disagree', 'partly', 'agree']);
  expect(await verdicts(first)).toEqual(['disagree', 'partly', 'agree']);
});

test('a withdrawal without a receipt is carried out too, and a merge group knows of both', async () => {
  const { github, first, block, run, replace } = await askedFirst();
  first.say('tess', block());
  const second = replace();
  await run(second.event());
  expect((await run(github.enqueue(second)[0])).gate).toBe('blocked');
  second.say('tess', '/rounds withdraw');
  const third = replace(second);
  expect((await run(third.event())).gate).toBe('pass');
  expect((await run(github.enqueue(third)[0])).gate).toBe('pass');
});

test('what was refused stays refused, as does what came after the close', async () => {
  const { github, first, block, answer, run, reply } = await askedFirst();
  await answer(LINES, 'sam');
  github.roles.set('sam', 'write');
  first.close();
  await answer();
  expect(reply()).toContain('Your answers were not recorded');
  first.say('will', block());
  const second = github.openFromBranchOf(first);
  expect([(await run(second.event())).gate, second.replies]).toEqual(['pass', []]);
});

test('strangers cannot keep it red, and other commands stay where they were given', async () => {
  const { first, block, run, replace } = await askedFirst();
  first.say('maya', '/rounds help');
  for (let n = 0; n < 30; n++) first.say(`stranger-${n}`, block());
  const second = replace();
  await run(second.event());
  expect(second.status.state).toBe('success');
  for (const { body } of second.replies) expect(body).toContain('was not accepted');
});

test('a pull request that brings no review leaves it for one that does', async () => {
  const { first, block, run, replace } = await askedFirst();
  first.say('tess', block());
  const second = replace();
  expect([(await run(second.forcePush({ 'src/shop.ts': 'code' }))).gate, second.comments]).toEqual(['pass', []]);
  expect(codesOf(await run(second.push({ 'reviews/review.json': review() })))).toEqual(UNCOMMITTED);
});

test('a refusal in another pull request does not stop the open one in which it was given', async () => {
  const { github, first, block, run } = await askedFirst();
  const second = Object.assign(github.openFromBranchOf(first), { isQueued: true });
  first.say('tess', block());
  await run(second.event());
  expect(codesOf(await run(first.event()))).toEqual(UNCOMMITTED);
});
