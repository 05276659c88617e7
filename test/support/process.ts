import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { delimiter } from 'node:path';
import { text } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';

export const ROOT = fileURLToPath(new URL('../..', import.meta.url));

/** Runs a program to its end without blocking, so that a server in this process can answer it. */
export async function runProgram(program, args, options = {}) {
  const child = spawn(program, args, { stdio: ['ignore', 'pipe', 'pipe'], ...options });
  const [stdout, stderr, [code]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, 'close')]);
  return { code, stdout, stderr };
}

/** The built command, with no environment but what is given, and stand-ins for `gh` and `ssh`. */
export function cli(args, { cwd = ROOT, env = {}, nodeOptions = [] } = {}) {
  return runProgram(process.execPath, [...nodeOptions, `${ROOT}dist/cli.js`, ...args], {
    cwd,
    env: { PATH: `${ROOT}test/support/bin${delimiter}${process.env.PATH}`, ...env },
  });
}
