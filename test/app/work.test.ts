import { expect, test } from 'vitest';
import { deliver, pressOf, webhookOf } from '../fake-github/app.js';
import { COPY_A, differingCopies, TWO_COPIES } from '../support/builders.js';
import { startApp, startGitHub, until } from '../support/harness.js';

const SETTINGS = '.github/review-rounds.yml';
const OUT_OF_TIME = { state: 'error', description: expect.stringMatching(/0.001 s of work.*JOB_SECONDS raised/) };
const logged = (app, message) => app.logs.filter(({ msg }) => msg === message);

test("a pull request past the memory limit gets an error under its status's own name, once, and others are judged", async () => {
  const github = await startGitHub();
  const { app } = await startApp(github, { JOB_MEMORY_MIB: '48' });
  github.pushTo('main', { [SETTINGS]: 'status-context: gate' });
  const pulls = [differingCopies(8, 19_000), TWO_COPIES, TWO_COPIES, TWO_COPIES].map((files) => github.openPull(files));
  for (const pull of pulls) await deliver(github, webhookOf(pull.event()));
  expect([await app.stop(), app.stderr]).toEqual([0, '']);
  expect(pulls.map(({ head }) => github.statusOf(head, 'gate').state)).toEqual([
    'error',
    'failure',
    'failure',
    'failure',
  ]);
  expect(github.statusOf(pulls[0].head, 'gate').description).toMatch(/48 MiB of memory.*JOB_MEMORY_MIB raised/);
  expect([pulls[0].checkRun.conclusion, logged(app, 'job stopped').length, logged(app, 'will retry')]).toEqual([
    'failure',
    1,
    [],
  ]);
});

test('past the time limit a pull request and a merge group get an error, and not even a press is retried', async () => {
  const github = await startGitHub();
  const pull = github.openPull(TWO_COPIES);
  const generous = await startApp(github);
  await generous.handle(pull.event());
  await generous.app.stop();

  const { app, handle } = await startApp(github, { JOB_SECONDS: '0.001' });
  github.latencyMs = 20;
  await handle(pressOf(pull.checkRun, 0, 'maya'));
  const [group] = github.enqueue(github.openPull({ 'a.feedback.json': COPY_A }));
  await handle(group);
  expect([pull.status, github.statusOf(group.payload.merge_group.head_sha)]).toMatchObject([OUT_OF_TIME, OUT_OF_TIME]);
  expect([await app.stop(), logged(app, 'will retry')]).toEqual([0, []]);
});

test('a push that is stopped before the settings are known leaves no green behind', async () => {
  const github = await startGitHub();
  github.pushTo('main', { [SETTINGS]: 'status-context: gate' });
  const pull = github.openPull({ 'a.feedback.json': COPY_A });
  const generous = await startApp(github);
  await generous.handle(pull.event());
  await generous.app.stop();
  expect(github.statusOf(pull.head, 'gate').state).toBe('success');

  await startApp(github, { JOB_SECONDS: '0.001' });
  github.latencyMs = 20;
  await deliver(github, webhookOf(github.pushTo('main', { 'b.feedback.json': TWO_COPIES['b.feedback.json'] })));
  await until(() => expect(github.statusOf(pull.head, 'gate')).toMatchObject(OUT_OF_TIME));
});
