import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { turnOfReport } from '../../src/gate/turn.js';
import { asked } from '../support/asked.js';
import { APPROVAL, edited, feedback, item, review, VERDICT_SET } from '../support/builders.js';
import { codesOf } from '../support/harness.js';
import { ROOT } from '../support/process.js';

const FILE = 'refunds.tess.feedback.json';
const ASKED = review(
  'refunds',
  ['voucher', 'limit', 'invoice', 'fee', item('card', { sectionId: 'pay' }), item('cash', { sectionId: 'pay' })],
  { sections: [{ id: 'pay', label: 'Payment', mode: 'choose-one' }] },
);
/** Question 4 is left unanswered. */
const LINES = '1 disagree: Customers lose the rest.\n2 agree\n3 explain: Whose?\n5 b\n+ Gift cards: Forgotten.';
const reworded = (n) => (file) => Object.assign(file.items[n], { title: 'Reworded' });

async function answered({ isCommitted = false, inputs } = {}) {
  const scene = await asked({ files: { 'review.json': ASKED }, inputs });
  await scene.answer(LINES);
  if (isCommitted) await scene.sync();
  const { git } = scene.github;
  return {
    ...scene,
    edit: (change) => scene.run(scene.pull.push({ 'review.json': edited(ASKED, change) })),
    defer: (report) => scene.run(scene.pull.say('maya', `/rounds defer ${report.deferCode} She is away.`)),
    inBranch: () => JSON.parse(git.blobs.get(git.files(scene.pull.head).get(FILE).sha)),
  };
}

const verdictsIn = ({ responses }) => Object.fromEntries(responses.map(({ itemId, verdict }) => [itemId, verdict]));
const THE_REST = {
  requests: [{ note: 'Whose?' }],
  choices: [{ itemId: 'cash' }],
  addedItems: [{ body: 'Forgotten.' }],
};

describe.each([false, true])('with the answers committed: %s', (isCommitted) => {
  test('one line for the changed question keeps all the other answers', async () => {
    const { edit, answerAnew, sync, toSync, inBranch } = await answered({ isCommitted });
    const report = await edit(reworded(1));
    expect([codesOf(report), await toSync()]).toEqual([['answered-review-is-unchanged'], {}]);
    expect(report.findings[0].message).toContain('tess answered them: 2 "About limit".');
    expect(report.reviews[0].gaps[0].note).toBe('Customers lose the rest.');
    await answerAnew('2 partly');
    expect(codesOf(await sync())).toEqual([]);
    expect(verdictsIn(inBranch())).toMatchObject({ voucher: 'disagree', limit: 'partly' });
    expect(inBranch()).toMatchObject(THE_REST);
  });

  test('whoever answered none of the changed questions need do nothing, however often the review changes', async () => {
    const { edit, sync, inBranch } = await answered({ isCommitted });
    const edits = [
      reworded(3),
      (file) => Object.assign(file, { title: 'Refunds' }),
      (file) => file.items.unshift(item('new')),
      () => {},
    ];
    for (const change of edits) {
      expect(codesOf(await edit(change))).toEqual(['answers-are-committed']);
      expect(codesOf(await sync())).toEqual([]);
      expect(inBranch()).toMatchObject({ ...THE_REST, summary: { byVerdict: { disagree: 1, agree: 1 } } });
    }
  });
});

test('an edit that the committed file does not repeat leaves the status green', async () => {
  const { edit } = await answered({ isCommitted: true });
  expect(codesOf(await edit((file) => Object.assign(file.items[3], { body: 'More.' })))).toEqual([]);
});

test('commit: true renews the file by itself', async () => {
  const { edit, inBranch } = await answered({ inputs: { commit: 'true' } });
  expect([codesOf(await edit(reworded(3))), inBranch().responses[3].title]).toEqual([[], 'Reworded']);
});

test('a changed question blocks until it is answered or cleared, whatever else is said', async () => {
  const { edit, answerAnew, sync, reply } = await answered();
  await edit((file) => [0, 4].map((n) => reworded(n)(file)));
  await answerAnew('4 agree\n1\n5');
  expect(reply()).toMatch(/changed since you answered them.*About voucher.*Payment/);
  expect((await sync()).findings).toMatchObject([
    { message: expect.stringContaining('1 "About voucher", 5 "Payment".') },
  ]);
  await answerAnew('5 a');
  expect(codesOf(await sync())).toEqual(['answered-review-is-unchanged']);
  await answerAnew('1 unset');
  expect(codesOf(await sync())).toEqual([]);
});

test("a changed question is the reviewer's turn, even beside another's copy, and a removed one is the author's", async () => {
  const { pull, edit, answer } = await answered();
  await answer('4 agree', 'will');
  expect(turnOfReport(await edit(reworded(1)))).toBe('reviewer');
  expect(pull.report).toMatch(/The reviewers?'s? turn/);
  expect(turnOfReport(await edit((file) => file.items.shift()))).toBe('author');
});

test('a file that was renewed for an edited review needs its receipt, and says so once that is deleted', async () => {
  const { github, pull, run, edit, sync } = await answered({ isCommitted: true });
  await edit(reworded(3));
  await sync();
  github.deleteComment(pull.replies.at(-1));
  await run();
  expect([pull.status.state, pull.report]).toEqual(['failure', expect.stringContaining('was edited or deleted')]);
  expect((await run(pull.say('tess', '/rounds withdraw'))).gate).toBe('pass');
});

test('deleting the receipt does not clear a changed question', async () => {
  const { github, pull, run, edit, answerAnew, sync } = await answered();
  await edit(reworded(0));
  await answerAnew('4 agree');
  await sync();
  github.deleteComment(pull.replies.at(-1));
  expect((await run()).gate).toBe('blocked');
});

describe.each([
  ['a removed question', (file) => file.items.shift(), '"About voucher" (removed)'],
  [
    'other verdicts',
    (file) => Object.assign(file, { verdictSet: { ...VERDICT_SET, options: VERDICT_SET.options.slice(0, 3) } }),
    '1 "About voucher", 2 "About limit"',
  ],
])('%s', (_, change, named) => {
  test.each(['withdrawal', 'deferral'])('blocks until a %s', async (remedy) => {
    const { pull, run, edit, defer, sync } = await answered({ isCommitted: true });
    const report = await edit(change);
    expect(report.findings[0].message).toContain(named);
    expect(pull.report).toContain(`/rounds defer ${report.deferCode}`);
    await (remedy === 'deferral' ? defer(report) : run(pull.say('tess', '/rounds withdraw')));
    expect((await sync()).gate).toBe('pass');
  });
});

test('a deferral keeps the other answers, and covers those words only', async () => {
  const { edit, defer, sync, inBranch } = await answered();
  await defer(await edit(reworded(1)));
  expect([codesOf(await sync()), verdictsIn(inBranch())]).toMatchObject([[], { voucher: 'disagree', limit: 'unset' }]);
  expect(codesOf(await edit((file) => Object.assign(file.items[1], { title: 'Again' })))).toEqual([
    'answered-review-is-unchanged',
  ]);
});

test('a deferral keeps the notes on a reworded question, and the maintainer sees first what was said', async () => {
  const { edit, defer, sync, inBranch, answerAnew } = await answered({ isCommitted: true });
  const report = await edit(reworded(0));
  expect(report.findings[0].message).toContain('About voucher: disagree: Customers lose the rest.');
  await defer(report);
  const kept = { verdict: 'unset', note: 'Customers lose the rest.' };
  expect([codesOf(await sync()), inBranch().responses[0]]).toMatchObject([[], kept]);
  await answerAnew('4 agree');
  expect([codesOf(await sync()), inBranch().responses[0]]).toMatchObject([[], kept]);
});

test.each([
  ['a reopen blocks again', ({ pull, run }) => run(pull.say('maya', '/rounds reopen')), 'unset', 'blocked'],
  ['restoring the question brings the verdict back', ({ edit }) => edit(() => {}), 'disagree', 'pass'],
])('after a deferral and an amendment of another question, %s', async (_, act, verdict, gate) => {
  const scene = await answered();
  await scene.defer(await scene.edit(reworded(0)));
  await scene.answerAnew('4 agree');
  await scene.sync();
  await act(scene);
  expect([(await scene.sync()).gate, verdictsIn(scene.inBranch()).voucher]).toEqual([gate, verdict]);
});

test.each([
  ['moved to another section', (file) => Object.assign(file.items[0], { sectionId: 'out' })],
  ['under a reworded heading', (file) => Object.assign(file.sections[0], { label: 'To drop' })],
])('a question that is %s has changed, for a comment and for a file', async (_, change) => {
  const sections = ['in', 'out'].map((id) => ({ id, label: `${id} scope` }));
  const scoped = review('refunds', [item('voucher', { sectionId: 'in' }), item('fee', { sectionId: 'out' })], {
    sections,
  });
  const byComment = await asked({ files: { 'review.json': scoped } });
  await byComment.answer('1 agree');
  const byFile = await asked({ files: { 'review.json': scoped, 'feedback.json': feedback(scoped) } });
  for (const { pull, run } of [byComment, byFile])
    expect(codesOf(await run(pull.push({ 'review.json': edited(scoped, change) })))).toContain(
      'answered-review-is-unchanged',
    );
});

test('an answer after a deleted amendment keeps the earlier notes, and asks for their verdicts', async () => {
  const { github, pull, run, answer, sync, reply, inBranch } = await answered({ isCommitted: true });
  await answer('2 disagree');
  github.deleteComment(pull.replies.at(-1));
  await run();
  await answer('4 agree');
  expect(reply()).toContain('no verdict on 1');
  expect(codesOf(await sync())).toEqual([]);
  expect(inBranch().responses.slice(0, 2)).toMatchObject([{ note: 'Customers lose the rest.' }, { verdict: 'unset' }]);
  expect(inBranch().addedItems).toHaveLength(1);
});

test('a synced file with a note that was added by hand competes, and is not written over', async () => {
  const { pull, run, inBranch } = await answered({ isCommitted: true });
  const byHand = edited(inBranch(), ({ addedItems }) => Object.assign(addedItems[0], { note: 'Finance agrees.' }));
  expect(codesOf(await run(pull.push({ [FILE]: byHand })))).toContain('copies-agree');
});

test('an approval that has expired by the time of an amendment does not come back, and can be cleared', async () => {
  const approval = { ...APPROVAL, expiresAt: '2026-12-20T00:00:00Z' };
  const before = review('refunds', ['voucher', item('purge', { approval })]);
  const { github, pull, run, answer, answerAnew, sync } = await asked({ files: { 'review.json': before } });
  await answer('2 approve');
  const { answerCode } = (await run(pull.push({ 'review.json': edited(before, reworded(1)) }))).reviews[0];
  const late = pull.say('tess', `/rounds answer ${answerCode}\n1 agree`);
  Object.assign(github.comments.at(-1), { created: '2026-12-21T00:00:00Z', updated: '2026-12-21T00:00:00Z' });
  await run(late);
  const { findings } = await run(pull.push({ 'review.json': before }));
  expect(findings[0].message).toContain('clear each with "unset"');
  await answerAnew('2 unset');
  expect((await sync()).gate).toBe('pass');
});

describe('an answer to a changed question that an amendment passed over', () => {
  async function amended() {
    const scene = await answered({ isCommitted: true });
    await scene.edit(reworded(0));
    return { ...scene, report: await scene.answerAnew('4 agree') };
  }

  test('counts again once the question is restored', async () => {
    const { edit, sync, inBranch } = await amended();
    await sync();
    await edit(() => {});
    expect(codesOf(await sync())).toEqual([]);
    expect(verdictsIn(inBranch())).toMatchObject({ voucher: 'disagree', limit: 'agree', fee: 'agree' });
    expect(inBranch()).toMatchObject(THE_REST);
  });

  test('keeps its note under a deferral', async () => {
    const { report, defer, sync, inBranch } = await amended();
    await defer(report);
    expect([codesOf(await sync()), inBranch().responses[0].note]).toEqual([[], 'Customers lose the rest.']);
  });

  test('is quoted by a withdrawal', async () => {
    const { pull, run, reply } = await amended();
    await run(pull.say('tess', '/rounds withdraw'));
    expect(reply()).toMatch(/4 Agree.*changed since.*disagree: Customers lose the rest/s);
  });
});

test('a reviewer who answered and then changed their login is not waited for', async () => {
  const { github, run } = await answered({ inputs: { reviewers: 'tess' } });
  github.rename('tess', 'tessa');
  expect((await run()).reviews[0].waitingFor).toBeUndefined();
});

test('under a version 2 receipt, every question that was answered counts as changed', async () => {
  const sample = (name) => readFileSync(`${ROOT}test/samples/v2/${name}`, 'utf8');
  const before = JSON.parse(sample('answered.review.json'));
  const { pull, run, answerAnew, sync } = await asked({ files: { 'review.json': before } });
  await run(pull.say('github-actions[bot]', sample('answer.md')));
  const { findings } = await run(pull.push({ 'review.json': { ...before, title: 'Refunds' } }));
  expect(findings[0].message).toMatch(/them: 1 "[^"]+", 2 "[^"]+"\./);
  expect(codesOf(await answerAnew('1 agree'))).toContain('answered-review-is-unchanged');
  await answerAnew('2 agree');
  expect(await sync()).toMatchObject({
    findings: [],
    reviews: [{ gaps: [{ id: 'invoice' }, { title: 'Gift cards' }] }],
  });
});
