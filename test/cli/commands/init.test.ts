import { existsSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { SETTING_NAMES, settingsFrom } from '../../../src/settings/settings.js';
import { readSettingsFile, SETTINGS_PATH } from '../../../src/settings/settings-file.js';
import { commitAll, git, hasGit } from '../../support/checkout.js';
import { folderWith } from '../../support/harness.js';
import { cli } from '../../support/process.js';

const [MAIN, FORKS, SCHEDULE] = ['', '-forks', '-schedule'].map((name) => `.github/workflows/review-rounds${name}.yml`);
const read = (cwd, path) => readFileSync(`${cwd}/${path}`, 'utf8');
const workflowsIn = (cwd) => [MAIN, FORKS, SCHEDULE].map((path) => parse(read(cwd, path)));
const rulesetIn = (stdout) => JSON.parse(/echo '(.*)' \|/.exec(stdout)[1]);

function settingsIn(text) {
  const { valid, fault } = readSettingsFile(Buffer.from(text));
  expect(fault).toBeUndefined();
  return settingsFrom(valid);
}

test("writes the files at the repository's root, and prints what is left", async () => {
  const root = folderWith({ '.git/HEAD': '', 'app/x': '' });
  const { code, stdout } = await cli(['init', '--branch', 'trunk'], { cwd: `${root}/app` });
  const [main, forks, schedule] = workflowsIn(root);
  expect([code, main.on.push.branches, forks.on.workflow_run.workflows]).toEqual([0, ['trunk'], [main.name]]);
  expect([main, schedule].map(({ on }) => Object.keys(on))).toEqual([
    ['pull_request', 'pull_request_review', 'issue_comment', 'push', 'merge_group', 'workflow_dispatch'],
    ['schedule'],
  ]);
  expect(stdout).toMatch(
    /Merge these files into trunk first.*gh api.*every direct push to trunk.*bypass_actors.*up-to-date branches, or a merge queue/s,
  );
  expect(rulesetIn(stdout).rules[0].parameters.required_status_checks).toEqual([{ context: 'review-rounds' }]);
  expect((await cli(['init', '--branch', 'trunk'], { cwd: root })).code).toBe(0);

  const [written, defaults] = [settingsIn(read(root, SETTINGS_PATH)), settingsFrom()];
  expect(SETTING_NAMES.map(written)).toEqual(SETTING_NAMES.map(defaults));
  const uncommented = settingsIn(read(root, SETTINGS_PATH).replace(/^# (?=(?!yaml)[a-z-]+: )/gm, ''));
  expect([uncommented('maintainers'), uncommented('commit')]).toEqual([['maya'], true]);
});

test('its settings go into the settings file alone, and the workflow for forks gets no right to commit', async () => {
  const cwd = folderWith({ '.git/HEAD': '' });
  await cli(['init', '--commit', '--reviewers', '@Priya, 007', '--reviewers', 'null', '--action', 'acme/rounds@main'], {
    cwd,
  });
  const text = read(cwd, SETTINGS_PATH);
  expect([settingsIn(text)('reviewers'), settingsIn(text)('commit')]).toEqual([['priya', '007', 'null'], true]);
  expect(text).toContain(
    '$schema=https://raw.githubusercontent.com/acme/rounds/main/schemas/settings.v1.schema.json\n',
  );
  const jobs = workflowsIn(cwd).map(({ jobs }) => jobs.report);
  expect(jobs.map(({ permissions }) => permissions.contents)).toEqual(['write', 'read', 'write']);
  expect(jobs.flatMap(({ steps }) => Object.keys(steps[0].with ?? {}))).toEqual(['pull-request']);
});

test('keeps a settings file even with --force, goes by it, and says what it could not put there', async () => {
  const mine = 'status-context: gate\ncommit: true\nfailon: open\n';
  const cwd = folderWith({ '.git/HEAD': '', [SETTINGS_PATH]: mine });
  const { code, stdout, stderr } = await cli(['init', '--force', '--commit', '--reviewers', 'tom'], { cwd });
  expect([code, read(cwd, SETTINGS_PATH), stderr.trim().split('\n')]).toEqual([
    0,
    mine,
    [expect.stringContaining('"failon" is not a setting'), expect.stringContaining('reviewers: ["tom"]')],
  ]);
  expect(rulesetIn(stdout).rules[0].parameters.required_status_checks).toEqual([{ context: 'gate' }]);
  await cli(['init', '--force'], { cwd });
  expect(workflowsIn(cwd)[0].jobs.report.permissions.contents).toBe('write');
});

test.each([
  ['a workflow is in the way', { [FORKS]: 'mine' }, [], '--force'],
  ['a reviewer is a team', {}, ['--reviewers', 'acme/support'], '--reviewers: "acme/support"'],
])('writes nothing where %s', async (_, files, flags, message) => {
  const cwd = folderWith({ '.git/HEAD': '', ...files });
  expect(await cli(['init', ...flags], { cwd })).toMatchObject({ code: 2, stderr: expect.stringContaining(message) });
  expect([MAIN, SCHEDULE, SETTINGS_PATH].filter((path) => existsSync(`${cwd}/${path}`))).toEqual([]);
  for (const [path, content] of Object.entries(files)) expect(read(cwd, path)).toBe(content);
  expect((await cli(['init', '--force'], { cwd })).code).toBe(0);
});

test.skipIf(!hasGit).each([
  ['git@github.com:acme/shop.git', 'ubuntu-slim', 'max'],
  ['https://acme.ghe.com/acme/shop.git', 'ubuntu-slim', 'max'],
  ['https://git.example/acme/shop.git', 'ubuntu-latest', undefined],
])('for %s, jobs run on %s, with the queue %s', async (origin, runner, queue) => {
  const cwd = commitAll(folderWith({ 'a.txt': 'a' }));
  git(cwd, 'remote', 'add', 'origin', origin);
  const { stdout } = await cli(['init'], { cwd });
  const workflows = workflowsIn(cwd);
  expect(workflows.map(({ jobs }) => jobs.report['runs-on'])).toEqual([runner, runner, runner]);
  expect(workflows.slice(0, 2).map(({ concurrency }) => concurrency.queue)).toEqual([queue, queue]);
  expect(stdout.includes('Enterprise Server')).toBe(!queue);
});
