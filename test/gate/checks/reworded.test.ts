import { describe, expect, test } from 'vitest';
import { feedback, item, page, review } from '../../support/builders.js';
import { codesOf, filesToSync, runBot, startGitHub } from '../../support/harness.js';

const [REVIEW, ANSWERS] = ['reviews/review.json', 'reviews/sam.feedback.json'];
const CHANGED = ['answered-review-is-unchanged'];

const worded = (voucher, limit = {}) => review('refunds', [item('voucher', voucher), item('limit', limit), 'invoice']);
const [FIRST, SECOND, THIRD] = ['Keep the rest.', 'Drop the rest.', 'Sell the rest.'].map((summary) =>
  worded({ summary }),
);
const answers = (more) => feedback(FIRST, { voucher: 'agree', invoice: 'agree' }, more);
const ANSWERED = { [REVIEW]: FIRST, [ANSWERS]: answers() };

async function opened(files, { base = {}, ...state } = {}) {
  const github = Object.assign(await startGitHub(), state);
  github.pushTo('main', base);
  const pull = github.openPull(files);
  const run = async (event = pull.event()) => (await runBot(github, event)).report;
  return { github, pull, run, codesAfter: async (event) => codesOf(await run(event)) };
}

describe.each([{ hasGraphql: true }, { hasGraphql: false }])('%j', (host) => {
  test('a question that is reworded after the base branch got its answer blocks, by name', async () => {
    const { pull, run } = await opened({ [REVIEW]: SECOND }, { ...host, base: ANSWERED });
    const report = await run();
    expect([codesOf(report), pull.status.state]).toEqual([CHANGED, 'failure']);
    expect(report.findings[0].message).toContain('"reviews/sam.feedback.json": "About voucher".');
    expect(pull.report).toContain(`/rounds defer ${report.deferCode}`);
  });

  test('so does one that is reworded later in the same push, even after a force push, until it is restored', async () => {
    const { pull, codesAfter } = await opened(ANSWERED, host);
    expect(await codesAfter(pull.push({ [REVIEW]: SECOND }))).toEqual(CHANGED);
    expect(await codesAfter(pull.rebase())).toEqual(CHANGED);
    expect(await codesAfter(pull.push({ [REVIEW]: JSON.stringify(FIRST) }))).toEqual([]);
  });
});

test.each([
  ['its body is new', { [REVIEW]: worded({ summary: 'Keep the rest.', body: 'Unless it is small.' }) }, CHANGED],
  [
    'both files are renamed too',
    {
      [REVIEW]: null,
      [ANSWERS]: null,
      'reviews/a.review.json': SECOND,
      'reviews/a.feedback.json': JSON.stringify(answers()),
    },
    CHANGED,
  ],
  ['nobody answered that question', { [REVIEW]: worded({ summary: 'Keep the rest.' }, { summary: 'Higher.' }) }, []],
  ["only the review's subtitle is new", { [REVIEW]: { ...FIRST, subtitle: 'For March' } }, []],
  ['the same answers are only filled in', { [REVIEW]: SECOND, [ANSWERS]: feedback(FIRST) }, CHANGED],
  [
    'the reworded one is the one that is filled in',
    { [REVIEW]: worded({ summary: 'Keep the rest.' }, { summary: 'Higher.' }), [ANSWERS]: feedback(FIRST) },
    [],
  ],
  ['it is answered afresh', { [REVIEW]: SECOND, [ANSWERS]: answers({ respondedAt: '2026-12-08T09:00:00Z' }) }, []],
])('where %s', async (_, changes, codes) => {
  const seen = await opened(ANSWERED);
  await seen.run();
  const amended = Object.fromEntries(Object.entries({ ...ANSWERED, ...changes }).filter(([, content]) => content));
  expect(await seen.codesAfter(seen.pull.forcePush(amended))).toEqual(codes);
  const unseen = await opened(ANSWERED);
  expect(await unseen.codesAfter(unseen.pull.push(changes))).toEqual(codes);
  expect(await (await opened(changes, { base: ANSWERED })).codesAfter()).toEqual(codes);
});

test('it is a gap and not settled, until it is deferred', async () => {
  const { pull, run } = await opened({ [REVIEW]: SECOND }, { base: { [REVIEW]: FIRST, [ANSWERS]: feedback(FIRST) } });
  const { reviews, deferCode } = await run();
  expect(reviews[0]).toMatchObject({
    state: 'open',
    gaps: [{ id: 'voucher', kind: 'unset', reworded: true }],
    settled: [{ id: 'limit' }, { id: 'invoice' }],
  });
  expect(pull.report).toMatch(/⬜.*About voucher.*Agree.*reworded since it was answered/);
  expect(pull.report).not.toMatch(/✅.*About voucher|Not answered/);
  expect(pull.report).toContain('2 of 3 answered');
  const deferred = await run(pull.say('maya', `/rounds defer ${deferCode} A typo.`));
  expect(deferred.reviews[0]).toMatchObject({ state: 'settled', gaps: [] });
});

test('fail-on does not name it a second time, so one deferral is enough', async () => {
  const { github, pull } = await opened(
    { [REVIEW]: SECOND },
    { base: { [REVIEW]: FIRST, [ANSWERS]: feedback(FIRST) } },
  );
  const { report } = await runBot(github, pull.event(), { 'fail-on': 'unset' });
  expect(codesOf(report)).toEqual(CHANGED);
});

test('an objection to the earlier words stays an objection, and says so', async () => {
  const base = { [REVIEW]: FIRST, [ANSWERS]: feedback(FIRST, { '*': 'agree', voucher: 'disagree' }) };
  const { pull, run } = await opened({ [REVIEW]: SECOND }, { base });
  expect((await run()).reviews[0].gaps).toMatchObject([{ id: 'voucher', kind: 'negative', reworded: true }]);
  expect(pull.report).toMatch(/❌.*About voucher.*reworded since it was answered/);
});

test.each(['card', 'cash'])('a pick of %s among options that are reworded is a gap too', async (itemId) => {
  const options = (summary) =>
    review('refunds', [item('card', { sectionId: 'pay' }), item('cash', { sectionId: 'pay', summary })], {
      sections: [
        { id: 'pay', label: 'How to pay', mode: 'choose-one', recommended: { itemId: 'card', why: 'Quick.' } },
      ],
    });
  const sent = page(options('Coins.'), { exportedAt: '2026-12-03T09:30:00Z', choices: { pay: itemId } });
  const base = { [REVIEW]: options('Coins.'), 'reviews/sam.feedback.html': sent };
  const { pull, run } = await opened({ [REVIEW]: options('Notes.') }, { base });
  expect((await run()).reviews[0]).toMatchObject({ state: 'open', settled: [], gaps: [{ id: 'pay', reworded: true }] });
  expect(pull.report).toMatch(/⬜.*How to pay.*picked.*reworded since it was answered/);
  expect(pull.report).toContain('0 of 1 answered');
});

test('a question that is reworded before it is answered passes', async () => {
  const { pull, codesAfter } = await opened({ [REVIEW]: SECOND });
  pull.push({ [REVIEW]: FIRST });
  expect(await codesAfter(pull.push({ [ANSWERS]: answers() }))).toEqual([]);
});

test('so does a review that is put right to fit its answers', async () => {
  const { pull, codesAfter } = await opened({ ...ANSWERED, [REVIEW]: worded({ title: 'Stale', summary: 'Stale.' }) });
  expect(await codesAfter()).toContain('answers-echo-the-review');
  expect(await codesAfter(pull.push({ [REVIEW]: FIRST }))).toEqual([]);
  expect(await codesAfter(pull.push({ [REVIEW]: SECOND }))).toEqual(CHANGED);
});

test('and an answered page that shows the present words', async () => {
  const sent = page(SECOND, { exportedAt: '2026-12-03T09:30:00Z', verdicts: { voucher: 'agree' } });
  const { pull, codesAfter } = await opened({ [REVIEW]: FIRST, 'reviews/sam.feedback.html': sent });
  expect(await codesAfter(pull.push({ [REVIEW]: SECOND }))).toEqual([]);
});

test('a deferral lifts it whatever fail-on says, in a merge group too, and covers those words only', async () => {
  const { github, pull, run, codesAfter } = await opened({ [REVIEW]: SECOND }, { base: ANSWERED });
  const command = `/rounds defer ${(await run()).deferCode} A typo.`;
  expect(await codesAfter(pull.say('will', command))).toEqual(CHANGED);
  expect(await codesAfter(pull.say('maya', command))).toEqual([]);
  expect(await codesAfter(github.enqueue(pull)[0])).toEqual([]);
  expect(await codesAfter(pull.push({ [REVIEW]: THIRD }))).toEqual(CHANGED);
});

test('the base branch may be the one that rewords it, before or after a run', async () => {
  for (const isSeen of [true, false]) {
    const { github, pull, run, codesAfter } = await opened({ [ANSWERS]: answers() }, { base: { [REVIEW]: FIRST } });
    if (isSeen) await run();
    expect(await codesAfter(github.pushTo('main', { [REVIEW]: SECOND }))).toEqual(CHANGED);
    expect(await codesAfter(pull.rebase())).toEqual(CHANGED);
    expect(await codesAfter(github.enqueue(pull)[0])).toEqual(CHANGED);
  }
});

test.each([0, 1])(
  'and be merged in before any run, with the answers in another folder and %i commits after',
  async (count) => {
    const { github, pull, codesAfter } = await opened(
      { 'feedback/sam.json': answers() },
      { base: { [REVIEW]: FIRST } },
    );
    github.pushTo('main', { [REVIEW]: SECOND });
    pull.head = github.git.commit(pull.head, { [REVIEW]: SECOND }, { merged: pull.tip });
    if (count) pull.push({ 'notes.txt': 'Merged.' });
    expect(await codesAfter()).toEqual(CHANGED);
  },
);

test('where the host has lost the earlier words, every answered question counts as changed', async () => {
  const { github, pull, run } = await opened(ANSWERED);
  await run();
  github.git.blobs.delete(github.git.files(pull.head).get(REVIEW).sha);
  const { reviews } = await run(pull.forcePush({ ...ANSWERED, [REVIEW]: SECOND }));
  expect(reviews[0].deferrable.map(({ id }) => id)).toEqual(['voucher', 'invoice']);
});

test('only the answers that count are held to it', async () => {
  const fresh = feedback(
    SECOND,
    { '*': 'partly' },
    { respondedAt: '2026-12-08T09:00:00Z', respondent: { name: 'Kim' } },
  );
  const { pull, codesAfter } = await opened({ [REVIEW]: SECOND, 'reviews/kim.json': fresh }, { base: ANSWERED });
  expect(await codesAfter()).toEqual(['copies-agree']);
  expect(await codesAfter(pull.say('maya', `/rounds choose ${pull.codes[1]}`))).not.toContain(CHANGED[0]);
  expect(await codesAfter(pull.say('maya', `/rounds choose ${pull.codes[0]}`))).toContain(CHANGED[0]);
});

test('committed answers by comment get one finding, and answering again ends it', async () => {
  const { github, pull, run, codesAfter } = await opened({ [REVIEW]: FIRST });
  const answer = async () => {
    await run(pull.say('tess', `/rounds answer ${(await run()).reviews[0].answerCode}\n1-3 agree`));
    return codesAfter(pull.push(await filesToSync(github, pull)));
  };
  await answer();
  expect(await codesAfter(pull.push({ [REVIEW]: SECOND }))).toEqual(CHANGED);
  expect(await answer()).toEqual([]);
});
