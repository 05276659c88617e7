import { mkdirSync, readFileSync, symlinkSync } from 'node:fs';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { COMMANDS } from '../src/bot/commands/table.js';
import { program } from '../src/cli/program.js';
import { FINDING_CODES } from '../src/protocol/finding.js';
import { writeFiles } from './support/checkout.js';
import { folderWith } from './support/harness.js';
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
