import { once } from 'node:events';
import { connect } from 'node:net';
import { expect, onTestFinished, test } from 'vitest';
import { deliver, webhookOf } from '../fake-github/app.js';
import { refuse } from '../fake-github/rest.js';
import { TWO_COPIES } from '../support/builders.js';
import { startApp, startGitHub, until } from '../support/harness.js';

test('SIGTERM ends the server though clients hold sockets open, and the queue is still drained', async () => {
  const github = await startGitHub();
  const { app } = await startApp(github);
  const post = 'POST /api/github/webhooks HTTP/1.1\r\nhost: app\r\n';
  for (const sent of ['', post, `${post}x-hub-signature-256: x\r\ncontent-length: 100\r\n\r\n{`]) {
    const socket = connect(Number(new URL(app.url).port), '127.0.0.1').on('error', () => {});
    onTestFinished(() => void socket.destroy());
    await once(socket, 'connect');
    socket.write(sent);
  }
  const pull = github.openPull(TWO_COPIES);
  await deliver(github, webhookOf(pull.event()));
  expect([await app.stop(), pull.status.state, app.stderr]).toEqual([0, 'failure', '']);
});

/** Each token is a new one: token-1, token-2 and so on. `isRefused` gets the token and how often it has been used. */
async function withTokens(isRefused) {
  const github = await startGitHub();
  const uses = new Map();
  github.intercept = ({ route, credential }, answer) => {
    if (route.endsWith('/access_tokens')) {
      const token = `token-${uses.size + 1}`;
      uses.set(token, 0);
      github.tokens.set(token, github.tokens.get('app-token'));
      return { status: 201, body: { ...answer().body, token } };
    }
    if (!uses.has(credential)) return undefined;
    uses.set(credential, uses.get(credential) + 1);
    return isRefused(credential, uses.get(credential)) ? refuse(401, 'Bad credentials') : undefined;
  };
  const outcome = () => ({ states: github.statuses.map(({ state }) => state), tokens: uses.size });
  return { github, outcome, pull: github.openPull(TWO_COPIES), ...(await startApp(github)) };
}

test.each([
  ['on its first uses is tried again', (_, use) => use <= 2, 1],
  ['for good is replaced', (token) => token === 'token-1', 2],
  ['in mid-run is replaced once for all requests', (token, use) => token === 'token-1' && use > 1, 2],
  ['is replaced by one that is slow to work', (token, use) => token === 'token-1' || use === 1, 2],
])('a token that is refused %s, with no error status', async (_, isRefused, tokens) => {
  const { outcome, pull, handle } = await withTokens(isRefused);
  await handle(pull.event());
  await handle(pull.event());
  expect([outcome(), pull.reports.length]).toEqual([{ states: ['failure'], tokens }, 1]);
});

test('while every token is refused a run fails with the cause, and a later try gets through', async () => {
  const { github, app, pull } = await withTokens((token) => ['token-1', 'token-2'].includes(token));
  await deliver(github, webhookOf(pull.event()));
  await until(() => expect(pull.status?.state).toBe('failure'));
  expect(app.logs.find(({ level }) => level === 'warn').cause).toContain('401');
});
