import { setTimeout as sleep } from 'node:timers/promises';
import { HttpClient } from '@actions/http-client';
import pLimit from 'p-limit';
import { fetch, type Headers, Response } from 'undici';
import * as v from 'valibot';
import { MIB } from '../../protocol/limits.js';
import { memoise } from '../../support/collections.js';
import { Refusal } from '../../support/refusal.js';

export interface RetryPolicy {
  timeoutMs: number;
  /** The first pause before a retry. Each further one is four times as long. */
  retryDelayMs: number;
}

interface Request {
  method: string;
  headers: Record<string, string>;
  body?: string;
}

interface Reply {
  status: number;
  headers: Headers;
  body: Buffer;
}

const ATTEMPTS = 3;
const LONGEST_RATE_LIMIT_WAIT_MS = 65_000;
const REQUESTS_AT_ONCE = 8;
/** The largest page that we read is 32 MiB, and may come as base64. */
const LARGEST_REPLY = 64 * MIB;

export function readRetryPolicy(env: NodeJS.ProcessEnv): RetryPolicy {
  const milliseconds = (name: string, otherwise: number): number => {
    const value = env[name]?.trim();
    if (value && !/^\d{1,9}$/.test(value))
      throw new Refusal(`${name} is not a whole number of milliseconds. Correct it, or unset it.`);
    return value ? Number(value) : otherwise;
  };
  return {
    timeoutMs: milliseconds('REVIEW_ROUNDS_TIMEOUT_MS', 30_000),
    retryDelayMs: milliseconds('REVIEW_ROUNDS_RETRY_DELAY_MS', 500),
  };
}

export class RateLimited extends Error {
  constructor(waitMs: number) {
    super(`GitHub's rate limit is used up for about ${Math.max(1, Math.ceil(waitMs / 60_000))} min`);
  }
}

/** The proxy that `https_proxy` and `no_proxy` name for an origin, if any. */
const proxyFor = memoise((origin: string) => new HttpClient('', [], { keepAlive: true }).getAgentDispatcher(origin));

/** One request, with a deadline for its whole reply. */
async function send(url: URL, request: Request, timeoutMs: number): Promise<Reply> {
  const signal = AbortSignal.timeout(timeoutMs);
  try {
    const response = await fetch(url, { ...request, signal, redirect: 'manual', dispatcher: proxyFor(url.origin) });
    const parts: Uint8Array[] = [];
    let size = 0;
    for await (const part of response.body ?? []) {
      size += part.length;
      if (size > LARGEST_REPLY) throw new Error(`the reply is over ${LARGEST_REPLY / MIB} MiB`);
      parts.push(part);
    }
    return { status: response.status, headers: response.headers, body: Buffer.concat(parts) };
  } catch (thrown) {
    throw signal.aborted ? new Error(`no reply within ${timeoutMs / 1000} s`) : thrown;
  }
}

/** A renamed repository redirects. The token never follows a redirect to another host. */
async function sendFollowing(url: URL, request: Request, timeoutMs: number): Promise<Reply> {
  const reply = await send(url, request, timeoutMs);
  const location = [301, 302, 307, 308].includes(reply.status) && reply.headers.get('location');
  if (!location) return reply;
  const target = new URL(location, url);
  if (target.origin !== url.origin) throw new Error(`redirected to another host, ${target.host}`);
  return send(target, request, timeoutMs);
}

const GraphqlRateLimit = v.pipe(
  v.string(),
  v.includes('"errors"'),
  v.parseJson(),
  v.object({ errors: v.array(v.object({ type: v.nullish(v.string(), ''), message: v.nullish(v.string(), '') })) }),
  v.check(({ errors }) => errors.some(({ type, message }) => /^RATE_LIMIT/.test(type) || /rate limit/i.test(message))),
);

/** How long a rate limit asks us to wait. Undefined for any other reply, a refusal of permission among them. */
function rateLimitWait(url: URL, { status, headers, body }: Reply): number | undefined {
  const isSpent = headers.get('x-ratelimit-remaining') === '0';
  const retryAfter = Number(headers.get('retry-after') ?? Number.NaN);
  const isLimited =
    status === 429 ||
    (status === 403 && (isSpent || retryAfter >= 0 || /rate limit/i.test(body.toString()))) ||
    // GraphQL reports its own limit, and a secondary one, with status 200.
    (url.pathname.endsWith('/graphql') && v.is(GraphqlRateLimit, body.toString()));
  if (!isLimited) return undefined;
  if (retryAfter >= 0) return retryAfter * 1000;
  const reset = Number(headers.get('x-ratelimit-reset'));
  return isSpent && reset ? Math.max(0, reset * 1000 - Date.now()) + 1000 : 60_000;
}

async function sendWithRetries(url: URL, request: Request, { timeoutMs, retryDelayMs }: RetryPolicy): Promise<Reply> {
  // A create that seems to fail may have been stored. Queries and statuses are also POSTs, but do no harm twice.
  const isSafeToRepeat = request.method !== 'POST' || /\/graphql$|\/statuses\/\w+$|\/access_tokens$/.test(url.pathname);
  for (let attempt = 1; ; attempt++) {
    const mayRepeat = attempt < ATTEMPTS && isSafeToRepeat;
    const reply = await sendFollowing(url, request, timeoutMs).catch((cause: unknown) => {
      if (!mayRepeat) throw cause;
    });
    const wait = reply && rateLimitWait(url, reply);
    if (wait === undefined && reply && (reply.status < 500 || !mayRepeat)) return reply;
    if (wait !== undefined && (attempt === ATTEMPTS || wait > LONGEST_RATE_LIMIT_WAIT_MS)) throw new RateLimited(wait);
    await sleep(wait ?? retryDelayMs * 4 ** (attempt - 1));
  }
}

/** A fetch for Octokit, with deadlines, bounded retries and waits for a rate limit. */
export function retryingFetch(retryPolicy: RetryPolicy): (url: string, request: Request) => Promise<Response> {
  const limit = pLimit(REQUESTS_AT_ONCE);
  return async (url, request) => {
    const versioned = { ...request, headers: { ...request.headers, 'x-github-api-version': '2022-11-28' } };
    const { body, status, headers } = await limit(() => sendWithRetries(new URL(url), versioned, retryPolicy));
    return new Response(body.length ? body : null, { status, headers });
  };
}
