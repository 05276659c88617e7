export interface WorkflowOptions {
  branch: string;
  action: string;
  /** github.com or ghe.com. Another host may lack `ubuntu-slim`, and reject a whole workflow for `queue: max`. */
  isCloud: boolean;
  /** The bot commits files. It never does on a fork, so the workflow for forks stays as it is. */
  commit: boolean;
}

const EMPTY_REVIEW = "github.event_name == 'pull_request_review' && !github.event.review.body";
const SKIPPED_RUN = "github.event.workflow_run.conclusion == 'skipped'";

function concurrency(group: string, { isCloud }: WorkflowOptions): string {
  const queue = isCloud
    ? '\n  queue: max # runs wait their turn; otherwise a new one cancels the one that is waiting'
    : '';
  return `concurrency:\n  group: ${group}${queue}`;
}

/** The keys that every job has, up to its one step. */
function job({ action, isCloud, commit }: WorkflowOptions): string {
  return `name: Report
    runs-on: ${isCloud ? 'ubuntu-slim' : 'ubuntu-latest # on Enterprise Server, the label of your own runners'}
    timeout-minutes: 15
    permissions:
      contents: ${commit ? 'write # to read the files, and to commit answers and choices' : 'read # to read the files'}
      pull-requests: write # to comment
      statuses: write # to set the status
    steps:
      - uses: ${action} # zizmor: ignore[unpinned-uses] so that fixes arrive; pin a commit if you prefer`;
}

function main(options: WorkflowOptions): string {
  const subject = 'github.event.pull_request.number || github.event.issue.number || inputs.pull-request || github.sha';
  return `name: Review rounds

# The settings are in .github/review-rounds.yml.
# Add no path filter: a skipped run leaves a required status waiting for ever.
on:
  pull_request:
    types: [opened, synchronize, reopened, edited, ready_for_review]
  pull_request_review:
    types: [submitted]
  issue_comment:
  push:
    branches: [${JSON.stringify(options.branch.replace(/[!+]/g, '\\$&'))}]
  merge_group:
  workflow_dispatch:
    inputs:
      pull-request:
        description: The number of the pull request to check. Leave it empty to recheck the open ones
        required: false

permissions: {}

# A review without text is skipped. Its run has a group of its own, so that it cannot displace a command's.
${concurrency(`review-rounds-\${{ ${EMPTY_REVIEW} && github.run_id || ${subject} }}`, options)}

jobs:
  report:
    if: >-
      (github.event_name != 'issue_comment' || github.event.issue.pull_request) &&
      (github.event_name != 'pull_request_review' || github.event.review.body)
    ${job(options)}
        # A fork's token cannot set the status. review-rounds-forks.yml does, so this job need not stay red.
        continue-on-error: \${{ startsWith(github.event_name, 'pull_request') && github.event.pull_request.head.repo.full_name != github.repository }}
        with:
          pull-request: \${{ inputs.pull-request }}
`;
}

function forks(options: WorkflowOptions): string {
  return `name: Review rounds for forks

on: # zizmor: ignore[dangerous-triggers] nothing is checked out: the fork's files are only read, as data
  workflow_run:
    workflows: [Review rounds]
    types: [completed]

permissions: {}

# A run that was skipped is not followed up, and must not displace one that is.
${concurrency(`review-rounds-fork-\${{ ${SKIPPED_RUN} && github.run_id || github.event.workflow_run.head_sha }}`, options)}

jobs:
  report:
    # A review's run may not show that its pull request is from a fork, so each one is followed up.
    if: >-
      github.event.workflow_run.conclusion != 'skipped' &&
      (github.event.workflow_run.event == 'pull_request_review' ||
      (github.event.workflow_run.event == 'pull_request' && github.event.workflow_run.head_repository.full_name != github.repository))
    ${job({ ...options, commit: false })}
`;
}

function schedule(options: WorkflowOptions): string {
  return `name: Review rounds, daily

# Makes up for any run that failed or never started. Keep it in a file of its own: in a public repository, GitHub
# disables a whole workflow with a schedule after 60 days without activity.
on:
  schedule:
    - cron: "23 4 * * *"

permissions: {}

concurrency: review-rounds-schedule

jobs:
  report:
    ${job(options)}
`;
}

/** The workflow files by their paths in a repository. */
export function workflowsFor(options: WorkflowOptions): Record<string, string> {
  return {
    '.github/workflows/review-rounds.yml': main(options),
    '.github/workflows/review-rounds-forks.yml': forks(options),
    '.github/workflows/review-rounds-schedule.yml': schedule(options),
  };
}

/** Where an editor finds the schema: in the Action's own repository. */
function schemaAddress(action: string): string {
  const [, repository, folder, ref] = /^([^./][^/]*\/[^/]+)(.*)@(.+)$/.exec(action) ?? [];
  const home = repository ? `https://raw.githubusercontent.com/${repository}/${ref}${folder}` : `.${action}`;
  return `${home.replace(/\/$/, '')}/schemas/settings.v1.schema.json`;
}

/** A first settings file. What was not asked for is there as a comment. */
export function settingsFileFor({ action, commit }: WorkflowOptions, reviewers: readonly string[]): string {
  const logins = reviewers.map((login) =>
    /^[a-z][\w.-]*$/.test(login) && !/^(none|null)$/.test(login) ? login : `"@${login}"`,
  );
  return `# yaml-language-server: $schema=${schemaAddress(action)}
# The settings of review-rounds. A pull request is judged by this file as the default branch has it.

# Who is asked to answer.
${logins.length ? `reviewers: [${logins.join(', ')}]` : '# reviewers: [priya, tom]'}

# Who may choose among copies that differ, besides those with the maintain role.
# maintainers: [maya]

# Also block the merge while an answer is negative, or a question is unanswered.
# fail-on: [negative, unset]

# Tell people that it is their turn, by a review request and a label.
# notify: [request, label]

# Let the bot commit answers and choices. The workflows then need contents: write, and its commit may dismiss approvals.
${commit ? '' : '# '}commit: true
`;
}
