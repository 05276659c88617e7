// Builds dist/, schemas/ and the inputs in action.yml. They are committed, and .ci/run fails if they differ from a fresh build.
import { chmodSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, relative, resolve, sep } from 'node:path';
import { build, type Plugin, transform } from 'esbuild';
import { schema as choiceSchema } from '../src/protocol/schemas/choice.js';
import { writeActionInputs } from './action-inputs.js';
import { licencesOf } from './licences.js';
import { buildOnFirstUse, onFirstUse } from './on-first-use.js';
import { publishedSchema } from './report-schema.js';
import { writeTypes } from './types.js';

const OUTPUT = { platform: 'node', target: 'node20', minify: true, legalComments: 'none' } as const;
const BUNDLING = { ...OUTPUT, bundle: true, mainFields: ['module', 'main'] };

/**
 * @actions/core imports undici, which is larger than all the rest, for a fetch that we never call: our requests
 * go through node:http, proxies included (src/forge/github/http.ts).
 */
const withoutUndici: Plugin = {
  name: 'without-undici',
  setup(bundler) {
    bundler.onResolve({ filter: /^undici$/ }, () => ({ path: 'undici', namespace: 'left-out' }));
    bundler.onLoad({ filter: /./, namespace: 'left-out' }, () => ({
      contents: `export class ProxyAgent {} export function fetch() { throw new Error('undici is not bundled'); }`,
    }));
  },
};

/**
 * esbuild makes a part for each set of `import()`s that share code, which would cut what every start needs into dozens
 * of files. When each of them imports the entry point as well, that code stays in one.
 */
function keepingTogether(entry: string): Plugin {
  return {
    name: 'keeping-together',
    setup(bundler) {
      bundler.onResolve({ filter: /^\./ }, ({ kind, path, resolveDir }) =>
        kind === 'dynamic-import' ? { path: fromRoot(resolve(resolveDir, path)), namespace: 'on-demand' } : undefined,
      );
      bundler.onLoad({ filter: /./, namespace: 'on-demand' }, ({ path }) => ({
        contents: `import './${entry}'; export * from './${path}';`,
        resolveDir: '.',
      }));
    },
  };
}

/** The names of the parts depend on it, so it is the same in every checkout. */
function fromRoot(path: string): string {
  return relative('.', path).replaceAll(sep, '/');
}

/**
 * Bundles one entry point, split so that a run loads only what it uses, and returns the files that went into it.
 * esbuild splits only ES modules, but CommonJS starts faster, so each part is converted afterwards.
 */
async function bundle(name: string, source: string, plugins: Plugin[] = []): Promise<string[]> {
  const { outputFiles, metafile } = await build({
    ...BUNDLING,
    entryPoints: { [name]: source },
    outdir: 'dist',
    chunkNames: `${name}/[name]-[hash]`,
    splitting: true,
    format: 'esm',
    // Only an App with REDIS_URL needs these, and they are larger than all the rest.
    external: ['bullmq', 'ioredis'],
    plugins: [withoutUndici, keepingTogether(source), ...plugins],
    metafile: true,
    write: false,
  });
  for (const { path, text } of outputFiles) {
    const { code } = await transform(text, { ...OUTPUT, format: 'cjs', supported: { 'dynamic-import': false } });
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, code);
  }
  return Object.values(metafile.outputs).flatMap(({ inputs }) => Object.keys(inputs));
}

rmSync('dist', { recursive: true, force: true });
const bundled = await Promise.all([
  bundle('index', 'src/action/index.ts', [onFirstUse]),
  bundle('cli', 'src/cli/index.ts', [onFirstUse]),
  bundle('app-worker', 'src/app/worker.ts', [onFirstUse]),
  bundle('library', 'src/library.ts'),
  buildOnFirstUse(BUNDLING),
]);
await writeTypes();
chmodSync('dist/cli.js', 0o755);
writeFileSync('dist/package.json', '{ "type": "commonjs" }\n');
writeFileSync('dist/licenses.txt', licencesOf(bundled.flat()));

mkdirSync('schemas', { recursive: true });
writeFileSync('schemas/report.v1.schema.json', `${JSON.stringify(publishedSchema(), null, 2)}\n`);
writeFileSync('schemas/choice.v1.schema.json', `${JSON.stringify(choiceSchema, null, 2)}\n`);

writeActionInputs();
