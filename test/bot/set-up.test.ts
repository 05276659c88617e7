import { readFileSync, symlinkSync } from 'node:fs';
import { Ajv } from 'ajv';
import { describe, expect, test } from 'vitest';
import { parse } from 'yaml';
import { settingsSchema } from '../../scripts/settings-schema.js';
import { SETTING_NAMES } from '../../src/settings/settings.js';
import { readSettingsFile, SETTINGS_PATH } from '../../src/settings/settings-file.js';
import { refuse } from '../fake-github/rest.js';
import { COPY_A, COPY_B, TWO_COPIES } from '../support/builders.js';
import { folderWith, runBot, startApp, startGitHub } from '../support/harness.js';
import { cli, ROOT } from '../support/process.js';
import { runAction } from '../support/runner.js';

async function repositoryWith(settings) {
  const github = await startGitHub();
  github.pushTo('main', { [SETTINGS_PATH]: settings });
  return github;
}

const checkPull = (github, ...flags) =>
  cli(['check', '--pr', 'acme/shop#1', ...flags], { env: { GH_TOKEN: 'maya-token', GITHUB_API_URL: github.apiUrl } });

test('the Action, the App, check --pr and check give one repository one result', async () => {
  const settings = 'include: [answers]\nexclude: [answers/old]\nfail-on: [negative]\nstatus-context: gate\n';
  const files = { 'answers/a.json': COPY_A, 'answers/old/b.json': COPY_B };
  const [forAction, forApp] = [await repositoryWith(settings), await repositoryWith(settings)];
  const [first, second] = [forAction.openPull(files), forApp.openPull(files)];

  const action = await runAction(forAction, first.event());
  await (await startApp(forApp)).handle(second.event());
  const cwd = folderWith({ '.git/HEAD': '', [SETTINGS_PATH]: settings, ...files });
  const printed = [
    await checkPull(forAction, '--format', 'json'),
    await cli(['check', '--format', 'json'], { cwd }),
  ].map(({ stdout }) => JSON.parse(stdout));

  for (const { gate, findings } of [action.report, ...printed])
    expect([gate, findings.map(({ code, path }) => [code, path])]).toEqual([
      'blocked',
      [['fail-on', 'answers/a.json']],
    ]);
  for (const status of [forAction.statusOf(first.head, 'gate'), forApp.statusOf(second.head, 'gate')])
    expect(status).toMatchObject({ state: 'failure', description: 'Blocked by 1 negative answer' });
});

describe('in a pull request', () => {
  test.each([
    ['fail-on: negative', {}, 'failure'],
    ['fail-on: negative', { 'fail-on': 'none' }, 'success'],
    ['fail-on: negative', { 'fail-on': 'overruled' }, 'success'],
    ['exclude: ["feedback.json"]', { 'fail-on': 'negative' }, 'success'],
    ['exclude: ["feedback.json"]', { 'fail-on': 'negative', exclude: 'none' }, 'failure'],
    ['status-context: gate', { 'status-context': 'review-rounds' }, 'success'],
  ])('the file %j with the inputs %j gives %s', async (settings, inputs, state) => {
    const github = await repositoryWith(settings);
    const pull = github.openPull({ 'feedback.json': COPY_A });
    await runBot(github, pull.event(), inputs);
    expect(pull.status.state).toBe(state);
  });

  test('"none" empties a list of people, and names nobody', async () => {
    const github = await repositoryWith('maintainers: [will, none]');
    const pull = github.openPull(TWO_COPIES);
    await runBot(github, pull.event());
    await runBot(github, pull.say('will', `/rounds choose ${pull.codes[0]}`), { maintainers: 'none' });
    await runBot(github, pull.say('none', `/rounds choose ${pull.codes[0]}`));
    expect(pull.status.state).toBe('failure');
    await runBot(github, pull.say('will', `/rounds choose ${pull.codes[0]}`));
    expect(pull.status.state).toBe('success');
  });

  test.each(['fail-on: none', 'exclude: "**/*.json"', null])('its own file %j changes nothing', async (own) => {
    const github = await repositoryWith('fail-on: negative');
    const pull = github.openPull({ 'feedback.json': COPY_A, [SETTINGS_PATH]: own });
    await runBot(github, pull.event());
    const [group] = github.enqueue(pull);
    expect([pull.status.state, (await runBot(github, group)).report.gate]).toEqual(['failure', 'blocked']);
  });

  test('a push that changes the file rechecks, unless it is to another branch', async () => {
    const github = await repositoryWith('fail-on: negative');
    github.branches.set('release', github.branches.get('main'));
    const pull = github.openPull({ 'feedback.json': COPY_A }, { base: 'release' });
    await runBot(github, pull.event());
    expect(await runBot(github, github.pushTo('release', { [SETTINGS_PATH]: null }))).toBeUndefined();
    const { payload } = github.pushTo('main', { [SETTINGS_PATH]: null });
    await runBot(github, { name: 'push', payload: { ...payload, forced: true } });
    expect(pull.status.state).toBe('success');
  });

  test('a bad file names its key, and only a pull request that mends it passes', async () => {
    const github = await repositoryWith('fail-on: gaps');
    const [mending, other] = [github.openPull({ [SETTINGS_PATH]: 'fail-on: open' }), github.openPull({ 'a.txt': 'a' })];
    for (const pull of [mending, other]) expect((await runBot(github, pull.event())).worthRetrying).toBe(false);
    expect([mending.status.state, (await checkPull(github)).code]).toEqual(['success', 0]);
    expect(other.status).toMatchObject({ state: 'error', description: expect.stringContaining('fail-on: "gaps"') });
    await runBot(github, mending.merge());
    expect(other.status.state).toBe('success');
  });

  test("a file that cannot be read leaves no green status of ours, and other workflows' statuses alone", async () => {
    const github = await repositoryWith('status-context: gate');
    const pull = github.openPull({ 'feedback.json': COPY_A });
    await runBot(github, pull.event());
    github.statuses.push({
      ...github.statusOf(pull.head, 'gate'),
      id: github.nextId(),
      context: 'ci',
      description: 'OK',
    });
    github.intercept = ({ route }) => (route.includes('/contents/') ? refuse(500, 'Oh') : undefined);
    await runBot(github, pull.event());
    expect(['gate', 'ci'].map((name) => github.statusOf(pull.head, name).state)).toEqual(['error', 'success']);
  });
});

describe('in a checkout', () => {
  const checkoutWith = (settings, files) => folderWith({ '.git/HEAD': '', [SETTINGS_PATH]: settings, ...files });

  test.each([
    ['fail-on: negative', 'docs', [], 1],
    ['fail-on: negative', '', ['--fail-on', 'none'], 0],
    ['fail-on: negative\nexclude: [docs]', '', [], 0],
    ['fail-on: negative\nexclude: [docs]', '', ['--exclude', '**/node_modules/**'], 1],
    ['fail-on: negative\nexclude: [docs]', '', ['docs'], 1],
    ['fail-on: negative\nexclude: [docs]', '', ['--with-siblings', 'docs/old/feedback.json'], 0],
    ['fail-on: negative\nexclude: [old]', 'docs', [], 1],
  ])('the file %j, from the folder %j and with %j, exits %i', async (settings, folder, words, code) => {
    const root = checkoutWith(settings, { 'docs/old/feedback.json': COPY_A });
    expect((await cli(['check', ...words], { cwd: `${root}/${folder}` })).code).toBe(code);
  });

  test.each([['check'], ['log'], ['next', 'refunds'], ['test-gaps', '--base', 'main']])(
    '%s refuses a bad file, and names its key',
    async (...words) => {
      const cwd = checkoutWith('include: none', TWO_COPIES);
      expect(await cli(words, { cwd })).toMatchObject({ code: 2, stderr: expect.stringContaining('yml: include: ') });
    },
  );

  test('a link that leads nowhere is no missing file', async () => {
    const cwd = folderWith({ '.git/HEAD': '', '.github/other': '' });
    symlinkSync('gone.yml', `${cwd}/${SETTINGS_PATH}`);
    expect((await cli(['check'], { cwd })).code).toBe(2);
  });
});

describe('the published schema', () => {
  const schema = settingsSchema();
  const validate = new Ajv({ allowUnionTypes: true }).compile(schema);

  test('has every setting', () => {
    expect(Object.keys(schema.properties)).toEqual(SETTING_NAMES);
  });

  test.each([
    [readFileSync(ROOT + SETTINGS_PATH, 'utf8'), true],
    ['# Nothing.', true],
    ['fail-on: [negative, unset]\nnotify: request, label\ncommit: true\nreviewers:\nchoose-role: admin', true],
    ['fail-on: [gaps]', false],
    ['failon: open', false],
    ['commit: yes', false],
    ['choose-role: read', false],
  ])('agrees with the reader on %j', (text, isValid) => {
    expect([validate(parse(text)), !readSettingsFile(Buffer.from(text)).fault]).toEqual([isValid, isValid]);
  });
});
