name: Release

# `npm version` pushes a tag such as v1.2.0. This publishes its release, and moves the tag v1 to it.
on:
  push:
    tags: ["v[0-9]+.[0-9]+.[0-9]+"]

permissions: {}

concurrency: release

jobs:
  release:
    name: Release
    runs-on: ubuntu-latest
    timeout-minutes: 15
    permissions:
      contents: write # to publish the release, and to move the tag
    steps:
      - uses: actions/checkout@v5 # zizmor: ignore[unpinned-uses] GitHub's own action
        with:
          persist-credentials: false
      - name: Publish, and move the major tag
        env:
          GH_TOKEN: ${{ github.token }}
          TAG: ${{ github.ref_name }}
        run: |
          version="v$(node dist/cli.js --version)"
          if [ "$TAG" != "$version" ]; then
            echo "::error::The tag is not $version. Delete it, and release with npm version."
            exit 1
          fi
          tarball="$(npm pack --silent)"
          notes="See [the changelog]($GITHUB_SERVER_URL/$GITHUB_REPOSITORY/blob/$TAG/CHANGELOG.md)."
          # It exists if this is a second try, or if the tag was made by publishing a release.
          gh release view "$TAG" > /dev/null 2>&1 || gh release create "$TAG" --verify-tag --title "$TAG" --notes "$notes"
          gh release upload "$TAG" "$tarball" --clobber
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
