// Compiles the schemas to plain functions in src/generated, so that no run pays for compiling them.
import { mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { _, Ajv } from 'ajv';
import standalone from 'ajv/dist/standalone/index.js';
import { build } from 'esbuild';
import { isDateTime } from '../src/support/date-time.js';

const SHAPES = [
  { name: 'feedback', type: 'Feedback' },
  { name: 'review', type: 'Review' },
  { name: 'choice', type: 'ChoiceFileV1' },
  { name: 'choice-v2', type: 'ChoiceFileV2', file: 'choice', exported: 'schemaV2' },
  { name: 'seed', type: 'Seed' },
  { name: 'test-gaps', type: 'TestGapFile' },
];

async function writeValidator(name: string, schema: object, allErrors: boolean): Promise<void> {
  const ajv = new Ajv({
    allErrors,
    strict: false,
    messages: false,
    formats: { 'date-time': isDateTime },
    code: { source: true, esm: true, formats: _`formats` },
  });
  const contents = `import { isDateTime } from '../support/date-time.js';
    const formats = { 'date-time': isDateTime };
    ${standalone.default(ajv, ajv.compile(schema))}`;
  // ajv asks for its helpers with `require`, even in a module, so they are bundled in.
  await build({
    stdin: { contents, resolveDir: '.' },
    outfile: `src/generated/${name}.js`,
    bundle: true,
    format: 'esm',
    external: ['../support/date-time.js'],
  });
}

function write(name: string, ...lines: string[]): void {
  writeFileSync(`src/generated/${name}`, `${lines.join('\n')}\n`);
}

rmSync('src/generated', { recursive: true, force: true });
mkdirSync('src/generated', { recursive: true });
for (const { name, type, file = name, exported = 'schema' } of SHAPES) {
  const json = JSON.stringify((await import(`../src/protocol/schemas/${file}.js`))[exported]);
  await writeValidator(`${name}.first-error`, JSON.parse(json), false);
  await writeValidator(`${name}.all-errors`, JSON.parse(json), true);
  write(
    `${name}.js`,
    `import validateAll from './${name}.all-errors.js';`,
    `import validate from './${name}.first-error.js';`,
    `export const shape = { validate, validateAll, schema: ${json} };`,
  );
  write(
    `${name}.d.ts`,
    `import type { Shape } from '../protocol/reading/shape.js';`,
    `import type { ${type} } from '../protocol/schemas/${file}.js';`,
    `export declare const shape: Shape<${type}>;`,
  );
}

// The version alone, so that dist/ does not change with every other line of package.json.
const { version } = JSON.parse(readFileSync('package.json', 'utf8'));
write('version.ts', `export const VERSION = ${JSON.stringify(version)};`);

// `init --skill` writes it, wherever the command is installed.
write('skill.ts', `export const SKILL = ${JSON.stringify(readFileSync('skills/review-rounds/SKILL.md', 'utf8'))};`);
