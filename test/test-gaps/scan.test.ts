import { readFileSync } from 'node:fs';
import { Ajv2020 } from 'ajv/dist/2020.js';
import { describe, expect, test } from 'vitest';
import { shape } from '../../src/generated/test-gaps.js';
import { webhookOf } from '../fake-github/app.js';
import { COPY_A } from '../support/builders.js';
import { commitAll, git, hasGit, writeFiles } from '../support/checkout.js';
import { folderWith, runBot, startApp, startGitHub } from '../support/harness.js';
import { ODD_VALUES, pathsIn, withValueAt } from '../support/mutations.js';
import { cli } from '../support/process.js';
import { runAction } from '../support/runner.js';
import { hasShared, SHARED } from '../support/shared.js';

const BASE = {
  'src/cart.ts':
    'export function total() { return 1; }\nexport function count() { return 1; }\nexport const kept = 1;\n',
  'src/old.ts': "export const moved = 'a';\n",
  'test/cart.test.ts': "import { total, later } from '../src/cart';\n// TODO: tax\n",
};
const CHANGE = {
  'src/cart.ts':
    'export function total() { return 2; }\nexport function count() { return 2; }\nexport const kept =\n  1 // why\nexport function tax() {}\nexport function later() {}\n',
  'src/old.ts': null,
  'src/new name.ts': 'export const moved = "a"\nexport function ship() {}\nexport function covered() {}\n',
  'test/flows.test.ts': 'covered();\nexport function helper() {}\n',
  'src/binary.ts': Buffer.from('export const a = 1\0\0'),
  'src/types.d.ts': 'export const declared: 1',
  'vendor/lib.js': 'export const vendored = 1',
  'dist/cart.js': 'export const built = 1',
  'shop/pay.py': Buffer.from('\ufeffdef charge():\r\n    pass\r\n', 'utf16le'),
  'Sources/Shop/Cart.swift': 'public struct Cart {}',
  'app/src/main/java/shop/Cart.kt': 'class Cart',
};
const NODE_GAPS = [
  ['important', 'tax', 'test/cart.test.ts'],
  ['important', 'ship', 'src/new name.test.ts'],
];
const brief = ({ gaps }) =>
  gaps.map(({ severity, symbol, expectedTestPaths }) => [severity, symbol, expectedTestPaths[0]]);

function checkout() {
  const cwd = commitAll(folderWith(BASE));
  git(cwd, 'checkout', '-b', 'topic');
  return writeFiles(cwd, CHANGE);
}

const scanned = async (cwd, ...args) =>
  JSON.parse((await cli(['test-gaps', '--base', 'main', ...args], { cwd })).stdout);

describe.skipIf(!hasGit)('on a checkout', () => {
  test('it reports the stack with most changed sources, committed or not, from any folder', async () => {
    const cwd = checkout();
    const { code, stdout, stderr } = await cli(['test-gaps', '--base', 'main'], { cwd });
    const report = JSON.parse(stdout);
    expect([code, report.stack, brief(report), stderr]).toEqual([
      0,
      'node',
      NODE_GAPS,
      expect.stringContaining('--stack python'),
    ]);
    expect(report.totals).toEqual({
      sourcesScanned: 2,
      testsScanned: 2,
      gapCount: 2,
      gapBySeverity: { blocking: 0, important: 2, suggestion: 0 },
    });
    expect(await scanned(`${commitAll(cwd)}/src`)).toEqual(report);
  });

  test.each([
    ['python', 'charge', 'tests/test_pay.py'],
    ['ios', 'Cart', 'Tests/ShopTests/CartTests.swift'],
    ['android', 'Cart', 'app/src/test/java/shop/CartTest.kt'],
  ])('--stack %s names the likely test, and adding that test closes the gap', async (stack, symbol, path) => {
    const cwd = checkout();
    expect(brief(await scanned(cwd, '--stack', stack))).toEqual([['important', symbol, path]]);
    writeFiles(cwd, { [path]: 'other()' });
    expect(brief(await scanned(cwd, '--stack', stack))).toEqual([['important', symbol, path]]);
    expect((await scanned(writeFiles(cwd, { [path]: `${symbol}()` }), '--stack', stack)).gaps).toEqual([]);
  });

  test('a threshold that only coverage can reach is warned of', async () => {
    const { code, stderr } = await cli(['test-gaps', '--base', 'main', '--threshold', 'blocking'], { cwd: checkout() });
    expect([code, stderr]).toEqual([0, expect.stringMatching(/^warning: .*never reached without --coverage/)]);
  });

  test.each([
    [['--base', 'nowhere'], /"nowhere" is no commit.*Fetch it/],
    [['--base=--all'], /is no commit/],
    [['--base', 'main', '--stack', 'rust'], /node, python, ios, android/],
    [[], /required option '--base/],
  ])('%j cannot run', async (args, cause) => {
    expect(await cli(['test-gaps', ...args], { cwd: checkout() })).toEqual({
      code: 2,
      stdout: '',
      stderr: expect.stringMatching(cause),
    });
  });

  test.skipIf(!hasShared)('its reports fit the published schema, with which ours agrees', async () => {
    const published = new Ajv2020({ strict: false }).compile(
      JSON.parse(readFileSync(`${SHARED}/spec/test-gap.schema.json`, 'utf8')),
    );
    const cwd = checkout();
    const reports = [
      ...(await Promise.all(['node', 'python', 'ios', 'android'].map((stack) => scanned(cwd, '--stack', stack)))),
      await scanned(commitAll(folderWith({}))),
    ];
    expect(reports.map((report) => [report.stack, published(report)])).toEqual(
      ['node', 'python', 'ios', 'android', 'unknown'].map((stack) => [stack, true]),
    );
    const mutants = pathsIn(reports[0]).flatMap((at) => [
      ...ODD_VALUES.map((value) => withValueAt(reports[0], at, value)),
      withValueAt(reports[0], [...at.slice(0, -1), 'more'], 1),
    ]);
    expect(mutants.filter((mutant) => shape.validate(mutant) !== published(mutant))).toEqual([]);
  });
});

describe('through the API', () => {
  async function opened() {
    const github = await startGitHub();
    github.pushTo('main', BASE);
    return { github, pull: github.openPull(CHANGE) };
  }

  test('the Action covers every stack, after the reviews, and is advisory until a threshold is set', async () => {
    const { github, pull } = await opened();
    const { report, stdout } = await runAction(github, pull.push({ 'feedback.json': COPY_A }), {
      inputs: { 'test-gaps': 'true' },
    });
    expect([report.testGaps.map(({ stack }) => stack).sort(), brief(report.testGaps[0])]).toEqual([
      ['android', 'ios', 'node', 'python'],
      NODE_GAPS,
    ]);
    expect([pull.status.description, stdout]).toEqual([
      'Can merge, with 1 gap, 5 test gaps',
      expect.stringContaining('file=src/cart.ts,line=5::tax: It is new'),
    ]);
    expect(pull.report).toMatch(
      /About voucher[\s\S]*### Test gaps \(5\)[\s\S]*`ship`\*\* · important · \[`src\/new name.ts:2`\]\(.*new%20name.ts#L2\) · test in `src\/new name.test.ts`\n {2}> It is new/,
    );

    await runAction(github, pull.event(), { inputs: { 'test-gaps': 'true', 'test-gap-threshold': 'blocking' } });
    expect(pull.status.state).toBe('success');
    expect(pull.report).toMatch(/They do not block.*Warnings \(1\).*"blocking" is never reached/s);

    const inputs = { 'test-gaps': 'true', 'test-gap-threshold': 'important' };
    await runAction(github, pull.event(), { inputs });
    expect(pull.status).toMatchObject({ state: 'failure', description: 'Blocked until test gaps are closed' });
    await runAction(github, pull.push({ 'src/new name.test.ts': 'ship(tax())' }), {
      inputs: { ...inputs, exclude: 'shop/**\nSources/**\napp/**' },
    });
    expect(pull.status.state).toBe('success');
  });

  test('so does the App', async () => {
    const { github, pull } = await opened();
    github.pushTo('main', { '.github/review-rounds.yml': 'test-gaps: true\ntest-gap-threshold: important' });
    await (await startApp(github)).handle(webhookOf(pull.event()));
    expect([pull.status.state, pull.checkRun.output.summary]).toEqual([
      'failure',
      expect.stringContaining('Test gaps (5)'),
    ]);
  });

  test("what the base has done since is not the pull request's, and a diff without gaps gets no comment", async () => {
    const github = await startGitHub();
    github.pushTo('main', BASE);
    const pull = github.openPull({ 'src/cart.ts': `${BASE['src/cart.ts']}export const fee = 1;` });
    github.pushTo('main', { 'src/cart.ts': '', 'src/cart.spec.ts': 'fee' });
    expect([
      (await runBot(github, pull.event(), { 'test-gaps': 'true' })).report.testGaps[0].gaps,
      pull.comments,
    ]).toEqual([[], []]);
  });

  test("one page's test is not another's", async () => {
    const github = await startGitHub();
    github.pushTo('main', { 'app/home/page.test.tsx': '', 'test/index.test.ts': '' });
    const pull = github.openPull(
      Object.fromEntries(
        ['app/home/page.tsx', 'app/checkout/page.tsx', 'src/index.ts'].map((path) => [
          path,
          'export default function Page() {}',
        ]),
      ),
    );
    expect((await runBot(github, pull.event(), { 'test-gaps': 'true' })).report.testGaps[0].gaps).toMatchObject([
      { sourcePath: 'app/checkout/page.tsx' },
    ]);
  });

  test('a pull request that the merge queue turns away over test gaps is told why', async () => {
    const github = await startGitHub();
    github.pushTo('main', { 'a.ts': 'export const a = 1', 'a.test.ts': 'b' });
    const [first, second] = [github.openPull({ 'a.test.ts': '' }), github.openPull({ 'a.ts': 'export const b = 2' })];
    await runBot(github, github.enqueue(first, second)[1], { 'test-gaps': 'true', 'test-gap-threshold': 'suggestion' });
    expect(second.report).toMatch(
      /over an error \(a.ts: 1 node test gap is at or above.*conflicts with \[pull request 1\]/,
    );
  });

  test('3,000 files are read in bulk, and a huge one is passed over', async () => {
    const github = await startGitHub();
    const files = Object.fromEntries(
      Array.from({ length: 3000 }, (_, n) => [`src/m${n}.ts`, `export const v${n} = 1;`]),
    );
    const pull = github.openPull({ ...files, 'src/huge.ts': `export const huge = '${'x'.repeat(2_000_000)}'` });
    const { report } = await runBot(github, pull.event(), { 'test-gaps': 'true' });
    const reads = github.requests.filter(
      ({ body, route }) => body?.query?.includes('Blob') || route.includes('/blobs/'),
    );
    expect([report.testGaps[0].totals.gapCount, reads.length <= 3000 / 50, pull.report]).toEqual([
      3000,
      true,
      expect.stringContaining('more left out'),
    ]);
  });

  test('a repository that does not use it sees no trace', async () => {
    const { github, pull } = await opened();
    const unused = await runAction(github, pull.push({ 'feedback.json': COPY_A }));
    expect(JSON.stringify([unused.report, unused.summary, unused.stdout, pull.report])).not.toMatch(/test.?gap/i);
  });
});
