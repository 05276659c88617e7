import { spawnSync } from 'node:child_process';
import { readRetryPolicy } from '../../forge/github/transport.js';
import { type ForgeOptions, parseBaseUrl, serverUrlBeside } from '../../forge/open.js';
import { Refusal } from '../../support/refusal.js';
import { quote } from '../../support/text.js';
import { nameOf, plainOrigin, type Repository, remoteRepositories } from './remotes.js';

/** An API, and the token that is meant for it. */
export interface Server {
  apiUrl: string;
  serverUrl: string;
  graphqlUrl?: string;
  token: string;
}

type Env = NodeJS.ProcessEnv;
const GITHUB_COM = 'https://github.com';
const TOKEN_VARIABLES = /^(GH|GITHUB)_(ENTERPRISE_)?TOKEN$/i;

function isOnGheCom(origin: string): boolean {
  return origin.endsWith('.ghe.com');
}

/**
 * GH_TOKEN and GITHUB_TOKEN serve github.com and every host under ghe.com, and do not say which they are for. Where the
 * environment or a remote shows that the user works on ghe.com, they are taken to be for that host.
 */
function findGheComOrigin(env: Env, remotes: readonly Repository[]): string | undefined {
  const named = env.GH_HOST ? `https://${env.GH_HOST}` : env.GITHUB_SERVER_URL;
  const origins = named ? [named.toLowerCase().replace(/\/+$/, '')] : remotes.flatMap(({ origin }) => origin ?? []);
  return origins.find(isOnGheCom);
}

function tokenIn(env: Env): string | undefined {
  return env.GH_TOKEN?.trim() || env.GITHUB_TOKEN?.trim() || undefined;
}

function enterpriseTokenIn(env: Env): string | undefined {
  return (env.GH_ENTERPRISE_TOKEN || env.GITHUB_ENTERPRISE_TOKEN)?.trim() || undefined;
}

/** The login that gh has stored for a host. It is not shown the variables, since it would give them out for any host. */
function tokenFromGh(host: string, env: Env): string | undefined {
  const { status, stdout } = spawnSync('gh', ['auth', 'token', '--hostname', host], {
    env: Object.fromEntries(Object.entries(env).filter(([name]) => !TOKEN_VARIABLES.test(name))),
    encoding: 'utf8',
    timeout: 30_000,
  });
  return status === 0 ? /^\S+$/.exec(stdout.trim())?.[0] : undefined;
}

/** The one that GITHUB_API_URL names, or else github.com. */
function configuredServer(env: Env, remotes: readonly Repository[]): Server {
  const apiUrl = parseBaseUrl('GITHUB_API_URL', env.GITHUB_API_URL || 'https://api.github.com');
  const serverUrl = parseBaseUrl('GITHUB_SERVER_URL', env.GITHUB_SERVER_URL || serverUrlBeside(apiUrl));
  const { host } = new URL(serverUrlBeside(apiUrl));
  const isEnterprise = apiUrl.endsWith('/api/v3') && (env.GH_HOST?.toLowerCase() || host) === host;
  const elsewhere = host === 'github.com' ? findGheComOrigin(env, remotes) : undefined;
  const token =
    (isEnterprise ? enterpriseTokenIn(env) : undefined) ??
    (elsewhere ? undefined : tokenIn(env)) ??
    tokenFromGh(host, env);
  const variables = elsewhere
    ? `GH_TOKEN and GITHUB_TOKEN are taken to be for ${quote(elsewhere)}. Set GH_HOST to ${host} if they are not`
    : 'Set GH_TOKEN or GITHUB_TOKEN';
  if (!token)
    throw new Refusal(
      `Reading a pull request needs a token for ${host}. ${variables}, or run "gh auth login --hostname ${host}".`,
    );
  return { apiUrl, serverUrl, graphqlUrl: env.GITHUB_GRAPHQL_URL, token };
}

/** A host that only a remote or a link names. Unless GitHub runs it, it gets a token only if the user has tied one to its name. */
function namedServer(origin: string, env: Env): Server {
  if (!URL.canParse(origin)) throw new Refusal(`${quote(origin)} is no address of a server. Correct it.`);
  const { host, hostname, protocol } = new URL(origin);
  const isLoopback = ['localhost', '127.0.0.1', '[::1]'].includes(hostname);
  const serverUrl = `${isLoopback ? protocol : 'https:'}//${host}`;
  const apiUrl = isOnGheCom(host) ? `https://api.${host}` : `${serverUrl}/api/v3`;
  const token =
    (isOnGheCom(host) ? tokenIn(env) : undefined) ??
    (env.GH_HOST?.toLowerCase() === host ? enterpriseTokenIn(env) : undefined) ??
    tokenFromGh(host, env);
  if (!token)
    throw new Refusal(
      `There is no token for ${quote(host)}, which is not github.com. Set GITHUB_API_URL to its API (${apiUrl}, or /api/v1 on Gitea) and GITHUB_TOKEN, or log in to it with "gh auth login".`,
    );
  return { apiUrl, serverUrl, token };
}

/** The host of a bare `owner/repo`. With GH_TOKEN or GITHUB_TOKEN, it is the one that these are for. */
export function guessOrigin(repository: Repository, env: Env, remotes = remoteRepositories()): string | undefined {
  const onGheCom = findGheComOrigin(env, remotes);
  if (tokenIn(env) && !onGheCom) return undefined;
  const remote = remotes.find((each) => nameOf(each) === nameOf(repository));
  return remote?.origin ?? onGheCom ?? (env.GH_HOST ? plainOrigin(`https://${env.GH_HOST}`) : undefined);
}

/** Where to ask about a repository whose web pages are at `origin`. */
export function serverFor(origin: string | undefined, env: Env, remotes = remoteRepositories()): Server {
  if (env.GITHUB_API_URL || origin === undefined || origin === GITHUB_COM) return configuredServer(env, remotes);
  return namedServer(origin, env);
}

export function forgeOptionsFor({ apiUrl, graphqlUrl, token }: Server, { owner, repo }: Repository): ForgeOptions {
  return { where: { owner, repo }, token, apiUrl, graphqlUrl, retryPolicy: readRetryPolicy(process.env) };
}
