// Compiles the schemas to plain functions in src/generated, so that no run pays for compiling them.
import { mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { _, Ajv } from 'ajv';
import standalone from 'ajv/dist/standalone/index.js';
import { LIMITS } from '../src/protocol/limits.js';
import { isDateTime } from '../src/support/date-time.js';

const SHAPES = [
  { name: 'feedback', source: 'protocol/schemas/feedback', type: 'Feedback' },
  { name: 'review', source: 'protocol/schemas/review', type: 'Review' },
  { name: 'choice', source: 'protocol/schemas/choice', type: 'ChoiceFile' },
  { name: 'seed', source: 'protocol/schemas/seed', type: 'Seed' },
  { name: 'test-gaps', source: 'protocol/schemas/test-gaps', type: 'TestGapFile' },
];

interface Schema {
  properties: Record<string, { type?: unknown }>;
}

function listsIn({ properties }: Schema): [string, unknown][] {
  return Object.entries(properties).filter(([, { type }]) => [type].flat().includes('array'));
}

/** One function for each top-level list, so that V8 compiles only those that a file has. */
function inParts(schema: Schema): object {
  const lists = listsIn(schema);
  const references = lists.map(([key]) => [key, { $ref: `#/definitions/${key}` }]);
  return {
    ...schema,
    definitions: Object.fromEntries(lists),
    properties: { ...schema.properties, ...Object.fromEntries(references) },
  };
}

/** ajv writes out the schema and each of its parts again. Every start would parse them, so they all point to one copy. */
function withOneCopy(schema: Schema, validator: string): string {
  let code = validator.replace(` = ${JSON.stringify(inParts(schema))};`, ' = schema;');
  for (const [key, list] of listsIn(schema))
    code = code.replace(` = ${JSON.stringify(list)};`, ` = schema.properties.${key};`);
  return `const schema = JSON.parse(${JSON.stringify(JSON.stringify(schema))});\n${code}`;
}

function compile(schema: Schema): string {
  const code = { source: true, esm: true, formats: _`formats` };
  const ajv = new Ajv({
    allErrors: true,
    inlineRefs: false,
    strict: false,
    messages: false,
    formats: { 'date-time': isDateTime },
    code,
  });
  const validator = standalone
    .default(ajv, ajv.compile(JSON.parse(JSON.stringify(inParts(schema)))))
    // ajv asks for its helper with `require`, even when it writes a module.
    .replaceAll('require("ajv/dist/runtime/ucs2length").default', '(ucs2length.default ?? ucs2length)')
    // Counting characters takes a loop, which a text's length can nearly always spare.
    .replace(/func\d+\((data\d*)\) < 1\)/g, '$1.length < 1)')
    .replace(/func\d+\((data\d*)\) > (\d+)/g, '$1.length > $2 && $&')
    // Every start parses this code, and half of it is error bookkeeping. We read `schemaPath` only inside a `oneOf`.
    .replace(/schemaPath:"(?![^"]*oneOf\/)[^"]*",/g, '')
    .replace(
      /const (err\d+) = (\{.*?\});if\(vErrors === null\)\{vErrors = \[\1\];\}else \{vErrors\.push\(\1\);\}/g,
      'vErrors=add(vErrors,$2);',
    )
    // A minifier cannot shorten keys, so an error's parts are passed by position.
    .replace(
      /add\(vErrors,\{(?:instancePath:)?(instancePath(?:(?!schemaPath)[^{};])*?),keyword:("\w+"),params:(\{.*?\})\}\);/g,
      'addParts(vErrors,$1,$2,$3);',
    )
    // Messages take these from the schema.
    .replace(/("(?:type|enum|const|pattern|format)"),\{(?:type|allowedValues?|pattern|format): [^;]*?\}\);/g, '$1);');
  return [
    `import ucs2length from 'ajv/dist/runtime/ucs2length.js';`,
    `import { isDateTime } from '../support/date-time.js';`,
    `const formats = { 'date-time': isDateTime };`,
    `const add = (errors, error) => (errors ??= [], errors.length < ${LIMITS.schemaErrors} && errors.push({ schemaPath: '', ...error }), errors);`,
    `const addParts = (errors, instancePath, keyword, params = {}) => add(errors, { instancePath, keyword, params });`,
    withOneCopy(schema, validator),
    'export const shape = { validate, schema };',
  ].join('\n');
}

rmSync('src/generated', { recursive: true, force: true });
mkdirSync('src/generated', { recursive: true });
for (const { name, source, type } of SHAPES) {
  const { schema } = await import(`../src/${source}.js`);
  const write = (ending: string, ...lines: string[]): void =>
    writeFileSync(`src/generated/${name}${ending}`, `${lines.join('\n')}\n`);
  write('.js', compile(schema));
  write(
    '.d.ts',
    `import type { Shape } from '../protocol/reading/shape.js';`,
    `import type { ${type} } from '../${source}.js';`,
    `export declare const shape: Shape<${type}>;`,
  );
}

// The version alone, so that dist/ does not change with every other line of package.json.
const { version } = JSON.parse(readFileSync('package.json', 'utf8'));
writeFileSync('src/generated/version.ts', `export const VERSION = ${JSON.stringify(version)};\n`);
