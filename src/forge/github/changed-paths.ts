import { unlessStatus } from '../failure.js';
import type { ChangedPaths, Forge, Pull, PullOutline, PullSummary } from '../forge.js';
import { pathsThatDiffer } from '../tree.js';
import type { Client } from './client.js';
import { allPages } from './client.js';
import { ChangedFile } from './commits.js';

/** GitHub lists no more files of a pull request than this. */
const MOST_LISTED_FILES = 3000;

export interface ChangedPathsReader {
  /** Fetches the list while the pull request is being read. It is kept only if that turns out to be as expected. */
  alongside: <T extends PullSummary>(reading: Promise<T>, expected?: Partial<PullSummary>) => Promise<T>;
  list: Forge['listChangedPaths'];
  /** The host's list lags behind a commit that has only just been made, so the trees are compared. */
  distrustListAt: (head: string) => void;
}

function keyOf({ number, head, base }: Partial<PullSummary>): string {
  return `${number} ${head} ${base}`;
}

/** Undefined where GitHub finds the diff too costly. */
function listFiles(client: Client, number: number): Promise<ChangedFile[] | undefined> {
  return unlessStatus(
    allPages(`list the files of pull request ${number}`, ChangedFile, (page) =>
      client.octokit.request('GET /repos/{owner}/{repo}/pulls/{pull_number}/files', {
        ...client.where,
        pull_number: number,
        ...page,
      }),
    ),
    422,
  );
}

function wholePaths(files: ChangedFile[] | undefined, changedFiles: number | undefined): ChangedPaths | undefined {
  // A diff that is too costly may also come as an empty list, with a count of 0.
  if (!files?.length) return undefined;
  const isWhole = files.length < MOST_LISTED_FILES && files.length === (changedFiles ?? files.length);
  const pathsOf = (some: ChangedFile[]): string[] => some.flatMap(({ paths }) => paths);
  return isWhole ? { paths: pathsOf(files), added: new Set(pathsOf(files.filter(({ isNew }) => isNew))) } : undefined;
}

/** Undefined where only the trees can tell. */
export async function readListedPaths(
  client: Client,
  { number, changedFiles }: PullOutline,
): Promise<ChangedPaths | undefined> {
  if ((changedFiles ?? 0) >= MOST_LISTED_FILES) return undefined;
  return wholePaths(await listFiles(client, number), changedFiles);
}

export function changedPathsReader(client: Client, readTree: Forge['readTree']): ChangedPathsReader {
  const listed = new Map<string, ChangedFile[] | undefined>();
  const distrusted = new Set<string>();
  let early: { key: string; files: Promise<ChangedFile[] | undefined> } | undefined;

  async function filesOf(pull: Pull): Promise<ChangedFile[] | undefined> {
    const key = keyOf(pull);
    const begun = early?.key === key ? early.files : undefined;
    early = undefined;
    if (!listed.has(key)) listed.set(key, await (begun ?? listFiles(client, pull.number)));
    return listed.get(key);
  }

  /** Undefined where GitHub's list is not whole. */
  async function listedPaths(pull: Pull): Promise<ChangedPaths | undefined> {
    if (distrusted.has(pull.head) || (pull.changedFiles ?? 0) >= MOST_LISTED_FILES) return undefined;
    const files = await filesOf(pull);
    return wholePaths(files, pull.changedFiles);
  }

  async function comparedPaths(pull: Pull): Promise<ChangedPaths> {
    const before = client.host.compareWithBase(client, pull).then(({ mergeBase }) => readTree(mergeBase));
    return { paths: pathsThatDiffer(...(await Promise.all([before, readTree(pull.head)]))), added: new Set() };
  }

  return {
    async alongside(reading, expected) {
      const files = expected?.head && expected.number ? listFiles(client, expected.number) : undefined;
      files?.catch(() => undefined);
      const pull = await reading;
      if (files && expected && keyOf(expected) === keyOf(pull)) early = { key: keyOf(pull), files };
      return pull;
    },
    list: async (pull) => (await listedPaths(pull)) ?? comparedPaths(pull),
    distrustListAt: (head) => void distrusted.add(head),
  };
}
