import { FakeGitHub } from '../../test/fake-github/server.js';
import { commitAll, writeFiles } from '../../test/support/checkout.js';
import { ROOT } from '../../test/support/process.js';
import { prepareStep } from '../../test/support/runner.js';
import { described, type Files, measure, must, removeAtExit, report, writeFolder } from './measure.js';

/** 2,000 sources of 20 functions each, and a test for every other one. The later version changes one function and adds one. */
function project(version: number): Files {
  const declare = (n: number, m: number): string =>
    `/** Works out part ${m}. */\nexport function part${n}x${m}(order: Order): string {\n  const sum = order.lines.length * ${m === 0 ? version : m};\n  return \`Total: \${sum}\`;\n}\n`;
  const source = (n: number): [string, string] => [
    `src/area${n % 40}/module${n}.ts`,
    Array.from({ length: 20 + version }, (_, m) => declare(n, m)).join('\n'),
  ];
  const test = (n: number): [string, string] => [
    `test/module${2 * n}.test.ts`,
    `test('version ${version}', () => expect(part${2 * n}x0(order)).toBe('Total: 0'));\n`.repeat(20),
  ];
  return Object.fromEntries([
    ...Array.from({ length: 2000 }, (_, n) => source(n)),
    ...Array.from({ length: 1000 }, (_, n) => test(n)),
  ]);
}

/** Every line of the project, in which each file's first function did not run, and then files that are not here, up to 50 MiB. */
function coverageReport(format: 'lcov' | 'Cobertura'): string {
  const ran = (n: number): number => Number(n > 0);
  const functions = Array.from({ length: 21 }, (_, n) => ({ line: 6 * n + 2, hits: ran(n) }));
  const lines = Array.from({ length: 126 }, (_, n) => ({ line: n + 1, hits: ran(Math.floor(n / 6)) }));
  const inLcov = [
    ...functions.flatMap(({ line, hits }) => [`FN:${line},f${line}`, `FNDA:${hits},f${line}`]),
    ...lines.map(({ line, hits }) => `DA:${line},${hits}`),
  ].join('\n');
  const inXml = lines.map(({ line, hits }) => `<line number="${line}" hits="${hits}" branch="false"/>`).join('\n');
  const entryOf = (n: number): string => {
    const path = `/ci/shop/src/area${n % 40}/module${n}.ts`;
    return format === 'lcov'
      ? `SF:${path}\n${inLcov}\nend_of_record\n`
      : `<class filename="${path}"><lines>${inXml}</lines></class>\n`;
  };
  const entries = Array.from({ length: Math.ceil((50 * 2 ** 20) / entryOf(0).length) }, (_, n) => entryOf(n)).join('');
  return format === 'lcov' ? entries : `<coverage>${entries}</coverage>`;
}

export async function testGaps(): Promise<void> {
  const cwd = commitAll(writeFiles(commitAll(writeFolder(project(0))), project(1)));
  const verify = (stdout: string): void =>
    must(JSON.parse(stdout).totals.gapCount === 3000, 'the scan should find 3,000 gaps');
  const local = await measure(
    () => ({
      args: [`${ROOT}dist/cli.js`, 'test-gaps', '--base', 'HEAD~1'],
      cwd,
      env: { PATH: process.env.PATH },
      verify,
    }),
    3,
  );
  report('`test-gaps` on a 3,000-file diff', described(local));

  for (const format of ['lcov', 'Cobertura'] as const) {
    const file = `${writeFolder({ report: coverageReport(format) })}/report`;
    const covered = await measure(
      () => ({
        args: [`${ROOT}dist/cli.js`, 'test-gaps', '--base', 'HEAD~1', '--coverage', file],
        cwd,
        env: { PATH: process.env.PATH },
        verify: (stdout) => must(JSON.parse(stdout).totals.gapCount === 2000, 'coverage should leave 2,000 gaps'),
      }),
      3,
    );
    report(`The same with 50 MiB of ${format}`, described(covered));
  }

  const github = await FakeGitHub.start();
  github.pushTo('main', project(0));
  const pull = github.openPull(project(1));
  const remote = await measure(() => {
    Object.assign(github, { comments: [], statuses: [], requests: [] });
    const { folder, env } = prepareStep(github, pull.event(), { inputs: { 'test-gaps': 'true' } });
    return {
      args: [`${ROOT}dist/index.js`],
      cwd: removeAtExit(folder),
      env,
      verify: (stdout) => must(stdout.includes('3,000 test gaps'), stdout),
    };
  }, 3);
  github.stop();
  const batches = github.requests.flatMap(({ body }) => body?.query?.match(/on Blob/g)?.length ?? []);
  const each = batches.reduce((sum, count) => sum + count, 0) / batches.length;
  report(
    'The scan in the Action',
    `${described(remote)}, ${each.toFixed(0)} files a request`,
    '50 a request',
    each >= 50,
  );
}
