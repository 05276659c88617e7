name: Release

# Publishing a release such as v1.2.0 moves the tag v1 to it.
on:
  release:
    types: [released]

permissions: {}

concurrency: release

jobs:
  major-tag:
    name: Move the major tag
    runs-on: ubuntu-latest
    timeout-minutes: 15
    permissions:
      contents: write # to move the tag
    steps:
      - uses: actions/checkout@v5 # zizmor: ignore[unpinned-uses] GitHub's own action
        with:
          persist-credentials: false
      - name: Move it
        env:
          GH_TOKEN: ${{ github.token }}
          TAG: ${{ github.event.release.tag_name }}
        run: |
          version="v$(node dist/cli.js --version)"
          if [ "$TAG" != "$version" ]; then
            echo "::error::The tag is not $version. Set the version in package.json, build, commit, and release again."
            exit 1
          fi
          refs="repos/$GITHUB_REPOSITORY/git"
          major="${version%%.*}"
          commit="$(git rev-parse HEAD)"
          refused() {
            echo "::error::$major was not moved. GitHub may refuse the workflow's token when a workflow file has changed, or a rule protects the tag. Move it from a clone: git fetch --tags --force && git push --force origin $commit:refs/tags/$major"
            exit 1
          }
          if gh api --silent "$refs/ref/tags/$major"; then
            gh api --silent --method PATCH "$refs/refs/tags/$major" -f sha="$commit" -F force=true || refused
          else
            gh api --silent --method POST "$refs/refs" -f ref="refs/tags/$major" -f sha="$commit" || refused
          fi
