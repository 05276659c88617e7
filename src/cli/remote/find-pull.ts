import { unlessStatus } from '../../forge/failure.js';
import type { PullSummary } from '../../forge/forge.js';
import { openForge } from '../../forge/open.js';
import { uniqueBy } from '../../support/collections.js';
import { Refusal } from '../../support/refusal.js';
import { quote, quoteAll } from '../../support/text.js';
import { askGit, findCheckoutRoot } from '../disk/git.js';
import { nameOf, plainOrigin, type Repository, remoteRepositories, repositoryOfRemote } from './remotes.js';
import type { Server } from './server.js';
import { forgeOptionsFor, guessOrigin, serverFor } from './server.js';

export interface PullAddress {
  server: Server;
  repository: Repository;
  number: number;
}

/** A branch on a server, from which a pull request may have been opened. */
interface Source {
  repository: Repository;
  branch: string;
}

const NAME_IT = 'name the pull request with --pr owner/repo#12';

function gitConfig(key: string): string {
  return askGit('.', 'config', '--get', key);
}

function addressOf(repository: Repository, number: string): PullAddress {
  return { server: serverFor(repository.origin, process.env), repository, number: Number(number) };
}

function parsePullReference(reference: string): PullAddress {
  const [, origin, owner, repo, number] =
    /^()([\w.-]+)\/([\w.-]+)#([1-9]\d{0,8})$/.exec(reference) ??
    /^(https?:\/\/[^/\s]+)\/([\w.-]+)\/([\w.-]+)\/pulls?\/([1-9]\d{0,8})(?:[/?#].*)?$/.exec(reference) ??
    [];
  if (!owner || !repo || !number)
    throw new Refusal(`--pr: ${quote(reference)} is not a pull request. Give owner/repo#12, its URL, or no value.`);
  return addressOf(
    { origin: origin ? plainOrigin(origin) : guessOrigin({ owner, repo }, process.env), owner, repo },
    number,
  );
}

/** Where a local branch may have been pushed: to the branch that it tracks, or under its own name. */
function guessSources(branch: string, remotes: readonly Repository[]): Source[] {
  const remote = gitConfig(`branch.${branch}.remote`);
  const tracked = repositoryOfRemote(remote);
  const upstream = gitConfig(`branch.${branch}.merge`).replace(/^refs\/heads\//, '');
  const pushedTo = repositoryOfRemote(gitConfig(`branch.${branch}.pushRemote`) || gitConfig('remote.pushDefault'));
  const under = (repositories: readonly Repository[]): Source[] =>
    repositories.map((repository) => ({ repository, branch }));
  if (tracked && upstream === branch) return under(pushedTo ? [pushedTo, tracked] : [tracked]);

  const own = under(pushedTo ? [pushedTo] : remotes);
  // A branch that was started from the default branch tracks it, and has nothing to do with its pull requests.
  const defaultRef = askGit('.', 'symbolic-ref', '--quiet', `refs/remotes/${remote}/HEAD`);
  const tracksDefault = defaultRef === `refs/remotes/${remote}/${upstream}`;
  return tracked && upstream && !tracksDefault ? [{ repository: tracked, branch: upstream }, ...own] : own;
}

/** The pull requests from these sources, in the first repository that has any. A remote that has gone away is passed over. */
async function findPullsFrom(
  sources: readonly Source[],
  repositories: readonly Repository[],
  server: Server,
): Promise<(PullAddress & PullSummary)[]> {
  for (const repository of repositories) {
    const forge = openForge(forgeOptionsFor(server, repository));
    const lists = Promise.all(sources.map((source) => forge.listPullsFrom(source.repository.owner, source.branch)));
    const pulls = (await (repositories.length > 1 ? unlessStatus(lists, 404) : lists))?.flat() ?? [];
    if (pulls.length) return uniqueBy(pulls, ({ number }) => number).map((pull) => ({ ...pull, server, repository }));
  }
  return [];
}

async function findPullOfBranch(): Promise<PullAddress> {
  findCheckoutRoot();
  const branch = askGit('.', 'symbolic-ref', '--quiet', 'HEAD').replace(/^refs\/heads\//, '');
  if (!branch) throw new Refusal(`The checkout is on no branch. Switch to one, or ${NAME_IT}.`);

  // `gh pr checkout` may have the branch track the pull request itself.
  const number = /^refs\/pull\/(\d+)\/head$/.exec(gitConfig(`branch.${branch}.merge`))?.[1];
  const tracked = number && repositoryOfRemote(gitConfig(`branch.${branch}.remote`));
  if (tracked) return addressOf(tracked, number);

  const remotes = remoteRepositories();
  const sources = guessSources(branch, remotes);
  const origin = sources[0]?.repository.origin;
  if (!origin) throw new Refusal(`The checkout has no remote on a server. Add one, or ${NAME_IT}.`);
  const isThere = (repository: Repository): boolean => repository.origin === origin;
  const repositories = uniqueBy([...remotes, ...sources.map(({ repository }) => repository)].filter(isThere), nameOf);
  const pulls = await findPullsFrom(
    sources.filter(({ repository }) => isThere(repository)),
    repositories,
    serverFor(origin, process.env),
  );

  const commit = askGit('.', 'rev-parse', 'HEAD');
  const atCommit = pulls.filter(({ head }) => head === commit);
  const [pull, ...others] = atCommit.length ? atCommit : pulls;
  if (!pull)
    throw new Refusal(
      `The branch ${quote(branch)} has no open pull request in ${quoteAll(repositories.map(nameOf))}. Open one, add the repository that has it as the remote "upstream", or ${NAME_IT}.`,
    );
  if (others.length) {
    const names = [pull, ...others].map((each) => `${nameOf(each.repository)}#${each.number}`);
    throw new Refusal(`The branch ${quote(branch)} may belong to ${quoteAll(names)}. Name one with --pr.`);
  }
  return pull;
}

/** The pull request that `--pr` names. Without a value, that of the checkout's branch. */
export async function findPull(reference: string | true = true): Promise<PullAddress> {
  return reference === true ? findPullOfBranch() : parsePullReference(reference);
}
