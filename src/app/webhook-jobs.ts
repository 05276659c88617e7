import * as v from 'valibot';
import { readMarker } from '../bot/conversation/markers.js';
import { CHANGE_EVENTS, taskForEvent } from '../bot/events.js';
import { Oid } from '../forge/ids.js';
import { serverUrlBeside } from '../forge/open.js';
import { taskOfCheckRun } from './check-run.js';
import type { AppConfig } from './config.js';
import type { Job } from './job.js';

const Envelope = v.object({
  action: v.optional(v.string()),
  installation: v.object({ id: v.number() }),
  repository: v.object({
    name: v.string(),
    owner: v.object({ login: v.string() }),
    html_url: v.string(),
  }),
  sender: v.nullish(v.object({ login: v.string(), type: v.optional(v.string()) })),
});
type Envelope = v.InferOutput<typeof Envelope>;

const ofApp = { head_sha: Oid, app: v.object({ id: v.number() }) };
const CheckSuite = v.object({ check_suite: v.object(ofApp) });
const CheckRun = v.object({
  check_run: v.object({ ...ofApp, external_id: v.string() }),
  requested_action: v.optional(v.object({ identifier: v.string() })),
});
const Commented = v.object({ comment: v.object({ body: v.string() }) });

const Repositories = v.optional(v.array(v.object({ full_name: v.pipe(v.string(), v.regex(/^[^/]+\/[^/]+$/)) })), []);
const Installed = v.object({
  action: v.picklist(['created', 'added', 'unsuspend']),
  installation: v.object({ id: v.number(), account: v.nullish(v.object({ html_url: v.optional(v.string()) })) }),
  repositories: Repositories,
  repositories_added: Repositories,
});

/** The pull requests that are open when the App comes to a repository have had no event to give them a status. */
function jobsForInstallation(payload: unknown, apiUrl: string): Job[] {
  const { success, output } = v.safeParse(Installed, payload);
  if (!success) return [];
  const { id: installation, account } = output.installation;
  return [...output.repositories, ...output.repositories_added].map(({ full_name: name }) => {
    const [owner = '', repo = ''] = name.split('/');
    const repositoryUrl = new URL(`/${name}`, account?.html_url ?? serverUrlBeside(apiUrl)).href;
    return { installation, owner, repo, repositoryUrl, task: { kind: 'open-pulls' } };
  });
}

/** A job without its repository. */
type JobDetails = Pick<Job, 'task' | 'rerun' | 'presses'>;

/** A re-run of one of this App's checks, or a press of a button on one. */
function readCheckEvent(id: string, name: string, payload: Envelope, appId: number): JobDetails | undefined {
  const { action, sender } = payload;
  if (
    name === 'check_suite' &&
    action === 'rerequested' &&
    v.is(CheckSuite, payload) &&
    payload.check_suite.app.id === appId
  )
    return { task: { kind: 'head', head: payload.check_suite.head_sha }, rerun: true };
  if (name !== 'check_run' || !v.is(CheckRun, payload) || payload.check_run.app.id !== appId) return undefined;
  const { check_run: run, requested_action: button } = payload;
  const task = taskOfCheckRun(run.external_id, run.head_sha);
  if (action === 'rerequested') return { task, rerun: true };
  if (action !== 'requested_action' || !button || !sender) return undefined;
  return { task, presses: [{ id, identifier: button.identifier, login: sender.login, byBot: sender.type === 'Bot' }] };
}

function readChangeEvent(name: string, payload: Envelope): JobDetails | undefined {
  const isOwnComment =
    name === 'issue_comment' &&
    payload.sender?.type === 'Bot' &&
    payload.action !== 'deleted' &&
    v.is(Commented, payload) &&
    readMarker(payload.comment.body);
  if (isOwnComment) return undefined;
  const task = taskForEvent(name, payload);
  return task.kind === 'nothing' ? undefined : { task };
}

/** The jobs that a delivery calls for. It throws a Refusal where the payload is not the event's. */
export function jobsForDelivery(id: string, name: string, payload: unknown, { appId, apiUrl }: AppConfig): Job[] {
  if (['installation', 'installation_repositories'].includes(name)) return jobsForInstallation(payload, apiUrl);
  if (!v.is(Envelope, payload)) return [];
  const request = CHANGE_EVENTS.includes(name)
    ? readChangeEvent(name, payload)
    : readCheckEvent(id, name, payload, appId);
  if (!request) return [];
  const { name: repo, owner, html_url: repositoryUrl } = payload.repository;
  return [{ installation: payload.installation.id, owner: owner.login, repo, repositoryUrl, ...request }];
}
