import { once } from 'node:events';
import { createServer } from 'node:http';
import { buffer } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { answerGraphql } from './graphql.js';
import { FORBIDDEN, NOT_FOUND, ROUTES, refuse } from './rest.js';
import { World } from './world.js';

const routes = Object.entries(ROUTES).map(([route, handle]) => ({
  route,
  handle,
  pattern: new RegExp(`^${route.replace(/\{\w+\}/g, '([^/]+)')}$`),
}));

/**
 * A stateful GitHub on loopback.
 *
 * `intercept(request, answer)` injects faults. It may return a reply of its own, 'hang' or 'reset', call `answer()` to
 * let the request take effect, or return nothing to let it through.
 */
export class FakeGitHub extends World {
  requests = [];
  intercept = undefined;
  latencyMs = 0;
  #deepestDone = 0;
  #server = createServer((incoming, response) => this.serve(incoming, response));

  /** `prefix` is '/api/v3' for an Enterprise Server. */
  static async start({ prefix = '' } = {}) {
    const fake = new FakeGitHub();
    await once(fake.#server.listen(0, '127.0.0.1'), 'listening');
    const origin = `http://127.0.0.1:${fake.#server.address().port}`;
    return Object.assign(fake, {
      prefix,
      origin,
      apiUrl: origin + prefix,
      graphqlUrl: `${origin}${prefix.replace('/v3', '')}/graphql`,
    });
  }

  stop() {
    this.#server.close().closeAllConnections();
  }

  forgetRequests() {
    this.requests = [];
    this.#deepestDone = 0;
  }

  get writes() {
    return this.requests.filter(({ isWrite }) => isWrite);
  }

  /** The longest run of requests of which each began after the one before had ended. */
  get depth() {
    return Math.max(0, ...this.requests.map(({ depth }) => depth));
  }

  #requestOf({ method, url: path, headers }, bytes) {
    const url = new URL(path, this.origin);
    const body = bytes.length ? JSON.parse(bytes.toString()) : undefined;
    const credential = headers.authorization?.split(' ')[1];
    const common = {
      method,
      url,
      headers,
      body,
      credential,
      ...this.tokens.get(credential),
      depth: this.#deepestDone + 1,
    };
    if (url.pathname === new URL(this.graphqlUrl).pathname)
      return {
        ...common,
        route: 'POST /graphql',
        handle: this.hasGraphql ? answerGraphql : undefined,
        parameters: [],
        isWrite: body?.query?.startsWith('mutation'),
      };
    const line = url.pathname.startsWith(this.prefix) ? `${method} ${url.pathname.slice(this.prefix.length)}` : '';
    const { route = line, handle, pattern } = routes.find((each) => each.pattern.test(line)) ?? {};
    return {
      ...common,
      route,
      handle,
      isWrite: method !== 'GET',
      parameters: pattern?.exec(line).slice(1).map(decodeURIComponent),
    };
  }

  #answer(request) {
    if (!request.handle) return NOT_FOUND;
    if (!request.user && !request.route.includes(' /app')) return refuse(401, 'Bad credentials');
    const outage = this.outages.get(request.route);
    if (outage) {
      this.outages.set(request.route, outage - 1);
      return refuse(503, 'Service Unavailable');
    }
    return request.isWrite && request.readOnly ? FORBIDDEN : request.handle(this, request, ...request.parameters);
  }

  #answerWithinQuota(request) {
    const resource = request.route === 'POST /graphql' ? 'graphql' : 'core';
    if (this.quota[resource] === Infinity) return this.#answer(request);
    const reply = this.quota[resource] > 0 ? this.#answer(request) : refuse(403, 'API rate limit exceeded');
    this.quota[resource] = Math.max(0, this.quota[resource] - 1);
    const headers = {
      'x-ratelimit-remaining': String(this.quota[resource]),
      'x-ratelimit-reset': String(Math.ceil(Date.now() / 1000) + 3600),
    };
    return { ...reply, headers: { ...reply.headers, ...headers } };
  }

  async serve(incoming, response) {
    const bytes = await buffer(incoming).catch(() => undefined);
    if (!bytes) return;
    const request = this.#requestOf(incoming, bytes);
    this.requests.push(request);
    if (this.latencyMs) await sleep(this.latencyMs);
    const answer = () => {
      request.reply ??= this.#answerWithinQuota(request);
      return request.reply;
    };
    const reply = (await this.intercept?.(request, answer)) ?? answer();
    if (reply === 'hang') return;
    this.#deepestDone = Math.max(this.#deepestDone, request.depth);
    if (reply === 'reset') response.destroy();
    else
      response
        .writeHead(reply.status ?? 200, { 'content-type': 'application/json; charset=utf-8', ...reply.headers })
        .end(reply.raw ?? JSON.stringify(reply.body));
  }
}
