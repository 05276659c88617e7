import * as v from 'valibot';
import { readMarker } from '../bot/conversation/markers.js';
import { CHANGE_EVENTS, taskOf } from '../bot/events.js';
import type { Task } from '../bot/task.js';
import { Oid } from '../forge/ids.js';
import { SETTINGS_PATH } from '../settings/settings-file.js';
import { taskOfCheckRun } from './check-run.js';
import type { Job } from './job.js';

const Envelope = v.object({
  action: v.optional(v.string()),
  installation: v.object({ id: v.number() }),
  repository: v.object({
    name: v.string(),
    owner: v.object({ login: v.string() }),
    html_url: v.string(),
    default_branch: v.optional(v.string()),
  }),
  sender: v.nullish(v.object({ login: v.string(), type: v.optional(v.string()) })),
});

const ofApp = { head_sha: Oid, app: v.object({ id: v.number() }) };
const CheckSuite = v.object({ check_suite: v.object(ofApp) });
const CheckRun = v.object({
  check_run: v.object({ ...ofApp, external_id: v.string() }),
  requested_action: v.optional(v.object({ identifier: v.string() })),
});
const Commented = v.object({ comment: v.object({ body: v.string() }) });

const paths = v.optional(v.array(v.string()), []);
const Pushed = v.object({ commits: v.array(v.object({ added: paths, modified: paths, removed: paths })) });

/** GitHub lists no more commits of a push than this. */
const MOST_PUSHED_COMMITS = 2048;

function mayChangeSettings(task: Task, defaultBranch: string | undefined, payload: unknown): boolean {
  if (task.kind !== 'base-moved' || task.branch !== defaultBranch) return false;
  const commits = v.safeParse(Pushed, payload);
  if (task.forced || !commits.success || commits.output.commits.length >= MOST_PUSHED_COMMITS) return true;
  return commits.output.commits.some((commit) => Object.values(commit).flat().includes(SETTINGS_PATH));
}

export interface Delivered {
  id: string;
  name: string;
  payload: unknown;
}

/** The job that a delivery calls for, if any. It throws a Refusal where the payload is not the event's. */
export function jobForDelivery({ id, name, payload }: Delivered, appId: number): Job | undefined {
  if (!v.is(Envelope, payload)) return undefined;
  const { action, installation, repository, sender } = payload;
  const where = {
    installation: installation.id,
    owner: repository.owner.login,
    repo: repository.name,
    repositoryUrl: repository.html_url,
  };

  if (
    name === 'check_suite' &&
    action === 'rerequested' &&
    v.is(CheckSuite, payload) &&
    payload.check_suite.app.id === appId
  ) {
    return { ...where, task: { kind: 'head', head: payload.check_suite.head_sha }, rerun: true };
  }
  if (name === 'check_run' && v.is(CheckRun, payload) && payload.check_run.app.id === appId) {
    const { check_run: run, requested_action: button } = payload;
    const task = taskOfCheckRun(run.external_id, run.head_sha);
    if (action === 'rerequested') return { ...where, task, rerun: true };
    const isPress = action === 'requested_action' && button && sender;
    return isPress
      ? {
          ...where,
          task,
          presses: [{ id, identifier: button.identifier, login: sender.login, byBot: sender.type === 'Bot' }],
        }
      : undefined;
  }

  const isOurOwnWriting =
    name === 'issue_comment' &&
    sender?.type === 'Bot' &&
    action !== 'deleted' &&
    v.is(Commented, payload) &&
    readMarker(payload.comment.body);
  if (!CHANGE_EVENTS.includes(name) || isOurOwnWriting) return undefined;
  const task = taskOf(name, payload);
  return task.kind === 'nothing'
    ? undefined
    : { ...where, task, settingsChanged: mayChangeSettings(task, repository.default_branch, payload) };
}
