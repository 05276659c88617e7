name: review-rounds
description: Validates committed review feedback, comments with what is still open, and blocks while two copies of the answers differ.
branding:
  icon: check-square
  color: orange

inputs:
  token:
    description: "Needs contents: read, pull-requests: write and statuses: write."
    default: ${{ github.token }}
  include:
    description: "The files to look at, one glob a line. Dot folders match, and so does any letter case. Without it, .github/review-rounds.yml decides, and then: **/*{feedback,review}*.{json,html} **/{feedback,reviews}/**/*.json **/*test-gap*.json"
  exclude:
    description: "The files to leave out, one glob a line. It replaces the default. Without it, .github/review-rounds.yml decides, and then: **/node_modules/** **/letmeshowyousomething/**"
  fail-on:
    description: "Also block on any of these in the newest round of a review: negative, unset, open, overruled, dropped, dissent, awaiting, uncommitted. Without it, .github/review-rounds.yml decides"
  choose-role:
    description: "The lowest role that may choose a copy: write, maintain or admin. Without it, .github/review-rounds.yml decides, and then: maintain"
  maintainers:
    description: Logins that may choose whatever their role. Separate them with commas or lines. Without it, .github/review-rounds.yml decides
  status-context:
    description: "The name of the commit status. Each name has its own comment, so two set-ups can share a repository. Without it, .github/review-rounds.yml decides, and then: review-rounds"
  pull-request:
    description: The number of the pull request to check, for workflow_dispatch. Without it, that event rechecks the open ones.
    default: ""
  test-gaps:
    description: "Whether to scan the diff for new and changed symbols that no test names. Without it, .github/review-rounds.yml decides, and then: false"
  test-gap-threshold:
    description: "Block on test gaps of this severity and above: blocking, important or suggestion. Without it, .github/review-rounds.yml decides"
  commit:
    description: "Whether to commit answers and choices to the pull request's branch. It needs contents: write, and its commit may dismiss approvals. Without it, .github/review-rounds.yml decides, and then: false"
  reviewers:
    description: The logins that are asked to answer. A pull request waits for all of them but its author. Separate them with commas or lines. Without it, .github/review-rounds.yml decides
  notify:
    description: "How to tell people that it is their turn: request (a review), label, or both, separated by a comma. Without it, .github/review-rounds.yml decides"
  answer-role:
    description: "The lowest role that may answer by comment, besides those in reviewers: none, read, triage, write, maintain or admin. By default none where reviewers is set, and otherwise read in a private repository and triage in a public one. Without it, .github/review-rounds.yml decides"
  form-url:
    description: Where the form is hosted. The comment then leads with a link on which reviewers tap their answers. Whoever hosts it can read the questions. The App defaults to its own, given PUBLIC_URL; none turns that off. Without it, .github/review-rounds.yml decides
  choose-when:
    description: "When copies need a maintainer's choice: different, or conflict. With conflict, copies by different named people all count as long as no verdicts or picks differ. Without it, .github/review-rounds.yml decides, and then: different"
  quorum:
    description: "How many people a pull request waits for: of reviewers where that is set, and otherwise anyone. Without it, .github/review-rounds.yml decides"
  commit-message:
    description: "The message of the bot's commit, with any trailers such as Signed-off-by. Review-Rounds: is always added. Without it, .github/review-rounds.yml decides, and then: chore: record the answers and choices of the review"

outputs:
  gate:
    description: pass, blocked or error. Empty where the event gave nothing to check.
  gaps:
    description: The number of gaps in each chain's newest round, added up.
  overruled:
    description: The number of overruled recommendations in each chain's newest round, added up.
  undecided:
    description: The number of reviews that wait for a maintainer's choice.
  turn:
    description: "Who must act next: author, maintainer, reviewer or nobody. Empty where the gate is error."
  turn-changed:
    description: "true in the one run that passes the turn on, so that a later step can start an agent. Otherwise false."
  report:
    description: The path of the JSON report.
  page:
    description: The path of the report as an HTML page, with its pictures. Empty where there is no review and no finding.
  form:
    description: The path of a form, as one HTML file, for the first round that awaits answers. Empty where none does.
  comment-url:
    description: The address of the comment, if there is one.

runs:
  using: node24
  main: dist/index.js
