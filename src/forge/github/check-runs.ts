import * as v from 'valibot';
import { type Client, rest } from './client.js';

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

/** The `external_id` of our latest check run of this name. */
export async function readCheckRunId(
  client: Client,
  appId: number,
  commit: string,
  name: string,
): Promise<string | undefined> {
  const Runs = v.object({ check_runs: v.array(v.object({ id: v.number(), external_id: v.nullish(v.string()) })) });
  const { check_runs } = await rest(
    'read the check runs',
    Runs,
    client.octokit.request('GET /repos/{owner}/{repo}/commits/{ref}/check-runs', {
      ...client.where,
      ref: commit,
      check_name: name,
      app_id: appId,
    }),
  );
  return check_runs.sort((a, b) => b.id - a.id)[0]?.external_id ?? undefined;
}

/** Always a new one, which takes the old one's place: an update could add annotations, but never remove any. */
export async function createCheckRun(client: Client, run: CheckRun): Promise<void> {
  await rest(
    'write the check run',
    v.unknown(),
    client.octokit.request('POST /repos/{owner}/{repo}/check-runs', { ...client.where, ...run, status: 'completed' }),
  );
}
