// Builds dist/, schemas/, the inputs in action.yml and the tables in docs/reference.md.
// They are committed, and .ci/run fails if they differ from a fresh build.
import { chmodSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { build } from 'esbuild';
import { schema as choiceSchema, schemaV2 as choiceSchemaV2 } from '../src/protocol/schemas/choice.js';
import { writeActionInputs } from './action-inputs.js';
import { buildForm } from './build-form.js';
import { licencesOf } from './licences.js';
import { writeReferenceTables } from './reference-tables.js';
import { publishedSchema } from './report-schema.js';
import { settingsSchema } from './settings-schema.js';
import { writeTypes } from './types.js';

rmSync('dist', { recursive: true, force: true });
const { metafile } = await build({
  entryPoints: {
    index: 'src/action/index.ts',
    cli: 'src/cli/index.ts',
    'app-worker': 'src/app/worker.ts',
    library: 'src/library.ts',
  },
  outdir: 'dist',
  bundle: true,
  platform: 'node',
  target: 'node20',
  format: 'cjs',
  mainFields: ['module', 'main'],
  minify: true,
  legalComments: 'none',
  // Only an App with REDIS_URL needs these, and they are larger than all the rest.
  external: ['bullmq', 'ioredis'],
  metafile: true,
});
await writeTypes();
const form = await buildForm();
writeFileSync('dist/form.html', form.html);
chmodSync('dist/cli.js', 0o755);
writeFileSync('dist/package.json', '{ "type": "commonjs" }\n');
writeFileSync(
  'dist/licenses.txt',
  licencesOf(
    [metafile, form.metafile].flatMap(({ outputs }) =>
      Object.values(outputs).flatMap(({ inputs }) => Object.keys(inputs)),
    ),
  ),
);

mkdirSync('schemas', { recursive: true });
writeFileSync('schemas/report.v1.schema.json', `${JSON.stringify(publishedSchema(), null, 2)}\n`);
writeFileSync('schemas/choice.v2.schema.json', `${JSON.stringify(choiceSchemaV2, null, 2)}\n`);
writeFileSync('schemas/choice.v1.schema.json', `${JSON.stringify(choiceSchema, null, 2)}\n`);
writeFileSync('schemas/settings.v1.schema.json', `${JSON.stringify(settingsSchema(), null, 2)}\n`);

writeActionInputs();
writeReferenceTables();
