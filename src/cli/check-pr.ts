import { pullRequestView, terminalPullRequestView } from '../report/views.js';
import type { Checked, CheckOptions } from './check-options.js';
import { readLivePull, refusePaths } from './read-pull.js';

export async function checkPr(paths: string[], options: CheckOptions): Promise<Checked> {
  refusePaths(paths);
  const { report, snapshot, pull, repositoryUrl } = await readLivePull(options);
  const views = { terminal: terminalPullRequestView(pull.head), markdown: pullRequestView(repositoryUrl, pull.head) };
  return { report, snapshot, views };
}
