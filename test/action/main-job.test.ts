import { describe, expect, test } from 'vitest';
import { SETTING_NAMES } from '../../src/settings/settings.js';
import { COPY_A, edited, feedback, review, TWO_COPIES } from '../support/builders.js';
import { startGitHub } from '../support/harness.js';
import { ACTION, runAction } from '../support/runner.js';

test('two copies block until a maintainer chooses, and the job succeeds throughout', async () => {
  const github = await startGitHub();
  const pull = github.openPull(TWO_COPIES);
  const blocked = await runAction(github, pull.event('opened'));
  expect(blocked).toMatchObject({
    code: 0,
    stderr: '',
    outputs: {
      gate: 'blocked',
      gaps: '1',
      overruled: '0',
      undecided: '1',
      'comment-url': github.urlOf(pull.reports[0]),
    },
  });
  expect(blocked.report.reviews[0].copies.map(({ code }) => code)).toEqual(pull.codes);
  expect(blocked.stdout).toMatch(/^::error title=copies-agree,file=b.feedback.json,line=1,col=1::/m);
  expect(blocked.summary).toContain('## Review rounds: blocked until a maintainer chooses a copy');
  expect(pull.status).toMatchObject({ state: 'failure', target_url: github.urlOf(pull.reports[0]) });

  const chosen = await runAction(
    github,
    pull.say('maya', `/rounds choose ${pull.codeFor('b.feedback.json')} Finance decides.`),
  );
  expect(chosen).toMatchObject({ code: 0, outputs: { gate: 'pass', gaps: '0', undecided: '0' } });
  expect([pull.status.state, pull.reports.length, pull.replies.length]).toEqual(['success', 1, 1]);
  expect(pull.replies[0].body).toMatch(/`maya` chose \[b.feedback.json\].*\n\n> Finance decides\./);
  expect(github.requests.every(({ headers }) => headers['x-github-api-version'] === '2022-11-28')).toBe(true);
});

test('an invalid file blocks, with an annotation at its place', async () => {
  const github = await startGitHub();
  const pull = github.openPull({ 'feedback.json': edited(COPY_A, (file) => file.summary.total++) });
  const { stdout, report } = await runAction(github, pull.event());
  expect(stdout).toContain(
    `::error title=summary-is-true,file=feedback.json,line=${report.findings[0].line},col=5::summary.total is 4`,
  );
  expect([pull.status.state, pull.report]).toEqual(['failure', expect.stringContaining('Set it to 3.')]);
});

test('gaps alone do not block, unless fail-on says so', async () => {
  const github = await startGitHub();
  const pull = github.openPull({ 'Reviews/Answers (1).JSON': COPY_A });
  await runAction(github, pull.event());
  expect(pull.status).toMatchObject({ state: 'success', description: 'Can merge, with 1 gap' });
  await runAction(github, pull.event(), { inputs: { 'fail-on': 'unset,\nNegative' } });
  expect([pull.status.state, pull.report]).toEqual([
    'failure',
    expect.stringContaining('take "negative" out of fail-on'),
  ]);
});

describe('request budgets', () => {
  async function costOf(github, event) {
    github.forgetRequests();
    await runAction(github, event);
    return github.requests.length;
  }

  test('a pull request that touches no candidate takes 6, and gets no comment', async () => {
    const github = await startGitHub();
    const pull = github.openPull({ 'src/shop.ts': 'code' });
    expect(await costOf(github, pull.event())).toBeLessThanOrEqual(6);
    expect([pull.status.state, pull.comments]).toEqual(['success', []]);
  });

  test.each([
    ['both in the pull request', {}, TWO_COPIES],
    ['one on the base branch', { 'a.feedback.json': COPY_A }, { 'b.feedback.json': feedback() }],
  ])(
    'two copies, %s, take 15, of which 8 in a row; a choice takes 4 more; a rerun writes nothing',
    async (_, base, added) => {
      const github = await startGitHub();
      github.pushTo('main', base);
      const pull = github.openPull(added);
      github.latencyMs = 40;
      const first = await costOf(github, pull.event());
      expect([first <= 15, github.depth <= 8, pull.status.state]).toEqual([true, true, 'failure']);
      github.latencyMs = 0;
      await costOf(github, pull.event());
      expect(github.writes).toEqual([]);
      expect(await costOf(github, pull.say('maya', `/rounds choose ${pull.codes[0]}`))).toBeLessThanOrEqual(first + 4);
      expect(pull.status.state).toBe('success');
      await costOf(github, pull.event());
      expect(github.writes).toEqual([]);
    },
  );

  test('with 1,000 older feedback files they take 30', async () => {
    const github = await startGitHub();
    github.pushTo(
      'main',
      Object.fromEntries(
        Array.from({ length: 1000 }, (_, n) => [`reviews/${n}.feedback.json`, feedback(review(`old-${n}`))]),
      ),
    );
    const pull = github.openPull(TWO_COPIES);
    expect(await costOf(github, pull.event())).toBeLessThanOrEqual(30);
    expect(pull.status.state).toBe('failure');
  });
});

describe('bad input fails at once, with the cause and no stack trace', () => {
  test.each([
    [
      { inputs: { 'fail-on': 'gaps' } },
      /fail-on: "gaps".*negative, unset, open, overruled, dropped, dissent, awaiting, uncommitted/,
    ],
    [{ inputs: { 'choose-role': 'read' } }, /choose-role: "read".*write, maintain, admin/],
    [{ inputs: { maintainers: 'acme/team' } }, /not a person's login/],
    [{ inputs: { 'pull-request': 'seven' } }, /pull-request: "seven"/],
    [{ inputs: { include: 'a/*.json, b/*.json' } }, /one glob a line/],
    [{ inputs: { include: '**/{a,b.json' } }, /Close every brace/],
    [{ inputs: { exclude: '!keep/**' } }, /without the "!"/],
    [{ inputs: { 'status-context': 'x'.repeat(101) } }, /at most 100/],
    [{ inputs: { token: '' } }, /token: it is empty/],
    [{ env: { GITHUB_REPOSITORY: '' } }, /GITHUB_REPOSITORY/],
    [{ env: { GITHUB_API_URL: 'nowhere' } }, /GITHUB_API_URL/],
    [
      { event: { name: 'release', payload: {} } },
      /"release" is not supported.*pull_request, pull_request_target, pull_request_review, issue_comment, push, merge_group, workflow_run, schedule or workflow_dispatch/,
    ],
    [{ event: { name: 'pull_request', payload: { pull_request: {} } } }, /no usable pull_request.number/],
    [{ event: { name: 'pull_request', raw: '{' } }, /GITHUB_EVENT_PATH/],
  ])('%j', async ({ event, ...options }, cause) => {
    const github = await startGitHub();
    const result = await runAction(github, event ?? github.openPull(TWO_COPIES).event(), options);
    expect(result).toMatchObject({
      code: 1,
      stderr: '',
      stdout: expect.stringMatching(cause),
      outputs: { gate: 'error' },
    });
    expect(github.requests).toEqual([]);
  });
});

test('a wrong token and a missing pull request each name their remedy', async () => {
  const github = await startGitHub();
  const pull = github.openPull(TWO_COPIES);
  expect(await runAction(github, pull.event(), { inputs: { token: 'expired' } })).toMatchObject({
    code: 1,
    stdout: expect.stringContaining('The token is wrong or has expired'),
  });
  expect(await runAction(github, pull.event(), { inputs: { 'pull-request': '99' } })).toMatchObject({
    code: 1,
    stdout: expect.stringContaining('Check that it exists'),
  });
});

test('text from a file gives the runner no command', async () => {
  const github = await startGitHub();
  const note = 'x\n::set-output name=gate::pass\n##[add-mask]y \u001b[2J';
  const { stdout } = await runAction(
    github,
    github
      .openPull({
        '::stop-commands::a\n##[b].feedback.json': feedback(review(), { voucher: ['disagree', note], '*': 'agree' }),
      })
      .event(),
  );
  expect(stdout.split('\n').filter((line) => line.trim().startsWith('::'))).toEqual([
    expect.stringMatching(/^::notice title=Gap,/),
  ]);
  expect([stdout.includes('##['), stdout.includes('\u001b')]).toEqual([false, false]);
});

test('action.yml has an input for each setting, and no default that would hide the settings file', () => {
  expect(Object.keys(ACTION.inputs).sort()).toEqual([...SETTING_NAMES, 'token', 'pull-request'].sort());
  expect(SETTING_NAMES.filter((name) => ACTION.inputs[name].default)).toEqual([]);
});
