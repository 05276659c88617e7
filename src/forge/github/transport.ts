import { setTimeout as sleep } from 'node:timers/promises';
import pLimit from 'p-limit';
import * as v from 'valibot';
import { valueAt } from '../../support/json.js';
import { Refusal } from '../../support/refusal.js';
import { type HttpReply, type HttpRequest, send } from './http.js';

export interface RetryPolicy {
  timeoutMs: number;
  /** The first pause before a retry. Each further one is four times as long. */
  retryDelayMs: number;
}

export const RETRY_DELAY_MS = 500;

const ATTEMPTS = 3;
const LONGEST_RATE_LIMIT_WAIT_MS = 65_000;
const REQUESTS_AT_ONCE = 8;

export function retryPolicyFrom(env: NodeJS.ProcessEnv): RetryPolicy {
  const milliseconds = (name: string, otherwise: number): number => {
    const value = env[name]?.trim();
    if (value && !/^\d{1,9}$/.test(value))
      throw new Refusal(`${name} is not a whole number of milliseconds. Correct it, or unset it.`);
    return value ? Number(value) : otherwise;
  };
  return {
    timeoutMs: milliseconds('REVIEW_ROUNDS_TIMEOUT_MS', 30_000),
    retryDelayMs: milliseconds('REVIEW_ROUNDS_RETRY_DELAY_MS', RETRY_DELAY_MS),
  };
}

export class RateLimited extends Error {
  constructor(waitMs: number) {
    super(`GitHub's rate limit is used up for about ${Math.max(1, Math.ceil(waitMs / 60_000))} min`);
  }
}

const RateLimitError = v.union([
  v.object({ type: v.pipe(v.string(), v.startsWith('RATE_LIMIT')) }),
  v.object({ message: v.pipe(v.string(), v.regex(/rate limit/i)) }),
]);

/** GraphQL reports its own limit, and a secondary one, with status 200. */
function hasRateLimitError(text: string): boolean {
  if (!text.includes('"errors"')) return false;
  const errors = valueAt(jsonOrText(text), ['errors']);
  return Array.isArray(errors) && errors.some((error) => v.is(RateLimitError, error));
}

/** How long a rate limit asks us to wait. Undefined for any other reply, a refusal of permission among them. */
function rateLimitWait({ status, headers, text }: HttpReply): number | undefined {
  const spent = headers.get('x-ratelimit-remaining') === '0';
  const retryAfter = Number(headers.get('retry-after') ?? Number.NaN);
  const refused = status === 429 || (status === 403 && (spent || retryAfter >= 0 || /rate limit/i.test(text)));
  if (!refused && !hasRateLimitError(text)) return undefined;
  if (retryAfter >= 0) return retryAfter * 1000;
  const reset = Number(headers.get('x-ratelimit-reset'));
  return spent && reset ? Math.max(0, reset * 1000 - Date.now()) + 1000 : 60_000;
}

/** A create that seems to fail may have been stored. Queries and statuses are also POSTs, but do no harm twice. */
function isSafeToRepeat({ method, url }: HttpRequest): boolean {
  return method !== 'POST' || /\/graphql$|\/statuses\/\w+$|\/access_tokens$/.test(url);
}

/** A renamed repository redirects. The token never follows a redirect to another host. */
async function sendFollowing(request: HttpRequest, timeoutMs: number): Promise<HttpReply> {
  const reply = await send(request, timeoutMs);
  const location = [301, 302, 307, 308].includes(reply.status) && reply.headers.get('location');
  if (!location) return reply;
  const target = new URL(location, request.url);
  if (target.origin !== new URL(request.url).origin) throw new Error(`redirected to another host, ${target.host}`);
  return send({ ...request, url: target.href }, timeoutMs);
}

async function sendWithRetries(request: HttpRequest, { timeoutMs, retryDelayMs }: RetryPolicy): Promise<HttpReply> {
  for (let attempt = 1; ; attempt++) {
    const mayRepeat = attempt < ATTEMPTS && isSafeToRepeat(request);
    const reply = await sendFollowing(request, timeoutMs).catch((cause: unknown) => {
      if (!mayRepeat) throw cause;
    });
    const wait = reply && rateLimitWait(reply);
    if (wait === undefined && reply && (reply.status < 500 || !mayRepeat)) return reply;
    if (wait !== undefined && (attempt === ATTEMPTS || wait > LONGEST_RATE_LIMIT_WAIT_MS)) throw new RateLimited(wait);
    await sleep(wait ?? retryDelayMs * 4 ** (attempt - 1));
  }
}

/** As much of a Response as Octokit reads. */
interface Reply extends Pick<HttpReply, 'status' | 'headers'> {
  url: string;
  /** Parsed, if it is JSON. */
  body: unknown;
  text: () => Promise<string>;
  arrayBuffer: () => Promise<ArrayBufferLike>;
}

function jsonOrText(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}

export type Fetch = (url: string, init: Omit<HttpRequest, 'url'>) => Promise<Reply>;

/** A fetch for Octokit with deadlines, bounded retries and rate-limit waits. */
export function retryingFetch(retryPolicy: RetryPolicy): Fetch {
  const limit = pLimit(REQUESTS_AT_ONCE);
  return async (url, { method, headers, body }) => {
    const reply = await limit(() =>
      sendWithRetries(
        { url, method, headers: { ...headers, 'x-github-api-version': '2022-11-28' }, body },
        retryPolicy,
      ),
    );
    return {
      ...reply,
      url,
      body: reply.bytes ?? jsonOrText(reply.text),
      text: async () => reply.text,
      arrayBuffer: async () => new TextEncoder().encode(reply.text).buffer,
    };
  };
}
