import { createHmac, createVerify, generateKeyPairSync, randomUUID } from 'node:crypto';
import { request as httpRequest } from 'node:http';
import { lazy } from '../../src/support/collections.js';
import { REPOSITORY, WEB } from './world.js';

export const APP_ID = 4242;
export const WEBHOOK_SECRET = 'a secret for tests';

/** Made on first use, since only the App's tests need them. */
export const appKeys = lazy(() =>
  generateKeyPairSync('rsa', {
    modulusLength: 2048,
    privateKeyEncoding: { type: 'pkcs1', format: 'pem' },
    publicKeyEncoding: { type: 'spki', format: 'pem' },
  }),
);

/** Posts a signed webhook, and gives the status of the answer, or 0 if none came. */
export function postWebhook(url, { guid, name, body, secret = WEBHOOK_SECRET }) {
  const headers = {
    'content-type': 'application/json',
    'x-github-delivery': guid,
    'x-github-event': name,
    'x-hub-signature-256': `sha256=${createHmac('sha256', secret).update(body).digest('hex')}`,
  };
  return new Promise((resolve) => {
    httpRequest(`${url}/api/github/webhooks`, { method: 'POST', headers }, (response) =>
      resolve(response.resume().statusCode),
    )
      .on('error', () => resolve(0))
      .end(body);
  });
}

/** An event as an App gets it. */
export function webhookOf({ name, payload }, installation = 1) {
  const [owner, repo] = REPOSITORY.split('/');
  const repository = { name: repo, owner: { login: owner }, html_url: `${WEB}/${REPOSITORY}`, default_branch: 'main' };
  return {
    guid: randomUUID(),
    name,
    body: JSON.stringify({ ...payload, repository, installation: { id: installation } }),
  };
}

/** What an App gets when it is installed, or given another repository. It has no `repository` of its own. */
export function installationWebhook(name) {
  const [owner, repo] = REPOSITORY.split('/');
  const repositories = [{ name: repo, full_name: REPOSITORY }];
  const payload =
    name === 'installation'
      ? { action: 'created', repositories }
      : { action: 'added', repositories_added: repositories, repositories_removed: [] };
  const installation = { id: 1, account: { login: owner, html_url: `${WEB}/${owner}` } };
  return { guid: randomUUID(), name, body: JSON.stringify({ ...payload, installation }) };
}

/** Delivers a webhook to `world.webhookUrl` and logs the attempt. A lost one is only logged. */
export async function deliver(world, webhook, { lost = false } = {}) {
  const status = lost ? 0 : await postWebhook(world.webhookUrl, webhook);
  // Real delivery ids are too large for a JavaScript number.
  world.deliveries.push({
    id: 3_800_000_000_000_000_001n + BigInt(world.deliveries.length),
    webhook,
    status,
    at: new Date().toISOString(),
  });
  return status;
}

export function checkRunEvent({ head_sha, external_id }, action, more = {}) {
  return {
    name: 'check_run',
    payload: { action, check_run: { head_sha, external_id, app: { id: APP_ID }, pull_requests: [] }, ...more },
  };
}

export const pressOf = (run, n, login) =>
  checkRunEvent(run, 'requested_action', {
    requested_action: { identifier: run.actions[n].identifier },
    sender: { login, type: 'User' },
  });

const asApp =
  (handle) =>
  (world, request, ...parameters) => {
    const [header, claims, signature = ''] = request.credential?.split('.') ?? [];
    const isSigned = createVerify('RSA-SHA256')
      .update(`${header}.${claims}`)
      .verify(appKeys().publicKey, signature, 'base64url');
    const isOurs = isSigned && Number(JSON.parse(Buffer.from(claims, 'base64url').toString()).iss) === APP_ID;
    return isOurs
      ? handle(world, request, ...parameters)
      : { status: 401, body: { message: 'A JSON web token could not be decoded' } };
  };

export const APP_ROUTES = {
  'GET /app': asApp(() => ({ body: { id: APP_ID, slug: 'rounds-app' } })),
  'POST /app/installations/{installation_id}/access_tokens': asApp(() => ({
    status: 201,
    body: { token: 'app-token', expires_at: new Date(Date.now() + 3_600_000).toISOString() },
  })),
  'GET /app/hook/deliveries': asApp(({ deliveries }, { url }) => {
    const end = Number(url.searchParams.get('cursor') ?? deliveries.length);
    const start = Math.max(0, end - Math.min(Number(url.searchParams.get('per_page') ?? 30), 20));
    const body = deliveries
      .slice(start, end)
      .reverse()
      .map(({ id, webhook, status, at }) => ({
        id: Number(id),
        guid: webhook.guid,
        status_code: status,
        delivered_at: at,
      }));
    const raw = `[${body.map((entry, n) => JSON.stringify(entry).replace(/\d+/, String(deliveries[end - 1 - n].id)))}]`;
    return {
      body,
      raw,
      headers: start > 0 ? { link: `<${url.origin}${url.pathname}?cursor=${start}>; rel="next"` } : {},
    };
  }),
  'POST /app/hook/deliveries/{delivery_id}/attempts': asApp((world, _, id) => {
    const attempt = world.deliveries.find((each) => String(each.id) === id);
    // The App may ask before its test has read where it listens.
    if (attempt) setTimeout(() => deliver(world, attempt.webhook), 200);
    return attempt ? { status: 202, body: {} } : { status: 404, body: { message: 'Not Found' } };
  }),
};
