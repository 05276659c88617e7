import { setTimeout as sleep } from 'node:timers/promises';
import { App } from '@octokit/app';
import { Octokit } from '@octokit/rest';
import * as v from 'valibot';
import { lazy } from '../../support/collections.js';
import { valueAt } from '../../support/json.js';
import type { Forge } from '../forge.js';
import { createClient } from '../open.js';
import { type Client, type Connection, octokitOptions, parseReply, rest, write } from './client.js';
import { githubForge } from './github-forge.js';
import { guardPaging, readPages } from './lists.js';

export interface AppCredentials extends Connection {
  appId: number;
  privateKey: string;
}

export interface CheckRun {
  name: string;
  head_sha: string;
  external_id: string;
  conclusion: 'success' | 'failure';
  details_url?: string;
  output: {
    title: string;
    summary: string;
    annotations: {
      path: string;
      start_line: number;
      end_line: number;
      annotation_level: 'failure' | 'warning' | 'notice';
      title: string;
      message: string;
    }[];
  };
  actions: { label: string; description: string; identifier: string }[];
}

/** Only an App can write check runs. */
export interface AppForge extends Forge {
  /** The `external_id` of our latest check run of this name. */
  readCheckRunId: (commit: string, name: string) => Promise<string | undefined>;
  /** Always a new one, which takes the old one's place: an update could add annotations, but never remove any. */
  createCheckRun: (run: CheckRun) => Promise<void>;
}

const Delivery = v.pipe(
  v.object({
    id: v.union([v.bigint(), v.number()]),
    guid: v.string(),
    status_code: v.number(),
    delivered_at: v.string(),
  }),
  v.transform(({ id, guid, status_code, delivered_at }) => ({
    id,
    /** The same for every attempt at one event. */
    guid,
    /** What we answered, or 0 if we did not. */
    statusCode: status_code,
    at: Date.parse(delivered_at),
  })),
);
export type Delivery = v.InferOutput<typeof Delivery>;

const MOST_DELIVERIES = 10_000;

const CheckRuns = v.object({ check_runs: v.array(v.object({ id: v.number(), external_id: v.nullish(v.string()) })) });

/** What is asked of GitHub as the App itself, and the way to its installations. */
export class GitHubApp {
  private readonly octokit: Octokit;
  private login: string | undefined;

  constructor(private readonly credentials: AppCredentials) {
    const { appId, privateKey } = credentials;
    this.octokit = new App({ appId, privateKey, Octokit: Octokit.defaults(octokitOptions(credentials)) }).octokit;
    guardPaging(this.octokit);
  }

  /** The login under which its comments appear. */
  async readLogin(): Promise<string> {
    const Named = v.object({ slug: v.string() });
    this.login ??= `${(await rest('authenticate as the App', Named, this.octokit.rest.apps.getAuthenticated())).slug}[bot]`;
    return this.login;
  }

  /** @octokit/app keeps each installation's token until it is about to expire, unless it is the `refused` one. */
  private async readToken(installationId: number, refused?: string): Promise<string> {
    const read = (refresh: boolean): Promise<{ token: string }> =>
      parseReply(
        "get the installation's token",
        v.object({ token: v.string() }),
        this.octokit.auth({ type: 'installation', installationId, refresh }),
      );
    const kept = await read(false);
    return (kept.token === refused ? await read(true) : kept).token;
  }

  async connect(installationId: number, where: Client['where']): Promise<AppForge> {
    const octokit = new Octokit(octokitOptions(this.credentials));
    const client = createClient(octokit, { ...this.credentials, where });
    await authenticate(client, (refused) => this.readToken(installationId, refused));
    const app_id = this.credentials.appId;
    return {
      ...githubForge(client, { login: await this.readLogin() }),
      async readCheckRunId(ref, check_name) {
        const request = octokit.rest.checks.listForRef({ ...where, ref, check_name, app_id });
        const { check_runs } = await rest('read the check runs', CheckRuns, request);
        return check_runs.sort((a, b) => b.id - a.id)[0]?.external_id ?? undefined;
      },
      createCheckRun: (run) =>
        write('write the check run', octokit.rest.checks.create({ ...where, ...run, status: 'completed' })),
    };
  }

  /** Newest first, back to about `since`. */
  async listDeliveries(since: number): Promise<Delivery[]> {
    const pages = this.octokit.paginate.iterator(this.octokit.rest.apps.listWebhookDeliveries, { per_page: 100 });
    const deliveries = await readPages(
      'list the webhook deliveries',
      Delivery,
      pages,
      (soFar) => soFar.length >= MOST_DELIVERIES || (soFar.at(-1)?.at ?? 0) < since,
    );
    return deliveries.filter(({ at }) => at >= since);
  }

  redeliver({ id }: Delivery): Promise<void> {
    // The typed method takes only a number, and these ids are too large for one.
    return write('ask for a redelivery', this.octokit.request(`POST /app/hook/deliveries/${id}/attempts`));
  }
}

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

/** Adds an installation's token to the client's requests. If GitHub keeps refusing it, it is replaced, but only once. */
async function authenticate(
  { octokit, retryDelayMs }: Client,
  readToken: (refused?: string) => Promise<string>,
): Promise<void> {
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
