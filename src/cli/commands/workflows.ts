export interface WorkflowOptions {
  branch: string;
  action: string;
  /** The host knows `queue: max`. One that does not would reject the whole workflow. */
  canQueue: boolean;
  /** The bot commits choice files. It never does on a fork, so the second workflow stays as it is. */
  commit?: boolean;
}

function permissions(commit = false): string {
  return `permissions:
      contents: ${commit ? 'write # to read the files, and to commit choice files' : 'read # to read the files'}
      pull-requests: write # to comment
      statuses: write # to set the status`;
}

function concurrency(group: string, canQueue: boolean): string {
  const queue = canQueue
    ? '\n  queue: max # runs wait their turn; otherwise a new one cancels the one that is waiting'
    : '';
  return `concurrency:\n  group: ${group}${queue}`;
}

function main({ branch, action, canQueue, commit }: WorkflowOptions): string {
  return `name: Review rounds

# Add no path filter: a skipped run leaves a required status waiting for ever.
on:
  pull_request:
    types: [opened, synchronize, reopened, edited, ready_for_review]
  pull_request_review:
    types: [submitted]
  issue_comment:
  push:
    branches: [${JSON.stringify(branch.replace(/[!+]/g, '\\$&'))}]
  merge_group:
  schedule:
    - cron: "23 4 * * *" # daily, to make up for any run that failed or never started
  workflow_dispatch:
    inputs:
      pull-request:
        description: The number of the pull request to check. Leave it empty to recheck the open ones
        required: false

permissions: {}

${concurrency(`review-rounds-\${{ github.event.pull_request.number || github.event.issue.number || inputs.pull-request || github.sha }}`, canQueue)}

jobs:
  report:
    name: Report
    if: github.event_name != 'issue_comment' || github.event.issue.pull_request
    runs-on: ubuntu-latest
    timeout-minutes: 15
    ${permissions(commit)}
    steps:
      - uses: ${action} # zizmor: ignore[unpinned-uses] a major tag, so that fixes arrive; pin a commit if you prefer
        # A fork's token cannot set the status. review-rounds-forks.yml does, so this job need not stay red.
        continue-on-error: \${{ startsWith(github.event_name, 'pull_request') && github.event.pull_request.head.repo.full_name != github.repository }}
        with:${commit ? '\n          commit: true # only here: nothing is committed to a fork' : ''}
          # Repeat any input that you add here in review-rounds-forks.yml.
          pull-request: \${{ inputs.pull-request }}
`;
}

function forks({ action, canQueue }: WorkflowOptions): string {
  return `name: Review rounds for forks

on: # zizmor: ignore[dangerous-triggers] nothing is checked out: the fork's files are only read, as data
  workflow_run:
    workflows: [Review rounds]
    types: [completed]

permissions: {}

${concurrency(`review-rounds-fork-\${{ github.event.workflow_run.head_sha }}`, canQueue)}

jobs:
  report:
    name: Report
    # A review's run may not show that its pull request is from a fork, so each one is followed up.
    if: github.event.workflow_run.event == 'pull_request_review' || (github.event.workflow_run.event == 'pull_request' && github.event.workflow_run.head_repository.full_name != github.repository)
    runs-on: ubuntu-latest
    timeout-minutes: 15
    ${permissions()}
    steps:
      - uses: ${action} # zizmor: ignore[unpinned-uses] a major tag, so that fixes arrive; pin a commit if you prefer
`;
}

/** The workflow files by their paths in a repository. */
export function workflowsFor(options: WorkflowOptions): Record<string, string> {
  return {
    '.github/workflows/review-rounds.yml': main(options),
    '.github/workflows/review-rounds-forks.yml': forks(options),
  };
}
