import { Octokit } from '@octokit/rest';
import { Refusal } from '../support/refusal.js';
import { quote } from '../support/text.js';
import type { Forge } from './forge.js';
import { GITEA } from './gitea.js';
import type { AccountSource } from './github/account.js';
import { type Client, type Connection, type OctokitOptions, octokitOptions } from './github/client.js';
import { GITHUB, githubForge } from './github/github-forge.js';
import { guardPaging } from './github/lists.js';

export interface ForgeOptions extends Connection {
  where: Client['where'];
  token: string;
  /** Worked out from `apiUrl` where it is not given. */
  graphqlUrl?: string;
  account?: AccountSource;
  /** The Action has a client of its own. */
  getOctokit?: (token: string, options: OctokitOptions) => Client['octokit'];
}

export function parseBaseUrl(setting: string, url: string): string {
  if (!/^https?:\/\//.test(url) || !URL.canParse(url))
    throw new Refusal(`${setting} is ${quote(url)}, which is no http or https URL. Correct it.`);
  return url.replace(/\/+$/, '');
}

export function serverUrlBeside(apiUrl: string): string {
  return /\/api\/v\d$/.test(apiUrl) ? apiUrl.replace(/\/api\/v\d$/, '') : apiUrl.replace('//api.', '//');
}

export function createClient(octokit: Client['octokit'], options: Omit<ForgeOptions, 'token'>): Client {
  const { where, apiUrl, graphqlUrl, retryPolicy } = options;
  const host = apiUrl.endsWith('/api/v1') ? GITEA : GITHUB;
  host.translateReplies?.(octokit);
  guardPaging(octokit);
  return {
    where,
    octokit,
    host,
    retryDelayMs: retryPolicy.retryDelayMs,
    graphqlUrl: graphqlUrl ? parseBaseUrl('GITHUB_GRAPHQL_URL', graphqlUrl) : host.graphqlUrlBeside(apiUrl),
  };
}

export function openForge({ token, getOctokit, ...options }: ForgeOptions): Forge {
  const settings = octokitOptions(options);
  const client = createClient(getOctokit?.(token, settings) ?? new Octokit({ ...settings, auth: token }), options);
  return githubForge(client, options.account ?? 'token');
}
