import { readFileSync } from 'node:fs';
import { Ajv2020 } from 'ajv/dist/2020.js';
import addFormats from 'ajv-formats';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { APPROVAL, edited, feedback, item, nextRound, review } from '../support/builders.js';
import { codesOf, reportOn } from '../support/harness.js';
import { corpus, hasShared, SHARED } from '../support/shared.js';
import { draftOf } from './draft-of.js';
import { brokenRules } from './protocol-rules.js';
import { SECRET, soundChain } from './sound-chains.js';

/** Does a task as an agent would that knows nothing but the task's words. */
function doTask(task, items) {
  const target = items.find(({ id }) => task.startsWith(`${id}: `));
  const outcome = /\{"review".*\}/.exec(task)?.[0].replace('…', '"question"').replace('…', '"Which one?"');
  if (task.includes('"reply"')) target.reply = 'Done.';
  if (task.includes('"summary"')) target.summary = 'In other words.';
  if (task.includes('"examples", each with "name" and "what"')) target.examples = [{ name: 'One', what: 'It shows.' }];
  if (task.includes('"expiresAt"')) target.approval.expiresAt = APPROVAL.expiresAt;
  if (outcome) target.answers = [JSON.parse(outcome)];
}

function finishedAsTold({ review: draft, required, expected }) {
  return edited(draft, ({ items }) => {
    for (const task of [...required, ...expected]) doTask(task, items);
  });
}

function forEveryDraft(holds) {
  const property = fc.property(soundChain, ({ rounds, hasFirstReview }) => {
    const earlier = rounds.map(({ asked }) => asked).slice(hasFirstReview ? 0 : 1);
    const files = Object.fromEntries([
      ...earlier.map((asked) => [`${asked.id}.review.json`, asked]),
      ...rounds.flatMap(({ asked, copies }) => copies.map((copy, n) => [`${asked.id}.${n}.feedback.json`, copy])),
    ]);
    const chosen = rounds.map(({ asked }) => `${asked.id}.0.feedback.json`);
    const [record] = rounds.at(-1).copies;
    const draft = draftOf(files, { id: record.review.id, chosen });
    fc.pre(draft !== undefined);
    holds({ draft, finished: finishedAsTold(draft), record, earlier, files, chosen });
  });
  fc.assert(property, { seed: 14, numRuns: 100, endOnFailure: true });
}

function publishedSchemaCheck() {
  const ajv = addFormats.default(new Ajv2020({ strict: false }));
  const validate = ajv.compile(JSON.parse(readFileSync(`${SHARED}/spec/review.v1.schema.json`, 'utf8')));
  return (value) => (validate(value) ? [] : validate.errors);
}

test.skipIf(!hasShared)('every draft fits the published schema, as written and as finished', () => {
  const faultsOf = publishedSchemaCheck();
  forEveryDraft(({ draft, finished, earlier }) => {
    expect([...earlier, draft.review, finished].flatMap(faultsOf)).toEqual([]);
  });
});

test("every draft keeps the protocol's rules for a next round, as written and as finished", () => {
  forEveryDraft(({ draft, finished, record, earlier }) => {
    expect(brokenRules(draft.review, record, earlier)).toEqual([]);
    expect(brokenRules(finished, record, earlier)).toEqual([]);
    expect(JSON.stringify(draft)).not.toContain(SECRET.slice(0, 12));
  });
});

test('no draft gets a warning on its own, unless an approval has expired and the author is told so', () => {
  forEveryDraft(({ draft }) => {
    const expired = draft.expected.filter((task) => task.includes('"expiresAt"'));
    const codes = codesOf(reportOn({ 'next.review.json': draft.review }));
    expect(codes.filter((code) => !code.includes('continues-the-one-before'))).toEqual(
      expired.map(() => 'warning approval-already-expired'),
    );
  });
});

test('every draft that is finished as told passes the gate without a finding, and drops nothing', () => {
  forEveryDraft(({ finished, files, chosen }) => {
    const { gate, findings, reviews } = reportOn({ ...files, 'next.review.json': finished }, { chosen });
    const unavoidable = ({ message }) => message.includes('not in the repository');
    expect(findings.filter((each) => each.path === 'next.review.json' && !unavoidable(each))).toEqual([]);
    expect([gate, reviews[0].dropped]).toEqual(['pass', []]);
  });
});

test.skipIf(!hasShared).each([
  ['booking', 'flow-booking.feedback.json', 'flow-booking.review.json'],
  ['booking', 'flow-booking.feedback.json'],
  ['checkout', 'checkout-uat.feedback.json', 'review.example.json', 'feedback.example.json'],
  ['checkout', 'feedback.example.json', 'review.example.json', 'checkout-uat.feedback.json'],
])('the draft after the public %s/%s is accepted', (folder, ...names) => {
  const files = corpus(folder, ...names);
  const [record, ...earlier] = names.slice(0, 2).map((name) => JSON.parse(files[name]));
  const chosen = [names[0]];
  const finished = finishedAsTold(draftOf(files, { id: record.review.id, chosen }));
  expect([publishedSchemaCheck()(finished), brokenRules(finished, record, earlier)]).toEqual([[], []]);
  expect(reportOn({ ...files, 'next.review.json': finished }, { chosen }).gate).toBe('pass');
});

const unanswered = (asked) => draftOf({ 'review.json': asked, 'feedback.json': feedback(asked, {}) });

test('the author is asked to reread "ask" and "afterwards"', () => {
  const { expected } = unanswered(review('refunds', ['a'], { ask: 'Judge round 1.', afterwards: 'Round 2 follows.' }));
  expect(expected).toEqual([expect.stringMatching(/^"ask" and "afterwards": reread/)]);
});

test('what passes here and the protocol refuses is put right, or left to the author', () => {
  const approval = { ...APPROVAL, expiresAt: '2026-12-20T00:00:00+00:00' };
  const diagram = { kind: 'mermaid', source: 'graph TD; a-->b' };
  const items = [item('a', { sectionId: 's' }), item('b', { sectionId: 's' }), item('c', { approval })];
  const section = { id: 's', label: 'S', mode: 'choose-one' };
  const draft = unanswered(
    review('refunds', items, { sections: [{ ...section, diagram, recommended: { itemId: 'a' } }] }),
  );
  expect([draft.review.sections, draft.review.items[2].approval]).toEqual([[section], APPROVAL]);
  expect(draft.expected).toEqual([expect.stringMatching(/^s: an entry in "diagrams"/)]);
});

test('a draft does not take the id of an earlier round that is not in the repository', () => {
  expect(unanswered(review('refunds', ['a'], { continues: 'refunds-r3' })).review.id).toBe('refunds-r3-2');
});

test('a false quote is pointed to the chosen copy, never to another', () => {
  const files = {
    'review.json': review(),
    'a.feedback.json': feedback(
      review(),
      { '*': 'partly' },
      { addedItems: [{ id: 'added-1', title: 'Tax', verdict: 'unset' }] },
    ),
    'b.feedback.json': feedback(review(), { '*': 'agree' }),
  };
  const affects = ['voucher', 'added-1'].map((itemId) => ({
    decision: { review: 'refunds', itemId, title: 'Misquoted', verdict: 'agree' },
    effect: 'extends',
    why: 'It follows.',
  }));
  const next = nextRound(review(), [item('voucher', { affects }), 'limit', 'invoice', item('tax', { title: 'Tax' })]);
  const report = reportOn({ ...files, 'next.review.json': next }, { chosen: ['b.feedback.json'] });
  expect(codesOf(report)).toContain('earlier-decisions-quoted-truthfully');
  expect(report.findings.filter(({ path }) => path === 'next.review.json').map(({ message }) => message)).toEqual([
    expect.stringContaining('with the verdict "agree"'),
    expect.stringContaining('no item "added-1" in the chosen copy'),
  ]);
});
