import { truncateSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { runTestFor } from '../../../src/test-gaps/coverage/did-run.js';
import { readLcov } from '../../../src/test-gaps/coverage/lcov.js';
import { matchFiles, surroundingTest } from '../../../src/test-gaps/coverage/paths.js';
import { readXml } from '../../../src/test-gaps/coverage/xml.js';
import { commitAll, hasGit, writeFiles } from '../../support/checkout.js';
import { folderWith } from '../../support/harness.js';
import { cli } from '../../support/process.js';
import { gapsOf } from '../../support/scans.js';

/** Records are given with spaces for line breaks. */
const lcov = (path, records) => `SF:${path}\n${records.replaceAll(' ', '\n')}\nend_of_record\n`;

function unrun(path, text, ...reports) {
  const read = reports.flatMap((records) => readLcov(lcov(path, records))).map((file) => file.read());
  return gapsOf({}, { [path]: text }, ({ stack }) => runTestFor(text, stack, read)).map((gap) => gap.split(' ')[1]);
}

describe('whether a symbol ran', () => {
  const ARROWS = 'export const a = () => 1;\nexport const b = () => 2;\nexport const LIMIT = 3;';
  const WRAPPED = 'export const a = once(() => {\n  // Why.\n  work();\n});';
  const PYTHON =
    '@cache\ndef a(\n    x=1,\n):\n    return x\nclass Empty(Exception):\n    pass\nclass B:\n    size = 1\n    def __init__(self):\n        self.x = 1\n';
  test.each([
    [
      'a one-line arrow goes by its own count, and a constant has nothing to run',
      'a.ts',
      ARROWS,
      ['FN:1,f FN:2,f FNDA:1,f FNDA:0,f DA:1,1 DA:2,1 DA:3,1'],
      ['b'],
    ],
    ['functions as lcov 2.2 writes them', 'a.ts', ARROWS, ['FNL:0,1,1 FNA:0,0,a FNL:1,2,2 FNA:1,4,b DA:3,1'], ['a']],
    ['reports add up', 'a.ts', ARROWS, ['FN:1,a FN:2,b FNDA:1,a FNDA:0,b', 'FN:1,a FN:2,b FNDA:0,a FNDA:1,b'], []],
    [
      'two functions on one line',
      'a.js',
      'export function a() {}; export function b() {}',
      ['FN:1,a FN:1,b FNDA:1,a FNDA:0,b DA:1,1'],
      ['b'],
    ],
    [
      'a callback without a count, whose comment and brackets look run',
      'a.js',
      WRAPPED,
      ['DA:1,1 DA:2,1 DA:3,0 DA:4,1'],
      ['a'],
    ],
    ['the same when it ran', 'a.js', WRAPPED, ['DA:1,1 DA:3,2'], []],
    [
      'a file that was never loaded',
      'a.ts',
      ARROWS,
      ['FN:1,(empty-report) FNDA:1,(empty-report) DA:1,0 DA:2,0 DA:3,0'],
      ['a', 'b', 'LIMIT'],
    ],
    [
      'a static block is not the class running',
      'a.js',
      'export class A {\n  static x = 1;\n  go() {}\n}',
      ['FN:2,<static_initializer> FN:3,go FNDA:1,<static_initializer> FNDA:0,go DA:1,1'],
      ['A'],
    ],
    [
      'a call in brackets after a function is no part of it',
      'a.js',
      'export function a() {}\n(function () {})();\nexport const b = () => 1;\n[1].forEach(() => {});',
      ['FN:1,a FN:2,c FN:3,b FN:4,d FNDA:0,a FNDA:1,c FNDA:0,b FNDA:1,d DA:1,1'],
      ['a', 'b'],
    ],
    [
      'a function in its decorator is not the class running',
      'a.ts',
      '@Module({ make: () => 1 })\nexport class A {\n  go() {}\n}',
      ['FN:1,make FN:3,go FNDA:1,make FNDA:0,go DA:1,1'],
      ['A'],
    ],
    [
      'Python on import alone',
      'a.py',
      PYTHON,
      ['DA:1,1 DA:2,1 DA:3,1 DA:5,0 DA:6,1 DA:7,1 DA:8,1 DA:9,1 DA:10,1 DA:11,0'],
      ['a', 'B'],
    ],
    ['Python when called', 'a.py', PYTHON, ['DA:1,1 DA:5,1 DA:11,1'], []],
    [
      'a one-line def, of which lines say nothing, goes by its name',
      'a.py',
      'def a(): return 1\ndef b(): ...\n',
      ['DA:1,1 DA:2,1'],
      ['a'],
    ],
    [
      'the methods of a class that ran',
      'a.ts',
      'class Gate {\n  open() {}\n  static async find<T>() {}\n  *bars() {}\n  get width() {}\n  swing = (by: number): void => {};\n  #lock() {}\n  private oil() {}\n  height = 2;\n}\nexport { Gate };',
      [
        'FN:2,open FN:3,find FN:4,bars FN:5,w FN:6,<instance_members_initializer> FN:6,f FN:7,l FN:8,o FNDA:1,open FNDA:1,<instance_members_initializer> DA:1,1',
      ],
      ['Gate.find', 'Gate.bars', 'Gate.width', 'Gate.swing'],
    ],
    [
      'the special methods of a class that ran, unless they are stubs',
      'a.py',
      `class Pen:\n  def __init__(self):\n    go()\n  def __len__(self) -> int:\n    """${'Long. '.repeat(200)}"""\n    if a():\n      pass\n  def __hash__(self):\n    """No."""\n    raise NotImplementedError()\n  def __del__(self):\n    ...\n`,
      ['DA:1,1 DA:3,1 DA:6,0 DA:7,0 DA:10,0 DA:12,0'],
      ['Pen.__len__'],
    ],
    [
      'Swift',
      'A.swift',
      'public func a() { go() }\npublic func b() {\n  go()\n}',
      ['DA:1,1 DA:2,0 DA:3,0 DA:4,0'],
      ['b'],
    ],
  ])('%s', (_, path, text, reports, symbols) => expect(unrun(path, text, ...reports)).toEqual(symbols));
});

test.each([
  [
    'Cobertura',
    'coverage',
    (name, lines) => `<class filename="${name}"><lines>${lines}</lines></class>`,
    ['number', 'hits'],
  ],
  ['JaCoCo', 'report', (name, lines) => `<sourcefile name="${name}">${lines}</sourcefile>`, ['nr', 'ci']],
])('in %s, each file keeps its own lines, few or many', (_, root, fileWith, [number, count]) => {
  const sizes = [1500, 3, 25];
  const linesUpTo = (length) =>
    Array.from({ length }, (_, n) => `<line ${number}="${n + 1}" ${count}="${n % 2}"/>\n`).join('');
  const files = readXml(`<${root}>${sizes.map((size) => fileWith(`f${size}`, linesUpTo(size))).join('')}</${root}>`);
  expect(files.map(({ path, read }) => [path, [...read().lines].sort(([a], [b]) => a - b)])).toEqual(
    sizes.map((length) => [`f${length}`, Array.from({ length }, (_, n) => [n + 1, n % 2 === 1])]),
  );
});

describe('paths', () => {
  const paths = new Set([
    'index.js',
    'src/cart.js',
    'one/src/index.js',
    'one/src/own.js',
    'two/src/index.js',
    'py/src/shop/pay.py',
    'app/src/main/kotlin/Fares.kt',
    'lib/src/main/kotlin/Fares.kt',
  ]);
  const checkout = { paths, packageOf: (path) => `org.${path.split('/')[0]}` };
  test.each([
    ['absolute', ['/ci/shop/src/cart.js'], ['src/cart.js']],
    ['from Windows', ['D:\\a\\shop\\src\\cart.js', 'one\\src\\own.js'], ['src/cart.js', 'one/src/own.js']],
    [
      'relative to the package that has most of them',
      ['src/index.js', './src/own.js'],
      ['one/src/index.js', 'one/src/own.js'],
    ],
    ['relative to the package that holds the report', ['src/index.js'], ['two/src/index.js'], 'two/coverage/lcov.info'],
    ['that fit two packages alike', ['src/index.js'], []],
    [
      'from a container with one package',
      ['/app/src/own.js', '/app/src/index.js'],
      ['one/src/own.js', 'one/src/index.js'],
    ],
    ['of an installed package', ['/venv/lib/python3.12/site-packages/shop/pay.py'], ['py/src/shop/pay.py']],
    [
      'of built files and dependencies',
      ['/ci/src/cart.js', '/ci/dist/index.js', '/ci/node_modules/x/index.js'],
      ['src/cart.js'],
    ],
    ['under a Cobertura source', [{ path: 'index.js', roots: ['/ci/two/src'] }], ['two/src/index.js']],
    ['by JVM package', [{ path: 'org/lib/Fares.kt', jvmPackage: 'org.lib' }], ['lib/src/main/kotlin/Fares.kt']],
  ])('%s', (_, listed, found, report = 'lcov.info') => {
    const files = listed.map((each) => (typeof each === 'string' ? { path: each } : each));
    expect([...matchFiles(files, checkout, report).byPath.keys()]).toEqual(found);
  });
});

test.each([
  ['web/src/new.ts', true],
  ['web/src/deep/er/new.js', true],
  ['cli/lib/new.js', true],
  ['web/scripts/new.js', false],
  ['web/src/new.py', false],
  ['web/src/plugin/new.js', false],
  ['api/src/new.js', false],
])('a report of two packages covers the code around %s: %s', (path, isCovered) => {
  const listed = ['web/src/pages/home.ts', 'cli/index.js', 'api/src/a.test.js'];
  const manifests = ['web', 'cli', 'api', 'web/src/plugin'].map((folder) => `${folder}/package.json`);
  const checkout = { paths: new Set([...listed, ...manifests, path]), packageOf: () => undefined };
  const matched = matchFiles(
    listed.map((each) => ({ path: each })),
    checkout,
    'lcov.info',
  );
  expect(surroundingTest(matched, checkout)(path)).toBe(isCovered);
});

describe.skipIf(!hasGit)('the command', () => {
  const REPORT = lcov('src/cart.js', 'FN:1,total FN:2,tax FNDA:0,total FNDA:1,tax DA:1,1 DA:2,1');
  const cobertura = (name, head = '') =>
    `<?xml version="1.0"?>${head}<coverage><class filename="${name}"><lines><line number="1" hits="1"/></lines></class></coverage>`;
  function checkout(report = REPORT) {
    const base = { 'src/old.js': 'export const old = 1;', 'test/cart.test.js': 'total;' };
    const change = {
      'src/cart.js': 'export function total() {}\nexport function tax() {}',
      'shop/pay.py': 'def charge():\n    pass',
      report,
    };
    const cwd = writeFiles(commitAll(folderWith(base)), change);
    return Object.assign((...args) => cli(['test-gaps', '--base', 'HEAD', '--coverage', 'report', ...args], { cwd }), {
      cwd,
    });
  }

  test('coverage decides whether a test names the symbol or not, and the naming rule takes another language', async () => {
    const { code, stdout } = await checkout()('--format', 'github');
    expect([code, ...stdout.trim().split('\n')]).toEqual([
      0,
      expect.stringMatching(
        /^::warning title=Test gap \(important\),file=shop\/pay.py,line=1::charge: .*\(naming rule\)/,
      ),
      expect.stringMatching(/^::warning title=Test gap \(important\),file=src\/cart.js,line=1::total: .*\(coverage\)/),
      '2 test gaps',
    ]);
  });

  test.each([
    [['--threshold', 'blocking', '--stack', 'node'], 0],
    [['--threshold', 'important', '--stack', 'node'], 1],
    [['--threshold', 'blocking'], 0],
    [['--threshold', 'severe'], 2],
  ])('with %j it exits %i', async (args, code) => {
    const run = checkout();
    for (const format of ['json', 'text', 'github']) expect((await run(...args, '--format', format)).code).toBe(code);
  });

  test('text goes to the terminal, and the JSON to --out', async () => {
    expect(await checkout()('--format', 'text', '--out', 'gaps.json')).toMatchObject({
      stdout: expect.stringMatching(/Test gaps \(2\).*charge.*total.*src\/cart.js:1/s),
      stderr: expect.stringContaining('Wrote gaps.json'),
    });
  });

  test('a file that the report leaves out never ran, unless it has nothing to run or is excluded', async () => {
    const run = checkout();
    writeFiles(run.cwd, {
      'test/later.test.js': 'test.skip(() => wrap());',
      'src/gifts/wrap.js': 'export const wrap = () => 1;',
      'src/kinds.ts': "export type Kind = () => void;\nexport * from '../cart.js';\nexport const KINDS = ['a'];",
      'src/ignored.js': '/* istanbul ignore file */\nexport function ignored() {}',
      'src/excluded.js': 'export function excluded() {}',
    });
    const { code, stdout } = await run('--threshold', 'blocking', '--exclude', 'src/excluded.js');
    const gaps = JSON.parse(stdout).gaps.map(({ severity, symbol }) => `${severity} ${symbol}`);
    expect([code, gaps]).toEqual([1, ['blocking wrap', 'important total']]);
  });

  test('a report of unchanged sources alone is fine', async () => {
    expect((await checkout(cobertura('src/old.js'))()).code).toBe(0);
  });

  test.each([
    ['empty', '', /is empty/],
    ['JSON', '{"total": {}}', /neither lcov nor XML/],
    ['other XML', '<testsuites></testsuites>', /root element is "testsuites"/],
    ['Clover', '<coverage><project><file name="cart.js"/></project></coverage>', /Clover's format.*Give an lcov/],
    ['lcov that is cut short', REPORT.slice(0, -20), /cut short/],
    ['XML that is cut short', cobertura('src/old.js').slice(0, -11), /cut short/],
    ['of another repository', lcov('lib/other.js', 'DA:1,1'), /none of its paths, such as "lib\/other.js"/],
    [
      'XML that needs its own entity expanded',
      cobertura('&e;', '<!DOCTYPE coverage [<!ENTITY e "src/old.js">]>'),
      /such as "&e;"/,
    ],
  ])('a report that is %s is refused by name', async (_, report, cause) => {
    const { code, stdout, stderr } = await checkout(report)();
    expect([code, stdout, stderr]).toEqual([2, '', expect.stringMatching(cause)]);
    expect(stderr).toContain('"report"');
  });

  test('a report past the limit is refused', async () => {
    const run = checkout();
    truncateSync(`${run.cwd}/report`, 257 * 2 ** 20);
    expect(await run()).toMatchObject({ code: 2, stderr: expect.stringContaining('over the limit of 256 MiB') });
  });
});
