// Part of `npm version`: gives the changelog's unreleased section the new version's number.
import { readFileSync, writeFileSync } from 'node:fs';

const { version } = JSON.parse(readFileSync('package.json', 'utf8'));
writeFileSync('CHANGELOG.md', readFileSync('CHANGELOG.md', 'utf8').replace(/^## Unreleased$/m, `## ${version}`));
