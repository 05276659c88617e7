import { existsSync, readFileSync, realpathSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { type JsonPath, valueAt } from '../../support/json.js';
import { askGit } from '../disk/git.js';

/** A git or download URL on github.com, or npm's `github:owner/repo`. */
const ON_GITHUB =
  /^(?:(?:[\w+]+:\/\/)?(?:[^@/]+@)?(?:codeload\.|www\.)?github\.com[:/]|github:)(\w[\w-]*\/[\w.-]+?)(?:\.git)?(?:[/#]|$)/;

function valueInFile(path: string, at: JsonPath): unknown {
  try {
    return valueAt(JSON.parse(readFileSync(path, 'utf8')), at);
  } catch {
    return undefined;
  }
}

/** The `owner/repo` on GitHub that the package in this folder came from, or else the one that it names. */
export function repositoryOfPackage(folder: string): string | undefined {
  const [, project, key = ''] = /^(.*?)\/(node_modules\/.*)$/.exec(folder.replaceAll('\\', '/')) ?? [];
  const lockFiles = project === undefined ? [] : ['node_modules/.package-lock.json', 'package-lock.json'];
  const field = valueInFile(join(folder, 'package.json'), ['repository']);
  const addresses = [
    ...lockFiles.map((name) => valueInFile(`${project}/${name}`, ['packages', key, 'resolved'])),
    // Without a .git of its own, git would answer for the project around it.
    existsSync(join(folder, '.git')) && askGit(folder, 'config', '--get', 'remote.origin.url'),
    // In this field alone, a bare `owner/repo` means GitHub.
    typeof field === 'string' ? field.replace(/^(?=[\w-]+\/)/, 'github:') : valueAt(field, ['url']),
  ];
  return addresses.flatMap((address) => (typeof address === 'string' && ON_GITHUB.exec(address)?.[1]) || [])[0];
}

/** A branch, because a fork copies the default branch and no tag. */
const REF = 'main';

export const PLACEHOLDER = `OWNER/REPO@${REF}`;

/** The Action that belongs to the running program, as a workflow names it. */
export function findOwnAction(): string {
  // The program is dist/cli.js, perhaps through a link in node_modules/.bin.
  const repository = repositoryOfPackage(resolve(realpathSync(process.argv[1] ?? '.'), '../..'));
  return repository ? `${repository}@${REF}` : PLACEHOLDER;
}
