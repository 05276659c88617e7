import { spawnSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { answerCodeOf } from '../../../src/protocol/questions.js';
import { COPY_A } from '../../support/builders.js';
import { folderWith } from '../../support/harness.js';
import { cli, ROOT } from '../../support/process.js';
import { hasShared } from '../../support/shared.js';
import { ASKED, publishedFeedbackCheck, saidIn } from '../../support/written-answers.js';

const LINES = '1 Disagree: Zu früh.\n5 b\n';
const BLOCK = `/rounds answer ${answerCodeOf(ASKED)}\n${LINES}`;

function answer(input, args = [], files = {}) {
  const cwd = folderWith({ 'review.json': ASKED, ...files });
  const words = [`${ROOT}dist/cli.js`, 'answer', 'review.json', '--name', 'Sam Lee', ...args];
  return { cwd, ...spawnSync(process.execPath, words, { cwd, input, encoding: 'utf8' }) };
}

test.each([
  ['lines alone', LINES],
  ['a whole block', BLOCK],
  ['a block without a code', `/rounds answer ${LINES}`],
  ['a fenced block', `\`\`\`\n${BLOCK}\`\`\`\n`],
  ['what PowerShell writes', Buffer.from(`\ufeff${BLOCK.replaceAll('\n', '\r\n')}`, 'utf16le')],
])('reads %s from standard input', (_, input) => {
  const { status, stdout, stderr } = answer(input);
  expect([status, stderr, saidIn(JSON.parse(stdout))]).toEqual([0, '', ['voucher disagree | Zu früh.', 'pick credit']]);
});

test('says on standard error what was not recorded as it was written', () => {
  expect(answer('Hello!\n1 agree if it is free\n2 LGTM')).toMatchObject({
    status: 0,
    stderr: expect.stringMatching(
      /^Question 1 has a note but no verdict.*"1 Agree:".*"LGTM".*not recorded:\n {2}Hello!\n$/s,
    ),
  });
});

test('writes a file that passes check', async () => {
  const { cwd } = answer(LINES, ['--role', 'Support', '--out', 'new/sam.feedback.json']);
  expect(JSON.parse(readFileSync(join(cwd, 'new/sam.feedback.json'), 'utf8')).respondent).toEqual({
    name: 'Sam Lee',
    role: 'Support',
  });
  const report = JSON.parse((await cli(['check', '--format', 'json'], { cwd })).stdout);
  expect(report).toMatchObject({
    gate: 'pass',
    reviews: [
      { id: 'refunds', gaps: expect.arrayContaining([expect.objectContaining({ id: 'voucher', note: 'Zu früh.' })]) },
    ],
  });
});

test.skipIf(!hasShared)('writes what the published schema accepts', () => {
  const { stdout } = answer(`${LINES}7 approve\n2 example\n+ Tax`, ['--role', 'Support']);
  expect(publishedFeedbackCheck()(JSON.parse(stdout))).toEqual([]);
});

test.each([
  ['another code', `/rounds answer 0123456789abcdef\n${LINES}`, 2, 'another version'],
  ['a secret in a note', `1 no: ghp_${'aB3x'.repeat(9)}`, 1, 'looks like a GitHub token'],
  ['"1." on every line', '1. yes\n1. no', 1, '  1. yes\n  2. no'],
  ['more than any answers', Buffer.alloc(5 * 2 ** 20, '1 agree\n'), 2, 'more than 4 MiB'],
  ['a faulty line', '1 agree\n2 \u001b[31m', 1, '"2 \\u001b[31m": That can be an answer'],
  ['a secret in a faulty line', `1 ghp_${'aB3x'.repeat(9)}`, 1, '"1 [masked]"'],
  ['nothing', '', 1, 'no answer'],
  ['another encoding', Buffer.from(LINES, 'latin1'), 2, 'not UTF-8'],
])('writes nothing when given %s', (_, input, status, words) => {
  const run = answer(input, ['--out', 'a.feedback.json']);
  expect(run).toMatchObject({ status, stdout: '', stderr: expect.stringContaining(words) });
  expect(readdirSync(run.cwd)).toEqual(['review.json']);
});

test.each([
  [['--out', 'notes.txt'], 'already exists'],
  [['--out', 'a.feedback.json', '--force'], 'never overwritten'],
  [['--out', 'review.json', '--force'], 'is the review'],
  [['--out', 'notes.txt/a.json'], 'cannot be'],
  [['--name', ' '], '--name is empty'],
  [['--role', 'x'.repeat(81)], '--role may have 80'],
])('refuses %j before it reads any answer', (args, words) => {
  const run = answer('9 faulty', args, { 'notes.txt': 'mine', 'a.feedback.json': COPY_A });
  expect(run).toMatchObject({ status: 2, stdout: '', stderr: expect.stringContaining(words) });
});

test.each([
  [COPY_A, 2, 'is not a review'],
  [{ ...ASKED, items: [] }, 1, 'review.json:'],
])('says why it cannot ask from file %#', (content, status, words) => {
  expect(answer(LINES, [], { 'review.json': content })).toMatchObject({
    status,
    stderr: expect.stringContaining(words),
  });
});
