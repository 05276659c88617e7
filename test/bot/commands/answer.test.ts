import { describe, expect, test } from 'vitest';
import { refuse } from '../../fake-github/rest.js';
import { asked, LINES } from '../../support/asked.js';
import { COPY_B, edited, fullReview, nextRound, page, review } from '../../support/builders.js';
import { codesOf, idsOf, reportOn, runBot, startGitHub } from '../../support/harness.js';

const FILE = 'reviews/refunds.tess.feedback.json';

describe.each([true, false])('with GraphQL: %s', (hasGraphql) => {
  test('answers are a copy from the receipt on, and block until their file is in the branch', async () => {
    const { pull, answer, sync, toSync, reply } = await asked({ hasGraphql });
    const report = await answer();
    expect([codesOf(report), idsOf(report.reviews[0].gaps), pull.status.state]).toEqual([
      ['answers-are-committed'],
      ['voucher'],
      'failure',
    ]);
    expect(reply()).toMatch(
      /^<!-- review-rounds reply v3 .*`tess` answered.*About voucher.*Customers lose the rest.*About limit/s,
    );
    expect(pull.report).not.toContain(`/${FILE}`);

    const files = await toSync();
    expect(JSON.parse(files[FILE])).toMatchObject({
      via: 'chat',
      respondent: { name: 'tess' },
      respondedAt: expect.any(String),
    });
    expect(reportOn({ ...files, 'review.json': review() }).findings).toEqual([]);
    expect([codesOf(await sync()), await toSync(), pull.status.state]).toEqual([[], {}, 'success']);
  });
});

test('an answer costs at most 4 requests more than a plain run, and a rerun writes nothing', async () => {
  const { github, run, answer } = await asked();
  const fresh = await startGitHub();
  await runBot(fresh, fresh.openPull({ 'reviews/review.json': review() }).event());
  github.forgetRequests();
  await answer();
  expect(github.requests.length).toBeLessThanOrEqual(fresh.requests.length + 4);
  github.forgetRequests();
  await run();
  expect(github.writes).toEqual([]);
});

test('no receipt is written while the status could stay green', async () => {
  const { github, pull, answer } = await asked();
  github.intercept = ({ url, method }) =>
    method === 'POST' && url.pathname.includes('/statuses/') ? refuse(500, 'Down') : undefined;
  await answer();
  expect([pull.status.state, pull.replies]).toEqual(['success', []]);
});

test('commit: true commits the file, its amendment and its removal', async () => {
  const { github, pull, run, answer } = await asked({ inputs: { commit: 'true' } });
  const inBranch = () => github.git.blobs.get(github.git.files(pull.head).get(FILE)?.sha)?.toString();
  expect([codesOf(await answer()), inBranch()]).toEqual([[], expect.stringContaining('Customers lose')]);
  expect([codesOf(await answer('1 partly: Fine now.')), inBranch()]).toEqual([
    [],
    expect.stringContaining('Fine now.'),
  ]);
  expect([codesOf(await run(pull.say('tess', '/rounds withdraw'))), inBranch()]).toEqual([[], undefined]);
});

test.each([false, true])(
  'an amendment replaces its lines, keeps the rest and needs no choice (committed: %s)',
  async (isCommitted) => {
    const { answer, sync, toSync, reply } = await asked();
    await answer();
    if (isCommitted) await sync();
    expect(codesOf(await answer('1 agree\n3 unset'))).toEqual(['answers-are-committed']);
    expect(reply()).toContain('amended');
    const { responses } = JSON.parse((await toSync())[FILE]);
    expect(responses.map(({ verdict, note }) => [verdict, note])).toEqual([
      ['agree', null],
      ['agree', null],
      ['unset', null],
    ]);
    expect(await sync()).toMatchObject({ findings: [], reviews: [{ copies: [{ paths: [FILE] }] }] });
  },
);

test('two people compete, the losing copy must be committed too, and an amendment makes the choice lapse', async () => {
  const { github, pull, run, answer, sync, toSync } = await asked();
  github.roles.set('Will', 'write');
  await answer();
  const { copies } = (await answer('1-3 agree', 'Will')).reviews[0];
  const chosen = await run(pull.say('maya', `/rounds choose ${copies[0].code}`));
  expect(codesOf(chosen)).toEqual(['answers-are-committed', 'answers-are-committed', 'warning choice-is-committed']);
  expect(Object.keys(await toSync()).sort()).toEqual([
    'reviews/refunds.choice.json',
    FILE,
    'reviews/refunds.will.feedback.json',
  ]);
  expect(codesOf(await sync())).toEqual([]);
  expect((await answer('2 partly', 'will')).reviews[0]).toMatchObject({ state: 'undecided', lapsed: {} });
});

test("someone else's file at that name is left alone, and competes", async () => {
  const { answer, toSync } = await asked({ files: { 'reviews/review.json': review(), [FILE]: COPY_B } });
  expect(codesOf(await answer())).toContain('copies-agree');
  expect(Object.keys(await toSync())).toEqual(['reviews/refunds.tess.2.feedback.json']);
});

test.each([{ include: 'reviews/review.json' }, { exclude: '**/*.feedback.json' }])(
  'the file counts with %o',
  async (inputs) => {
    const { answer, sync } = await asked({ inputs });
    await answer();
    expect(await sync()).toMatchObject({ findings: [], reviews: [{ answered: 3 }] });
  },
);

test('the file counts in later pull requests whatever include says, and a file that only has such a name does not', async () => {
  const inputs = { include: 'reviews/*review.json' };
  const { github, pull, answer, sync } = await asked({ inputs });
  await answer();
  await sync();
  pull.merge();
  const later = github.openPull({
    'reviews/2.review.json': nextRound(review(), ['other']),
    'reviews/refunds.old.feedback.json': COPY_B,
  });
  expect(codesOf((await runBot(github, later.event(), inputs)).report)).toEqual([
    'gaps-carried',
    'warning answers-are-included',
  ]);
});

describe('a review that changes after an answer', () => {
  const changed = edited(review(), (file) => Object.assign(file.items[0], { body: 'More.' }));
  test.each([
    ['restored', ({ pull, run }) => run(pull.push({ 'reviews/review.json': review() }))],
    ['withdrawn', ({ pull, run }) => run(pull.say('tess', '/rounds withdraw'))],
    [
      'answered afresh',
      async ({ pull, run }) => run(pull.say('tess', `/rounds answer ${(await run()).reviews[0].answerCode}\n1 agree`)),
    ],
  ])('blocks until it is %s', async (_, mend) => {
    const scene = await asked();
    await scene.answer();
    await scene.sync();
    expect(codesOf(await scene.run(scene.pull.push({ 'reviews/review.json': changed })))).toEqual([
      'answered-review-is-unchanged',
    ]);
    await mend(scene);
    expect(codesOf(await scene.sync())).toEqual([]);
  });

  test('blocks when it is removed', async () => {
    const { pull, run, answer } = await asked();
    await answer();
    expect(codesOf(await run(pull.push({ 'reviews/review.json': null })))).toEqual(['answered-review-is-unchanged']);
    expect((await run(pull.say('maya', '/rounds withdraw @Tess'))).gate).toBe('pass');
  });
});

test.each(['editComment', 'deleteComment'])(
  'after %s on the receipt, uncommitted answers block until given again',
  async (act) => {
    const { github, pull, run, answer, sync, toSync } = await asked();
    await answer();
    github[act](pull.replies[0], 'Gone');
    expect([(await run()).findings, await toSync()]).toMatchObject([
      [{ message: expect.stringContaining('edited or deleted') }],
      {},
    ]);
    await answer();
    expect(codesOf(await sync())).toEqual([]);
    github[act](pull.replies.at(-1), 'Gone');
    expect(codesOf(await run())).toEqual([]);
  },
);

test.each([
  ['a reader of a public repository', 'rita', {}, false, false],
  ['a reader of a private repository', 'rita', {}, true, true],
  ['a listed reviewer without a role', 'Rita', { reviewers: 'rita' }, false, true],
  ['an admin who is not listed', 'ada', { reviewers: 'rita' }, true, false],
  ['a writer with answer-role beside a list', 'will', { reviewers: 'rita', 'answer-role': 'write' }, false, true],
  ['a bot', 'agent[bot]', { 'answer-role': 'read' }, true, false],
])('whether %s may answer', async (_, who, inputs, isPrivate, may) => {
  const { github, answer } = await asked({ inputs });
  github.isPrivate = isPrivate;
  expect((await answer(LINES, who)).reviews[0].copies.length).toBe(Number(may));
});

test.each([
  [
    'lines that cannot be read',
    (scene) => scene.answer(`${LINES}\n9 agree\n2 mabye`),
    /`9 agree` There is no question 9.*`2 mabye` That can be an answer/s,
  ],
  ['a note past the limit', (scene) => scene.answer(`${LINES}\n2: ${'x'.repeat(4001)}`), /4,001 characters/],
  [
    'an older version of the review',
    (scene) => scene.pull.push({ 'reviews/review.json': fullReview() }) && scene.answer(),
    /review has changed/,
  ],
  [
    'a round that has been continued',
    (scene) => scene.pull.push({ 'reviews/2.json': nextRound(review(), ['voucher']) }) && scene.answer(),
    /later round continues/,
  ],
  ['a queued pull request', (scene) => Object.assign(scene.pull, { isQueued: true }) && scene.answer(), /merge queue/],
  ['a merged pull request', (scene) => scene.pull.merge() && scene.answer(), /is closed/],
  [
    'an edited comment',
    ({ github, pull, run, code }) => {
      github.editComment(pull.say('tess', 'Hello').comment, `/rounds answer ${code}\n${LINES}`);
      return run();
    },
    /edited/,
  ],
])('an answer with %s is refused once, records nothing and is given back', async (_, act, cause) => {
  const scene = await asked();
  await act(scene);
  await scene.run();
  expect(scene.pull.replies).toHaveLength(1);
  expect(scene.reply()).toMatch(cause);
  expect(scene.reply()).toContain(`\`\`\`\n/rounds answer ${scene.code}\n${LINES}`);
  expect(scene.reply()).not.toContain('receipt=');
});

test('a block in a fence, with talk after it and a quoted mail, is read, and the receipt says what was left out', async () => {
  const { pull, run, code, reply, toSync } = await asked();
  await run(
    pull.say(
      'tess',
      `\`\`\`\n/rounds answer ${code}\n1 disagree: @maya <b>no</b>\n2\n3\n\`\`\`\nThanks!\n\n> 2 agree\n\nSent from my iPhone`,
    ),
  );
  expect(reply()).toContain('was not recorded');
  expect(reply().replace(/`[^`]*`/g, '')).not.toMatch(/@maya|(?<!\\)<b>/);
  expect(JSON.parse((await toSync())[FILE]).responses.map(({ note }) => note)).toEqual(['@maya <b>no</b>', null, null]);
});

test('a second set-up leaves the answer and the file to the one that asked', async () => {
  const inputs = { include: 'reviews/review.json' };
  const other = { include: 'reviews/other.json', 'status-context': 'other' };
  const { github, pull, answer, sync } = await asked({
    inputs,
    files: { 'reviews/review.json': review(), 'reviews/other.json': review('other') },
  });
  await answer();
  await sync();
  const { report } = await runBot(github, pull.event(), other);
  expect([report.findings, idsOf(report.reviews), pull.replies.length]).toEqual([[], ['other'], 1]);
});

test("a person's answered page is never written over or removed for what they say by comment", async () => {
  const seed = { exportedAt: '2026-10-03T09:30:00Z', respondent: { name: 'Tess' }, verdicts: { voucher: 'agree' } };
  const files = { 'reviews/review.json': review(), 'reviews/a.feedback.html': page(review(), seed) };
  const { pull, run, answer, toSync } = await asked({ files });
  await answer('1 agree');
  expect([codesOf(await answer('1 disagree')), Object.keys(await toSync())]).toEqual([
    ['copies-agree', 'answers-are-committed'],
    [FILE],
  ]);
  expect([(await run(pull.say('tess', '/rounds withdraw'))).gate, await toSync()]).toEqual(['pass', {}]);
});

test('where the review has another id, the remedy is to withdraw before answering anew, and that leads to green', async () => {
  const { pull, run, answer, sync } = await asked();
  await answer();
  await sync();
  const { findings, reviews } = await run(pull.push({ 'reviews/review.json': review('returns') }));
  expect(findings[0].message).toContain('before answering anything anew, tess must comment "/rounds withdraw"');
  await run(pull.say('tess', '/rounds withdraw'));
  await run(pull.say('tess', `/rounds answer ${reviews.find(({ id }) => id === 'returns').answerCode}\n1-3 agree`));
  expect((await sync()).gate).toBe('pass');
});
