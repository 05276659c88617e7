import { generateKeyPairSync } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import {
  APP_ID,
  appKeys,
  checkRunEvent,
  deliver,
  installationWebhook,
  postWebhook,
  pressOf,
  WEBHOOK_SECRET,
  webhookOf,
} from '../fake-github/app.js';
import { refuse } from '../fake-github/rest.js';
import { appEnv } from '../support/app.js';
import { COPY_A, COPY_B, COPY_C, feedback, review, TWO_COPIES } from '../support/builders.js';
import { folderWith, startApp, startGitHub, until } from '../support/harness.js';
import { cli, ROOT } from '../support/process.js';

async function running() {
  const github = await startGitHub();
  return { github, ...(await startApp(github)) };
}

test.each(['command', 'button'])(
  "signed webhooks take a fork's pull request from blocked to green, by %s",
  async (way) => {
    const { github, app, handle } = await running();
    const pull = github.openPull(TWO_COPIES, { owner: 'outsider' });
    const choice = (who) =>
      way === 'button' ? pressOf(pull.checkRun, 1, who) : pull.say(who, `/rounds choose ${pull.codes[0]}`);
    await handle(pull.event('opened'));
    expect(pull.status).toMatchObject({ state: 'failure', creator: { login: 'rounds-app[bot]' } });
    expect(pull.checkRun).toMatchObject({
      name: 'review-rounds report',
      conclusion: 'failure',
      output: {
        summary: expect.stringContaining('Two copies'),
        annotations: [{ path: 'b.feedback.json', annotation_level: 'failure' }, { annotation_level: 'notice' }],
      },
      actions: [
        { label: 'Let all copies count' },
        { label: 'Choose A', description: 'a.feedback.json' },
        { label: 'Choose B' },
      ],
    });

    await handle(choice('will'));
    expect([pull.status.state, pull.replies[0].body]).toEqual(['failure', expect.stringContaining('not accepted')]);
    await handle(choice('maya'));
    expect([pull.status.state, pull.reports.length, pull.replies[1].body]).toEqual([
      'success',
      1,
      expect.stringContaining('`maya` chose'),
    ]);
    expect(pull.checkRun).toMatchObject({ conclusion: 'success', actions: [] });

    github.forgetRequests();
    await handle(pull.event());
    expect([github.writes, await app.stop(), app.stderr]).toEqual([[], 0, '']);
    expect(JSON.stringify(app.logs)).not.toMatch(
      new RegExp(`app-token|${WEBHOOK_SECRET}|eyJ|PRIVATE|Customers|voucher|Refund`),
    );
  },
);

test('a bad signature, an oversized body and a strange payload do nothing', async () => {
  const { github, app } = await running();
  const webhook = webhookOf(github.openPull(TWO_COPIES).event());
  const changes = [
    { secret: 'another' },
    { body: 'not JSON' },
    { name: 'push' },
    { name: 'star' },
    { name: 'ping', body: '{}' },
  ];
  expect(await Promise.all(changes.map((change) => postWebhook(app.url, { ...webhook, ...change })))).toEqual([
    401, 400, 400, 200, 200,
  ]);
  expect((await fetch(`${app.url}/api/github/webhooks`, { method: 'POST', body: webhook.body })).status).toBe(401);
  // The refusal may close the connection before the sender has read it.
  await postWebhook(app.url, { ...webhook, body: webhook.body.padEnd(26 * 1024 * 1024) });
  expect([(await fetch(`${app.url}/healthz`)).status, (await fetch(app.url)).status]).toEqual([200, 404]);
  await app.stop();
  expect([
    github.requests.filter(({ route }) => route.includes('/repos/')),
    app.logs.some(({ status }) => status === 413),
  ]).toEqual([[], true]);
});

test('there are buttons for three copies at most, and a long report fits its check run', async () => {
  const { github, handle } = await running();
  const asked = review(
    'long',
    Array.from({ length: 200 }, (_, n) => `item-${n}`),
  );
  const pull = github.openPull(
    Object.fromEntries(
      [1, 2, 3, 4].map((n) => [
        `${'deep/'.repeat(10)}${n}.feedback.json`,
        feedback(asked, { '*': ['disagree', `${n}語`.repeat(200)] }),
      ]),
    ),
  );
  await handle(pull.event());
  expect([pull.checkRun.actions.length, pull.checkRun.output.annotations.length, pull.codes.length]).toEqual([
    3, 50, 4,
  ]);
});

test('a press that is delivered twice counts once, and one delivered late does not undo a reopen', async () => {
  const { github, handle } = await running();
  const pull = github.openPull(TWO_COPIES);
  await handle(pull.event());
  const [first, late] = [pressOf(pull.checkRun, 1, 'maya'), pressOf(pull.checkRun, 2, 'ada')];
  const twice = webhookOf(first);
  for (const webhook of [twice, twice]) await handle(webhook);
  expect(pull.replies).toHaveLength(1);
  await handle(pull.say('maya', '/rounds reopen'));
  await handle(late);
  expect([pull.status.state, pull.replies[2].body]).toEqual([
    'failure',
    expect.stringContaining('after that button was shown'),
  ]);
  await handle(pressOf(pull.checkRun, 2, 'ada'));
  expect(pull.status.state).toBe('success');
});

test('re-running the check, or its suite, checks again', async () => {
  const { github, handle } = await running();
  const pull = github.openPull({ 'b.feedback.json': COPY_B }, { owner: 'outsider' });
  await handle(pull.event());
  github.pushTo('main', { 'a.feedback.json': COPY_A });
  await handle(checkRunEvent(pull.checkRun, 'rerequested'));
  expect([pull.status.state, github.checkRuns.length]).toEqual(['failure', 2]);
  await handle({
    name: 'check_suite',
    payload: { action: 'rerequested', check_suite: { head_sha: pull.head, app: { id: APP_ID } } },
  });
  expect(github.checkRuns).toHaveLength(3);
});

test('a moving base and a merge group are handled as by the Action', async () => {
  const { github, handle } = await running();
  const [first, second] = [
    github.openPull({ 'a.feedback.json': COPY_A }),
    github.openPull({ 'b.feedback.json': COPY_B }),
  ];
  await handle(github.enqueue(first, second)[1]);
  await until(() => expect(second.report).toContain('merge queue'));
  await deliver(github, webhookOf(checkRunEvent(github.checkRuns[0], 'rerequested')));
  const ofGroup = () => github.checkRuns.filter(({ external_id }) => external_id.includes('group'));
  await until(() => expect(ofGroup().map(({ conclusion }) => conclusion)).toEqual(['failure', 'failure']));
  await handle(first.merge());
  await until(() => expect(second.status.state).toBe('failure'));
});

test('a failed run is retried, ever later, until it works', async () => {
  const { github, app } = await running();
  const pull = github.openPull(TWO_COPIES);
  const retries = () => app.logs.filter(({ msg }) => msg === 'will retry');
  github.intercept = ({ route }) =>
    retries().length < 2 && route.includes('/git/trees/') ? refuse(502, 'Bad Gateway') : undefined;
  await deliver(github, webhookOf(pull.event()));
  await until(() => expect(pull.checkRun?.actions).toHaveLength(3));
  expect([
    github.statuses[0].state,
    pull.status.state,
    retries()
      .slice(0, 2)
      .map(({ delayMs }) => delayMs),
  ]).toEqual(['error', 'failure', [20, 60]]);
});

test.each(['installation', 'installation_repositories'])('%s gives the open pull requests a status', async (name) => {
  const { github, app } = await running();
  const pulls = [github.openPull({ 'other.txt': 'x' }), github.openPull(TWO_COPIES)];
  expect(await deliver(github, installationWebhook(name))).toBe(202);
  expect([await app.stop(), pulls.map(({ status }) => status?.state)]).toEqual([0, ['success', 'failure']]);
  expect(pulls[1].report).toContain('https://github.example/acme/shop/blob/');
});

test('SIGTERM drains the queue', async () => {
  const { github, app } = await running();
  github.latencyMs = 10;
  const pulls = Array.from({ length: 12 }, () => github.openPull(TWO_COPIES));
  expect(await Promise.all(pulls.map((pull) => deliver(github, webhookOf(pull.event()))))).toEqual(Array(12).fill(202));
  expect(pulls.some(({ status }) => !status)).toBe(true);
  expect([await app.stop(), pulls.map(({ status }) => status?.state)]).toEqual([0, Array(12).fill('failure')]);
});

describe('settings come from the default branch', () => {
  const PATH = '.github/review-rounds.yml';

  test('and never from the pull request; a change to them rechecks what is open', async () => {
    const { github, handle } = await running();
    github.pushTo('main', { [PATH]: '\ufefffail-on: [negative]\r\nmaintainers:\r\n' });
    const pull = github.openPull({ 'feedback.json': COPY_A, [PATH]: 'exclude: "**/*.json"' });
    await handle(pull.event());
    expect(pull.status.state).toBe('failure');
    await handle(github.pushTo('main', { [PATH]: '# Nothing but defaults.' }));
    expect(pull.status.state).toBe('success');
  });

  test.each([
    ['fail-on: gaps', /fail-on: "gaps" is not allowed/],
    ['failon: open', /"failon" is not a setting.*"fail-on"/],
    ['choose-role: {a: b}', /choose-role: it is neither/],
    ['include: **/x.json', /include: its value is not valid YAML/],
    ['fail-on: open\nfail-on: unset', /fail-on: it is given twice/],
    ['- fail-on', /key: value/],
  ])('%j is an error that names the fault, and a pull request that mends it can pass', async (text, fault) => {
    const { github, handle } = await running();
    github.pushTo('main', { [PATH]: text });
    const pulls = [
      { 'other.txt': 'x' },
      { [PATH]: 'nonsense: 1' },
      { [PATH]: 'fail-on: open' },
      { [PATH]: null },
      { [PATH]: 'exclude: "**/*.json"', ...TWO_COPIES },
    ].map((files) => github.openPull(files));
    for (const pull of pulls) await handle(pull.event());
    expect([pulls.map(({ status }) => status.state), pulls[0].status.description]).toEqual([
      ['error', 'error', 'success', 'success', 'failure'],
      expect.stringMatching(fault),
    ]);
  });

  test.each([
    [
      'a typo in another key',
      (github) => github.pushTo('main', { [PATH]: 'status-context: gate\nmaintainers: [@maya]' }),
    ],
    ['a typo in its name', (github) => github.pushTo('main', { [PATH]: 'status-context: [gate' })],
    [
      'settings that cannot be read',
      (github) =>
        Object.assign(github, {
          intercept: ({ route }) => (route.includes('/contents/') ? refuse(403, 'No') : undefined),
        }),
    ],
  ])('a status with a name of its own does not stay green after %s', async (_, spoil) => {
    const { github, handle } = await running();
    github.pushTo('main', { [PATH]: 'status-context: gate' });
    const pull = github.openPull({ 'feedback.json': COPY_A });
    await handle(pull.event());
    spoil(github);
    await handle(pull.say('maya', '/rounds check'));
    expect(github.statuses.filter(({ context }) => context === 'gate').map(({ state }) => state)).toEqual([
      'success',
      'error',
    ]);
  });

  test.each([
    ['include: "answers/*"\nmaintainers: [@maya]', 'maintainers: [maya]'],
    ['include: answers/*: x: y', 'include: "answers/*"'],
    ['include: [null, ~, "answers/*"]', undefined],
  ])('%j hides no copies, even from a pull request that mends it', async (text, mended) => {
    const { github, handle } = await running();
    github.pushTo('main', { [PATH]: text });
    const pull = github.openPull({
      'answers/a.json': COPY_A,
      'answers/b.json': COPY_B,
      ...(mended && { [PATH]: mended }),
    });
    await handle(pull.event());
    expect(pull.status.state).toBe('failure');
  });

  test('null is no glob, and check --pr agrees with the App', async () => {
    const { github, handle } = await running();
    github.pushTo('main', { [PATH]: 'include: null\nfail-on: negative' });
    const pull = github.openPull({ 'feedback.json': COPY_A });
    await handle(pull.event());
    const { code } = await cli(['check', '--pr', 'acme/shop#1'], {
      env: { GH_TOKEN: 'maya-token', GITHUB_API_URL: github.apiUrl },
    });
    expect([pull.status.state, code]).toEqual(['failure', 1]);
  });

  test('a press made while they are bad counts once they are mended', async () => {
    const { github, handle } = await running();
    const pull = github.openPull(TWO_COPIES);
    await handle(pull.event());
    github.pushTo('main', { [PATH]: 'nonsense: 1' });
    await handle(pressOf(pull.checkRun, 1, 'maya'));
    github.pushTo('main', { [PATH]: null });
    await until(() => expect(pull.status.state).toBe('success'));
  });

  test("where the bad file hid the status's name, the mended one gives it", async () => {
    const { github, handle } = await running();
    github.pushTo('main', { [PATH]: 'status-context: [gate' });
    const pull = github.openPull({ [PATH]: 'status-context: gate' });
    await handle(pull.event());
    expect(github.statusOf(pull.head, 'gate').state).toBe('success');
  });
});

describe('a missing or bad setting is named at the start', () => {
  const otherKey = () =>
    generateKeyPairSync('rsa', { modulusLength: 2048 }).privateKey.export({ type: 'pkcs8', format: 'pem' });
  test.each([
    [/APP_ID.*PRIVATE_KEY.*WEBHOOK_SECRET/, () => ({ APP_ID: '', PRIVATE_KEY: '', WEBHOOK_SECRET: '' })],
    [/PRIVATE_KEY is not an RSA private key/, () => ({ PRIVATE_KEY: 'hush' })],
    [/PRIVATE_KEY_PATH names no file/, () => ({ PRIVATE_KEY: '', PRIVATE_KEY_PATH: 'missing.pem' })],
    [/PORT is not a number/, () => ({ PORT: 'http' })],
    [
      /WORKERS is not a whole number from 2.*JOB_SECONDS.*JOB_MEMORY_MIB/,
      () => ({ WORKERS: '1', JOB_SECONDS: 'hush', JOB_MEMORY_MIB: '64.5' }),
    ],
    [/REDIS_URL is not a redis/, () => ({ REDIS_URL: 'hush' })],
    [/does not accept APP_ID with this private key/, () => ({ PRIVATE_KEY: otherKey() })],
    [/Cannot listen on HOST and PORT/, (github) => ({ PORT: new URL(github.origin).port })],
  ])('%s', async (message, change) => {
    const github = await startGitHub();
    const result = await cli(['serve'], { env: { ...appEnv(github), ...change(github) } });
    expect([result.code, result.stderr, result.stderr.includes('hush')]).toEqual([
      2,
      expect.stringMatching(message),
      false,
    ]);
  });

  test('and a key is taken from a file, or from one line', async () => {
    const github = await startGitHub();
    const { privateKey } = appKeys();
    for (const env of [
      { PRIVATE_KEY: '', PRIVATE_KEY_PATH: `${folderWith({ 'key.pem': privateKey })}/key.pem` },
      { PRIVATE_KEY: privateKey.replaceAll('\n', '\\n') },
    ]) {
      expect(await (await startApp(github, env)).app.stop()).toBe(0);
    }
  });
});

test('shuffled, repeated and lost deliveries end in the same state as orderly ones', async () => {
  /** `send` gets each webhook as it happens. */
  async function story(send) {
    const github = await startGitHub();
    const { app, handle } = await startApp(github);
    const [chosen, reopened, pressed] = [0, 1, 2].map(() => github.openPull(TWO_COPIES));
    for (const pull of [chosen, reopened, pressed]) await handle(pull.event('opened'));
    const [overtaken, unrelated] = [
      github.openPull({ 'feedback.json': feedback(review('other')) }),
      github.openPull({ 'x.txt': 'x' }),
    ];
    const steps = [
      () => overtaken.event('opened'),
      () => unrelated.event('opened'),
      () => chosen.say('will', `/rounds choose ${chosen.codes[1]}`),
      () => chosen.say('maya', `/rounds choose ${chosen.codes[0]}`),
      () => reopened.say('maya', `/rounds choose ${reopened.codes[0]}`),
      () => reopened.say('ada', '/rounds reopen'),
      () => pressOf(pressed.checkRun, 2, 'maya'),
      () => chosen.push({ 'b.feedback.json': null }),
      () => github.pushTo('main', { 'other.feedback.json': feedback(review('other'), { '*': 'disagree' }) }),
      () => reopened.push({ 'notes.txt': JSON.stringify(COPY_C) }),
    ];
    await send(github, steps, handle);
    await app.stop();

    // A new start asks for what was lost.
    const restarted = (await startApp(github)).app;
    const hasArrived = ({ webhook }) => github.deliveries.some((each) => each.webhook === webhook && each.status > 0);
    await until(() => expect(github.deliveries.every(hasArrived)).toBe(true));
    await restarted.stop();
    const words = (body) => body.replace(/^<!--.*/, '').replace(/\]\([^)]*\)/g, ']');
    return [...github.pulls.values()].map((pull) => [
      pull.status.state,
      pull.checkRun.conclusion,
      [...pull.reports, ...pull.replies].map(({ body }) => words(body)),
    ]);
  }

  const orderly = await story(async (_, steps, handle) => {
    for (const step of steps) await handle(step());
  });
  expect(orderly.map(([state]) => state)).toEqual(['success', 'failure', 'success', 'failure', 'success']);
  for (const stride of [3, 7, 9]) {
    const disorderly = await story(async (github, steps) => {
      const webhooks = steps.map((step) => webhookOf(step()));
      for (let n = 0; n < webhooks.length; n++) {
        const [webhook, lost] = [webhooks[(n * stride + 1) % webhooks.length], (n + stride) % 3 === 0];
        for (let times = 0; times <= n % 3; times++) await deliver(github, webhook, { lost });
      }
    });
    expect(disorderly).toEqual(orderly);
  }
});

test("an Action run has none of the App's code", () => {
  const isInAction = (word) => readFileSync(`${ROOT}dist/index.js`, 'utf8').includes(word);
  expect(['x-hub-signature', 'WEBHOOK_SECRET', '@octokit/app', 'bullmq'].filter(isInAction)).toEqual([]);
});

test('a delivery that failed throughout a long outage is still asked for', async () => {
  const github = await startGitHub();
  const pull = github.openPull(TWO_COPIES);
  const webhook = webhookOf(pull.event());
  for (let n = 0; n < 30; n++) await deliver(github, webhook, { lost: true });
  await startApp(github);
  await until(() => expect(pull.status?.state).toBe('failure'));
  expect(github.deliveries).toHaveLength(31);
});
