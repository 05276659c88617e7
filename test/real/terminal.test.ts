// `answer` in a pseudo-terminal, which Python opens.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, inject, onTestFinished, test, vi } from 'vitest';
import { APPROVAL, edited, item, review } from '../support/builders.js';
import { folderWith } from '../support/harness.js';
import { cli, ROOT } from '../support/process.js';
import { ASKED, saidIn } from '../support/written-answers.js';

const [UP, DOWN, ENTER, CTRL_C, CTRL_D] = ['\u001b[A', '\u001b[B', '\r', '\u0003', '\u0004'];
const FILE = 'refunds.sam-lee.feedback.json';
const SECRET = `ghp_${'aB3x'.repeat(9)}`;
const PYTHON = 'import os, pty, sys; sys.exit(os.waitstatus_to_exitcode(pty.spawn(sys.argv[1:])))';
const SHELL = 'stty cols 100 rows 40; echo "pid $$"; exec "$@"';

function start(files = {}) {
  const cwd = folderWith({ 'review.json': ASKED, ...files });
  const command = [process.execPath, `${ROOT}dist/cli.js`, 'answer', 'review.json', '--name', 'Sam Lee'];
  const child = spawn(`${inject('bin')}/python3`, ['-c', PYTHON, 'sh', '-c', SHELL, 'sh', ...command], {
    cwd,
    env: { PATH: process.env.PATH, TERM: 'xterm', NO_COLOR: '1' },
  });
  onTestFinished(() => void child.kill());
  let [screen, seen] = ['', 0];
  child.stdout.setEncoding('utf8').on('data', (text) => {
    screen += text;
  });
  return {
    cwd,
    closeWindow: () => child.kill(),
    ended: once(child, 'close').then(([code]) => code),
    type: (keys) => child.stdin.write(keys),
    screen: () => screen,
    signal: (name) => process.kill(Number(/pid (\d+)/.exec(screen)[1]), name),
    saved: () => saidIn(JSON.parse(readFileSync(join(cwd, FILE), 'utf8'))),
    /** Each step waits for a new prompt with these words, and then types. A prompt starts by hiding the cursor. */
    async play(...steps) {
      for (const [words, ...keys] of steps) {
        await vi.waitFor(() => expect(screen.slice(seen).split('\u001b[?25l')[1]).toContain(words), 20_000);
        seen = screen.length;
        child.stdin.write(keys.join(''));
      }
    },
  };
}

async function afterOneAnswer() {
  const terminal = start();
  await terminal.play(['1 of 7', ENTER], ['Your note', 'Fine.', ENTER], ['2 of 7']);
  return terminal;
}

test('asks each question, goes back, and writes a file that passes check', async () => {
  const terminal = start();
  await terminal.play(
    ['1 of 7: About voucher', ENTER],
    ['Your note', 'Too', ENTER],
    ['2 of 7', UP, ENTER],
    ['Agree (your answer)', DOWN.repeat(4), ENTER],
    ['Your note', ' früh.', ENTER],
    ['2 of 7', DOWN.repeat(5), ENTER],
    ['What is unclear?', 'Which limit?', ENTER],
    ['2 of 7', ENTER],
    ['3 of 7', ENTER],
    ['Your note', ENTER],
    ['4 of 7', UP, ENTER],
    ['3 of 7', DOWN, ENTER],
    ['3 of 7', UP, UP, ENTER],
    ['4 of 7', DOWN.repeat(4), ENTER],
    ['Your note', 'Ask Finance.', ENTER],
    ['a) About card (recommended)', DOWN, ENTER],
    ['Your note', ENTER],
    ['6 of 7', ENTER],
    ['Your note', ENTER],
    ['7 of 7', ENTER],
    ['3 of 7 answered', DOWN, ENTER],
    ['Its title', 'Tax', ENTER],
    ['What do you want', 'Missing.', ENTER],
    ['3 of 7 answered', ENTER],
  );
  expect(await terminal.ended).toBe(0);
  expect(terminal.saved()).toEqual([
    'voucher disagree | Too früh.',
    'pay unset | Ask Finance.',
    'fraud agree',
    'pick credit',
    'limit explain | Which limit?',
    '+ Tax | Missing.',
  ]);
  expect(terminal.screen()).toMatch(
    /The rest stays on the voucher.*It is expected.*concern is real.*never permission/s,
  );
  expect((await cli(['check'], { cwd: terminal.cwd })).code).toBe(0);
});

test.each([
  ['Ctrl+C', (terminal) => terminal.type(CTRL_C), ENTER],
  ['Ctrl+C twice', (terminal) => terminal.type(CTRL_C), CTRL_C],
  ['Ctrl+D', (terminal) => terminal.type(CTRL_D), ENTER],
  ['SIGINT', (terminal) => terminal.signal('SIGINT'), ENTER],
])('%s offers to save what has been answered', async (_, interrupt, key) => {
  const terminal = await afterOneAnswer();
  interrupt(terminal);
  await terminal.play(['Save what you have? 1 of 7', key]);
  expect([await terminal.ended, terminal.saved()]).toEqual([0, ['voucher agree | Fine.']]);
});

test('an interrupt keeps a note that is half typed', async () => {
  const terminal = start();
  await terminal.play(['1 of 7', ENTER], ['Your note', 'Half a', CTRL_C], ['Save what', ENTER]);
  expect([await terminal.ended, terminal.saved()]).toEqual([0, ['voucher agree | Half a']]);
});

test('a pasted note of several lines stays one note', async () => {
  const terminal = start();
  await terminal.play(
    ['1 of 7', ENTER],
    ['Your note', '\u001b[200~One.\rTwo.\u001b[201~', ENTER],
    ['2 of 7', CTRL_C],
    ['Save what', ENTER],
  );
  expect([await terminal.ended, terminal.saved()]).toEqual([0, ['voucher agree | One. Two.']]);
});

test('after an interrupt one can go on, or stop without saving', async () => {
  const terminal = await afterOneAnswer();
  terminal.type(CTRL_C);
  await terminal.play(['Save what', DOWN, ENTER], ['2 of 7', CTRL_C], ['Save what', UP, ENTER]);
  expect([await terminal.ended, readdirSync(terminal.cwd)]).toEqual([1, ['review.json']]);
});

test.each([
  ['the window is closed', (terminal) => terminal.closeWindow()],
  ['it is stopped', (terminal) => terminal.signal('SIGTERM')],
])('saves unasked when %s', async (_, stop) => {
  const terminal = await afterOneAnswer();
  stop(terminal);
  await vi.waitFor(() => expect(terminal.saved()).toEqual(['voucher agree | Fine.']), 20_000);
});

test('refuses a file that exists before it asks anything', async () => {
  const terminal = start({ [FILE]: 'mine' });
  expect(await terminal.ended).toBe(2);
  expect(terminal.screen()).toContain('--out');
  expect(terminal.screen()).not.toContain('1 of 7');
});

test('prints the answers if their file has been taken meanwhile', async () => {
  const terminal = await afterOneAnswer();
  writeFileSync(join(terminal.cwd, FILE), 'mine');
  terminal.type(CTRL_C);
  await terminal.play(['Save what', ENTER]);
  expect([await terminal.ended, readFileSync(join(terminal.cwd, FILE), 'utf8')]).toEqual([2, 'mine']);
  expect(saidIn(JSON.parse(/\{\r\n.*\n\}/s.exec(terminal.screen())[0]))).toEqual(['voucher agree | Fine.']);
});

test("a review's text cannot steer the terminal or show a secret, and what has expired cannot be approved", async () => {
  const text = `a\u001b]0;x\u0007\u009b2J\u202e ${SECRET}`;
  const approval = { ...APPROVAL, action: text, expiresAt: '2020-01-01T00:00:00Z' };
  const asked = edited(
    review('refunds', [item('one', { title: text, summary: text, body: text }), item('two', { approval })], {
      title: text,
      ask: text,
    }),
    ({ verdictSet }) => {
      verdictSet.options[0].label = text.slice(0, 12);
    },
  );
  const terminal = start({ 'review.json': asked });
  await terminal.play(['1 of 2: a\\u001b]0;x', UP, ENTER], ['Declined', CTRL_C]);
  expect(await terminal.ended).toBe(1);
  for (const part of ['\u001b]', '\u0007', '\u009b', '\u202e', 'Approved', SECRET])
    expect(terminal.screen()).not.toContain(part);
});

test('a secret in a note is asked for again, and an interrupt then saves none of it', async () => {
  const terminal = start();
  await terminal.play(['1 of 7', ENTER], ['Your note', `Use ${SECRET}`, ENTER]);
  await vi.waitFor(() => expect(terminal.screen()).toContain('looks like a GitHub token'), 20_000);
  terminal.type(CTRL_C);
  await terminal.play(['Save what you have?', ENTER]);
  await terminal.ended;
  expect(terminal.saved()).toEqual(['voucher agree | Use [masked]']);
});
