import type { ChangedPaths, Forge, Pull, PullSummary } from '../forge.js';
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
}

function keyOf({ number, head, base }: Partial<PullSummary>): string {
  return `${number} ${head} ${base}`;
}

export function changedPathsReader(client: Client, readTree: Forge['readTree']): ChangedPathsReader {
  let latest: { key: string; files: Promise<ChangedFile[]> } | undefined;
  const listFiles = (number: number): Promise<ChangedFile[]> =>
    allPages(`list the files of pull request ${number}`, ChangedFile, (page) =>
      client.octokit.rest.pulls.listFiles({ ...client.where, pull_number: number, ...page }),
    );

  /** Undefined where GitHub's list is not whole. */
  async function listedPaths(pull: Pull): Promise<ChangedPaths | undefined> {
    if ((pull.changedFiles ?? 0) >= MOST_LISTED_FILES) return undefined;
    if (latest?.key !== keyOf(pull)) latest = { key: keyOf(pull), files: listFiles(pull.number) };
    const files = await latest.files;
    const isWhole = files.length < MOST_LISTED_FILES && files.length === (pull.changedFiles ?? files.length);
    const pathsOf = (some: ChangedFile[]): string[] => some.flatMap(({ paths }) => paths);
    return isWhole ? { paths: pathsOf(files), added: new Set(pathsOf(files.filter(({ isNew }) => isNew))) } : undefined;
  }

  async function comparedPaths(pull: Pull): Promise<ChangedPaths> {
    const before = client.host.compareWithBase(client, pull).then(({ mergeBase }) => readTree(mergeBase));
    return { paths: pathsThatDiffer(...(await Promise.all([before, readTree(pull.head)]))), added: new Set() };
  }

  return {
    async alongside(reading, expected) {
      const files = expected?.head && expected.number ? listFiles(expected.number) : undefined;
      files?.catch(() => undefined);
      const pull = await reading;
      if (files && expected && keyOf(expected) === keyOf(pull)) latest = { key: keyOf(pull), files };
      return pull;
    },
    list: async (pull) => (await listedPaths(pull)) ?? comparedPaths(pull),
  };
}
