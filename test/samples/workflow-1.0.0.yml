name: Review rounds
on: # no path filter: a skipped run leaves a required status waiting for ever
  pull_request:
    types: [opened, synchronize, reopened, edited, ready_for_review]
  pull_request_review:
    types: [submitted]
  issue_comment:
  push:
    branches: [main]
  merge_group:
  schedule:
    - cron: "23 4 * * *" # daily, to make up for a missed run
  workflow_dispatch:
permissions: {}
concurrency: review-rounds-${{ github.event.pull_request.number || github.event.issue.number || github.sha }}
jobs:
  report:
    if: github.event_name != 'issue_comment' || github.event.issue.pull_request
    runs-on: ubuntu-latest
    permissions: { contents: read, pull-requests: write, statuses: write }
    steps:
      - uses: OWNER/REPO@v1 # zizmor: ignore[unpinned-uses] or pin a commit
