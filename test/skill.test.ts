import { mkdirSync, readFileSync, symlinkSync } from 'node:fs';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { COMMANDS } from '../src/bot/commands/table.js';
import { program } from '../src/cli/program.js';
import { FINDING_CODES } from '../src/protocol/finding.js';
import { commitAll, git, hasGit, writeFiles } from './support/checkout.js';
import { PLAN, PLAN_PATH } from './support/documents.js';
import { folderWith, runBot, startGitHub } from './support/harness.js';
import { cli, ROOT } from './support/process.js';

const SKILL = readFileSync(`${ROOT}skills/review-rounds/SKILL.md`, 'utf8');
const COPIES = ['.agents', '.claude'].map((folder) => `${folder}/skills/review-rounds/SKILL.md`);

test('the skill is in the Agent Skills format, is short, and ships in the package', () => {
  const { name, description } = parse(SKILL.split('---\n')[1]);
  expect([name, description.length <= 1024, SKILL.split(/\s+/).length < 1000]).toEqual(['review-rounds', true, true]);
  expect(JSON.parse(readFileSync(`${ROOT}package.json`, 'utf8')).files).toContain('skills');
});

test('every command, flag and finding that the skill names exists', () => {
  const commands = new Map(program().commands.map((command) => [command.name(), command]));
  const flagsOf = (name) => commands.get(name).options.map(({ long }) => long);
  // A flag belongs to the command that was named last.
  const mentions = [
    ...SKILL.matchAll(/^ *review-rounds (\w+)|`review-rounds (\w+)|`(new|next|wait)`|(?<![\w-])(--[a-z][a-z-]*)/gm),
  ];
  let current = '';
  for (const [, inBlock, inText, alone, flag] of mentions) {
    if (flag) expect(flagsOf(current), `${current} ${flag}`).toContain(flag);
    else current = inBlock ?? inText ?? alone;
    expect([...commands.keys()]).toContain(current);
  }
  expect(mentions.length).toBeGreaterThan(15);
  expect(commands.get('wait').opts().timeout).toBe(`${9 * 60}`);
  for (const [, word] of SKILL.matchAll(/\/rounds (\w+)/g)) expect(COMMANDS.map(({ verb }) => verb)).toContain(word);
  for (const [, code] of SKILL.matchAll(/^\| `([a-z-]+)`/gm)) expect(FINDING_CODES).toContain(code);
});

test('init --skill writes it for each kind of agent, and renews it without touching the workflows', async () => {
  const cwd = folderWith({});
  const read = (path) => readFileSync(`${cwd}/${path}`, 'utf8');
  expect((await cli(['init', '--skill'], { cwd })).code).toBe(0);
  expect(COPIES.map(read)).toEqual([SKILL, SKILL]);

  const workflow = '.github/workflows/review-rounds.yml';
  writeFiles(cwd, { [workflow]: `${read(workflow)}# ours`, [COPIES[0]]: 'older' });
  expect(await cli(['init', '--skill'], { cwd })).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('--force'),
  });
  expect((await cli(['init', '--skill', '--force'], { cwd })).code).toBe(0);
  expect([read(COPIES[0]), read(workflow).endsWith('# ours')]).toEqual([SKILL, true]);
});

test('init --skill works where one folder of skills is a link to the other', async () => {
  const cwd = folderWith({});
  mkdirSync(`${cwd}/.agents`);
  symlinkSync('.agents', `${cwd}/.claude`);
  expect((await cli(['init', '--skill'], { cwd })).code).toBe(0);
});

test.skipIf(!hasGit)(
  'the commands that the skill and wait give take three reviewers through three rounds',
  async () => {
    const github = await startGitHub({ prefix: '/api/v3' });
    github.openPull({ '.github/review-rounds.yml': 'reviewers: [sam, noor, tia]' }).merge();
    const [cwd, remote] = [commitAll(folderWith({ [PLAN_PATH]: PLAN })), folderWith({})];
    git(remote, 'init', '--bare');
    git(cwd, 'remote', 'add', 'origin', `${github.origin}/acme/shop.git`);
    git(cwd, 'remote', 'set-url', '--push', 'origin', remote);
    const pushed = () =>
      Object.fromEntries(
        git(cwd, 'ls-files')
          .trim()
          .split('\n')
          .map((path) => [path, readFileSync(`${cwd}/${path}`)]),
      );
    const commands = [];
    const run = async (line) => {
      const args = line.split(' ').slice(1);
      const { code, stdout, stderr } = await cli(args, { cwd, env: { LOGGED_IN_TO: new URL(github.origin).host } });
      expect(code, stderr).toBe(0);
      commands.push(args[0]);
      return stdout;
    };

    const follow = async (step, edit) => {
      if (step.startsWith('# Edit'))
        writeFiles(cwd, { [PLAN_PATH]: edit(readFileSync(`${cwd}/${PLAN_PATH}`, 'utf8')) });
      else if (!step.startsWith('git ')) await run(step);
      else for (const line of step.split(' && ')) git(cwd, ...line.match(/"[^"]*"|\S+/g).slice(1));
    };

    await run(/^review-rounds new .*/m.exec(SKILL)[0]);
    commitAll(cwd);
    const pull = github.openPull(pushed());
    git(cwd, 'switch', '--create', pull.branch);
    git(cwd, 'push', '--set-upstream', 'origin', 'HEAD');
    await runBot(github, pull.event());

    const rounds = [
      {
        sam: '1 disagree: Customers lose the rest.\n2 agree',
        noor: '2 partly agree: The auditors asked for 250.\n3 agree\n4 a',
        tia: '3 agree\n5 agree',
        edit: (plan) =>
          plan.replace('uses up the *whole*', 'gives back the rest of the').replace('over 500', 'over 250'),
      },
      {
        sam: '1 agree',
        noor: '2 disagree: The table still says 500.',
        tia: '1 agree',
        edit: (plan) => plan.replace('| 500', '| 250'),
      },
      { sam: '1 agree', noor: '1 agree', tia: '1 agree' },
    ];
    for (const { edit, ...answers } of rounds) {
      for (const [login, lines] of Object.entries(answers))
        await runBot(github, pull.say(login, `${/^\/rounds answer \w+$/m.exec(pull.report)[0]}\n${lines}`));
      if (edit) await runBot(github, pull.say('maya', '/rounds choose all'));
      const steps = (await run('review-rounds wait')).split('It is your turn. Next:\n')[1].trim().split(/\n +/);
      for (const step of steps.slice(0, -1)) await follow(step, edit);
      await runBot(github, pull.push(pushed()));
      expect([pull.status.state, git(cwd, 'status', '--porcelain')]).toEqual(['success', '']);
    }
    expect(await run('review-rounds wait')).toContain("It is nobody's turn");
    expect(commands.join(' ')).toBe('new wait sync next wait sync next wait sync wait');
  },
  180_000,
);
