import { setTimeout as sleep } from 'node:timers/promises';
import { lazy } from '../../support/collections.js';
import { valueAt } from '../../support/json.js';
import type { Client } from './client.js';

/** Gives an installation's token, and a new one in place of `refused`. */
export type TokenSource = (refused?: string) => Promise<string>;

/** In units of the first pause before a retry. A new token can take some seconds to reach all of GitHub's servers. */
const PAUSES = [2, 8];

function isRefused(thrown: unknown): boolean {
  return valueAt(thrown, ['response', 'status']) === 401;
}

/** A request that is refused has had no effect, so even a write can be repeated. */
async function repeatWhileRefused<T>(send: () => T | Promise<T>, retryDelayMs: number): Promise<T> {
  for (const pause of PAUSES) {
    try {
      return await send();
    } catch (thrown) {
      if (!isRefused(thrown)) throw thrown;
    }
    await sleep(pause * retryDelayMs);
  }
  return send();
}

/** Sends the client's requests with an installation's token. One that stays refused is replaced, once for all of them. */
export async function authenticate({ octokit, retryDelayMs }: Client, readToken: TokenSource): Promise<void> {
  const first = await readToken();
  let current = first;
  const readReplacement = lazy(() => readToken(first));
  octokit.hook.wrap('request', async (request, options) => {
    const sendWith = async (token: string): Promise<Awaited<ReturnType<typeof request>>> => {
      options.headers.authorization = `token ${token}`;
      return repeatWhileRefused(() => request(options), retryDelayMs);
    };
    const token = current;
    try {
      return await sendWith(token);
    } catch (thrown) {
      if (!isRefused(thrown) || token !== first) throw thrown;
    }
    current = await readReplacement();
    return sendWith(current);
  });
}
