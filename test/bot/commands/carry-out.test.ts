import { describe, expect, test } from 'vitest';
import { refuse } from '../../fake-github/rest.js';
import { COPY_A, COPY_C, feedback, review, TWO_COPIES } from '../../support/builders.js';
import { runBot, startGitHub } from '../../support/harness.js';

async function blocked(inputs = {}) {
  const github = await startGitHub();
  const pull = github.openPull(TWO_COPIES);
  const run = (event = pull.event()) => runBot(github, event, inputs);
  await run();
  return { github, pull, run, choose: (author, n = 0) => run(pull.say(author, `/rounds choose ${pull.codes[n]}`)) };
}

describe('who may choose', () => {
  test.each([
    ['a maintainer', 'maya', {}, 'success'],
    ['an admin', 'ada', {}, 'success'],
    ['a writer', 'will', {}, 'failure'],
    ['a stranger', 'sam', {}, 'failure'],
    ['someone whom GitHub does not know', 'nobody', {}, 'failure'],
    ['a deleted account', null, {}, 'failure'],
    ['a bot with the role', 'agent[bot]', {}, 'failure'],
    ['a custom role above maintain', 'lead', {}, 'success'],
    ['a custom role below it', 'intern', {}, 'failure'],
    ['a writer, with choose-role write', 'will', { 'choose-role': 'write' }, 'success'],
    ['a triager, with choose-role write', 'tess', { 'choose-role': 'write' }, 'failure'],
    ['a maintainer, with choose-role admin', 'maya', { 'choose-role': 'admin' }, 'failure'],
    ['a listed stranger', 'sam', { maintainers: 'kim, @SAM' }, 'success'],
  ])('%s', async (_, author, inputs, state) => {
    const { github, pull, run, choose } = await blocked(inputs);
    github.roles
      .set('agent[bot]', 'admin')
      .set('lead', { name: 'Lead', like: 'maintain' })
      .set('intern', { name: 'Intern', like: 'write' });
    await choose(author);
    await run();
    expect([pull.status.state, pull.replies.length, pull.replies[0].body.includes('not accepted')]).toEqual([
      state,
      1,
      state === 'failure',
    ]);
  });

  test('a refused command stays refused when its author is promoted', async () => {
    const { github, pull, run, choose } = await blocked();
    await choose('will');
    github.roles.set('will', 'admin');
    github.editComment(pull.replies[0], 'Never mind.');
    await run();
    expect(pull.status.state).toBe('failure');
  });

  test.each([500, 403])('a look-up that answers %i is an error, and the command waits', async (status) => {
    const { github, pull, run, choose } = await blocked();
    github.intercept = ({ route }) => (route.endsWith('/permission') ? refuse(status, 'No') : undefined);
    await choose('maya');
    expect([pull.status.state, pull.replies]).toEqual(['error', []]);
    github.intercept = undefined;
    await run();
    expect(pull.status.state).toBe('success');
  });
});

describe('what counts as a command', () => {
  test.each([
    ['/ROUNDS Choose CODE', 'success', /chose/],
    ['  /rounds choose `code`.\r\nBecause.', 'success', /> Because\./],
    ['> /rounds choose code', 'failure', undefined],
    ['Please run /rounds choose code', 'failure', undefined],
    ['/roundsman choose code', 'failure', undefined],
    ['/rounds choose b.feedback.json', 'failure', /For \*\*B\*\*.*\n\n```\n\/rounds choose \w{16}\n```$/],
    ['/rounds choose', 'failure', /For \*\*A\*\*[\s\S]*For \*\*B\*\*/],
    ['/rounds choose 0123456789abcdef', 'failure', /not on offer/],
    ['/rounds check', 'failure', /Checked again.*blocked until/],
    ['/rounds help', 'failure', /\/rounds reopen/],
    ['/rounds pick code', 'failure', /is not a command/],
  ])('%j', async (text, state, reply) => {
    const { pull, run } = await blocked();
    await run(pull.say('maya', text.replace('code', pull.codes[0]).replace('CODE', pull.codes[0].toUpperCase())));
    expect([pull.status.state, pull.replies.map(({ body }) => body)]).toEqual([
      state,
      reply ? [expect.stringMatching(reply)] : [],
    ]);
  });
});

test('an outdated command is refused', async () => {
  const { pull, run } = await blocked();
  const command = pull.say('maya', `/rounds choose ${pull.codes[0]}`);
  pull.push({ 'c.feedback.json': COPY_C });
  await run(command);
  expect([pull.status.state, pull.replies[0].body]).toEqual([
    'failure',
    expect.stringContaining('the copies have changed since'),
  ]);
});

test('commands whose events were lost are answered in order by any later run', async () => {
  const { pull, run } = await blocked();
  for (const text of [`choose ${pull.codes[0]}`, 'reopen', `choose ${pull.codes[1]}`])
    pull.say('maya', `/rounds ${text}`);
  const { report } = await run();
  expect([pull.replies.length, report.reviews[0].copies.map(({ chosen }) => chosen)]).toEqual([3, [false, true]]);
});

test('a choice can be changed, and taken back by those who may choose', async () => {
  const { pull, run, choose } = await blocked();
  await choose('maya', 0);
  expect((await choose('ada', 1)).report.reviews[0]).toMatchObject({ state: 'open', choice: { by: 'ada' } });
  await run(pull.say('will', '/rounds reopen'));
  expect(pull.status.state).toBe('success');
  await run(pull.say('maya', '/rounds reopen'));
  expect([pull.status.state, pull.report]).toEqual(['failure', expect.stringMatching(/`maya` \[took back\]/)]);
});

test.each([
  ['a rebase', ({ github, pull }) => github.pushTo('main', { 'x.txt': 'x' }) && pull.rebase()],
  ['a rename', ({ pull }) => pull.push({ 'a.feedback.json': null, 'reviews/moved.json': COPY_A })],
  ['a reformat', ({ pull }) => pull.push({ 'a.feedback.json': `\ufeff${JSON.stringify(COPY_A)}` })],
  ['the removal of the loser', ({ pull }) => pull.push({ 'b.feedback.json': null })],
  ['the chooser leaving', ({ github }) => github.roles.delete('maya')],
  ['the deletion of the command', ({ github, pull }) => github.deleteComment(pull.comments[1])],
  ['the deletion of the report', ({ github, pull }) => github.deleteComment(pull.reports[0])],
])('a choice survives %s', async (_, change) => {
  const scene = await blocked();
  await scene.choose('maya');
  change(scene);
  expect((await scene.run()).report).toMatchObject({
    gate: 'pass',
    reviews: [{ choice: { by: 'maya' }, gaps: [{ id: 'voucher' }] }],
  });
});

describe('an edited receipt', () => {
  test.each([
    ['in its words', (body) => `${body} (really)`],
    ['to nothing', () => 'Wrong choice.'],
    ['in its data', (body) => body.replace(/receipt=\S+/, 'receipt=AAAA')],
  ])('%s leaves the review undecided, whatever came before, until a new choice', async (_, edit) => {
    const { github, pull, run, choose } = await blocked();
    await choose('maya', 0);
    await choose('maya', 1);
    github.editComment(pull.replies[1], edit(pull.replies[1].body));
    await run();
    expect([pull.status.state, pull.report]).toEqual(['failure', expect.stringContaining('was edited')]);
    await choose('maya', 1);
    expect(pull.status.state).toBe('success');
  });

  test('cannot undo a reopen, and nor can deleting an older one', async () => {
    const { github, pull, run, choose } = await blocked();
    await choose('maya');
    await run(pull.say('maya', '/rounds reopen'));
    github.editComment(pull.replies[1], pull.replies[1].body.replace(/ receipt=\S+/, ''));
    github.deleteComment(pull.replies[0]);
    await run();
    expect(pull.status.state).toBe('failure');
  });
});

test('on a locked pull request the status is still set: a choice waits for its receipt, and a reopen counts at once', async () => {
  const { pull, run, choose } = await blocked();
  pull.locked = true;
  expect([(await choose('maya')).warnings, pull.status.state]).toEqual([
    [expect.stringContaining('locked')],
    'failure',
  ]);
  pull.locked = false;
  await run();
  expect(pull.status.state).toBe('success');
  pull.locked = true;
  await run(pull.say('maya', '/rounds reopen'));
  expect(pull.status.state).toBe('failure');
});

test("a flood of commands neither holds up a maintainer's nor goes unanswered", async () => {
  const { pull, run, choose } = await blocked();
  for (let n = 0; n < 30; n++) pull.say('sam', '/rounds help');
  await choose('maya');
  expect([pull.status.state, pull.replies.length]).toEqual(['success', 20]);
  await run();
  expect(pull.replies).toHaveLength(31);
});

test('two set-ups share a repository, each with its own comment, status and commands', async () => {
  const github = await startGitHub();
  const pull = github.openPull({
    'web/a.feedback.json': COPY_A,
    'web/b.feedback.json': COPY_C,
    'api/feedback.json': feedback(review('api')),
  });
  const runBoth = async () => {
    for (const name of ['web', 'api'])
      await runBot(github, pull.event(), { include: `${name}/**`, 'status-context': `rounds -- ${name}` });
    return ['web', 'api'].map((name) => github.statusOf(pull.head, `rounds -- ${name}`).state);
  };
  expect(await runBoth()).toEqual(['failure', 'success']);
  pull.say('maya', `/rounds choose ${pull.codes[0]}`);
  expect([await runBoth(), pull.reports.length, pull.replies.length]).toEqual([['success', 'success'], 2, 1]);
});

test("another set-up's codes are known from its stored state, whatever its text says", async () => {
  const github = await startGitHub();
  const pull = github.openPull({ 'web/a.feedback.json': COPY_A, 'web/b.feedback.json': COPY_C });
  await runBot(github, pull.event(), { 'status-context': 'web' });
  const command = pull.say('maya', `/rounds choose ${pull.codes[0]}`);
  github.editComment(pull.reports[0], pull.report.replace(/\n[\s\S]*/, '\nReworded.'));
  await runBot(github, command, { include: 'api/**', 'status-context': 'api' });
  expect(pull.replies).toEqual([]);
});
