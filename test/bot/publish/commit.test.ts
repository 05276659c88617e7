import { expect, test } from 'vitest';
import { pressOf } from '../../fake-github/app.js';
import { refuse } from '../../fake-github/rest.js';
import { review, TWO_COPIES } from '../../support/builders.js';
import { codesOf, filesToSync, runBot, startApp, startGitHub } from '../../support/harness.js';

const FILE = 'refunds.choice.json';
const isCommit = ({ body }) => body?.query?.includes('createCommitOnBranch');

async function blocked(options = {}) {
  const github = await startGitHub();
  github.required.branches = ['main'];
  const pull = github.openPull({ ...TWO_COPIES, 'review.json': review() }, options);
  const run = (event = pull.event(), inputs = {}) => runBot(github, event, { commit: 'true', ...inputs });
  await run();
  const { head: first, codes } = pull;
  const choose = (inputs = {}, n = 0) => run(pull.say('maya', `/rounds choose ${codes[n]}`), inputs);
  const commits = () => github.git.ancestors(pull.head).size - github.git.ancestors(first).size;
  return { github, pull, run, first, choose, commits };
}

test('a choice is committed once, alone, and the same run sets the status on the new head', async () => {
  const { github, pull, run, first, choose, commits } = await blocked();
  expect(await choose({ 'fail-on': 'uncommitted' })).toMatchObject({
    head: pull.head,
    warnings: [],
    report: { findings: [] },
  });
  expect([commits(), Object.keys(github.git.changes(first, pull.head))]).toEqual([1, [FILE]]);
  expect([pull.status.state, github.statusOf(first).state]).toEqual(['success', 'failure']);
  expect(await filesToSync(github, pull)).toEqual({});
  github.forgetRequests();
  await run();
  expect(github.writes).toEqual([]);
});

test('rules that restrict no push do not stop the commit', async () => {
  const { github, choose, commits } = await blocked();
  github.otherRules = ['deletion', 'non_fast_forward', 'required_signatures'];
  expect([(await choose()).warnings, commits()]).toEqual([[], 1]);
});

test.each([
  ['', 'chore: record the answers and choices of the review\n\nOURS'],
  ['docs: answers\r\n\r\nAs given.', 'docs: answers\n\nAs given.\n\nOURS'],
  [
    'docs: answers\nSigned-off-by: Bot <bot@example.com>',
    'docs: answers\n\nSigned-off-by: Bot <bot@example.com>\nOURS',
  ],
  ['docs: answers\n\nAs given.\n\nRefs: 12\n', 'docs: answers\n\nAs given.\n\nRefs: 12\nOURS'],
])('commit-message %j gets our trailer beside its own', async (message, expected) => {
  const { github, pull, choose } = await blocked();
  await choose({ 'commit-message': message });
  expect(github.git.commits.get(pull.head).message.replace(/Review-Rounds: [0-9a-f]{16}$/, 'OURS')).toBe(expected);
});

test('without the setting nothing is committed or asked', async () => {
  const { github, choose, commits } = await blocked();
  expect([(await choose({ commit: '' })).warnings, commits()]).toEqual([[], 0]);
  expect(github.requests.filter(({ url }) => /topic|pulls\/1$/.test(url.pathname))).toEqual([]);
});

test('each reopen removes the file, and leaves no green head behind', async () => {
  const { github, pull, run, choose, commits } = await blocked();
  for (const n of [0, 1]) {
    await choose({}, n);
    const green = pull.head;
    expect(codesOf((await run(pull.say('maya', '/rounds reopen'))).report)).toEqual(['copies-agree']);
    expect([github.statusOf(green).state, pull.status.state]).toEqual(['failure', 'failure']);
  }
  expect([commits(), github.git.files(pull.head).has(FILE)]).toEqual([4, false]);
});

test('a push that comes first is kept, and the run starts over', async () => {
  const { github, pull, choose, commits } = await blocked();
  github.intercept = (request) => {
    if (isCommit(request) && commits() === 0) pull.push({ 'other.txt': 'x' });
  };
  expect(await choose()).toMatchObject({ head: pull.head, warnings: [], report: { findings: [] } });
  expect([commits(), github.git.files(pull.head).has('other.txt')]).toEqual([2, true]);
});

test.each([
  ['its reply is lost', () => 'reset'],
  ['it is answered with 502', () => refuse(502, 'Bad Gateway')],
  ['the API goes on giving the old head', (pull) => void Object.assign(pull, { staleReads: 2 })],
])('one commit is made where %s', async (_, after) => {
  const { github, pull, choose, commits } = await blocked();
  github.intercept = (request, answer) => (isCommit(request) && answer() ? after(pull) : undefined);
  expect(await choose()).toMatchObject({ head: pull.head, warnings: [], report: { findings: [] } });
  expect([commits(), pull.status.state]).toEqual([1, 'success']);
});

test('an API that never gives the new head leaves an error there, and nothing green', async () => {
  const { github, pull, first, choose } = await blocked();
  github.intercept = (request) => {
    if (isCommit(request)) pull.staleReads = 100;
  };
  await choose();
  expect([github.statusOf(first).state, pull.status.state]).toEqual(['failure', 'error']);
});

test('a commit that does not cure the finding is not made again until someone pushes', async () => {
  const { github, pull, run, choose, commits } = await blocked();
  github.intercept = (request) => {
    if (isCommit(request)) request.body.variables.input.fileChanges.additions[0].path = 'elsewhere.txt';
  };
  for (const { warnings } of [await choose(), await run()])
    expect(warnings).toEqual([expect.stringContaining('once already')]);
  expect(commits()).toBe(1);
  github.intercept = undefined;
  expect((await run(pull.push({ 'other.txt': 'x' }))).report.findings).toEqual([]);
});

test('two set-ups that want different files come to rest', async () => {
  const { pull, run, choose, commits } = await blocked();
  await choose();
  const both = async () => {
    for (const context of ['other', 'review-rounds']) await run(pull.event(), { 'status-context': context });
    return commits();
  };
  expect([await both(), await both(), await both()]).toEqual([2, 2, 2]);
});

test.each([
  ['a fork', { owner: 'outsider' }, ({ github, pull }) => github.branches.set(pull.branch, pull.head), /fork/],
  ['a protected branch', {}, ({ github, pull }) => github.required.branches.push(pull.branch), /is protected/],
  ['a rule against pushes', {}, ({ github }) => github.otherRules.push('deletion', 'update'), /is protected/],
  ['a rule of a new type', {}, ({ github }) => github.otherRules.push('not_known_yet'), /is protected/],
  [
    'rules that cannot be read',
    {},
    ({ github }) => Object.assign(github, { otherRules: ['deletion'], isOnFreePlan: true }),
    /is protected/,
  ],
  ['a queued pull request', {}, ({ github, pull }) => github.enqueue(pull), /queued for merging/],
  ['a token that may not commit', {}, ({ github }) => Object.assign(github, { mayCommit: false }), /contents: write/],
  ['a server without GraphQL', {}, ({ github }) => Object.assign(github, { hasGraphql: false }), /no GraphQL/],
])('%s falls back to sync, with the status that it would have had', async (_, options, prepare, cause) => {
  const scene = await blocked(options);
  const { github, pull, run, first, choose } = scene;
  prepare(scene);
  expect((await choose()).warnings).toEqual([expect.stringMatching(cause)]);
  expect([pull.head, github.tipOf(pull.branch), pull.status.state]).toEqual([first, first, 'success']);
  expect(pull.report).toContain('review-rounds sync');
  await run(pull.event(), { 'fail-on': 'uncommitted' });
  expect(pull.status.state).toBe('failure');
});

test('a read-only token, and a file that would not be read, are named as the cause', async () => {
  const { pull, run, choose, commits } = await blocked();
  expect((await choose({ exclude: '**/*.choice.json' })).warnings).toEqual([expect.stringContaining('leave out')]);
  expect((await run(pull.event(), { token: 'fork-token' })).warnings).toEqual([
    expect.stringContaining('contents: write'),
  ]);
  expect(commits()).toBe(0);
});

test('the App commits after a button press, and its check run is on the new head', async () => {
  const github = await startGitHub();
  github.required.branches = ['main'];
  github.pushTo('main', { '.github/review-rounds.yml': 'commit: true' });
  const { handle } = await startApp(github);
  const pull = github.openPull(TWO_COPIES);
  await handle(pull.event());
  await handle(pressOf(pull.checkRun, 0, 'maya'));
  expect([github.git.files(pull.head).has(FILE), pull.status.state, pull.checkRun.conclusion]).toEqual([
    true,
    'success',
    'success',
  ]);
});
