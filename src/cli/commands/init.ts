import { existsSync, lstatSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { SKILL } from '../../generated/skill.js';
import { type GivenSettings, parseSetting } from '../../settings/settings.js';
import { SETTINGS_PATH, type SettingsFile } from '../../settings/settings-file.js';
import { Refusal } from '../../support/refusal.js';
import { hasInvisible, quote, quoteAll, sameText, shellWord, visible } from '../../support/text.js';
import { askGit } from '../disk/git.js';
import { findRepositoryRoot, shownPath } from '../disk/paths.js';
import { writeFiles } from '../disk/write.js';
import { tell } from '../output.js';
import { remoteRepositories, repositoryOfRemote } from '../remote/remotes.js';
import { parseSettingFlags, readLocalSettingsFile } from '../settings.js';
import { findOwnAction, PLACEHOLDER } from './init-action.js';
import { settingsFileFor, type WorkflowOptions, workflowsFor } from './init-files.js';

interface InitOptions {
  branch?: string;
  action?: string;
  reviewers?: string[];
  force?: boolean;
  commit?: boolean;
  skill?: boolean;
}

function guessDefaultBranch(root: string): string {
  const git = (...words: string[]): string => askGit(root, ...words);
  const remote = git('symbolic-ref', '--short', 'refs/remotes/origin/HEAD').replace(/^origin\//, '');
  const exists = (name: string): boolean =>
    git('branch', '--list', name) !== '' || git('branch', '--show-current') === name;
  return remote || (['main', 'master', 'trunk'].find(exists) ?? 'main');
}

function isOnGitHubsCloud(): boolean {
  const { origin = '' } = repositoryOfRemote('origin') ?? remoteRepositories()[0] ?? {};
  return /^https:\/\/(github\.com|[\w-]+\.ghe\.com)$/.test(origin);
}

function describeAction(action: string): string {
  if (action === PLACEHOLDER)
    return `The workflows cannot run yet: this installation does not say which GitHub repository hosts the Action.
Replace OWNER/REPO in these files with that repository, or run init again with --force --action owner/repo@main.`;
  return `The workflows use the Action at ${action}. To use another, give --action.
If that repository is private, share it first: in its Settings > Actions > General, under Access.`;
}

const OTHER_HOST = `This checkout has no remote on github.com or ghe.com. For Enterprise Server, set "runs-on" to the label of your own
runners, and copy the Action's repository to that server.`;

/** GitHub's id of the role. */
const REPOSITORY_ADMINS = { actor_type: 'RepositoryRole', actor_id: 5, bypass_mode: 'always' };

/** A ruleset adds to whatever protection the branch has, so the command overwrites nothing. */
function describeStepsLeft(branch: string, context: string): string {
  const ruleset = {
    name: context,
    target: 'branch',
    enforcement: 'active',
    bypass_actors: [],
    conditions: { ref_name: { include: [`refs/heads/${branch}`], exclude: [] } },
    rules: [
      {
        type: 'required_status_checks',
        parameters: { strict_required_status_checks_policy: true, required_status_checks: [{ context }] },
      },
    ],
  };
  return `What is left:

1. Merge these files into ${branch} first. Commands and forks work only from there, and that push gives the open pull
   requests a status.

2. Then require the status ${quote(context)}. Until you do, nothing enforces the gate. As an admin:

   echo ${shellWord(JSON.stringify(ruleset))} | gh api --method POST 'repos/{owner}/{repo}/rulesets' --input -

   This also stops every direct push to ${branch}, an admin's too. To let admins push, and merge past the gate, put
   ${JSON.stringify(REPOSITORY_ADMINS)} in "bypass_actors". Other roles, teams and
   apps can be added in Settings > Rules > Rulesets, under Bypass list.

3. Require up-to-date branches, or a merge queue. Otherwise two pull requests merged seconds apart can each bring a
   different copy. The command above requires up-to-date branches; with a queue, change "true" to "false" in it.
`;
}

interface TextFile {
  path: string;
  content: string;
}

function describeWrite(file: TextFile, written: readonly TextFile[]): string {
  return `${written.includes(file) ? 'Wrote' : 'Already there:'} ${visible(file.path)}`;
}

/** The files that are missing or differ. Without `force`, one that differs is refused. */
function findFilesToWrite(files: readonly TextFile[], force: boolean | undefined, remedy: string): TextFile[] {
  const changed = files.filter(
    ({ path, content }) => !existsSync(path) || !sameText(readFileSync(path, 'utf8'), content),
  );
  const inTheWay = changed.map(({ path }) => path).filter((path) => existsSync(path));
  if (inTheWay.length && !force)
    throw new Refusal(`Nothing was written, because other content is in ${quoteAll(inTheWay)}. ${remedy}`);
  return changed;
}

/** A settings file that exists is never changed, so its owner hears what is still to do in it. */
function tellOfKeptFile({ valid, fault }: SettingsFile, flags: GivenSettings): void {
  if (fault) tell(`Every run fails until this is mended: ${fault}`);
  for (const name of ['reviewers', 'commit'] as const) {
    const [asked, present] = [flags(name), valid(name)].map((text) => JSON.stringify(parseSetting(name, text)));
    if (flags(name) !== undefined && asked !== present)
      tell(`--${name} is not in effect, since ${SETTINGS_PATH} was kept. Put this in it: ${name}: ${asked}`);
  }
}

function writeSetUp(root: string, options: InitOptions): void {
  const { branch = guessDefaultBranch(root), action = findOwnAction(), force } = options;
  if (!/^[^\s~^:?*[\\]+$/.test(branch) || hasInvisible(branch))
    throw new Refusal(`--branch: ${quote(branch)} is not the name of a branch. Give one such as main.`);
  if (!/^(\.\/[\w./-]*|[\w.-]+\/[\w./-]+@[\w./-]+)$/.test(action))
    throw new Refusal(`--action: ${quote(action)} is not an Action. Give owner/repo@ref.`);
  const flags = parseSettingFlags(options);
  const file = readLocalSettingsFile(root);
  const commit = parseSetting('commit', flags('commit') ?? file.valid('commit'));
  const wanted: WorkflowOptions = { branch, action, commit, isCloud: isOnGitHubsCloud() };

  const place = (name: string): string => shownPath(join(root, name));
  const workflows = Object.entries(workflowsFor(wanted)).map(([name, content]) => ({ path: place(name), content }));
  const settings = {
    path: place(SETTINGS_PATH),
    content: settingsFileFor(wanted, parseSetting('reviewers', flags('reviewers'))),
  };
  const hasSettings = lstatSync(settings.path, { throwIfNoEntry: false }) !== undefined;
  const remedy = `Move any inputs there to ${SETTINGS_PATH}, and give --force to overwrite it.`;
  const written = [...(hasSettings ? [] : [settings]), ...findFilesToWrite(workflows, force, remedy)];
  writeFiles(written, force);

  const lines = [settings, ...workflows].map((file) => describeWrite(file, written));
  const context = parseSetting('status-context', file.valid('status-context'));
  const notes = [describeAction(action), ...(wanted.isCloud ? [] : [OTHER_HOST]), describeStepsLeft(branch, context)];
  process.stdout.write([lines.join('\n'), ...notes].join('\n\n'));
  if (hasSettings) tellOfKeptFile(file, flags);
}

/** Where agents look for skills. One of these is often a link to the other. */
const SKILL_FOLDERS = ['.agents/skills', '.claude/skills'];

function listSkillFiles(root: string): TextFile[] {
  return SKILL_FOLDERS.map((folder) => ({
    path: shownPath(join(root, folder, 'review-rounds/SKILL.md')),
    content: SKILL,
  }));
}

export function init(options: InitOptions): void {
  const root = findRepositoryRoot() ?? resolve('.');
  const { skill, force, ...setUp } = options;
  const skillFiles = skill ? listSkillFiles(root) : [];
  const remedy = 'Give --force to overwrite it.';
  // A refusal must come before anything is written.
  findFilesToWrite(skillFiles, force, remedy);
  // Adding or renewing the skill must not cost a team its own changes to the workflows.
  const isSetUp = existsSync(join(root, '.github/workflows/review-rounds.yml'));
  if (!skill || !isSetUp || Object.keys(setUp).length > 0) writeSetUp(root, options);
  for (const file of skillFiles) {
    const written = findFilesToWrite([file], force, remedy);
    writeFiles(written, force);
    process.stdout.write(`${describeWrite(file, written)}\n`);
  }
}
