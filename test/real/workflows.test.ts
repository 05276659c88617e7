import { execFileSync } from 'node:child_process';
import { cpSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { expect, test } from 'vitest';
import { REPOSITORY, WEB } from '../fake-github/world.js';
import { TWO_COPIES } from '../support/builders.js';
import { commitAll } from '../support/checkout.js';
import { folderWith, startGitHub } from '../support/harness.js';
import { cli, ROOT, runProgram } from '../support/process.js';
import { program } from './rigs.js';

async function initialised(files = {}, origin = 'https://git.example/acme/shop.git') {
  const cwd = commitAll(folderWith(files));
  execFileSync('git', ['config', 'remote.origin.url', origin], { cwd });
  expect((await cli(['init', '--force', '--action', 'review-rounds/review-rounds@v1'], { cwd })).code).toBe(0);
  return cwd;
}

test('act runs the workflows that init writes, under Node 24', async () => {
  expect(execFileSync(program('node'), ['--version'], { encoding: 'utf8' })).toMatch(/^v24\./);
  const github = await startGitHub();
  const [cwd, home] = [await initialised(), folderWith({})];
  for (const part of ['action.yml', 'dist']) cpSync(ROOT + part, `${home}/action/${part}`, { recursive: true });

  async function act({ name, payload }, token = 'actions-token') {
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
        '--secret',
        `GITHUB_TOKEN=${token}`,
      ],
      ...[
        '--local-repository',
        `review-rounds/review-rounds@v1=${home}/action`,
        '--action-offline-mode',
        '--container-daemon-socket',
        '-',
      ],
      ...['--no-cache-server', '--cache-server-addr', '127.0.0.1', '--artifact-server-addr', '127.0.0.1'],
      ...Object.entries(variables).flatMap((pair) => ['--env', pair.join('=')]),
    ];
    const { code, stdout, stderr } = await runProgram(program('act'), args, {
      cwd,
      env: { HOME: home, PATH: `${dirname(program('node'))}:/usr/bin:/bin`, ACT_DISABLE_VERSION_CHECK: '1' },
    });
    expect(code, stdout + stderr).toBe(0);
    return stdout;
  }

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

  const missed = github.openPull(TWO_COPIES);
  await act({ name: 'schedule', payload: {} });
  expect(missed.status.state).toBe('failure');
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
  await cli(['init', '--commit', '--action', 'review-rounds/review-rounds@v1'], { cwd: committing });
  const withCommit = readFileSync(`${committing}/.github/workflows/review-rounds.yml`, 'utf8');
  const workflows = [...own, ...documented, withCommit].map((workflow, n) => [`.github/workflows/${n}.yml`, workflow]);
  const cwd = await initialised({
    ...Object.fromEntries(workflows),
    'action.yml': readFileSync(`${ROOT}action.yml`),
    'dist/index.js': '',
  });
  // actionlint 1.7 is older than `queue`, which GitHub documents. That one message is all that it may leave out.
  const ignored = ['-ignore', '^unexpected key "queue" for "concurrency" section'];
  expect(await runProgram(program('actionlint'), ignored, { cwd })).toEqual({ code: 0, stdout: '', stderr: '' });
  expect(await runProgram(program('zizmor'), ['--offline', '.'], { cwd })).toMatchObject({
    code: 0,
    stdout: expect.stringContaining('No findings to report'),
  });
});

test('init writes queue: max only for a host that knows it, and changes nothing else', async () => {
  const [elsewhere, cloud] = [await initialised(), await initialised({}, 'git@github.com:acme/shop.git')];
  expect((await runProgram(program('actionlint'), [], { cwd: elsewhere })).code).toBe(0);
  for (const name of ['review-rounds.yml', 'review-rounds-forks.yml']) {
    const [plain, queued] = [elsewhere, cloud].map((cwd) => readFileSync(`${cwd}/.github/workflows/${name}`, 'utf8'));
    expect(queued.split(/^ {2}queue: max #.*\n/m)).toHaveLength(2);
    expect(queued.replace(/^ {2}queue: max #.*\n/m, '')).toBe(plain);
  }
});
