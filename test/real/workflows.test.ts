import { execFileSync } from 'node:child_process';
import { cpSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { REPOSITORY, WEB } from '../fake-github/world.js';
import { TWO_COPIES } from '../support/builders.js';
import { commitAll } from '../support/checkout.js';
import { folderWith, startGitHub } from '../support/harness.js';
import { cli, ROOT, runProgram } from '../support/process.js';
import { program } from './rigs.js';

const ACTION = 'review-rounds/review-rounds@main';
const CLOUD = 'git@github.com:acme/shop.git';

async function initialised(files = {}, origin = 'https://git.example/acme/shop.git') {
  const cwd = commitAll(folderWith(files));
  execFileSync('git', ['config', 'remote.origin.url', origin], { cwd });
  expect((await cli(['init', '--force', '--action', ACTION], { cwd })).code).toBe(0);
  return cwd;
}

/** Runs the workflows in a checkout on an event. */
function actIn(cwd, github) {
  const home = folderWith({});
  // act rejects a workflow with `queue`, which it does not know yet. It has no concurrency, so nothing else changes.
  for (const path of readdirSync(`${cwd}/.github/workflows`).map((name) => `${cwd}/.github/workflows/${name}`))
    writeFileSync(path, readFileSync(path, 'utf8').replace(/^ {2}queue: max.*\n/m, ''));
  for (const part of ['action.yml', 'dist']) cpSync(ROOT + part, `${home}/action/${part}`, { recursive: true });
  return async function act({ name, payload }, token = 'actions-token') {
    writeFileSync(`${home}/event.json`, JSON.stringify(payload));
    const variables = {
      GITHUB_API_URL: github.apiUrl,
      GITHUB_GRAPHQL_URL: github.graphqlUrl,
      GITHUB_SERVER_URL: WEB,
      GITHUB_REPOSITORY: REPOSITORY,
    };
    const args = [
      ...[
        name,
        '--eventpath',
        `${home}/event.json`,
        '--platform',
        'ubuntu-latest=-self-hosted',
        '--platform',
        'ubuntu-slim=-self-hosted',
        '--secret',
        `GITHUB_TOKEN=${token}`,
      ],
      ...['--local-repository', `${ACTION}=${home}/action`, '--action-offline-mode', '--container-daemon-socket', '-'],
      ...['--no-cache-server', '--cache-server-addr', '127.0.0.1', '--artifact-server-addr', '127.0.0.1'],
      ...Object.entries(variables).flatMap((pair) => ['--env', pair.join('=')]),
    ];
    const { code, stdout, stderr } = await runProgram(program('act'), args, {
      cwd,
      env: { HOME: home, PATH: `${dirname(program('node'))}:/usr/bin:/bin`, ACT_DISABLE_VERSION_CHECK: '1' },
    });
    expect(code, stdout + stderr).toBe(0);
    return stdout;
  };
}

const workflowIn = (page) => /```yaml\n([^`]*^jobs:[^`]*)```/m.exec(page)[1].replace(/OWNER\/REPO@\w+/, ACTION);

test.each([
  ['the README', () => workflowIn(readFileSync(`${ROOT}README.md`, 'utf8')), true],
  [
    'the first release',
    () => readFileSync(`${ROOT}test/samples/workflow-1.0.0.yml`, 'utf8').replace('OWNER/REPO@v1', ACTION),
    false,
  ],
])('act runs the workflow of %s, under the settings file', async (_, workflow, skipsEmptyReviews) => {
  const github = await startGitHub();
  const act = actIn(commitAll(folderWith({ '.github/workflows/review-rounds.yml': workflow() })), github);
  const pull = github.openPull(TWO_COPIES);
  await act(github.pushTo('main', { '.github/review-rounds.yml': 'maintainers: [tess]' }));
  expect(pull.status.state).toBe('failure');
  await act(pull.say('tess', `/rounds choose ${pull.codes[0]}`));
  expect(pull.status.state).toBe('success');
  await act(pull.review('tess', '/rounds reopen'));
  expect(pull.status.state).toBe('failure');
  github.forgetRequests();
  await act(pull.review('maya', '', 'APPROVED'));
  expect(github.requests.length === 0).toBe(skipsEmptyReviews);
  await act(pull.push({ 'b.feedback.json': null }));
  expect(pull.status).toBeDefined();
});

test('act runs the workflows that init writes, under Node 24', async () => {
  expect(execFileSync(program('node'), ['--version'], { encoding: 'utf8' })).toMatch(/^v24\./);
  const github = await startGitHub();
  const act = actIn(await initialised({}, CLOUD), github);

  const pull = github.openPull(TWO_COPIES);
  await act(pull.event('opened'));
  expect(pull.status.state).toBe('failure');
  await act(pull.say('maya', `/rounds choose ${pull.codes[0]}`));
  expect(pull.status.state).toBe('success');
  expect([...new Set(github.requests.map(({ headers }) => headers['user-agent']))]).toEqual([
    expect.stringContaining('Node.js/24'),
  ]);

  // A fork's own run sets nothing and stays green. The second workflow delivers the verdict.
  const fork = github.openPull(TWO_COPIES, { owner: 'outsider' });
  expect([await act(fork.event('opened'), 'fork-token'), fork.status]).toEqual([
    expect.stringContaining('read-only'),
    undefined,
  ]);
  await act(fork.workflowRun());
  expect(fork.status.state).toBe('failure');

  const dispatched = github.openPull(TWO_COPIES);
  await act({ name: 'workflow_dispatch', payload: { inputs: { 'pull-request': String(dispatched.number) } } });
  expect(dispatched.status.state).toBe('failure');

  await act(dispatched.review('maya', `/rounds choose ${dispatched.codes[0]}`));
  expect(dispatched.status.state).toBe('success');

  // Neither a review without text nor its follow-up starts a job.
  github.forgetRequests();
  await act(fork.review('maya', '', 'APPROVED'));
  await act(fork.workflowRun({ event: 'pull_request_review', conclusion: 'skipped' }));
  expect(github.requests).toEqual([]);

  const missed = github.openPull(TWO_COPIES);
  await act({ name: 'schedule', payload: {} });
  expect(missed.status.state).toBe('failure');
});

test("a run that is skipped is not in the concurrency group of a command's run", async () => {
  const github = await startGitHub();
  const pull = github.openPull(TWO_COPIES);
  const written = `${await initialised({}, CLOUD)}/.github/workflows`;
  const [main, forks] = ['', '-forks'].map((name) => readFileSync(`${written}/review-rounds${name}.yml`, 'utf8'));
  const workflows = [workflowIn(readFileSync(`${ROOT}README.md`, 'utf8')), main, forks];
  const run = `echo "groups ${workflows.map((text) => parse(text).concurrency.group).join(' ')}"`;
  const printer = {
    on: { issue_comment: null, pull_request_review: null, workflow_run: null },
    jobs: { print: { 'runs-on': 'ubuntu-slim', steps: [{ run }] } },
  };
  const act = actIn(commitAll(folderWith({ '.github/workflows/print.yml': JSON.stringify(printer) })), github);
  const groupsOn = async (event) => /\| groups (.*)/.exec(await act(event))[1].split(' ');

  // act gives every run the id 1, so the pull request needs another number.
  const second = github.openPull(TWO_COPIES);
  for (const event of [second.say('maya', '/rounds check'), second.review('maya', '/rounds check')])
    expect((await groupsOn(event)).slice(0, 2)).toEqual(['review-rounds-2', 'review-rounds-2']);
  expect((await groupsOn(second.review('maya', '', 'APPROVED'))).slice(0, 2)).toEqual([
    'review-rounds-1',
    'review-rounds-1',
  ]);
  expect((await groupsOn(pull.workflowRun()))[2]).toBe(`review-rounds-fork-${pull.head}`);
  expect((await groupsOn(pull.workflowRun({ conclusion: 'skipped' })))[2]).toBe('review-rounds-fork-1');
});

test("actionlint and zizmor pass on the project's workflows, those in its docs, and those that init writes", async () => {
  const own = readdirSync(`${ROOT}.github/workflows`).map((name) =>
    readFileSync(`${ROOT}.github/workflows/${name}`, 'utf8'),
  );
  const pages = [
    'README.md',
    ...readdirSync(`${ROOT}docs`).flatMap((name) => (name.endsWith('.md') ? [`docs/${name}`] : [])),
  ];
  const documented = pages.flatMap((page) =>
    [...readFileSync(ROOT + page, 'utf8').matchAll(/```yaml\n([^`]*^jobs:[^`]*)```/gm)].map(([, workflow]) => workflow),
  );
  expect(documented).not.toEqual([]);
  const committing = folderWith({ '.git/HEAD': '' });
  await cli(['init', '--commit', '--action', ACTION], { cwd: committing });
  const withCommit = readFileSync(`${committing}/.github/workflows/review-rounds.yml`, 'utf8');
  const workflows = [...own, ...documented, withCommit].map((workflow, n) => [`.github/workflows/${n}.yml`, workflow]);
  const cwd = await initialised(
    {
      ...Object.fromEntries(workflows),
      'action.yml': readFileSync(`${ROOT}action.yml`),
      'dist/index.js': '',
    },
    CLOUD,
  );
  // actionlint 1.7 is older than `queue` and `ubuntu-slim`, which GitHub documents. It may leave out nothing else.
  const ignored = [
    '-ignore',
    '^unexpected key "queue" for "concurrency" section',
    '-ignore',
    '^label "ubuntu-slim" is unknown',
  ];
  expect(await runProgram(program('actionlint'), ignored, { cwd })).toEqual({ code: 0, stdout: '', stderr: '' });
  expect(await runProgram(program('zizmor'), ['--offline', '.'], { cwd })).toMatchObject({
    code: 0,
    stdout: expect.stringContaining('No findings to report'),
  });
});

test('for another host, init writes nothing that actionlint does not know', async () => {
  expect((await runProgram(program('actionlint'), [], { cwd: await initialised() })).code).toBe(0);
});
