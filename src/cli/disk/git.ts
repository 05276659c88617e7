import { spawnSync } from 'node:child_process';
import { Refusal } from '../../support/refusal.js';

/** `remedy` is for the failure that a user is likely to cause. */
export function git(cwd: string, args: string[], remedy = 'Check the repository.', input = ''): Buffer {
  const { error, status, stdout, stderr } = spawnSync('git', args, { cwd, input, maxBuffer: Infinity });
  if (error) throw new Refusal(`git could not be run: ${error.message}. Install it, and put it on the PATH.`);
  if (status === 0) return stdout;
  throw new Refusal(`${remedy} git ${args[0]} said: ${stderr.toString().trim().split('\n')[0] || 'nothing'}`);
}

/** What git prints, or nothing where it fails or is missing. */
export function askGit(cwd: string, ...words: string[]): string {
  const { status, stdout } = spawnSync('git', words, { cwd, encoding: 'utf8' });
  return status === 0 ? stdout.trim() : '';
}

export function findCheckoutRoot(): string {
  const printed = git('.', ['rev-parse', '--show-toplevel'], 'This is not a git checkout. Run it inside one.');
  return printed.toString().replace(/\r?\n$/, '');
}
