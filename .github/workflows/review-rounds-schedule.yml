name: Review rounds, daily

# In a file of its own, because GitHub disables a whole workflow with a schedule after 60 days without activity.
on:
  schedule:
    - cron: "23 4 * * *"

permissions: {}

concurrency: review-rounds-schedule

jobs:
  report:
    name: Report
    runs-on: ubuntu-slim
    timeout-minutes: 15
    permissions:
      contents: read # to read the files
      pull-requests: write # to comment
      statuses: write # to set the status
    steps:
      - uses: actions/checkout@v5 # zizmor: ignore[unpinned-uses] GitHub's own action
        with:
          persist-credentials: false
      - uses: ./
