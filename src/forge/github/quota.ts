import type { Quota } from '../forge.js';
import type { Client } from './client.js';
import { RateLimited } from './transport.js';

/** Follows what each reply says of the rate limits. It costs no request. */
export function watchQuota(client: Client): () => Quota {
  const quota: Quota = { rest: Infinity, graphql: Infinity, resetAt: 0 };
  const kindOf = (url: string): 'rest' | 'graphql' => (url.endsWith('/graphql') ? 'graphql' : 'rest');
  const note = (url: string, headers: Record<string, unknown>): void => {
    const remaining = Number(headers['x-ratelimit-remaining']);
    if (Number.isNaN(remaining)) return;
    quota[kindOf(url)] = remaining;
    quota.resetAt = Math.max(quota.resetAt, 1000 * Number(headers['x-ratelimit-reset']) || 0);
  };
  client.octokit.hook.after('request', ({ headers }, { url }) => note(url, headers));
  client.octokit.hook.error('request', (thrown, { url }) => {
    // A run's only REST reply so far may be that a file is missing.
    if ('response' in thrown && thrown.response) note(url, thrown.response.headers);
    if (thrown.cause instanceof RateLimited) quota[kindOf(url)] = 0;
    throw thrown;
  });
  return () => ({ ...quota });
}
