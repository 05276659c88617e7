import { readdirSync } from 'node:fs';
import { expect, test } from 'vitest';
import { APPROVAL, edited, feedback, fullReview, item, review } from '../../support/builders.js';
import { exampleFiles } from '../../support/examples.js';
import { codesOf, reportOn } from '../../support/harness.js';
import { pathsIn, withValueAt } from '../../support/mutations.js';
import { ROOT } from '../../support/process.js';
import { corpus, hasShared } from '../../support/shared.js';

const EXAMPLE = { name: 'A bank', what: 'Refunds at once', source: 'https://example.com' };

/** The full review, with each part that only the warnings read. */
const sound = () =>
  edited(fullReview(), (file) => {
    Object.assign(file, {
      ask: 'Is this right?',
      usage: { tokens: 3 },
      focus: 'path',
      fields: [{ key: 'cost', label: 'Cost' }],
      brief: { highlights: { nodes: ['ask', 'screen:order', 'step:pay'], screens: ['order'] }, examples: [EXAMPLE] },
    });
    Object.assign(file.flow, { start: 'order', parts: [{ id: 'all' }, { id: 'money', parent: 'all' }] });
    Object.assign(file.items[0], { fields: { cost: 'Low' }, examples: [{ ...EXAMPLE }] });
    for (const { step } of file.items) if (step) Object.assign(step, { from: 'order', part: 'money' });
    file.diagrams[0].lanes = [{ id: 'shop' }];
    Object.assign(file.diagrams[0].nodes[0], { lane: 'shop', part: 'money', subflow: 'all' });
  });
const reportWith = (path, value, file = sound()) =>
  reportOn({ 'review.json': withValueAt(file, path.split('.'), value) });
const onReviews = ({ findings }) => findings.filter(({ path }) => /review[^/]*\.json$/.test(path));

test.each([
  ['matches-the-schema', 'contineus', 'menu', /Rename it to "continues"/],
  ['matches-the-schema', 'items.1.sumary', 'Short', /Rename it to "summary"/],
  ['matches-the-schema', 'sections.0.recommended.why', undefined, /no reason/],
  ['matches-the-schema', 'ask', 'a'.repeat(601), /at most 600/],
  ['nothing-left-to-fill-in', 'ask', '[[fill in: the question]]', /^ask still has/],
  ['item-fields-declared', 'items.0.fields.price', '4', /"price"/],
  ['choices-well-formed', 'items.5.sectionId', undefined, /fewer than two/],
  ['choices-well-formed', 'sections.0.mode', undefined, /is no choice/],
  ['approvals-well-formed', 'items.7.approval.scope', ' ', /blank "scope"/],
  ['approvals-well-formed', 'items.7.approval.expiresAt', '2099-01-01T00:00:00+00:00', /end in Z/],
  ['approvals-well-formed', 'createdAt', APPROVAL.expiresAt, /"createdAt"/],
  ['approval-already-expired', 'items.7.approval.expiresAt', '2026-12-10T11:00:00Z', /has expired/],
  ['diagrams-resolve', 'diagrams.1', { id: 'path', title: 'Again', nodes: [] }, /used twice/],
  ['diagrams-resolve', 'diagrams.0.nodes.3', { id: 'ask', kind: 'end' }, /used twice/],
  ['diagrams-resolve', 'diagrams.0.edges.0.to', 'gone', /not a node/],
  ['diagrams-resolve', 'diagrams.0.nodes.0.lane', 'gone', /not a lane/],
  ['diagrams-resolve', 'diagrams.0.nodes.0.part', 'gone', /not a part/],
  ['diagrams-resolve', 'diagrams.0.nodes.0.subflow', 'gone', /not a diagram/],
  ['diagrams-resolve', 'diagrams.0.nodes.0.step', 'voucher', /not an item with a step/],
  ['flow-resolves', 'flow.screens.1', { id: 'order' }, /used twice/],
  ['flow-resolves', 'flow.start', 'gone', /not a screen/],
  ['flow-resolves', 'items.3.step.outcomes.0.to', 'gone', /not a screen/],
  ['flow-resolves', 'items.3.step.outcomes.1', { to: 'order' }, /"label"/],
  ['flow-parts-resolve', 'flow.parts.0.parent', 'gone', /not a part/],
  ['flow-parts-resolve', 'flow.parts.0.parent', 'money', /inside itself/],
  ['flow-parts-resolve', 'flow.parts.2', { id: 'spare' }, /is empty/],
  ['flow-parts-resolve', 'items.3.step.part', undefined, /in no part/],
  ['focus-resolves', 'focus', 'gone', /"gone"/],
  ['brief-highlights-resolve', 'brief.highlights.nodes.0', 'step:gone', /"step:gone"/],
  ['examples-are-honest', 'items.0.examples.0.what', undefined, /incomplete/],
  ['examples-are-honest', 'brief.examples.0.source', 'a friend', /no http/],
])('%s warns of a fault in %s', (code, path, value, message) => {
  expect(reportWith(path, value)).toMatchObject({
    gate: 'pass',
    findings: [{ code, severity: 'warning', message: expect.stringMatching(message) }],
  });
});

test.each([
  ['focus', 'user-flow'],
  ['priority', 'high'],
  ['sections.1.note', 'Two letters from "mode"'],
  ['titles', ['beside "title"']],
  ['items.0.examples.0.source', undefined],
])('says nothing of %s', (path, value) => {
  expect(reportWith(path, value).findings).toEqual([]);
});

test.each([
  ['diagrams.0.nodes.0.step', 'settled-earlier'],
  ['flow.parts.2', { id: 'settled-earlier' }],
])('a later round may keep %s', (path, value) => {
  const report = reportWith(path, value, { ...sound(), continues: 'earlier' });
  expect(codesOf(report)).toEqual(['warning each-round-continues-the-one-before']);
});

test('an expired approval is no fault of a review that has its answers', () => {
  const asked = review('purge', [item('purge', { approval: { ...APPROVAL, expiresAt: '2026-12-09T00:00:00Z' } })]);
  const report = reportOn({ 'review.json': asked, 'feedback.json': feedback(asked, { purge: 'decline' }) });
  expect(report.findings).toEqual([]);
});

test('no shape of an unchecked part blocks', () => {
  const unchecked =
    /^(ask|usage|focus|fields|brief|flow\.(start|parts))|\.(lanes?|part|subflow|step\.from)\b|^items\.0\.(fields|examples\.)/;
  const paths = pathsIn(sound())
    .map((at) => at.join('.'))
    .filter((path) => unchecked.test(path));
  expect(paths.length).toBeGreaterThan(40);
  for (const path of paths) {
    for (const value of [undefined, null, 1, '', [null, [], 1], { id: {}, toString: 1 }])
      expect(reportWith(path, value).gate, path).toBe('pass');
  }
});

test('the examples get no warning on a review', () => {
  const folders = readdirSync(`${ROOT}examples`, { withFileTypes: true }).filter((entry) => entry.isDirectory());
  expect(folders.flatMap(({ name }) => onReviews(reportOn(exampleFiles(name))))).toEqual([]);
});

test.skipIf(!hasShared).each(['booking', 'checkout', 'storage'])('the real reviews of %s get none', (folder) => {
  expect(onReviews(reportOn(corpus(folder)))).toEqual([]);
});
