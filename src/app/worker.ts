// The entry point of a worker process, built as dist/app-worker.js.
import workerpool from 'workerpool';
import { type AppCredentials, GitHubApp } from '../forge/github/app.js';
import type { Job } from './job.js';
import { withHeartbeat } from './pool.js';
import { type Outcome, runJob } from './run-job.js';

interface Input {
  credentials: AppCredentials;
  job: Job;
  formUrl?: string;
}

/** Kept from job to job, for its tokens. */
let app: GitHubApp | undefined;

function run({ credentials, job, formUrl }: Input): Promise<Outcome> {
  return withHeartbeat(() => {
    app ??= new GitHubApp(credentials);
    return runJob(app, job, (context) => workerpool.workerEmit({ context }), formUrl);
  });
}

workerpool.worker({ run });
