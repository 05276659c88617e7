import { describe, expect, test } from 'vitest';
import {
  APPROVAL,
  edited,
  feedback,
  fullFeedback,
  fullReview,
  item,
  PNG,
  review,
  withDerived,
} from '../../support/builders.js';
import { codesOf, idsOf, reportOn } from '../../support/harness.js';

const reportAfter = (change, options = {}) => reportOn({ 'feedback.json': edited(fullFeedback(), change) }, options);
const rederived = (change) => (file) => {
  change(file);
  Object.assign(file, withDerived(file));
};
const picture = (n, bytes) => ({
  ...fullFeedback().pictures[0],
  id: `picture-${n}`,
  data: Buffer.concat([Buffer.from(PNG, 'base64'), Buffer.alloc(bytes - 16)]).toString('base64'),
});

describe('each fault gives one finding', () => {
  test.each([
    ['matches-the-schema', /Upgrade review-rounds/, (f) => Object.assign(f, { schemaVersion: 2, novelty: 1 })],
    [
      'matches-the-schema',
      /Rename it to "verdict"/,
      (f) => Object.assign(f.responses[0], { verdict: undefined, verdit: 'disagree' }),
    ],
    ['matches-the-schema', /nearest known key is "respondent"/, (f) => Object.assign(f, { respondentName: 'x' })],
    ['matches-the-schema', /Make it text in double quotes or null/, (f) => Object.assign(f.responses[0], { note: 3 })],
    ['matches-the-schema', /Make it a list/, (f) => Object.assign(f, { responses: {} })],
    ['matches-the-schema', /Make it an object/, (f) => f.responses.splice(1, 1, null)],
    ['matches-the-schema', /lacks the key "summary"/, (f) => Object.assign(f, { summary: undefined })],
    ['matches-the-schema', /either a "node" or an "edge"/, (f) => Object.assign(f.comments[0], { node: undefined })],
    ['matches-the-schema', /with its zone/, (f) => Object.assign(f, { respondedAt: '2026-02-30T10:00:00Z' })],
    [
      'matches-the-schema',
      /in UTC/,
      (f) => Object.assign(f.responses[7].approval, { expiresAt: '2026-12-20T00:00:00+01:00' }),
    ],
    ['matches-the-schema', /reserved/, (f) => Object.assign(f.verdictSet.options[3], { value: 'unset' })],
    ['matches-the-schema', /defined twice/, (f) => f.verdictSet.options.push(f.verdictSet.options[0])],
    ['self-describing', /responses\[0\].title is blank/, (f) => Object.assign(f.responses[0], { title: ' ' })],
    ['answer-ids-unique', /"limit" is used twice/, rederived((f) => f.responses.push(f.responses[1]))],
    [
      'answer-ids-unique',
      /"added-1"/,
      rederived((f) => f.responses.push({ itemId: 'added-1', title: 'x', verdict: 'agree' })),
    ],
    ['answer-ids-unique', /"picture-1"/, (f) => f.pictures.push(f.pictures[0])],
    ['answer-ids-unique', /"proposal-1"/, (f) => f.proposals.push(f.proposals[0])],
    ['answer-ids-unique', /"payout"/, (f) => f.choices.push(f.choices[0])],
    ['verdicts-in-vocabulary', /"agre" is not a verdict/, (f) => Object.assign(f.responses[3], { verdict: 'agre' })],
    [
      'verdicts-in-vocabulary',
      /"approve", "decline", "unset"/,
      (f) => Object.assign(f.responses[7], { verdict: 'agree' }),
    ],
    ['verdicts-in-vocabulary', /"approve" is not/, (f) => Object.assign(f.responses[3], { verdict: 'approve' })],
    ['verdicts-in-vocabulary', /or remove the entry/, (f) => Object.assign(f.layerVerdicts[0], { verdict: 'unset' })],
    ['summary-is-true', /summary.total is 9.*Set it to 8/, (f) => f.summary.total++],
    ['summary-is-true', /summary.added/, (f) => f.summary.added--],
    [
      'summary-is-true',
      /byVerdict.disagree is missing/,
      (f) => Object.assign(f.summary.byVerdict, { disagree: undefined }),
    ],
    ['summary-is-true', /byVerdict.other is 2/, (f) => Object.assign(f.summary.byVerdict, { other: 2 })],
    ['gaps-are-derived', /leaves out "voucher"/, (f) => f.gaps.shift()],
    ['gaps-are-derived', /"invoice", which is not a gap/, (f) => f.gaps.push('invoice')],
    ['gaps-are-derived', /"card", which is not a gap/, (f) => f.gaps.push('card')],
    ['gaps-are-derived', /twice/, (f) => f.gaps.push('voucher')],
    ['choices-are-derived', /Set it to false/, (f) => Object.assign(f.choices[0], { followedRecommendation: true })],
    ['choices-are-derived', /none of the responses/, (f) => Object.assign(f.choices[0], { itemId: 'cash' })],
    ['approvals-still-valid', /after it expired/, (f) => Object.assign(f, { respondedAt: '2026-12-20T01:00+01' })],
    ['approvals-still-valid', /Add respondedAt/, (f) => Object.assign(f, { respondedAt: undefined })],
    ['comments-well-formed', /note is blank/, (f) => Object.assign(f.comments[0], { note: '\n' })],
    [
      'pictures-are-pictures',
      /does not start like image\/jpeg/,
      (f) => Object.assign(f.pictures[0], { type: 'image/jpeg' }),
    ],
    [
      'pictures-are-pictures',
      /not base64/,
      (f) => Object.assign(f.pictures[0], { data: `data:image/png;base64,${PNG}` }),
    ],
    ['pictures-are-pictures', /not in this file/, (f) => Object.assign(f.pictures[0], { on: 'nothing' })],
    ['pictures-are-pictures', /over 1 MiB/, (f) => f.pictures.push(picture(2, 1024 * 1024 + 1))],
    [
      'pictures-are-pictures',
      /5 MiB together/,
      (f) => f.pictures.push(...[2, 3, 4, 5, 6].map((n) => picture(n, 1024 * 1024))),
    ],
  ])('%s: %s', (code, message, change) => {
    expect(reportAfter(change)).toMatchObject({
      gate: 'blocked',
      findings: [{ code, severity: 'error', message: expect.stringMatching(message) }],
      reviews: [{ state: 'invalid' }],
    });
  });
});

describe('an honest file passes', () => {
  test.each([
    ['with every part', () => {}],
    ['without seconds', (f) => Object.assign(f, { respondedAt: '2026-12-03T09:30Z' })],
    ['without gaps', (f) => Object.assign(f, { gaps: undefined })],
    ['with gaps in another order', (f) => f.gaps.reverse()],
    ['with approvals left out of byVerdict', (f) => Object.assign(f.summary.byVerdict, { approve: undefined })],
    ['with zeros in byVerdict', (f) => Object.assign(f.summary.byVerdict, { unsure: 0 })],
    [
      'with a declined approval among the gaps',
      (f) =>
        Object.assign(f, withDerived(edited(f, (g) => Object.assign(g.responses[7], { verdict: 'decline' }))), {
          gaps: [...f.gaps, 'purge'],
        }),
    ],
    [
      'with options that lack sectionId, left out of gaps',
      (f) => f.responses.map((response) => Object.assign(response, { sectionId: undefined })),
    ],
    [
      'with options that lack sectionId, listed in gaps',
      rederived((f) => f.responses.map((response) => Object.assign(response, { sectionId: undefined }))),
    ],
    [
      'with a carried item called added-7',
      rederived((f) => f.responses.push({ itemId: 'added-7', title: 'x', verdict: 'agree' })),
    ],
    [
      'with names that objects inherit',
      rederived(
        (f) =>
          f.verdictSet.options.push({ value: 'constructor', label: 'C', tone: 'neutral' }) &&
          f.responses.push({ itemId: 'constructor', title: 'x', verdict: 'constructor' }),
      ),
    ],
  ])('%s', (_, change) => {
    expect(reportAfter(change).findings).toEqual([]);
  });
});

test('all faults of a file are reported at once, each at its line and column', () => {
  const file = edited(fullFeedback(), (f) => {
    f.responses[0].title = 7;
    f.responses[2].colour = 'red';
    f.addedItems[0].verdict = 'maybe';
    f.summary.total = 1;
  });
  const lines = JSON.stringify(file, null, 2).split('\n');
  const pointedAt = reportOn({ 'feedback.json': file }).findings.map(({ code, line, column }) => [
    code,
    lines[line - 1].slice(column - 1),
  ]);
  expect(pointedAt).toEqual([
    ['matches-the-schema', '"title": 7,'],
    ['matches-the-schema', '"colour": "red"'],
    ['verdicts-in-vocabulary', '"verdict": "maybe",'],
    ['summary-is-true', '"total": 1,'],
  ]);
});

test('an approval that has expired since is a warning, so a stored file never goes bad', () => {
  const report = reportAfter(() => {}, { now: new Date('2030-01-01') });
  expect([report.gate, codesOf(report)]).toEqual(['pass', ['warning approvals-still-valid']]);
});

test('a file with nothing answered is a warning, unless something is picked', () => {
  expect(codesOf(reportOn({ 'feedback.json': feedback(review(), {}) }))).toEqual(['warning nothing-answered']);
  expect(codesOf(reportOn({ 'feedback.json': feedback(fullReview(), {}, { picks: { payout: 'card' } }) }))).toEqual([]);
});

describe('what an answer means', () => {
  const meaningOf = (file) => reportOn({ 'feedback.json': file }).reviews[0];

  test('every part lands in one list, worst gaps first', () => {
    const found = meaningOf(fullFeedback());
    expect(found.gaps.map(({ id, kind }) => `${id} ${kind}`)).toEqual([
      'voucher negative',
      'pay/row negative',
      'fraud concern',
      'limit unset',
      'added-1 unset',
    ]);
    expect(found.overruled).toMatchObject([{ sectionId: 'payout', picked: 'About credit', recommended: 'About card' }]);
    expect([found.open, found.requests, found.marks, found.approvals, found.settled].map(idsOf)).toEqual([
      ['invoice'],
      ['pay'],
      ['comment-1', 'proposal-1'],
      ['purge'],
      [],
    ]);
  });

  test('a negative option is a gap even where another is picked, and a dismissed doubt is settled', () => {
    const found = meaningOf(
      feedback(
        fullReview(),
        { card: 'disagree', fraud: 'disagree', purge: 'decline', '*': 'agree' },
        { picks: { payout: 'credit' } },
      ),
    );
    expect(idsOf(found.gaps)).toEqual(['card']);
    expect(idsOf(found.settled)).toContain('fraud');
  });

  test('only the tone counts, never the spelling', () => {
    const verdictSet = {
      id: 'odd',
      options: [
        { value: 'agree', label: 'No', tone: 'negative' },
        { value: 'fails', label: 'Yes', tone: 'positive' },
      ],
    };
    expect(
      idsOf(meaningOf(feedback(review('r', ['a', 'b'], { verdictSet }), { a: 'agree', b: 'fails' })).gaps),
    ).toEqual(['a']);
  });

  test('an unanswered approval is a gap', () => {
    expect(
      idsOf(meaningOf(feedback(review('r', ['a', item('b', { approval: APPROVAL })]), { a: 'agree' })).gaps),
    ).toEqual(['b']);
  });

  test('a sectionId that the review contradicts hides no gap', () => {
    const forged = edited(
      fullFeedback(),
      rederived((f) => Object.assign(f.responses[1], { sectionId: 'payout' })),
    );
    expect(idsOf(reportOn({ 'feedback.json': forged, 'review.json': fullReview() }).reviews[0].gaps)).toContain(
      'limit',
    );
  });
});
