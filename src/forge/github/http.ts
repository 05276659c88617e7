import http, { type IncomingMessage } from 'node:http';
import { createGunzip } from 'node:zlib';
import { HttpClient } from '@actions/http-client';
import { memoise } from '../../support/collections.js';
import { MIB } from '../../support/sizes.js';

export interface HttpRequest {
  url: string;
  method: string;
  headers: Record<string, string>;
  body?: string;
}

export interface HttpReply {
  status: number;
  headers: Map<string, string>;
  /** Empty where the reply is a file's own bytes. */
  text: string;
  bytes?: Buffer;
}

/** With this as `accept`, GitHub sends a file as it is. */
export const RAW = 'application/vnd.github.raw+json';

/** The largest page that we read is 32 MiB, and may come as base64. */
const LARGEST_REPLY = 64 * MIB;

/** Keeps connections open, and goes through `https_proxy` unless `no_proxy` says otherwise. */
const agentFor = memoise((origin: string) =>
  new HttpClient(undefined, [], { keepAlive: true, maxSockets: 50 }).getAgent(origin),
);

function collect(
  response: IncomingMessage,
  isRaw: boolean,
  done: (reply: HttpReply) => void,
  fail: (cause: Error) => void,
): void {
  const headers = new Map(Object.entries(response.headers).map(([name, value]) => [name, String(value)]));
  const body = headers.get('content-encoding') === 'gzip' ? response.on('error', fail).pipe(createGunzip()) : response;
  const parts: Buffer[] = [];
  let size = 0;
  body.on('error', fail);
  body.on('data', (part: Buffer) => {
    size += part.length;
    if (size > LARGEST_REPLY) fail(new Error(`the reply is over ${LARGEST_REPLY / MIB} MiB`));
    else parts.push(part);
  });
  body.on('end', () => {
    const [status, bytes] = [response.statusCode ?? 0, Buffer.concat(parts)];
    done(
      isRaw && status === 200
        ? { status, headers, text: '', bytes }
        : { status, headers, text: bytes.toString('utf8') },
    );
  });
}

/** One request, with a deadline for its whole reply. It uses node:http, since the built-in fetch takes longer to load than a run to finish. */
export async function send({ url, method, headers, body }: HttpRequest, timeoutMs: number): Promise<HttpReply> {
  const { origin, protocol } = new URL(url);
  const { request: open } = protocol === 'https:' ? await import('node:https') : http;
  return new Promise((resolve, reject) => {
    const request = open(url, { method, headers: { ...headers, 'accept-encoding': 'gzip' }, agent: agentFor(origin) });
    const fail = (cause: Error): void => {
      clearTimeout(deadline);
      request.destroy();
      reject(cause);
    };
    const done = (reply: HttpReply): void => {
      clearTimeout(deadline);
      resolve(reply);
    };
    const deadline = setTimeout(() => fail(new Error(`no reply within ${timeoutMs / 1000} s`)), timeoutMs);
    request.on('error', fail).on('response', (response) => collect(response, headers.accept === RAW, done, fail));
    request.end(body);
  });
}
