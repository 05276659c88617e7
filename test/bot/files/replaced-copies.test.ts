import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { shellWord } from '../../../src/support/text.js';
import { COPY_A, COPY_B, COPY_C, edited, feedback, nextRound, review, TWO_COPIES } from '../../support/builders.js';
import { codesOf, folderWith, runBot, startGitHub } from '../../support/harness.js';

const HALF = feedback(review(), { limit: 'agree' }, { respondedAt: '2026-12-01T09:00:00Z' });

/** A pull request that has had these pushes, each seen by a run. */
async function after(base, ...pushes) {
  const github = await startGitHub();
  github.pushTo('main', base);
  const pull = github.openPull({});
  const run = async (event = pull.event()) => (await runBot(github, event)).report;
  for (const changes of pushes) await run(pull.push(changes));
  return {
    github,
    pull,
    run,
    report: await run(),
    choose: (n) => run(pull.say('maya', `/rounds choose ${pull.codes[n]}`)),
  };
}

describe('a dropped copy competes', () => {
  test.each([
    ['overwritten on the base branch', [{ 'feedback.json': COPY_A }, { 'feedback.json': COPY_B }]],
    [
      'deleted from the base branch',
      [{ 'a.feedback.json': COPY_A }, { 'a.feedback.json': null, 'b.feedback.json': COPY_B }],
    ],
    ['moved out of sight', [TWO_COPIES, { 'a.feedback.json': null, 'old.txt': COPY_A }]],
    ['overwritten earlier in the pull request', [{}, { 'feedback.json': COPY_A }, { 'feedback.json': COPY_B }]],
    ['deleted earlier in the pull request', [{}, TWO_COPIES, { 'a.feedback.json': null }]],
    [
      'replaced by way of a broken file',
      [{}, { 'feedback.json': COPY_A }, { 'feedback.json': '{' }, { 'feedback.json': COPY_B }],
    ],
  ])('%s', async (_, pushes) => {
    const { report, choose } = await after(...pushes);
    expect(report).toMatchObject({
      gate: 'blocked',
      reviews: [{ copies: [{ dropped: true }, { dropped: false }], differences: [{ id: 'voucher' }] }],
    });
    expect((await choose(1)).gate).toBe('pass');
  });

  test('after a force push, and by its digest alone once its blob is gone', async () => {
    const { github, pull, run, report, choose } = await after({}, { 'feedback.json': COPY_A });
    const [{ code }] = (await run(pull.forcePush({ 'feedback.json': COPY_B }))).reviews[0].copies;
    github.git.blobs.delete(report.reviews[0].copies[0].blob);
    expect(await run(pull.say('maya', `/rounds choose ${code}`))).toMatchObject({
      gate: 'blocked',
      reviews: [{ copies: [{ choosable: false }, { choosable: true }] }],
    });
    expect([pull.report, pull.replies[0].body]).toEqual([
      expect.stringContaining('its content is gone'),
      expect.stringContaining('cannot be chosen'),
    ]);
    expect((await choose(0)).gate).toBe('pass');
  });

  test('where a half-done copy replaces the whole one', async () => {
    expect((await after({ 'feedback.json': COPY_B }, { 'feedback.json': HALF })).report.gate).toBe('blocked');
  });

  test('where an unanswered item is taken out', async () => {
    expect(
      (await after({ 'feedback.json': HALF }, { 'feedback.json': feedback(review('refunds', ['limit'])) })).report.gate,
    ).toBe('blocked');
  });

  test('without counting towards the limit on copies', async () => {
    const versions = Array.from({ length: 22 }, (_, n) => ({
      'feedback.json': feedback(review(), { '*': ['agree', `${n}`] }),
    }));
    const { report, pull, run } = await after({}, ...versions);
    expect(codesOf(report)).toEqual(['copies-agree']);
    expect(
      (await run(pull.say('maya', `/rounds choose ${report.reviews[0].copies.find(({ dropped }) => !dropped).code}`)))
        .gate,
    ).toBe('pass');
  });
});

describe('nobody is asked', () => {
  test.each([
    ['to let a review on the base branch be completed', [{ 'feedback.json': HALF }, { 'feedback.json': COPY_B }]],
    ['to let one in the pull request be completed', [{}, { 'feedback.json': HALF }, { 'feedback.json': COPY_A }]],
    [
      'to let an invalid file be mended',
      [{}, { 'feedback.json': edited(COPY_A, (f) => f.summary.total++) }, { 'feedback.json': COPY_A }],
    ],
    [
      'about faults elsewhere in the repository',
      [{ ...TWO_COPIES, 'old/broken.feedback.json': '{' }, { 'other.feedback.json': feedback(review('other')) }],
    ],
  ])('%s', async (_, pushes) => {
    expect((await after(...pushes)).report).toMatchObject({ gate: 'pass', findings: [] });
  });

  test('again when the loser that completed a half-done copy is removed', async () => {
    const other = feedback(review(), { '*': 'disagree' }, { respondedAt: '2026-12-09T09:00:00Z' });
    const { pull, run, choose } = await after(
      {},
      { 'a.feedback.json': HALF },
      { 'a.feedback.json': COPY_B, 'b.feedback.json': other },
    );
    await choose(1);
    expect((await run(pull.push({ 'a.feedback.json': null }))).gate).toBe('pass');
  });
});

test('one dropped copy with no rival is a warning, with its gaps', async () => {
  const r2 = nextRound(review(), ['voucher']);
  const { report } = await after(
    { 'feedback.json': COPY_A, 'review.json': review() },
    { 'feedback.json': feedback(r2), 'review.json': r2 },
  );
  expect(report.gate).toBe('pass');
  expect(report.findings).toContainEqual(
    expect.objectContaining({ code: 'answers-removed', message: expect.stringContaining('1 gap: "voucher"') }),
  );
});

describe('choosing a dropped copy', () => {
  test('blocks until it is restored, which the comment says before and after', async () => {
    const { github, pull, run, choose } = await after({ 'my feedback.json': COPY_A }, { 'my feedback.json': COPY_B });
    const restore = `git fetch origin ${pull.tip} && git --literal-pathspecs checkout ${pull.tip} -- 'my feedback.json'`;
    expect(pull.report).toContain(`also needs its file restored and pushed:\n\n\`\`\`\n${restore}`);
    expect([codesOf(await choose(0)), pull.report.split('<details>')[0]]).toEqual([
      ['chosen-copy-is-present', 'warning choice-is-committed'],
      expect.stringContaining(restore),
    ]);
    expect(
      (await run(pull.push({ 'my feedback.json': github.git.files(pull.tip).get('my feedback.json') }))).gate,
    ).toBe('pass');
  });

  test("restores it beside a file that now holds another review's answers", async () => {
    const { report } = await after(
      { 'feedback.json': COPY_A },
      { 'feedback.json': feedback(review('other')), 'b.feedback.json': COPY_B },
    );
    expect(report.reviews.find(({ id }) => id === 'refunds').copies[0].restore).toMatch(
      /git cat-file blob \w{40} > \w{8}\.feedback\.json/,
    );
  });

  test('deleting the chosen copy and the comment does not make the loser count', async () => {
    const { github, pull, run, choose } = await after({}, { 'a.feedback.json': HALF, 'b.feedback.json': COPY_B });
    await choose(0);
    github.deleteComment(pull.reports[0]);
    expect(codesOf(await run(pull.push({ 'a.feedback.json': null })))).toEqual([
      'chosen-copy-is-present',
      'warning choice-is-committed',
    ]);
  });

  test.skipIf(process.platform === 'win32').each(["it's $(touch x) `y`.json", '-a b*.json', 'line\nbreak\u202e.json'])(
    'a shell reads %j back as it is',
    (path) => {
      const folder = folderWith({});
      execFileSync('bash', ['-c', `printf %s ${shellWord(path)} > out`], { cwd: folder });
      expect(readFileSync(`${folder}/out`, 'utf8')).toBe(path);
    },
  );
});

describe.each([true, false])('a maintainer chooses once (GraphQL: %s)', (hasGraphql) => {
  async function mergedChoice() {
    const scene = await after({}, { ...TWO_COPIES, 'review.json': review() });
    await scene.choose(0);
    scene.pull.merge();
    scene.github.hasGraphql = hasGraphql;
    const later = async (changes) => {
      const pull = scene.github.openPull(changes);
      return { pull, report: await scene.run(pull.event()) };
    };
    return { ...scene, later };
  }

  test('for the next round, and for the removal of the loser', async () => {
    const { later } = await mergedChoice();
    expect((await later({ '2.review.json': nextRound(review(), ['voucher']) })).report).toMatchObject({
      findings: [{ code: 'choice-is-committed', severity: 'warning' }],
      reviews: [{ round: 2 }, { choice: { by: 'maya' } }],
    });
    expect(codesOf((await later({ '2.review.json': nextRound(review(), ['other']) })).report)).toContain(
      'gaps-carried',
    );
    expect((await later({ 'b.feedback.json': null })).report.gate).toBe('pass');
  });

  test('even after another pull request has moved every file', async () => {
    const { later } = await mergedChoice();
    (
      await later({
        'a.feedback.json': null,
        'b.feedback.json': null,
        'review.json': null,
        'reviews/a.json': COPY_A,
        'reviews/b.json': COPY_B,
        'reviews/1.json': review(),
      })
    ).pull.merge();
    const { report } = await later({ '2.review.json': nextRound(review(), ['voucher']) });
    expect(codesOf(report)).toEqual(['warning choice-is-committed']);
  });

  test('until other answers arrive, or this pull request reopens it', async () => {
    const { later, run } = await mergedChoice();
    expect((await later({ 'c.feedback.json': COPY_C })).report.reviews[0].lapsed).toMatchObject({
      by: 'maya',
      why: 'new-answers',
    });
    const { pull } = await later({ 'b.feedback.json': null });
    expect((await run(pull.say('ada', '/rounds reopen'))).gate).toBe('blocked');
  });

  test('in the pull request of the next round, where nobody had', async () => {
    const { github, pull, run, report, choose } = await after(
      { ...TWO_COPIES, 'review.json': review() },
      { '2.review.json': nextRound(review(), ['voucher']) },
    );
    expect([codesOf(report), (await choose(0)).gate]).toEqual([['copies-agree'], 'pass']);
    pull.merge();
    github.hasGraphql = hasGraphql;
    const answering = github.openPull({
      '2.feedback.json': feedback(nextRound(review(), ['voucher']), { voucher: 'disagree' }),
    });
    expect((await run(answering.event())).reviews).toMatchObject([
      { gaps: [{ since: 1 }] },
      { choice: { by: 'maya' } },
    ]);
  });
});

describe('answers that are removed are not the result', () => {
  const strictly = async (...pushes) => {
    const { github, pull } = await after({}, ...pushes);
    return codesOf((await runBot(github, pull.event(), { 'fail-on': 'negative, unset, awaiting' })).report);
  };

  test('a review that stays awaits answers again', async () => {
    expect(await strictly({ 'review.json': review(), 'feedback.json': COPY_B }, { 'feedback.json': null })).toEqual([
      'fail-on',
      'warning answers-removed',
    ]);
  });

  test('a stray file that is taken out blocks no more', async () => {
    expect(await strictly({ 'feedback.json': COPY_A }, { 'feedback.json': null })).toEqual(['warning answers-removed']);
  });

  test('a round that lost its answers must carry everything again', async () => {
    const r2 = nextRound(review(), ['other']);
    expect(
      await strictly(
        { 'review.json': review(), 'feedback.json': COPY_A, '2.review.json': r2, '2.feedback.json': feedback(r2) },
        { '2.feedback.json': null },
      ),
    ).toContain('gaps-carried');
  });
});

test.each([
  ['a rival', { 'b.feedback.json': COPY_B }, 'copies-agree'],
  ['the next round', { '2.review.json': nextRound(review(), ['other']) }, 'gaps-carried'],
])('a faulty copy on the base branch blocks %s until it is fixed', async (_, added, next) => {
  const { report, pull, run } = await after(
    { 'review.json': review(), 'a.feedback.json': edited(COPY_A, (f) => f.summary.total++) },
    added,
  );
  expect([codesOf(report), codesOf(await run(pull.push({ 'a.feedback.json': COPY_A })))]).toEqual([
    ['summary-is-true'],
    [next],
  ]);
});

test('a copy is restored to a path that include matches', async () => {
  const github = await startGitHub();
  github.pushTo('main', { 'a/feedback.json': COPY_A });
  const pull = github.openPull({ 'a/feedback.json': feedback(review('other')), 'b/feedback.json': COPY_B });
  await runBot(github, pull.event(), { include: '**/feedback.json' });
  expect(pull.report).toMatch(/git cat-file blob \w{40} > b\/feedback.json/);
});

test("a choice that is changed or reopened in a later round's pull request stays so", async () => {
  const r2 = nextRound(review(), ['voucher']);
  const { github, pull, run, choose } = await after(
    {},
    { ...TWO_COPIES, 'review.json': review(), '2.review.json': r2 },
  );
  await choose(0);
  pull.merge();
  const copiesAfter = async (command, note) => {
    const answering = github.openPull({ '2.feedback.json': feedback(r2, { voucher: ['agree', note] }) });
    await run(answering.say('maya', command));
    answering.merge();
    return (await run(github.openPull({ '3.review.json': nextRound(r2, ['more']) }).event())).reviews[2].copies.map(
      ({ chosen }) => chosen,
    );
  };
  expect(await copiesAfter(`/rounds choose ${pull.codes[1]}`, null)).toEqual([false, true]);
  expect(await copiesAfter('/rounds reopen', 'More.')).toEqual([false, false]);
  expect([...github.pulls.values()].at(-1).report).toContain(
    'can merge, with round 3 awaiting answers, 1 other round undecided',
  );
});

test('without GraphQL, an App still finds the copy that its comment remembers', async () => {
  const github = Object.assign(await startGitHub(), { hasGraphql: false });
  github.pushTo('main', { 'b.feedback.json': COPY_B });
  const pull = github.openPull({ 'a.feedback.json': COPY_A });
  await runBot(github, pull.event(), { token: 'app-token' });
  await runBot(github, pull.push({ 'a.feedback.json': null }), { token: 'app-token' });
  expect([pull.status.state, pull.reports.length]).toEqual(['failure', 1]);
});

test('a chosen copy that the base branch replaces is restored beside it, since the branch still has it at its own path', async () => {
  const { github, pull, run, choose } = await after({ 'a.feedback.json': COPY_A }, { 'b.feedback.json': COPY_B });
  await choose(0);
  expect(codesOf(await run(github.pushTo('main', { 'a.feedback.json': COPY_B })))).toEqual([
    'chosen-copy-is-present',
    'warning choice-is-committed',
  ]);
  const [, blob, path] = /cat-file blob (\w+) > (\S+)/.exec(pull.report);
  expect((await run(pull.push({ [path]: github.git.blobs.get(blob) }))).gate).toBe('pass');
});
