import { execSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, posix } from 'node:path';
import { compile } from 'json-schema-to-typescript';
import { publishedSchema } from './report-schema.js';

/** The report's types, written out from its schema. Those that tsc emits would need TypeBox installed. */
async function reportTypes(): Promise<string> {
  const types = await compile({ ...publishedSchema(), title: 'Report' }, 'Report', {
    additionalProperties: false,
    bannerComment: '',
    ignoreMinAndMaxItems: true,
  });
  // Unlike an interface, an alias can be passed where any JSON object is expected.
  return types.replace(/^export interface (\w+) /gm, 'export type $1 = ');
}

/** Writes the library's declarations to dist/types: its own, and those that they import. */
export async function writeTypes(): Promise<void> {
  const emitted = mkdtempSync(join(tmpdir(), 'types-'));
  try {
    execSync(
      `npx tsc --noEmit false --declaration --emitDeclarationOnly --noCheck --rootDir src --outDir "${emitted}"`,
      { stdio: 'inherit' },
    );
    writeFileSync(join(emitted, 'report/schema.d.ts'), await reportTypes());
    const needed = new Set(['library.d.ts']);
    for (const path of needed) {
      const declarations = readFileSync(join(emitted, path), 'utf8');
      mkdirSync(dirname(join('dist/types', path)), { recursive: true });
      writeFileSync(join('dist/types', path), declarations);
      for (const [, imported = ''] of declarations.matchAll(/(?:from |import\()['"]([^'"]+)['"]/g)) {
        if (!imported.startsWith('.')) throw new Error(`${path} imports ${imported}, which users do not have.`);
        needed.add(posix.join(path, '..', imported.replace(/\.js$/, '.d.ts')));
      }
    }
  } finally {
    rmSync(emitted, { recursive: true });
  }
}
