name: Review rounds

on:
  pull_request:
    types: [opened, synchronize, reopened, edited, ready_for_review]
  pull_request_review:
    types: [submitted]
  issue_comment:
  push:
    branches: [main]
  merge_group:
  workflow_dispatch:

permissions: {}

# A review without text is skipped. Its run has a group of its own, so that it cannot displace a command's.
concurrency:
  group: review-rounds-${{ github.event_name == 'pull_request_review' && !github.event.review.body && github.run_id || github.event.pull_request.number || github.event.issue.number || github.sha }}
  queue: max

jobs:
  report:
    name: Report
    if: >-
      (github.event_name != 'issue_comment' || github.event.issue.pull_request) &&
      (github.event_name != 'pull_request_review' || github.event.review.body)
    runs-on: ubuntu-slim
    timeout-minutes: 15
    permissions:
      contents: read # to read the files
      pull-requests: write # to comment
      statuses: write # to set the status
    steps:
      # Only because the Action is this repository. A comment's run checks out the default branch, never the pull request.
      - uses: actions/checkout@v5 # zizmor: ignore[unpinned-uses] GitHub's own action
        with:
          persist-credentials: false
      - uses: ./
