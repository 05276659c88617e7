// Code that a usual run never calls, but whose callers cannot wait for an `import()`. Each module is built as a file of
// its own, and the bundles get a stand-in that requires it on first use. Parsing it all would slow every start.
import { type BuildOptions, build, type Plugin } from 'esbuild';

const MODULES = [
  { file: 'jsonc', source: 'jsonc-parser', exports: ['getLocation', 'parse', 'printParseErrorCode', 'visit'] },
  { file: 'picomatch', source: 'picomatch/posix.js', exports: ['default'] },
  { file: 'entities', source: 'micromark-util-decode-string', exports: ['decodeString'] },
  { file: 'choice', source: './src/generated/choice.js', exports: ['shape'] },
  { file: 'seed', source: './src/generated/seed.js', exports: ['shape'] },
  { file: 'test-gaps', source: './src/generated/test-gaps.js', exports: ['shape'] },
];

type Module = (typeof MODULES)[number];

/** Returns the files that went into them. */
export async function buildOnFirstUse(options: BuildOptions): Promise<string[]> {
  const builds = MODULES.map(({ file, source, exports }) =>
    build({
      ...options,
      stdin: { contents: `export { ${exports.join()} } from '${source}';`, resolveDir: '.' },
      outfile: `dist/on-first-use/${file}.js`,
      format: 'cjs',
      metafile: true,
    }),
  );
  const outputs = (await Promise.all(builds)).flatMap(({ metafile }) => Object.values(metafile.outputs));
  return outputs.flatMap(({ inputs }) => Object.keys(inputs));
}

function standInFor({ file, exports }: Module): string {
  const lines = exports.map((name, n) => `const export${n} = standIn('${name}'); export { export${n} as ${name} };`);
  return `
    let loaded;
    const load = (name) => (loaded ??= require('../on-first-use/${file}.js'))[name];
    const standIn = (name) =>
      new Proxy(() => {}, { get: (_, key) => load(name)[key], apply: (_, __, args) => load(name)(...args) });
    ${lines.join('\n')}`;
}

/** For a bundle whose code lies one folder below dist/. */
export const onFirstUse: Plugin = {
  name: 'on-first-use',
  setup(bundler) {
    bundler.onResolve({ filter: /^\.\.\/on-first-use\// }, () => ({ external: true }));
    for (const module of MODULES) {
      const namespace = `on-first-use-${module.file}`;
      const filter = new RegExp(`${module.source.replace('./src', '')}$`);
      bundler.onResolve({ filter }, () => ({ path: module.file, namespace, sideEffects: false }));
      bundler.onLoad({ filter: /./, namespace }, () => ({ contents: standInFor(module) }));
    }
  },
};
