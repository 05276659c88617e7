import { posix } from 'node:path';
import type { Source } from './plan.js';
import type { Stack } from './stacks.js';

const JS_IMPORT = /\b(?:from|import|require)\s{0,20}\(?\s{0,20}["']([^"'\n]{1,300})["']/g;
const PYTHON_IMPORT = /^[ \t]*(?:from[ \t]+([\w.]+)[ \t]+)?import[ \t]+(\([^()]{0,5000}\)|.*)/gm;

/** Swift and Kotlin see the other files of a module without importing them. */
const WHOLE_MODULE = '*';

/** The last part of what a file is imported as. Aliases make the rest unreliable. */
export function moduleNameOf(path: string, stack: Stack): string {
  if (stack.name !== 'node' && stack.name !== 'python') return WHOLE_MODULE;
  return posix.basename(path.replace(/\.([cm]?[jt]sx?|py)$/, '').replace(/(^|\/)(index|__init__)$/, ''));
}

/** The same for everything that a source imports. */
export function listImports({ path, stack }: Source, text: string): string[] {
  if (stack.name === 'node')
    return [...text.matchAll(JS_IMPORT)].map(([, target = '']) =>
      moduleNameOf(
        target.startsWith('.') ? posix.join(posix.dirname(path), target).replace(/^\.\/?$/, '') : target,
        stack,
      ),
    );
  if (stack.name !== 'python') return [WHOLE_MODULE];
  return [...text.matchAll(PYTHON_IMPORT)].flatMap(([, from = '', names = '']) => [
    /^\.+$/.test(from)
      ? posix.basename(posix.join(posix.dirname(path), '../'.repeat(from.length - 1)))
      : (from.split('.').at(-1) ?? ''),
    ...(names.match(/\w+/g) ?? []),
  ]);
}
