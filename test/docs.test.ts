import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { readAnswers } from '../src/draft/answers/read.js';
import { FINDING_CODES } from '../src/protocol/finding.js';
import { folderWith } from './support/harness.js';
import { cli, ROOT, runProgram } from './support/process.js';

const read = (path) => readFileSync(join(ROOT, path), 'utf8');
const rowsIn = (path) =>
  [...read(path).matchAll(/^\| `([\w-]+)`(?:, `([\w-]+)`)? \|/gm)].flatMap(([, ...names]) => names.filter(Boolean));
const PAGES = [
  'README.md',
  'CHANGELOG.md',
  'CONTRIBUTING.md',
  ...readdirSync(`${ROOT}docs`).flatMap((name) => (name.endsWith('.md') ? [`docs/${name}`] : [])),
];

test('every finding code has its row', () => {
  expect(rowsIn('docs/findings.md').sort()).toEqual(FINDING_CODES.toSorted());
});

test('every link between pages leads somewhere', () => {
  const links = PAGES.flatMap((page) =>
    [...read(page).matchAll(/\]\((?!https:)([^)#]*)#?([^)]*)\)/g)].map(([, path, anchor]) => ({
      path: path ? join(dirname(page), path) : page,
      anchor,
    })),
  );
  const hasAnchor = ({ path, anchor }) =>
    !anchor || new RegExp(`^#+ ${anchor.replaceAll('-', '[ -]')}$`, 'im').test(read(path).replace(/['`,]/g, ''));
  expect(links.filter((link) => !existsSync(join(ROOT, link.path)) || !hasAnchor(link))).toEqual([]);
  expect(links.length).toBeGreaterThan(20);
});

test('every source path that the docs name exists', () => {
  const paths = PAGES.flatMap((page) => read(page).match(/(?<=`)src\/[\w./-]+(?=`)/g) ?? []);
  expect(paths.filter((path) => !existsSync(join(ROOT, path)))).toEqual([]);
  expect(paths.length).toBeGreaterThan(20);
});

test.each([...read('README.md').matchAll(/^node dist\/cli\.js ([^#\n]+)/gm)].map(([, command]) => command.trim()))(
  "the README's %s succeeds",
  async (command) => {
    expect((await cli(command.split(' '))).code).toBe(0);
  },
);

test("the README's plan gives the questions that its reviewer answers", async () => {
  const [, plan, command] = /<<'END'\n(.*?)END\nreview-rounds ([^\n]*)/s.exec(read('README.md'));
  const [, input] = /^\/rounds answer \w+\n([^`]*)/m.exec(read('README.md'));
  const cwd = folderWith({ 'refunds.md': plan });
  await cli(command.split(' '), { cwd });
  const { said, faults } = readAnswers(JSON.parse(readFileSync(join(cwd, 'refunds.review.json'), 'utf8')), input, 0);
  expect([faults, [...said.values()].map(([{ act }]) => `${act.item.title}: ${act.verdict}`)]).toEqual([
    [],
    ['Vouchers: disagree', 'Large refunds: agree'],
  ]);
});

test("the App's manifest says where the manifest flow returns to", () => {
  const { url, redirect_url } = JSON.parse(read('docs/app-manifest.json'));
  expect(new URL(redirect_url).origin).toBe(url);
});

test("the address that registers the App asks for the manifest's permissions and events", () => {
  const { default_permissions, default_events } = JSON.parse(read('docs/app-manifest.json'));
  const { searchParams } = new URL(/https:.*apps\/new.*/.exec(read('docs/app.md'))[0]);
  expect(Object.fromEntries([...searchParams].filter(([, value]) => value === 'read' || value === 'write'))).toEqual(
    default_permissions,
  );
  expect(searchParams.getAll('events[]')).toEqual(default_events);
});

test('the demo plays two rounds with three reviewers, and ends with what was decided', async () => {
  const { code, stdout, stderr } = await runProgram(process.execPath, ['--import', 'tsx', 'scripts/demo.ts'], {
    cwd: ROOT,
  });
  expect(code, stderr).toBe(0);
  expect(stdout).toMatch(
    /round 1 awaiting.*noor, sam and tess.*1 conflict.*round 2 awaiting.*all settled.*Decided \(5\)/s,
  );
}, 180_000);
