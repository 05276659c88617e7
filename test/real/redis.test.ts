import { pino } from 'pino';
import { expect, onTestFinished, test } from 'vitest';
import { RedisQueue } from '../../src/app/redis-queue.js';
import { deliver, postWebhook, pressOf, webhookOf } from '../fake-github/app.js';
import { appEnv } from '../support/app.js';
import { TWO_COPIES } from '../support/builders.js';
import { folderWith, startApp, startGitHub, until } from '../support/harness.js';
import { cli, runProgram } from '../support/process.js';
import { queueContract } from '../support/queue-contract.js';
import { freePort, program, startServer } from './rigs.js';

async function startRedis(given = undefined) {
  const port = String(given ?? (await freePort()));
  const server = startServer(program('redis-server'), ['--bind', '127.0.0.1', '--port', port, '--save', ''], {
    cwd: folderWith({}),
  });
  await until(async () => expect((await runProgram(program('redis-cli'), ['-p', port, 'ping'])).stdout).toBe('PONG\n'));
  return { server, port, url: `redis://127.0.0.1:${port}` };
}

queueContract(async (work, workers) =>
  RedisQueue.open((await startRedis()).url, 'test', work, pino({ enabled: false }), workers),
);

test('with two replicas and one killed mid-run, every pull request ends right, with one comment and one receipt for each command', async () => {
  const [github, { url }] = [await startGitHub(), await startRedis()];
  const [doomed, survivor] = [
    (await startApp(github, { REDIS_URL: url })).app,
    (await startApp(github, { REDIS_URL: url })).app,
  ];
  const pulls = Array.from({ length: 24 }, () => github.openPull(TWO_COPIES));
  const send = async (event, n) => expect(await postWebhook([doomed, survivor][n % 2].url, webhookOf(event))).toBe(202);
  await Promise.all(pulls.map((pull, n) => send(pull.event('opened'), n)));
  await until(() => expect(pulls.every(({ checkRun }) => checkRun)).toBe(true));
  expect([doomed, survivor].map(({ logs }) => logs.some(({ msg }) => msg === 'checked'))).toEqual([true, true]);

  // Answers are stored, but GitHub's reply is held back until both replicas' slots are full of such runs.
  const held = [];
  github.intercept = ({ body }, answer) =>
    body?.body?.startsWith('<!-- review-rounds reply') && answer()
      ? new Promise((release) => held.push(release))
      : undefined;
  const commands = pulls.map((pull, n) =>
    n % 3 === 0
      ? pressOf(pull.checkRun, 0, 'maya')
      : pull.say(n % 3 === 1 ? 'maya' : 'will', `/rounds choose ${pull.codes[1]}`),
  );
  await Promise.all(commands.map(send));
  await until(() => expect(held).toHaveLength(4));
  await doomed.stop('SIGKILL');
  github.intercept = undefined;
  for (const release of held) release();

  const expected = pulls.map((_, n) => [...(n % 3 === 2 ? ['failure', 'failure'] : ['success', 'success']), 1, 1]);
  const state = () =>
    pulls.map(({ status, checkRun, reports, replies }) => [
      status.state,
      checkRun.conclusion,
      reports.length,
      replies.length,
    ]);
  await until(() => expect(state()).toEqual(expected));
  expect([await survivor.stop(), state(), survivor.stderr]).toEqual([0, expected, '']);
});

test('while Redis is away webhooks are refused, so that they are redelivered, and the App recovers with it', async () => {
  const [github, redis] = [await startGitHub(), await startRedis()];
  const { app } = await startApp(github, { REDIS_URL: redis.url });
  const pull = github.openPull(TWO_COPIES);
  const health = async () => (await fetch(`${app.url}/healthz`)).status;
  redis.server.kill('SIGKILL');
  await until(async () => expect(await health()).toBe(503));
  expect(await deliver(github, webhookOf(pull.event()))).toBe(503);
  expect(await cli(['serve'], { env: { ...appEnv(github), REDIS_URL: redis.url } })).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('REDIS_URL cannot be reached'),
  });
  await startRedis(redis.port);
  await until(async () => expect(await health()).toBe(200));
  expect(await deliver(github, webhookOf(pull.event()))).toBe(202);
  await until(() => expect(pull.status?.state).toBe('failure'));
  expect(app.stderr).toBe('');
});

test('SIGTERM ends the App even if Redis goes away while it drains', async () => {
  const [github, redis] = [await startGitHub(), await startRedis()];
  const { app } = await startApp(github, { REDIS_URL: redis.url });
  const pull = github.openPull(TWO_COPIES);
  github.latencyMs = 200;
  await deliver(github, webhookOf(pull.event()));
  await until(() => expect(github.requests.some(({ route }) => route.includes('/git/trees/'))).toBe(true));
  const stopped = app.stop();
  await until(() => expect(app.logs.at(-1).msg).toBe('draining'));
  redis.server.kill('SIGKILL');
  expect([await stopped, pull.status.state]).toEqual([0, 'failure']);
});

test('while Redis is connected but does not answer, /healthz fails and SIGTERM still ends the App', async () => {
  const [github, redis] = [await startGitHub(), await startRedis()];
  const { app } = await startApp(github, { REDIS_URL: redis.url });
  const health = async () => (await fetch(`${app.url}/healthz`)).status;
  onTestFinished(() => void redis.server.kill('SIGCONT'));
  redis.server.kill('SIGSTOP');
  expect(await health()).toBe(503);
  redis.server.kill('SIGCONT');
  await until(async () => expect(await health()).toBe(200));
  redis.server.kill('SIGSTOP');
  expect(await app.stop()).toBe(0);
});
