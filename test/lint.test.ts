import { readFileSync } from 'node:fs';
import { posix } from 'node:path';
import { expect, test } from 'vitest';
import { folderWith } from './support/harness.js';
import { ROOT, runProgram } from './support/process.js';

const LAYERS = [
  'support',
  'protocol',
  'documents',
  'rounds',
  'settings',
  'report',
  'gate',
  'log',
  'draft',
  'render',
  'test-gaps',
  'form',
  'forge',
  'bot',
];
const ENTRY_POINTS = ['action', 'app', 'cli'];
const FOLDERS = [...LAYERS, ...ENTRY_POINTS];

/** Lints these files under the project's configuration, and lists each fault as "rule file". */
async function faultsIn(files) {
  const cwd = folderWith({
    ...files,
    'biome.json': readFileSync(`${ROOT}biome.json`, 'utf8'),
    '.gitignore': 'node_modules',
  });
  const biome = `${ROOT}node_modules/@biomejs/biome/bin/biome`;
  const { code, stdout } = await runProgram(
    process.execPath,
    [biome, 'lint', '--reporter=github', '--max-diagnostics=none'],
    { cwd },
  );
  const faults = [...stdout.matchAll(/^::error title=lint\/\w+\/(\w+),file=(?:[^,]*\/)?(src\/[^,]+)/gm)];
  expect(code).toBe(faults.length ? 1 : 0);
  return faults.map(([, rule, file]) => `${rule} ${file}`).sort();
}

const importing = (path) => `export { value } from '${path}';\n`;

test('a folder may import the layers before it, and nothing else', async () => {
  const targets = [...FOLDERS.map((folder) => `${folder}/value`), 'library'];
  const imports = FOLDERS.flatMap((from) =>
    targets.map((target) => {
      const to = posix.dirname(target);
      const isAllowed = from === to || LAYERS.slice(0, FOLDERS.indexOf(from)).includes(to);
      return { file: `src/${from}/inner/${target.replace('/', '-')}.ts`, path: `../../${target}.js`, isAllowed };
    }),
  );
  expect(await faultsIn(Object.fromEntries(imports.map(({ file, path }) => [file, importing(path)])))).toEqual(
    imports
      .filter(({ isAllowed }) => !isAllowed)
      .map(({ file }) => `noRestrictedImports ${file}`)
      .sort(),
  );
});

test('lazy and type-only imports count, and so do the library and generated code', async () => {
  const refused = {
    'src/gate/lazy.ts': "export const load = () => import('../bot/value.js');\n",
    'src/gate/type.ts': "import type { Value } from '../bot/value.js';\nexport type Values = Value[];\n",
    'src/library.ts': importing('./cli/value.js'),
    'src/support/shape.ts': importing('../generated/review.js'),
  };
  const allowed = {
    'src/cli/serve.ts': "export const load = () => import('../app/serve.js');\n",
    'src/protocol/shape.ts': importing('../generated/review.js'),
  };
  expect(await faultsIn({ ...refused, ...allowed })).toEqual(
    Object.keys(refused).map((file) => `noRestrictedImports ${file}`),
  );
});

test.each([
  ['values', (own, other) => `import { ${other} } from './${other}.js';\nexport const ${own} = () => ${other};\n`],
  ['types', (own, other) => `import type { ${other} } from './${other}.js';\nexport type ${own} = ${other}[];\n`],
])('two files may not import %s from each other', async (_, source) => {
  expect(await faultsIn({ 'src/gate/a.ts': source('a', 'b'), 'src/gate/b.ts': source('b', 'a') })).toEqual([
    'noImportCycles src/gate/a.ts',
    'noImportCycles src/gate/b.ts',
  ]);
});

test('a function may have a cognitive complexity of 15, and no more', async () => {
  const branching = (count) => `export function f(g: () => boolean) {\n${'if (g()) g();\n'.repeat(count)}}\n`;
  expect(await faultsIn({ 'src/gate/a.ts': branching(15), 'src/gate/b.ts': branching(16) })).toEqual([
    'noExcessiveCognitiveComplexity src/gate/b.ts',
  ]);
});
