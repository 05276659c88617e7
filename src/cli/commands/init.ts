import { existsSync, readFileSync, realpathSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { type JsonPath, valueAt } from '../../support/json.js';
import { Refusal } from '../../support/refusal.js';
import { hasInvisible, quote, quoteAll, sameText, shellWord, visible } from '../../support/text.js';
import { shownPath } from '../disk/files.js';
import { askGit } from '../disk/git.js';
import { findRepositoryRoot } from '../disk/walk.js';
import { writeFiles } from '../disk/write.js';
import { workflowsFor } from './workflows.js';

export interface InitOptions {
  branch?: string;
  action?: string;
  force?: boolean;
  commit?: boolean;
}

function guessDefaultBranch(root: string): string {
  const git = (...words: string[]): string => askGit(root, ...words);
  const remote = git('symbolic-ref', '--short', 'refs/remotes/origin/HEAD').replace(/^origin\//, '');
  return (
    remote ||
    (['main', 'master', 'trunk'].find(
      (name) => git('branch', '--list', name) || git('branch', '--show-current') === name,
    ) ??
      'main')
  );
}

function isOnGitHubsCloud(root: string): boolean {
  const origin = askGit(root, 'remote', 'get-url', 'origin');
  return /^(\w+:\/\/)?([^@/]+@)?((ssh\.|www\.)?github\.com|[\w-]+\.ghe\.com)[:/]/i.test(origin);
}

const PLACEHOLDER = 'OWNER/REPO@v1';

function defaultAction(): string {
  // The running program is dist/cli.js, perhaps through a link in node_modules/.bin.
  const repository = repositoryOfPackage(resolve(realpathSync(process.argv[1] ?? '.'), '../..'));
  return repository ? `${repository}@v1` : PLACEHOLDER;
}

function noteOn(action: string): string {
  if (action !== PLACEHOLDER) return `The workflows use the Action at ${action}. To use another, give --action.`;
  return `The workflows cannot run yet: this installation does not say which GitHub repository hosts the Action.
Replace OWNER/REPO in both files with that repository, or run init again with --force --action owner/repo@v1.`;
}

/** A ruleset adds to whatever protection the branch has, so the command overwrites nothing. */
function stepsLeft(branch: string): string {
  const ruleset = {
    name: 'review-rounds',
    target: 'branch',
    enforcement: 'active',
    conditions: { ref_name: { include: [`refs/heads/${branch}`], exclude: [] } },
    rules: [
      {
        type: 'required_status_checks',
        parameters: {
          strict_required_status_checks_policy: true,
          required_status_checks: [{ context: 'review-rounds' }],
        },
      },
    ],
  };
  return `What is left:

1. Merge these files into ${branch} first. Commands and forks work only from there.

2. Then require the status "review-rounds". Until you do, nothing enforces the gate. As an admin:

   echo ${shellWord(JSON.stringify(ruleset))} | gh api --method POST 'repos/{owner}/{repo}/rulesets' --input -

3. Require up-to-date branches, or a merge queue. Otherwise two pull requests merged seconds apart can each bring a
   different copy. The command above requires up-to-date branches; with a queue, change "true" to "false" in it.
`;
}

export function init({ branch: given, action = defaultAction(), force, commit }: InitOptions): void {
  const root = findRepositoryRoot(resolve('.')) ?? resolve('.');
  const branch = given ?? guessDefaultBranch(root);
  if (!/^[^\s~^:?*[\\]+$/.test(branch) || hasInvisible(branch))
    throw new Refusal(`--branch: ${quote(branch)} is not the name of a branch. Give one such as main.`);
  if (!/^(\.\/[\w./-]*|[\w.-]+\/[\w./-]+@[\w./-]+)$/.test(action))
    throw new Refusal(`--action: ${quote(action)} is not an Action. Give owner/repo@ref.`);

  const files = Object.entries(workflowsFor({ branch, action, commit, canQueue: isOnGitHubsCloud(root) })).map(
    ([name, content]) => {
      const path = shownPath(join(root, name));
      const present = existsSync(path) ? readFileSync(path, 'utf8') : undefined;
      return { path, content, isCurrent: sameText(present, content), exists: present !== undefined };
    },
  );
  const inTheWay = files.filter(({ exists, isCurrent }) => exists && !isCurrent).map(({ path }) => path);
  if (inTheWay.length && !force)
    throw new Refusal(
      `Nothing was written, because other content is in ${quoteAll(inTheWay)}. Move it away, or give --force to overwrite it.`,
    );
  writeFiles(
    files.filter(({ isCurrent }) => !isCurrent),
    force,
  );
  for (const { path, isCurrent } of files) {
    process.stdout.write(`${isCurrent ? 'Already there:' : 'Wrote'} ${visible(path)}\n`);
  }
  process.stdout.write(`\n${noteOn(action)}\n\n${stepsLeft(branch)}`);
}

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
