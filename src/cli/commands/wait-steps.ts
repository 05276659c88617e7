import { existsSync } from 'node:fs';
import { join, posix, resolve } from 'node:path';
import { idAfter } from '../../draft/draft.js';
import { filesToCommit } from '../../draft/files-to-commit.js';
import { referredPaths } from '../../gate/files.js';
import { scopeOf } from '../../gate/scope.js';
import { isFault } from '../../gate/turn.js';
import { SETTING_NAMES, SETTINGS, type Setting, type SettingName } from '../../settings/settings.js';
import { shellWord } from '../../support/text.js';
import { shownPath } from '../disk/files.js';
import { findRepositoryRoot } from '../disk/walk.js';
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

/** What the author is to do now, as lines that a shell takes as they are. */
export function listAuthorSteps(
  { report, files, conversation }: LivePull,
  turn: 'author' | 'nobody',
  options: PullOptions,
): string[] {
  const root = findRepositoryRoot(resolve('.'));
  const here = (path: string): string => shellWord(shownPath(join(root ?? '.', path)) || '.');
  const scope = scopeOf(files, conversation);
  const isBehind =
    root !== undefined &&
    files.documents.some(({ origin: { path } }) => files.changed.has(path) && !existsSync(join(root, path)));
  const pull = isBehind ? ['git pull'] : [];
  if (turn === 'nobody')
    return [
      "It is nobody's turn: nothing is left to ask. To see what was decided:",
      ...[...pull, 'review-rounds log'].map((step) => `  ${step}`),
    ];

  const hasFaults = report.findings.some((finding) => isFault(finding) && finding.code !== 'answers-are-committed');
  const toCommit = filesToCommit(scope).map(({ path }) => path);
  const open = new Set(report.reviews.flatMap(({ id, newest, state }) => (newest && state === 'open' ? id : [])));
  const drafts = scope.all.flatMap((round) => {
    const folder = posix.dirname((round.questions ?? round.documents[0])?.origin.path ?? '');
    const out = `${folder}/${open.has(round.id) && idAfter(round, scope.all)}.review.json`;
    return open.has(round.id) ? [{ id: round.id, out, chain: round.chain }] : [];
  });
  const sources = [
    ...new Set(
      [...referredPaths(drafts.flatMap(({ chain }) => chain.flatMap(({ documents }) => documents))).values()].flat(),
    ),
  ];
  const folders = new Set([...toCommit, ...drafts.map(({ out }) => out)].map(posix.dirname));
  const toAdd = [...folders, ...sources.filter((path) => !folders.has(posix.dirname(path)))];

  const steps = [
    ...pull,
    hasFaults && '# Fix the errors above. Each names its remedy.',
    toCommit.length > 0 && `review-rounds sync${repeatPullFlags(options)}`,
    sources.length > 0 && `# Edit ${sources.map(here).join(' and ')} to meet the answers above.`,
    ...drafts.map(
      ({ id, out }) =>
        `review-rounds next ${id} --out ${here(out)}${repeatFlags(options, ['include', 'exclude', 'choose-when'])}`,
    ),
    toAdd.length > 0 && `git add -- ${toAdd.map(here).join(' ')}`,
    `git commit ${hasFaults || toAdd.length === 0 ? '--all ' : ''}--message "docs: ${drafts.length ? 'ask the next round' : 'update the review'}" && git push`,
    `review-rounds wait${repeatPullFlags(options)}`,
  ];
  return ['It is your turn. Next:', ...steps.flatMap((step) => (step ? `  ${step}` : []))];
}
