import * as v from 'valibot';
import { unlessStatus } from '../failure.js';
import type { ChangedPaths, Comparison, Forge, Pull, PullOutline, PullSummary } from '../forge.js';
import { pathsThatDiffer } from '../tree.js';
import { type Client, rest } from './client.js';
import { readPages } from './lists.js';
import { CommitSha } from './shapes.js';

/** GitHub lists no more files than this for a pull request, and for a comparison. */
const MOST_LISTED_FILES = 3000;
const MOST_COMPARED_FILES = 300;

/** A rename is a removal and an addition, so it gives both of its paths. */
const ChangedFile = v.pipe(
  v.object({ filename: v.string(), status: v.string(), previous_filename: v.nullish(v.string()) }),
  v.transform(({ filename, status, previous_filename }) => ({
    paths: previous_filename && status !== 'copied' ? [filename, previous_filename] : [filename],
    isNew: status === 'added' || status === 'copied',
  })),
);
type ChangedFile = v.InferOutput<typeof ChangedFile>;

const Compared = v.object({
  merge_base_commit: CommitSha,
  commits: v.array(CommitSha),
  files: v.optional(v.array(ChangedFile)),
});

export async function compare({ octokit, where }: Client, base: string, head: string): Promise<Comparison> {
  const range = { ...where, basehead: `${base}...${head}` };
  const read = (paging = {}): Promise<v.InferOutput<typeof Compared>> =>
    rest('compare two commits', Compared, octokit.rest.repos.compareCommitsWithBasehead({ ...range, ...paging }));
  // A diff that is too costly is refused, or comes empty. Only the first page has the diff.
  const first = await unlessStatus(read(), 422);
  const { merge_base_commit, commits, files } = first ?? (await read({ per_page: 1, page: 2 }));
  const isWhole = first && files && files.length < MOST_COMPARED_FILES && (files.length > 0 || commits.length === 0);
  return { mergeBase: merge_base_commit, commits, paths: isWhole ? files.flatMap(({ paths }) => paths) : undefined };
}

interface ChangedPathsReader {
  /** Fetches the list while the pull request is being read. It is kept only if that turns out to be as expected. */
  prefetchDuring: <T extends PullSummary>(reading: Promise<T>, expected?: Partial<PullSummary>) => Promise<T>;
  list: Forge['listChangedPaths'];
  /** The host's list lags behind a commit that has only just been made, so the trees are compared. */
  distrustListAt: (head: string) => void;
}

function keyOf({ number, head, base }: Partial<PullSummary>): string {
  return `${number} ${head} ${base}`;
}

/** Undefined where GitHub finds the diff too costly. */
function listFiles({ octokit, where }: Client, number: number): Promise<ChangedFile[] | undefined> {
  const parameters = { ...where, pull_number: number, per_page: 100 };
  const pages = octokit.paginate.iterator(octokit.rest.pulls.listFiles, parameters);
  return unlessStatus(readPages(`list the files of pull request ${number}`, ChangedFile, pages), 422);
}

function wholePaths(files: ChangedFile[] | undefined, changedFiles: number | undefined): ChangedPaths | undefined {
  // A diff that is too costly may also come as an empty list, with a count of 0.
  if (!files?.length) return undefined;
  const isWhole = files.length < MOST_LISTED_FILES && files.length === (changedFiles ?? files.length);
  const pathsOf = (some: ChangedFile[]): string[] => some.flatMap(({ paths }) => paths);
  return isWhole ? { paths: pathsOf(files), added: new Set(pathsOf(files.filter(({ isNew }) => isNew))) } : undefined;
}

/** Undefined where only the trees can tell. */
export async function readListedPaths(client: Client, pull: PullOutline): Promise<ChangedPaths | undefined> {
  if ((pull.changedFiles ?? 0) >= MOST_LISTED_FILES) return undefined;
  return wholePaths(await listFiles(client, pull.number), pull.changedFiles);
}

export function changedPathsReader(client: Client, readTree: Forge['readTree']): ChangedPathsReader {
  const listed = new Map<string, Promise<ChangedFile[] | undefined>>();
  const distrusted = new Set<string>();

  /** Undefined where GitHub's list is not whole. */
  async function readHostList(pull: Pull): Promise<ChangedPaths | undefined> {
    if (distrusted.has(pull.head) || (pull.changedFiles ?? 0) >= MOST_LISTED_FILES) return undefined;
    const files = listed.get(keyOf(pull)) ?? listFiles(client, pull.number);
    // The list is put back only once it has arrived, so that a request that failed is made again.
    listed.delete(keyOf(pull));
    const paths = wholePaths(await files, pull.changedFiles);
    listed.set(keyOf(pull), files);
    return paths;
  }

  async function compareTrees(pull: Pull): Promise<ChangedPaths> {
    const before = client.host.compareWithBase(client, pull).then(({ mergeBase }) => readTree(mergeBase));
    return { paths: pathsThatDiffer(...(await Promise.all([before, readTree(pull.head)]))), added: new Set() };
  }

  return {
    async prefetchDuring(reading, expected) {
      const files = expected?.head && expected.number ? listFiles(client, expected.number) : undefined;
      files?.catch(() => undefined);
      const pull = await reading;
      if (files && expected && keyOf(expected) === keyOf(pull)) listed.set(keyOf(pull), files);
      return pull;
    },
    list: async (pull) => (await readHostList(pull)) ?? compareTrees(pull),
    distrustListAt: (head) => void distrusted.add(head),
  };
}
