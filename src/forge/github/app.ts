import { App } from '@octokit/app';
import { Octokit } from '@octokit/core';
import * as v from 'valibot';
import type { Forge } from '../forge.js';
import { clientFor } from '../open.js';
import { Account } from './account.js';
import type { CheckRun } from './check-runs.js';
import { createCheckRun, readCheckRunId } from './check-runs.js';
import { type Client, type Connection, octokitOptions, parsed, rest } from './client.js';
import { githubForge } from './github-forge.js';
import { authenticate } from './installation-token.js';

export interface AppCredentials extends Connection {
  appId: number;
  privateKey: string;
}

/** Only an App can write check runs. */
export interface AppForge extends Forge {
  readCheckRunId: (commit: string, name: string) => Promise<string | undefined>;
  createCheckRun: (run: CheckRun) => Promise<void>;
}

export interface Delivery {
  id: bigint;
  /** The same for every attempt at one event. */
  guid: string;
  /** What we answered, or 0 if we did not. */
  statusCode: number;
  at: number;
}

const DeliveryPage = v.object({
  headers: v.object({ link: v.optional(v.string(), '') }),
  data: v.array(
    v.object({
      id: v.union([v.bigint(), v.number()]),
      guid: v.string(),
      status_code: v.number(),
      delivered_at: v.string(),
    }),
  ),
});

const MOST_DELIVERY_PAGES = 100;

/** What is asked of GitHub as the App itself, and the way to its installations. */
export class GitHubApp {
  private readonly octokit: App['octokit'];
  private login: string | undefined;

  constructor(private readonly credentials: AppCredentials) {
    const { appId, privateKey } = credentials;
    this.octokit = new App({ appId, privateKey, Octokit: Octokit.defaults(octokitOptions(credentials)) }).octokit;
  }

  /** The login under which its comments appear. */
  async readLogin(): Promise<string> {
    this.login ??= `${(await rest('authenticate as the App', v.object({ slug: v.string() }), this.octokit.request('GET /app'))).slug}[bot]`;
    return this.login;
  }

  /** @octokit/app keeps each installation's token until it is about to expire, unless it is the `refused` one. */
  async readToken(installationId: number, refused?: string): Promise<string> {
    const read = (refresh: boolean): Promise<{ token: string }> =>
      parsed(
        "get the installation's token",
        v.object({ token: v.string() }),
        this.octokit.auth({ type: 'installation', installationId, refresh }),
      );
    const kept = await read(false);
    return (kept.token === refused ? await read(true) : kept).token;
  }

  async connect(installationId: number, where: Client['where']): Promise<AppForge> {
    const { appId, apiUrl, retryPolicy } = this.credentials;
    const client = clientFor({ where, apiUrl, retryPolicy, octokit: new Octokit(octokitOptions(this.credentials)) });
    await authenticate(client, (refused) => this.readToken(installationId, refused));
    return {
      ...githubForge(client, new Account(client, { login: await this.readLogin() })),
      readCheckRunId: (commit, name) => readCheckRunId(client, appId, commit, name),
      createCheckRun: (run) => createCheckRun(client, run),
    };
  }

  /** Newest first, back to about `since`. */
  async listDeliveries(since: number): Promise<Delivery[]> {
    const deliveries: Delivery[] = [];
    let cursor: string | undefined;
    for (let page = 0; page < MOST_DELIVERY_PAGES; page++) {
      // These ids are too large for a number, which is what Octokit's own JSON parser is for.
      const request = this.octokit.request('GET /app/hook/deliveries', {
        per_page: 100,
        cursor,
        request: { parseSuccessResponseBody: true },
      });
      const { data, headers } = await parsed('list the webhook deliveries', DeliveryPage, request);
      deliveries.push(
        ...data.map(({ id, guid, status_code: statusCode, delivered_at }) => ({
          id: BigInt(id),
          guid,
          statusCode,
          at: Date.parse(delivered_at),
        })),
      );
      const [, next] = /<([^>]*)>; rel="next"/.exec(headers.link) ?? [];
      cursor = next && (new URL(next).searchParams.get('cursor') ?? undefined);
      if (!cursor || (deliveries.at(-1)?.at ?? 0) < since) break;
    }
    return deliveries.filter(({ at }) => at >= since);
  }

  async redeliver({ id }: Delivery): Promise<void> {
    await rest('ask for a redelivery', v.unknown(), this.octokit.request(`POST /app/hook/deliveries/${id}/attempts`));
  }
}
