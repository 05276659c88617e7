import { createServer, type IncomingMessage, type OutgoingHttpHeaders, type Server } from 'node:http';
import { Webhooks } from '@octokit/webhooks';
import type { Logger } from 'pino';
import { readEmptyForm } from '../form/pack.js';
import { MIB } from '../protocol/limits.js';
import { explain, Refusal } from '../support/refusal.js';
import type { AppConfig } from './config.js';
import type { Job } from './job.js';
import type { Queue } from './queue.js';
import { jobsForDelivery } from './webhook-jobs.js';

/** GitHub sends no more than 25 MB. */
const LARGEST_BODY = 25 * MIB;
/** A body is held before its signature can be checked, so strangers must not be able to fill memory with them. */
const ALL_BODIES = 4 * LARGEST_BODY;

type Reply = [status: number, text: string, headers?: OutgoingHttpHeaders];

/** The form carries its own policy. Only a header can keep other sites from framing it. */
const FORM_HEADERS = {
  'content-type': 'text/html; charset=utf-8',
  'content-security-policy': "frame-ancestors 'none'",
};

const TOO_LARGE: Reply = [413, 'The body is over 25 MiB.'];
const BAD_SIGNATURE: Reply = [
  401,
  "The signature does not match. Check that WEBHOOK_SECRET is the App's webhook secret.",
];

/** It answers a webhook as soon as its job is in the queue. The work comes afterwards. */
export function createWebhookServer(config: AppConfig, queue: Queue, log: Logger): Server {
  const webhooks = new Webhooks({ secret: config.webhookSecret });
  const form = readEmptyForm().trimEnd();
  let heldBytes = 0;

  async function readBody(request: IncomingMessage): Promise<string | Reply> {
    const parts: Buffer[] = [];
    let size = 0;
    try {
      for await (const part of request.iterator({ destroyOnReturn: false })) {
        size += part.length;
        heldBytes += part.length;
        if (size > LARGEST_BODY) return TOO_LARGE;
        if (heldBytes > ALL_BODIES) return [503, 'Too many large bodies at once.'];
        parts.push(part);
      }
      return Buffer.concat(parts).toString('utf8');
    } finally {
      heldBytes -= size;
    }
  }

  async function receive(request: IncomingMessage): Promise<Reply> {
    const header = (name: string): string => String(request.headers[name] ?? '');
    const signature = header('x-hub-signature-256');
    if (Number(header('content-length')) > LARGEST_BODY) return TOO_LARGE;
    if (!signature) return BAD_SIGNATURE;
    const body = await readBody(request);
    if (typeof body !== 'string') return body;
    if (!body || !(await webhooks.verify(body, signature))) return BAD_SIGNATURE;
    const [id, name] = [header('x-github-delivery'), header('x-github-event')];
    return id && name ? enqueue(id, name, body) : [400, 'X-GitHub-Delivery or X-GitHub-Event is missing.'];
  }

  async function enqueue(id: string, name: string, body: string): Promise<Reply> {
    let jobs: Job[];
    try {
      jobs = jobsForDelivery(id, name, JSON.parse(body), config);
    } catch (thrown) {
      return [400, thrown instanceof Refusal ? thrown.message : 'The body is not JSON.'];
    }
    if (jobs.length === 0) return [200, 'Nothing to do.'];
    await Promise.all(jobs.map((job) => queue.add(job)));
    return [202, 'Queued.'];
  }

  async function answer(request: IncomingMessage): Promise<Reply> {
    const route = `${request.method} ${request.url?.split('?')[0]}`;
    if (route === 'GET /healthz' || route === 'HEAD /healthz')
      return (await queue.isReady()) ? [200, 'ok'] : [503, 'Redis does not answer.'];
    if (route === 'GET /form' || route === 'HEAD /form') return [200, form, FORM_HEADERS];
    if (route !== 'POST /api/github/webhooks')
      return [404, 'The routes are POST /api/github/webhooks, GET /form and GET /healthz.'];
    const delivery = String(request.headers['x-github-delivery']).slice(0, 64);
    const [status, text] = await receive(request).catch((thrown: unknown): Reply => {
      log.error({ delivery, cause: explain(thrown) }, 'could not queue');
      return [503, 'The delivery could not be queued. It will be asked for again.'];
    });
    if (status >= 400) log.warn({ delivery, status, cause: text }, 'delivery refused');
    return [status, text];
  }

  return createServer(
    { requestTimeout: 15_000, headersTimeout: 10_000, connectionsCheckingInterval: 5000 },
    (request, response) => {
      void answer(request).then(([status, text, headers]) => {
        response
          .writeHead(status, {
            'content-type': 'text/plain; charset=utf-8',
            ...headers,
            ...(status >= 400 && { connection: 'close' }),
          })
          .end(`${text}\n`);
      });
    },
  );
}
