import { describe, expect, test } from 'vitest';
import { readDocuments } from '../../src/cli/disk/files.js';
import { checkoutFiles } from '../../src/gate/files.js';
import { turnOf } from '../../src/gate/turn.js';
import { buildLog } from '../../src/log/log.js';
import { logBlocks } from '../../src/render/log.js';
import { renderBlocks } from '../../src/render/markdown.js';
import { terminalTextOfBlocks } from '../../src/render/terminal.js';
import { FOLDER_VIEW, TERMINAL_VIEW } from '../../src/render/views.js';
import { COPY_A, COPY_B, COPY_C, feedback, fullReview, item, nextRound, review } from '../support/builders.js';
import { folderWith, reportOn } from '../support/harness.js';

const logOn = (files) =>
  buildLog(checkoutFiles(readDocuments([folderWith(files)], {}, Date.parse('2026-12-10T00:00:00Z'))));
const textOn = (files) => terminalTextOfBlocks(logBlocks(logOn(files), TERMINAL_VIEW), false);
const digestOf = (copy) => reportOn({ 'feedback.json': copy }).reviews[0].copies[0].digest;

const CHOICE = {
  protocol: 'review-rounds/choice',
  schemaVersion: 1,
  review: 'refunds',
  chosen: digestOf(COPY_B),
  seen: [COPY_A, COPY_B].map(digestOf).sort(),
  by: 'maya',
  at: '2026-12-05T10:00:00Z',
  reason: 'Finance owns the rule.',
  receipt: 'https://github.example/acme/shop/pull/12#issuecomment-345',
};
const ASKED = { '1.review.json': review() };
const A = { 'a.feedback.json': { ...COPY_A, respondent: { name: 'Sam' } } };
const B = { 'b.feedback.json': { ...COPY_B, respondent: { name: 'Fay' } } };
const C = { 'c.feedback.json': COPY_C };
const CHOSEN = { ...ASKED, 'refunds.choice.json': CHOICE };

test('a settled question that is asked again in other words is open, not missing', () => {
  const second = nextRound(review(), [item('limit', { title: 'Reworded' })]);
  const [{ decisions, open }] = logOn({ ...ASKED, ...B, '2.review.json': second }).chains;
  expect(decisions.map(({ id }) => id)).toEqual(['voucher', 'invoice']);
  expect(open).toMatchObject([{ id: 'limit', label: 'changed, and asked again', since: { round: 2 } }]);
});

describe('a choice', () => {
  test.each([
    ['stands among the copies that it saw', { ...A, ...B }, { state: 'stands', removed: 0 }],
    ['stands once the losing copy is removed', B, { state: 'stands', among: 2, removed: 1 }],
    ['lapses when a new copy arrives', { ...A, ...B, ...C }, { state: 'lapsed', why: 'new-answers' }],
    ['lapses when a new copy replaces them all', C, { state: 'lapsed', why: 'new-answers' }],
    ['lapses when only the losing copy is left', A, { state: 'lapsed', why: 'chosen-copy-gone' }],
    ['is told once if its file is there twice', { ...A, ...B, 'old/refunds.choice.json': CHOICE }, { state: 'stands' }],
  ])('%s', (_, files, expected) => {
    const { by, at, reason } = CHOICE;
    expect(logOn({ ...CHOSEN, ...files }).chains[0].rounds[0].choices).toMatchObject([{ by, at, reason, ...expected }]);
  });

  test('reads with its chooser, its time and its reason, and as lapsed once it is', () => {
    expect(textOn({ ...CHOSEN, ...B })).toMatch(
      /maya chose the copy by Fay on 2026-12-05 10:00 UTC · 1 of 2 copies since removed.*\n.*Finance owns the rule/,
    );
    expect(textOn({ ...CHOSEN, ...A, ...B, ...C })).toContain('lapsed: there are answers that it did not see');
  });

  test('does not stand against a file that disagrees', () => {
    const other = { ...CHOICE, chosen: digestOf(COPY_A), at: '2026-12-06T10:00:00Z' };
    const { chains, faults } = logOn({ ...CHOSEN, ...A, ...B, 'other.choice.json': other });
    expect(chains[0].rounds[0].choices.map(({ why }) => why)).toEqual(['files-disagree', 'files-disagree']);
    expect(faults).toMatchObject([{ code: 'choice-files-agree' }]);
  });

  test('is told even where its review is gone', () => {
    expect(textOn({ 'refunds.choice.json': CHOICE })).toContain('maya chose a copy for refunds');
  });
});

describe('what is open', () => {
  const since = { round: 1, at: COPY_A.respondedAt };

  test('includes dissent, by name, and as it was said once the next round asks it again', () => {
    const said = {
      id: 'voucher',
      label: 'Disagree',
      note: 'Customers lose the rest.',
      by: ['Sam'],
      since: { round: 1 },
    };
    expect(logOn({ ...CHOSEN, ...A, ...B }).chains[0].open).toMatchObject([{ kind: 'dissent', ...said, since }]);
    const next = { '2.review.json': nextRound(review(), ['voucher']) };
    expect(textOn({ ...CHOSEN, ...A, ...B, ...next })).toMatch(
      /asked again \(1\).*since round 1.*Agree \(Fay\).*Disagree \(Sam\)\s+│ Customers lose the rest/s,
    );
  });

  test.each([
    ['gap', 'voucher', 'disagree'],
    ['open', 'voucher', 'partly'],
    ['dropped', 'other', 'agree'],
  ])('dates an answer of the kind "%s" from the round that first left it open', (kind, id, verdict) => {
    const second = nextRound(review(), [id]);
    const answers = feedback(second, { '*': verdict }, { respondedAt: '2026-12-09T09:30:00Z' });
    const { chains } = logOn({ ...ASKED, ...A, '2.review.json': second, '2.feedback.json': answers });
    expect(chains[0].open).toMatchObject([{ kind, id: 'voucher', since }]);
  });

  test('is gathered in one chain from rounds that continue the same one', () => {
    const branch = (id) => ({ [`${id}.review.json`]: review(id, ['voucher'], { continues: 'refunds' }) });
    const { chains } = logOn({ ...ASKED, ...A, ...branch('x'), ...branch('y') });
    expect(chains).toMatchObject([
      { rounds: [{ id: 'refunds' }, { id: 'x' }, { id: 'y' }], open: [{ review: 'x' }, { review: 'y' }] },
    ]);
  });
});

describe('the turn', () => {
  test.each([
    ['reviewer', 'answers are awaited', {}],
    ['nobody', 'all is settled', B],
    ['author', 'there is a gap', A],
    ['author', 'there is dissent', { ...CHOSEN, ...A, ...B }],
    ['author', 'a file is faulty', { 'a.feedback.json': { ...COPY_A, gaps: [] } }],
    ['author', 'the next round drops a gap', { ...A, '2.review.json': nextRound(review(), ['other']) }],
    ['reviewer', 'the next round carries it', { ...A, '2.review.json': nextRound(review(), ['voucher']) }],
    ['maintainer', 'copies differ', { ...A, ...B }],
    ['maintainer', 'an earlier round is undecided', { ...A, ...B, '2.review.json': nextRound(review(), ['voucher']) }],
  ])('is "%s" where %s', (turn, _, files) => {
    expect(logOn({ ...ASKED, ...files }).chains[0].turn).toBe(turn);
  });

  test("is the author's while a choice file is to be committed, but not for fail-on alone", () => {
    expect(turnOf({ state: 'settled', newest: true }, [{ code: 'choice-is-committed', severity: 'warning' }])).toBe(
      'author',
    );
    expect(turnOf({ state: 'awaiting', newest: true }, [{ code: 'fail-on', severity: 'error' }])).toBe('reviewer');
  });
});

test('counts a recommendation only where there is a pick, in the copy that counts', () => {
  const picking = (id, payout, name = id) => ({
    [`${name}.feedback.json`]: feedback({ ...fullReview(), id }, { voucher: 'agree' }, { picks: { payout } }),
  });
  const undecided = { ...picking('e', 'card'), ...picking('e', 'credit', 'f') };
  const files = {
    ...picking('a', 'card'),
    ...picking('b', 'card'),
    ...picking('c', 'credit'),
    ...picking('d'),
    ...undecided,
  };
  expect(logOn(files)).toMatchObject({ faults: [], recommendations: { followed: 2, overruled: 1 } });
});

test("people's text stays text", () => {
  const text = '<b>@all</b> \u001b[2J\n# Title';
  const files = {
    ...A,
    'b.feedback.json': { ...COPY_B, respondent: { name: text } },
    'refunds.choice.json': { ...CHOICE, reason: text },
  };
  const markdown = renderBlocks(logBlocks(logOn(files), FOLDER_VIEW));
  expect(markdown.match(/`<b>@all<\/b>`/g)).toHaveLength(5);
  expect(markdown).not.toMatch(/^[ >]*# Title/m);
  expect(markdown + textOn(files)).not.toContain('\u001b');
});
