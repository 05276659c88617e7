import { expect, onTestFinished, test } from 'vitest';
import { GitHubApp } from '../../src/forge/github/app.js';
import { APP_ID, appKeys, WEBHOOK_SECRET } from '../fake-github/app.js';
import { appEnv } from '../support/app.js';
import { startApp, until } from '../support/harness.js';
import { cli } from '../support/process.js';
import { freePort, PACKAGES } from './rigs.js';

async function startEmulator(webhookPort) {
  const { createEmulator } = await import(`${PACKAGES}/emulate/dist/api.js`);
  const port = await freePort();
  const { default_permissions: permissions, default_events: events } = (await import('../../docs/app-manifest.json'))
    .default;
  const app = {
    app_id: APP_ID,
    slug: 'rounds-app',
    name: 'Rounds',
    private_key: appKeys().privateKey,
    permissions,
    events,
    installations: [{ installation_id: 1, account: 'acme', repository_selection: 'all' }],
  };
  const webhook = webhookPort && {
    webhook_url: `http://127.0.0.1:${webhookPort}/api/github/webhooks`,
    webhook_secret: WEBHOOK_SECRET,
  };
  const github = {
    users: [{ login: 'acme' }],
    repos: [{ owner: 'acme', name: 'shop', auto_init: true }],
    apps: [{ ...app, ...webhook }],
  };
  const apiUrl = `http://127.0.0.1:${port}`;
  const emulator = await createEmulator({
    service: 'github',
    port,
    hostname: '127.0.0.1',
    baseUrl: apiUrl,
    seed: { tokens: { 'owner-token': { login: 'acme', scopes: ['repo'] } }, github },
  });
  onTestFinished(() => emulator.close());
  const asOwner = async (method, path, body) => {
    const reply = await fetch(`${apiUrl}/repos/acme/shop${path}`, {
      method,
      headers: { authorization: 'token owner-token', 'content-type': 'application/json' },
      body: JSON.stringify(body),
    });
    expect(reply.ok, await reply.clone().text()).toBe(true);
    return reply.json();
  };
  return { apiUrl, asOwner };
}

test("a third party's emulator accepts our App's authentication, and its token writes a check run", async () => {
  const emulator = await startEmulator(undefined);
  const app = new GitHubApp({
    appId: APP_ID,
    privateKey: appKeys().privateKey,
    apiUrl: emulator.apiUrl,
    retryPolicy: { timeoutMs: 10_000, retryDelayMs: 1 },
  });
  const forge = await app.connect(1, { owner: 'acme', repo: 'shop' });
  const head_sha = await forge.readTip('main');
  await forge.createCheckRun({
    name: 'report',
    head_sha,
    external_id: 'mine',
    conclusion: 'success',
    output: { title: 'Fine', summary: 'Fine', annotations: [] },
    actions: [],
  });
  expect([await app.readLogin(), await forge.readCheckRunId(head_sha, 'report')]).toEqual(['rounds-app[bot]', 'mine']);
  expect(await cli(['serve'], { env: { ...appEnv(emulator), APP_ID: '7' } })).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('does not accept APP_ID'),
  });
});

test("the App accepts the emulator's signed webhook, and works on it with an installation's token", async () => {
  const port = await freePort();
  const emulator = await startEmulator(port);
  const { app } = await startApp(emulator, { PORT: String(port) });
  const main = await emulator.asOwner('GET', '/git/ref/heads/main');
  await emulator.asOwner('POST', '/git/refs', { ref: 'refs/heads/topic', sha: main.object.sha });
  await emulator.asOwner('PUT', '/contents/x.txt', { branch: 'topic', message: 'Add', content: 'eA==' });
  await emulator.asOwner('POST', '/pulls', { head: 'topic', base: 'main', title: 'Topic' });
  // The emulator has no statuses, so the run can get no further than saying so.
  await until(() =>
    expect(
      app.logs.find(({ pull }) => pull === 1),
      JSON.stringify(app.logs),
    ).toMatchObject({
      msg: 'checked',
      installation: 1,
      gate: 'error',
      cause: expect.stringContaining('read the status'),
    }),
  );
  expect(app.logs.filter(({ status }) => status === 401)).toEqual([]);
});
