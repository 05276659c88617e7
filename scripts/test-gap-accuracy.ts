// Prints the figures in docs/test-gaps.md. It installs two packages with their tests, and needs npm, micromamba, git and tar.
// Give a folder to keep the packages in, and a second run only repeats the scans.
import { execFileSync, spawnSync } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, mkdtempSync, readFileSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, relative, resolve } from 'node:path';
import * as v from 'valibot';

/** A function as the coverage tool itself describes it. */
interface KnownFunction {
  path: string;
  /** The public symbols that it is, or is a part of, as a finding would name them. */
  symbols: string[];
  ran: boolean;
}

interface Subject {
  title: string;
  folder: string;
  report: string;
  /** Unpacks it into the folder, and runs its tests under coverage. */
  prepare: (folder: string) => void;
  functionsIn: (folder: string) => KnownFunction[];
}

function run(cwd: string, program: string, ...args: string[]): string {
  return execFileSync(program, args, {
    cwd,
    encoding: 'utf8',
    maxBuffer: 2 ** 28,
    stdio: ['ignore', 'pipe', 'inherit'],
  });
}

/** Tests that fail for want of an optional package still leave a true report. */
function runTests(cwd: string, program: string, ...args: string[]): void {
  const { stdout } = spawnSync(program, args, { cwd, encoding: 'utf8', maxBuffer: 2 ** 28 });
  console.error(
    stdout
      .split('\n')
      .filter((line) => /\d+ passed/.test(line))
      .join('\n'),
  );
}

function readJson<T>(shape: v.GenericSchema<unknown, T>, path: string): T {
  return v.parse(shape, JSON.parse(readFileSync(path, 'utf8')));
}

const Istanbul = v.record(
  v.string(),
  v.object({
    fnMap: v.record(v.string(), v.object({ decl: v.object({ start: v.object({ line: v.number() }) }) })),
    f: v.record(v.string(), v.number()),
  }),
);

/** zod is formatted so that each top-level statement starts at the margin, and each member two spaces in. */
function exportAround(lines: readonly string[], line: number): string[] {
  const above = lines.slice(0, line);
  const start = above.findLast((text) => /^[a-z]/.test(text)) ?? '';
  const found = /^export (?:default )?(?:async |abstract )?(function\*?|const|let|class) ([\w$]*)/.exec(start);
  const name = found && (found[2] || 'default');
  if (!name || name.startsWith('_')) return [];
  const member = found[1] === 'class' ? above.findLast((text) => /^ {2}[^\s)>}\]/]/.test(text)) : undefined;
  const method = /^ {2}(?:(?:public|static|override|async|get|set) )*([a-z$][\w$]*)(?:[(<]| = [(<])/i.exec(
    member ?? '',
  )?.[1];
  return method ? [name, `${name}.${method}`] : [name];
}

const zod: Subject = {
  title: 'zod 3.25.76 (npm), Vitest 4 with V8, lcov',
  folder: 'zod',
  report: 'coverage/lcov.info',
  prepare(folder) {
    run(folder, 'npm', 'pack', '--silent', 'zod@3.25.76');
    run(folder, 'tar', 'xf', 'zod-3.25.76.tgz', '--strip-components=1', 'package/src');
    writeFileSync(join(folder, 'package.json'), '{ "private": true, "type": "module" }');
    const alias = [{ find: 'zod', replacement: join(folder, 'src') }];
    const coverage = { enabled: true, reportOnFailure: true, include: ['src/**'], reporter: ['lcovonly', 'json'] };
    const config = { resolve: { alias }, test: { isolate: false, coverage } };
    writeFileSync(join(folder, 'vitest.config.js'), `export default ${JSON.stringify(config)};`);
    run(folder, 'npm', 'install', '--silent', 'vitest@4', '@vitest/coverage-v8@4');
    runTests(folder, 'npx', 'vitest', 'run', '--reporter=dot');
  },
  functionsIn: (folder) =>
    Object.entries(readJson(Istanbul, join(folder, 'coverage/coverage-final.json'))).flatMap(([file, { fnMap, f }]) => {
      const lines = readFileSync(file, 'utf8').split('\n');
      return Object.entries(fnMap).map(([id, { decl }]) => ({
        path: relative(folder, file),
        symbols: exportAround(lines, decl.start.line),
        ran: (f[id] ?? 0) > 0,
      }));
    }),
};

const Lines = v.array(v.number());
const CoveragePy = v.object({
  files: v.record(
    v.string(),
    v.object({ functions: v.record(v.string(), v.object({ executed_lines: Lines, missing_lines: Lines })) }),
  ),
});

const PYTHON = 'env/bin/python';

/** Python itself says which names a module makes public. */
function allOf(folder: string, path: string): string[] {
  const name = path.replace(/(\/__init__)?\.py$/, '').replaceAll('/', '.');
  const script = `import importlib; print(*getattr(importlib.import_module(${JSON.stringify(name)}), '__all__', []))`;
  return run(folder, PYTHON, '-W', 'ignore', '-c', script).split(/\s+/).filter(Boolean);
}

const traitlets: Subject = {
  title: 'traitlets 5.9.0 (conda-forge), coverage.py 7, Cobertura',
  folder: 'traitlets',
  report: 'coverage.xml',
  prepare(folder) {
    const packages = ['python=3.11', 'traitlets=5.9.0', 'pytest=7', 'coverage=7'];
    run(
      folder,
      'micromamba',
      'create',
      '--yes',
      '--quiet',
      '--prefix',
      join(folder, 'env'),
      '--override-channels',
      '--channel',
      'conda-forge',
      ...packages,
    );
    cpSync(join(folder, 'env/lib/python3.11/site-packages/traitlets'), join(folder, 'traitlets'), { recursive: true });
    runTests(
      folder,
      PYTHON,
      '-m',
      'coverage',
      'run',
      '--source=./traitlets',
      '--omit=*/tests/*',
      '-m',
      'pytest',
      '-q',
      'traitlets',
    );
    for (const format of ['json', 'xml']) run(folder, PYTHON, '-m', 'coverage', format);
  },
  functionsIn: (folder) =>
    Object.entries(readJson(CoveragePy, join(folder, 'coverage.json')).files).flatMap(([path, { functions }]) => {
      const all = allOf(folder, path);
      const measured = Object.entries(functions).filter(
        ([name, { executed_lines, missing_lines }]) => name && executed_lines.length + missing_lines.length > 0,
      );
      const lines = readFileSync(join(folder, path), 'utf8').split('\n');
      const isStub = (line: number): boolean =>
        /^\s*(pass|\.\.\.|raise NotImplementedError)/.test(lines[line - 1] ?? '');
      return measured.map(([name, { executed_lines, missing_lines }]) => {
        const [outermost = '', member] = name.split('.');
        const isMethod = member !== undefined && !(outermost in functions);
        const isSpecial = /^__\w+__$/.test(member ?? '') && ![...executed_lines, ...missing_lines].every(isStub);
        const symbols = [
          outermost,
          ...(isMethod && (isSpecial || !member.startsWith('_')) ? [`${outermost}.${member}`] : []),
        ];
        const isPublic = !outermost.startsWith('_') && (all.length === 0 || all.includes(outermost));
        return { path, symbols: isPublic ? symbols : [], ran: executed_lines.length > 0 };
      });
    }),
};

const Gaps = v.object({
  gaps: v.array(v.object({ sourcePath: v.string(), symbol: v.string() })),
});

function share(part: readonly unknown[], whole: readonly unknown[]): string {
  return `${part.length} of ${whole.length} (${Math.round((100 * part.length) / whole.length)}%)`;
}

function rowOf({ title, report, functionsIn }: Subject, folder: string): string {
  const findings = (...more: string[]): string[] => {
    const json = run(folder, process.execPath, resolve('dist/cli.js'), 'test-gaps', '--base', 'HEAD', ...more);
    return v.parse(Gaps, JSON.parse(json)).gaps.map(({ sourcePath, symbol }) => `${sourcePath} ${symbol}`);
  };
  const functions = functionsIn(folder);
  const keysOf = (ran: boolean): string[] =>
    functions
      .filter((each) => each.ran === ran)
      .flatMap(({ path, symbols }) => symbols.map((symbol) => `${path} ${symbol}`));
  const ran = new Set(keysOf(true));
  // A class of which nothing ran stands for its JavaScript methods and its special methods.
  const isInUnrunClass = (key: string): boolean =>
    /\.ts \S+\.|\.__\w+__$/.test(key) && !ran.has(key.replace(/\.[^.]+$/, ''));
  const unrun = new Set(keysOf(false).filter((key) => !ran.has(key) && !isInUnrunClass(key)));

  const covered = findings('--coverage', report);
  const named = findings();
  const right = covered.filter((key) => unrun.has(key));
  for (const key of covered.filter((each) => !unrun.has(each)))
    console.error(`${ran.has(key) ? 'Ran' : 'No function'}: ${key}`);
  for (const key of [...unrun].filter((each) => !covered.includes(each))) console.error(`Missed: ${key}`);
  return `| ${title} | ${share(right, covered)} | ${share(right, [...unrun])} | ${share(
    named.filter((key) => unrun.has(key)),
    named,
  )} |`;
}

const home = resolve(process.argv[2] ?? mkdtempSync(join(tmpdir(), 'test-gaps-')));
const rows = [zod, traitlets].map((subject) => {
  const folder = join(home, subject.folder);
  if (!existsSync(join(folder, subject.report))) {
    mkdirSync(folder, { recursive: true });
    writeFileSync(join(folder, '.gitignore'), 'node_modules\nenv\n');
    run(folder, 'git', 'init', '--quiet');
    run(
      folder,
      'git',
      '-c',
      'user.name=Example',
      '-c',
      'user.email=example@example.com',
      'commit',
      '--quiet',
      '--allow-empty',
      '-m',
      'Start',
    );
    subject.prepare(folder);
  }
  return rowOf(subject, folder);
});
console.log(
  '| Package | With coverage: findings that never ran | Unrun functions found | Naming rule: findings that never ran |\n|---|---|---|---|',
);
console.log(rows.join('\n'));
