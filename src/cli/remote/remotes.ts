import { spawnSync } from 'node:child_process';
import { askGit } from '../disk/git.js';

export interface Repository {
  /** Where its web pages are, such as `https://github.com`. Missing where nothing has said. */
  origin?: string;
  owner: string;
  repo: string;
}

const SCP_STYLE = /^(?:[^@/]+@)?([^@:/\\]{2,}):(?!\/\/)\/?(.*)$/;

/** An ssh remote may name an alias from `~/.ssh/config`. `ssh -G` prints the settings, and connects to nothing. */
function hostBehind(alias: string): string {
  if (alias === 'github.com' || !/^\w[\w.-]*$/.test(alias)) return alias;
  const { stdout } = spawnSync('ssh', ['-G', alias], { encoding: 'utf8', timeout: 5000 });
  const host = /^hostname (\S+)/m.exec(stdout ?? '')?.[1] ?? alias;
  // A full name that stands for an address or a gateway is still the name of the web pages.
  return !alias.includes('.') || host.endsWith('github.com') ? host : alias;
}

/** The repository at a git URL. Undefined for a folder. */
export function repositoryAt(address: string, resolveAlias = hostBehind): Repository | undefined {
  const spelt = address.replace(SCP_STYLE, 'ssh://$1/$2');
  if (!/^(https?|ssh|git|git\+ssh):\/\//i.test(spelt) || !URL.canParse(spelt)) return undefined;
  const url = new URL(spelt);
  const [, owner, repo] = /\/([\w.-]+)\/([\w.-]+?)(?:\.git)?\/*$/.exec(url.pathname) ?? [];
  if (!owner || !repo) return undefined;
  // The port of an ssh remote says nothing of the web pages.
  const origin = url.protocol.startsWith('http') ? url.origin : `https://${resolveAlias(url.hostname.toLowerCase())}`;
  return URL.canParse(origin) ? { origin: plainOrigin(origin), owner, repo } : undefined;
}

export function plainOrigin(origin: string): string {
  return origin.toLowerCase().replace(/^https?:\/\/(www\.|ssh\.)?github\.com$/, 'https://github.com');
}

/** `remote` is a name, or a URL as `gh pr checkout` records it. Where `insteadOf` leads to a folder, the URL as written counts. */
export function repositoryOfRemote(remote: string): Repository | undefined {
  if (!remote) return undefined;
  return (
    repositoryAt(askGit('.', 'ls-remote', '--get-url', '--', remote)) ??
    repositoryAt(askGit('.', 'config', '--get', `remote.${remote}.url`))
  );
}

/** The repositories of the checkout's remotes, the likeliest to hold its pull requests first. */
export function remoteRepositories(): Repository[] {
  const names = askGit('.', 'remote').split(/\r?\n/);
  const usual = ['upstream', 'github', 'origin'].filter((name) => names.includes(name));
  return [...new Set([...usual, ...names])].flatMap((name) => repositoryOfRemote(name) ?? []);
}

export function nameOf({ owner, repo }: Repository): string {
  return `${owner}/${repo}`.toLowerCase();
}
