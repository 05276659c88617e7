import type { Forge } from './forge.js';
import { GITEA, isGitea } from './gitea.js';
import type { AccountSource } from './github/account.js';
import { Account } from './github/account.js';
import type { Client } from './github/client.js';
import { GITHUB, githubForge } from './github/github-forge.js';
import type { RetryPolicy } from './github/transport.js';
import { RETRY_DELAY_MS } from './github/transport.js';
import { baseUrlOf } from './urls.js';

export interface ForgeOptions {
  where: Client['where'];
  /** Made with `octokitOptions`, and the token. */
  octokit: Client['octokit'];
  /** It has been through `baseUrlOf`. */
  apiUrl: string;
  /** Worked out from `apiUrl` where it is not given. */
  graphqlUrl?: string;
  account?: AccountSource;
  retryPolicy?: RetryPolicy;
}

export function clientFor({ where, octokit, apiUrl, graphqlUrl, retryPolicy }: ForgeOptions): Client {
  const host = isGitea(apiUrl) ? GITEA : GITHUB;
  host.translateReplies?.(octokit);
  return {
    where,
    octokit,
    host,
    retryDelayMs: retryPolicy?.retryDelayMs ?? RETRY_DELAY_MS,
    graphqlUrl: graphqlUrl ? baseUrlOf('GITHUB_GRAPHQL_URL', graphqlUrl) : host.graphqlUrlBeside(apiUrl),
  };
}

export function openForge(options: ForgeOptions): Forge {
  const client = clientFor(options);
  return githubForge(client, new Account(client, options.account ?? 'token'));
}
