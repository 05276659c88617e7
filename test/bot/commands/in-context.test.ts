import { describe, expect, test } from 'vitest';
import { COPY_A, COPY_C, feedback, review, TWO_COPIES } from '../../support/builders.js';
import { runBot, startGitHub } from '../../support/harness.js';

async function blocked(inputs = {}) {
  const github = await startGitHub();
  const pull = github.openPull(TWO_COPIES);
  const run = (event = pull.event()) => runBot(github, event, inputs);
  await run();
  const [a, b] = pull.codes.map((code) => `/rounds choose ${code}`);
  const outcome = () => [pull.status.state, ...pull.replies.map(({ body }) => body)];
  return { github, pull, run, a, b, outcome };
}

const saying = (words) => expect.stringMatching(words);

test('a receipt repeats the reason, without the fence or the rest of the mail', async () => {
  const { pull, run, a, outcome } = await blocked();
  await run(pull.say('maya', `\`\`\`\n${a}\n\`\`\`\nBecause.\n\n-- \nMaya, 555 0100`));
  expect(outcome()).toEqual(['success', saying(/\n> Because\.$/)]);
});

test.each(['A\nB', 'Hi,\nA\n/rounds reopen', '`A`\n`B`'])('two different commands, %j, are refused', async (text) => {
  const { pull, run, a, b, outcome } = await blocked();
  await run(pull.say('maya', text.replace('A', a).replace('B', b)));
  expect(outcome()).toEqual(['failure', saying(/with a different command/)]);
});

test('a command that was passed over does not overturn a later one', async () => {
  const { pull, run, a, b, outcome } = await blocked();
  const { comment } = pull.say('maya', 'Not yet read as a command.');
  await run(pull.say('ada', b));
  comment.body = `Hi,\n${a}`;
  expect((await run()).report.reviews[0].choice.by).toBe('ada');
  expect(outcome()).toEqual(['success', saying(/chose/), saying(/A later command/)]);
});

describe('a command in a review', () => {
  test.each([
    ['a maintainer', 'maya', {}, ['success', saying(/chose/)]],
    ['a writer', 'will', {}, ['failure', saying(/To choose takes/)]],
    ['a bot', 'agent[bot]', {}, ['failure', saying(/Only a person/)]],
    ['a maintainer, edited', 'maya', { edited: '2026-12-01T11:00:00Z' }, ['failure', saying(/was edited/)]],
    ['a maintainer, pending', 'maya', { state: 'PENDING' }, ['failure']],
  ])('by %s', async (_, author, changes, expected) => {
    const { pull, run, a, outcome } = await blocked();
    for (let n = 0; n < 100; n++) pull.review('will', 'Fine.');
    const event = pull.review(author, a);
    Object.assign(event.review, changes);
    await run(event);
    await run();
    expect(outcome()).toEqual(expected);
  });

  test('is answered where the server cannot say whether it was edited', async () => {
    const { github, pull, run, a, outcome } = await blocked();
    github.hasGraphql = false;
    pull.review('maya', '/rounds check');
    await run(pull.review('maya', a));
    expect(outcome()).toEqual(['failure', saying(/Checked again/), saying(/Post the command as a comment/)]);
  });

  test.each([
    ['say', 'review'],
    ['review', 'say'],
    ['review', 'review'],
  ])('counts in the order of time (%s, then %s), even once the commands are deleted', async (first, second) => {
    const { github, pull, run, a, b } = await blocked();
    const events = [pull[first]('maya', a), pull[second]('ada', b)];
    expect((await run()).report.reviews[0].choice.by).toBe('ada');
    for (const { comment } of events) github.deleteComment(comment);
    expect((await run()).report.reviews[0].choice.by).toBe('ada');
  });

  test("on a fork's pull request is carried out by the second workflow", async () => {
    const { github, pull, run, a, outcome } = await blocked();
    pull.owner = 'outsider';
    await runBot(github, pull.review('maya', a), { token: 'fork-token' });
    expect(outcome()).toEqual(['failure']);
    const event = pull.workflowRun();
    Object.assign(event.payload.workflow_run, {
      event: 'pull_request_review',
      head_repository: { owner: { login: 'acme' } },
    });
    await run(event);
    expect(outcome()).toEqual(['success', saying(/chose/)]);
  });
});

describe.each([[['web', 'api']], [['api', 'web']]])('two set-ups that run in the order %j', (names) => {
  async function twoSetUps() {
    const github = await startGitHub();
    const pull = github.openPull({
      'web/a.feedback.json': COPY_A,
      'web/b.feedback.json': COPY_C,
      'api/feedback.json': feedback(review('api')),
    });
    const run = (name) => runBot(github, pull.event(), { include: `${name}/**`, 'status-context': name });
    await run('web');
    await run('api');
    const say = async (text) => {
      pull.say('maya', text);
      for (const name of [...names, ...names]) await run(name);
    };
    const refusals = () => pull.replies.filter(({ body }) => body.includes('not accepted'));
    return { pull, run, say, refusals };
  }

  test("never refuse each other's commands, even once the code is gone", async () => {
    const { pull, run, say, refusals } = await twoSetUps();
    await say(`/rounds choose ${pull.codes[0]}`);
    await say('/rounds reopen');
    pull.push({ 'web/c.feedback.json': feedback(review(), { voucher: ['disagree', 'A third view.'] }) });
    for (const name of [...names, ...names]) await run(name);
    expect([pull.replies.length, refusals()]).toEqual([2, []]);
  });

  test("refuse a command that is nobody's", async () => {
    const { say, refusals } = await twoSetUps();
    await say('/rounds choose 0123456789abcdef');
    expect(refusals()).toHaveLength(2);
  });
});

test.each(['schedule', 'workflow_dispatch'])('%s makes up for a missed push, on every base branch', async (name) => {
  const github = await startGitHub();
  github.branches.set('release', github.branches.get('main'));
  const pulls = ['main', 'release'].map((base) => github.openPull({ 'c.feedback.json': COPY_C }, { base }));
  const unrelated = github.openPull({ 'other.txt': 'x' });
  for (const pull of pulls) await runBot(github, pull.push({ 'base.txt': pull.base }));
  for (const { base } of pulls) github.pushTo(base, { 'a.feedback.json': COPY_A });
  expect(pulls.map(({ status }) => status.state)).toEqual(['success', 'success']);
  await runBot(github, { name, payload: {} });
  expect([...pulls, unrelated].map(({ status }) => status?.state)).toEqual(['failure', 'failure', 'success']);
});
