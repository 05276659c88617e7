import { pullRequestView, terminalPullRequestView } from '../../render/views.js';
import { readLivePull, refusePaths } from '../remote/read-pull.js';
import type { Checked, CheckOptions } from './check-options.js';

export async function checkPr(paths: string[], options: CheckOptions): Promise<Checked> {
  refusePaths(paths);
  const { report, files, pull, repositoryUrl } = await readLivePull(options);
  const views = { terminal: terminalPullRequestView(pull.head), markdown: pullRequestView(repositoryUrl, pull.head) };
  return { report, files, views };
}
