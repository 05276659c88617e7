import { existsSync } from 'node:fs';
import { join, posix } from 'node:path';
import { idAfter } from '../../draft/draft.js';
import { filesToCommit } from '../../draft/files-to-commit.js';
import { type Files, referredPaths } from '../../gate/files.js';
import { type Scope, scopeOf } from '../../gate/scope.js';
import { isFault } from '../../gate/turn.js';
import type { Report } from '../../report/schema.js';
import { SETTING_NAMES, SETTINGS, type Setting, type SettingName } from '../../settings/settings.js';
import { shellWord } from '../../support/text.js';
import { findRepositoryRoot, shownPath } from '../disk/paths.js';
import type { LivePull, PullOptions } from '../remote/read-pull.js';
import { parseSettingFlags } from '../settings.js';

/** The flags that `wait` was given, for a command that needs the same. */
function repeatFlags(options: PullOptions, names: readonly SettingName[]): string {
  const given = parseSettingFlags(options);
  const flags = names.flatMap((name) => {
    const { flag }: Setting<unknown> = SETTINGS[name];
    return flag?.value ? (given(name)?.split('\n') ?? []).map((value) => ` --${name} ${shellWord(value)}`) : [];
  });
  return flags.join('');
}

function repeatPullFlags(options: PullOptions): string {
  const { pr, bot } = options;
  const named = [typeof pr === 'string' && ` --pr ${shellWord(pr)}`, bot && ` --bot ${shellWord(bot)}`];
  return `${named.filter(Boolean).join('')}${repeatFlags(options, SETTING_NAMES)}`;
}

/** A path from the repository's root, as a word for a shell in the working folder. */
function pathFromHere(path: string): string {
  return shellWord(shownPath(join(findRepositoryRoot() ?? '.', path)));
}

/** Whether the branch has files that the checkout lacks, as when the bot has committed them. */
function isBehind({ documents, changed }: Files): boolean {
  const root = findRepositoryRoot();
  return (
    root !== undefined &&
    documents.some(({ origin }) => changed.has(origin.path) && !existsSync(join(root, origin.path)))
  );
}

/** The next round of each chain that leaves something open: where it goes, and the documents to edit first. */
function planDrafts({ reviews }: Report, { all }: Scope): { id: string; out: string; sources: string[] }[] {
  const open = new Set(reviews.flatMap(({ id, newest, state }) => (newest && state === 'open' ? id : [])));
  return all
    .filter(({ id }) => open.has(id))
    .map((round) => {
      const folder = posix.dirname((round.questions ?? round.documents[0])?.origin.path ?? '');
      const sources = [...referredPaths(round.chain.flatMap(({ documents }) => documents)).values()].flat();
      return { id: round.id, out: `${folder}/${idAfter(round, all)}.review.json`, sources };
    });
}

function listWork({ report, files, conversation }: LivePull, options: PullOptions): (string | false)[] {
  const scope = scopeOf(files, conversation);
  const hasFaults = report.findings.some((finding) => isFault(finding) && finding.code !== 'answers-are-committed');
  const toSync = filesToCommit(scope).map(({ path }) => path);
  const drafts = planDrafts(report, scope);
  const sources = [...new Set(drafts.flatMap((draft) => draft.sources))];
  const toAdd = [...toSync, ...sources, ...drafts.map(({ out }) => out)];
  const forNext = repeatFlags(options, ['include', 'exclude', 'choose-when']);
  const message = drafts.length ? 'ask the next round' : 'update the review';
  return [
    hasFaults && '# Fix the errors above, each as it says, and add the files that you change.',
    !hasFaults &&
      toAdd.length === 0 &&
      "# Do what the bot's comment says. Its workflow has settings that are not known here.",
    toSync.length > 0 && `review-rounds sync${repeatPullFlags(options)}`,
    sources.length > 0 && `# Edit ${sources.map(pathFromHere).join(' and ')} to meet the answers above.`,
    ...drafts.map(({ id, out }) => `review-rounds next ${id} --out ${pathFromHere(out)}${forNext}`),
    toAdd.length > 0 && `git add -- ${toAdd.map(pathFromHere).join(' ')}`,
    `git commit --message "docs: ${message}" && git push`,
    `review-rounds wait${repeatPullFlags(options)}`,
  ];
}

/** What the author is to do now, as lines that a shell takes as they are. */
export function listAuthorSteps(live: LivePull, turn: 'author' | 'nobody', options: PullOptions): string[] {
  const [lead, steps] =
    turn === 'author'
      ? ['It is your turn. Next:', listWork(live, options)]
      : ["It is nobody's turn: nothing is left to ask. To see what was decided:", ['review-rounds log']];
  return [lead, ...[isBehind(live.files) && 'git pull', ...steps].flatMap((step) => (step ? `  ${step}` : []))];
}
