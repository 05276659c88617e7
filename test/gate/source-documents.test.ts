import { describe, expect, test } from 'vitest';
import { feedback } from '../support/builders.js';
import { PLAN, PLAN_PATH, reviewOf } from '../support/documents.js';
import { codesOf, idsOf, runBot, startGitHub } from '../support/harness.js';

const ASKED = reviewOf(PLAN);
const REVIEW = { 'docs/plan.review.json': ASKED };
const answers = (verdicts = {}) => ({
  'docs/plan.feedback.json': feedback(ASKED, { '*': 'agree', ...verdicts }, { picks: { payout: 'to-the-card' } }),
});
const EDITED = PLAN.replace('over 500', 'over 5000');

async function reportOnPull(files, inputs = {}) {
  const github = await startGitHub();
  return (await runBot(github, github.openPull(files).event(), inputs)).report;
}

describe('a round without answers', () => {
  test('passes where the text was only moved, reformatted or ticked, and links to where it is now', async () => {
    const moved = `<!-- draft -->\n\n${PLAN}`
      .replace('[ ]', '[x]')
      .replace('*whole*', '_whole_')
      .replaceAll('\n', '\r\n');
    const report = await reportOnPull({ ...REVIEW, [PLAN_PATH]: moved });
    expect(codesOf(report)).toEqual([]);
    expect(report.reviews[0].questionnaire.questions[0].ref).toMatch(/^docs\/plan.md#L11-L15@/);
  });

  test.each([
    [
      'changed',
      { [PLAN_PATH]: EDITED },
      'Run "review-rounds new docs/plan.md --id refunds --out docs/plan.review.json --force"',
    ],
    ['missing', {}, '"docs/plan.md", the source of 6 items, is not in the repository'],
    ['too large', { [PLAN_PATH]: 'a'.repeat(2 ** 20 + 1) }, 'limit of 1 MiB'],
  ])('blocks where the document is %s', async (_, files, message) => {
    const { findings, reviews } = await reportOnPull({ ...REVIEW, ...files });
    expect(findings).toMatchObject([
      { code: 'document-is-unchanged', severity: 'error', message: expect.stringContaining(message) },
    ]);
    expect(reviews[0].turn).toBe('author');
  });

  test("ignores the refs of someone else's review", async () => {
    const items = ASKED.items.map((item, n) => ({ ...item, ref: n ? 'JIRA-12' : '../plan.md#L1-L2@3fa9c2d1' }));
    expect(codesOf(await reportOnPull({ 'a.review.json': { ...ASKED, items } }))).toEqual([]);
  });
});

describe('an answered round', () => {
  test('is no longer settled once its words change', async () => {
    const files = { ...REVIEW, ...answers() };
    expect((await reportOnPull({ ...files, [PLAN_PATH]: PLAN })).reviews[0].state).toBe('settled');
    const report = await reportOnPull({ ...files, [PLAN_PATH]: EDITED }, { 'fail-on': 'unset' });
    expect(codesOf(report)).toEqual(['fail-on', 'warning document-is-unchanged']);
    expect(report.reviews[0]).toMatchObject({
      state: 'open',
      turn: 'author',
      gaps: [{ id: 'rule-2-limits', kind: 'unset' }],
    });
    expect(idsOf(report.reviews[0].settled)).not.toContain('rule-2-limits');
  });

  test('keeps a gap as it was, and reopens a pick once an option changes', async () => {
    const plan = EDITED.replace('store credit', 'cash');
    const { reviews } = await reportOnPull({
      ...REVIEW,
      ...answers({ 'rule-2-limits': 'disagree' }),
      [PLAN_PATH]: plan,
    });
    expect(reviews[0].gaps).toMatchObject([
      { id: 'rule-2-limits', kind: 'negative' },
      { id: 'payout', kind: 'unset', source: 'choice' },
    ]);
  });

  test('reopens in the newest round what an earlier one settled', async () => {
    const second = { ...ASKED, id: 'refunds-r2', continues: 'refunds', sections: undefined, items: [ASKED.items[0]] };
    const files = { ...REVIEW, ...answers(), 'docs/2.review.json': second, [PLAN_PATH]: EDITED };
    expect((await reportOnPull(files)).findings).toMatchObject([
      { severity: 'error', message: expect.stringContaining('next refunds --out docs/2.review.json --force') },
    ]);
    const { reviews } = await reportOnPull({ ...files, 'docs/2.feedback.json': feedback(second) });
    expect(reviews.map(({ state, gaps }) => [state, idsOf(gaps)])).toEqual([
      ['open', ['rule-2-limits']],
      ['settled', []],
    ]);
  });

  test('is no concern of a later pull request that edits only the document', async () => {
    const github = await startGitHub();
    github.openPull({ ...REVIEW, ...answers(), [PLAN_PATH]: PLAN }).merge();
    const { report } = await runBot(github, github.openPull({ [PLAN_PATH]: EDITED }).event());
    expect(report).toMatchObject({ gate: 'pass', findings: [], reviews: [] });
  });
});
