// Makes docs/comment.png from what the demo leaves behind: the comment with its conflict, and the decision record.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { photograph } from './browser.js';

const folder = mkdtempSync(join(tmpdir(), 'review-rounds-picture-'));
execFileSync(process.execPath, ['--import', 'tsx', 'scripts/demo.ts', folder], {
  stdio: ['ignore', 'ignore', 'inherit'],
});
const texts = ['comment.md', 'decisions.md'].map((name) => readFileSync(join(folder, name), 'utf8'));
await photograph(texts, 540, 'docs/comment.png', 1.5);
