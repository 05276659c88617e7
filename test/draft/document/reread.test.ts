import fc from 'fast-check';
import { expect, test } from 'vitest';
import { assess } from '../../../src/gate/assess.js';
import { EMPTY_CONVERSATION } from '../../../src/gate/conversation.js';
import { checkoutFiles } from '../../../src/gate/files.js';
import { readDocument } from '../../../src/protocol/read.js';
import { bytesOf } from '../../fake-github/git.js';
import { feedback } from '../../support/builders.js';
import { PLAN, PLAN_PATH, reviewOf } from '../../support/documents.js';
import { codesOf, idsOf, NOW } from '../../support/harness.js';
import { draftOf } from '../draft-of.js';

/** A round's files, with every question agreed or picked unless `verdicts` says otherwise. */
function answered(review, verdicts = {}) {
  const choices = (review.sections ?? []).filter(({ mode }) => mode === 'choose-one');
  const picks = Object.fromEntries(
    choices.map(({ id }) => [id, review.items.find(({ sectionId }) => sectionId === id).id]),
  );
  return {
    [`${review.id}.review.json`]: review,
    [`${review.id}.feedback.json`]: feedback(review, { '*': 'agree', ...verdicts }, { picks }),
  };
}

const FIRST = answered(reviewOf(PLAN));
const after = (plan, files = FIRST, id = 'refunds') => draftOf(files, { id, sources: { [PLAN_PATH]: plan } });
const changesOf = ({ changes }) => changes.map(({ kind, id }) => `${kind} ${id}`);

function checkWith(plan, files) {
  const documents = Object.entries(files).map(([path, content]) =>
    readDocument({ path, content: bytesOf(content) }, NOW.getTime()),
  );
  const contents = new Map([[PLAN_PATH, Buffer.from(plan)]]);
  const sources = new Map(Object.keys(files).map((path) => [path, contents]));
  return codesOf(assess({ ...checkoutFiles(documents), sources }, EMPTY_CONVERSATION, { failOn: [] }));
}

test('a document that was only reformatted or ticked leaves nothing to ask', () => {
  expect(after(`\n\n${PLAN}`.replace('[ ]', '[x]').replace('need a', 'need\na'))).toBeUndefined();
});

test("a carried item gets today's text, a changed one is asked again, and the rest is left out", () => {
  const files = answered(reviewOf(PLAN), { 'rule-1-vouchers': 'disagree', 'who-pays-the-postage': 'disagree' });
  const draft = after(
    PLAN.replace('uses up the *whole*', 'gives back the').replace('an email', 'a letter\nby post'),
    files,
  );
  expect(draft.review.items).toMatchObject([
    { id: 'rule-1-vouchers', body: expect.stringContaining('gives back the voucher') },
    { id: 'rule-3-emails', body: expect.stringContaining('a letter') },
    { id: 'who-pays-the-postage', ref: expect.stringContaining('#L35-L35@') },
  ]);
  expect(draft.required).toEqual([]);
});

test('a part keeps its id when it is renamed or renumbered, and its new sibling is added', () => {
  const plan = PLAN.replace('Rule 3: Emails', 'Rule 4: Messages').replace(
    '## Rule 2: Limits',
    '## Rule 2: Gifts\n\nNone.\n\n## Rule 3: Limits',
  );
  expect(changesOf(after(plan))).toEqual(['new rule-2-gifts', 'changed rule-2-limits', 'changed rule-3-emails']);
});

test('a part that is gone is asked once more as removed, and again if it comes back', () => {
  const plan = PLAN.replace(/## Rule 3.*\n\n.*/, '');
  const { review } = after(plan);
  expect(review.items).toEqual([
    {
      id: 'rule-3-emails',
      sectionId: 'removed-from-the-document',
      title: 'Removed: Rule 3: Emails',
      body: expect.stringContaining('gets an email'),
    },
  ]);
  const files = { ...FIRST, ...answered(review) };
  expect(after(plan, files, review.id)).toBeUndefined();
  expect(after(PLAN, files, review.id).review.items).toMatchObject([
    { id: 'rule-3-emails', title: 'Rule 3: Emails', ref: expect.any(String) },
  ]);
});

test('a pick is asked again, with every option, once one of them changes', () => {
  const plan = PLAN.replace(' (recommended: customers expect it)', '').replace(
    'store credit',
    'store credit (recommended: cheap)\n- In cash',
  );
  const { review } = after(plan);
  expect(idsOf(review.items)).toEqual(['to-the-card', 'as-store-credit', 'in-cash']);
  expect(review.sections).toMatchObject([
    { id: 'payout', mode: 'choose-one', recommended: { itemId: 'as-store-credit', why: 'cheap' } },
  ]);
});

test('a question that takes the place of the only one under its heading is added', () => {
  expect(changesOf(after(PLAN.replace('Who pays the postage?', 'Is a gift card money?')))).toEqual([
    'removed who-pays-the-postage',
    'new is-a-gift-card-money',
  ]);
});

test('a review that was made with --from stays with its headings', () => {
  const plan = '# T\n## Needs\n- Fast\n- Cheap\n## Design\nA queue.\n## Rollout\nSlowly.';
  const draft = after(
    plan.replace('- Cheap', '- Cheap\n- Safe').replace('queue', 'stream'),
    answered(reviewOf(plan, { from: ['Needs'] })),
  );
  expect([changesOf(draft), draft.unasked]).toEqual([['new safe'], ['Design', 'Rollout']]);
});

test('a section that --from singled out does not bring in those beside it', () => {
  const plan = '# T\n## Design\nA queue.\n## Rollout\nSlowly.';
  expect(after(plan, answered(reviewOf(plan, { from: ['Design'] })))).toBeUndefined();
});

test('the questions of a document that is gone are all asked as removed', () => {
  const { review } = after('');
  expect(review.items.map(({ title, ref }) => [title.startsWith('Removed: '), ref])).toEqual(
    Array(6).fill([true, undefined]),
  );
});

test('an item whose ref was deleted is left alone', () => {
  const review = reviewOf(PLAN);
  review.items[0].ref = undefined;
  expect(after(PLAN.replace('partial', 'small'), answered(review))).toBeUndefined();
});

test('however the plan is edited, round after round, the draft passes the check as it is', () => {
  const blocks = PLAN.trim().split('\n\n');
  const added = [
    '## Rule 9: Gifts',
    '## Notes',
    '## Decision',
    'As store credit.',
    '- In cash',
    '- Who asks?',
    '### Step 1',
    blocks[5],
  ];
  const edit = fc.tuple(fc.nat(blocks.length - 1), fc.constantFrom('drop', 'reword', ...added));
  const apply = (before, edits) =>
    edits.reduce((all, [at, what]) => {
      const put = { drop: [], reword: [`${all[at] ?? ''} soon`] }[what] ?? [what, all[at] ?? ''];
      return all.toSpliced(at, 1, ...put);
    }, before);
  const round = fc.tuple(fc.array(edit, { maxLength: 5 }), fc.nat(5));
  fc.assert(
    fc.property(fc.array(round, { minLength: 2, maxLength: 2 }), (rounds) => {
      let [plan, review, files] = [blocks, reviewOf(PLAN), {}];
      for (const [edits, rejected] of rounds) {
        files = { ...files, ...answered(review, { [review.items[rejected % review.items.length].id]: 'disagree' }) };
        plan = apply(plan, edits);
        ({ review } = after(plan.join('\n\n'), files, review.id));
        expect(checkWith(plan.join('\n\n'), { ...files, 'draft.review.json': review })).toEqual([]);
      }
    }),
    { seed: 7, numRuns: Number(process.env.MODEL_RUNS ?? 40) },
  );
});
