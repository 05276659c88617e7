import { describe, expect, test } from 'vitest';
import { refuse } from '../fake-github/rest.js';
import { COPY_A, COPY_B, edited, feedback, item, nextRound, page, review, TWO_COPIES } from '../support/builders.js';
import { codesOf, runBot, startGitHub } from '../support/harness.js';

const noting = (notes) =>
  feedback(review(), { ...Object.fromEntries(notes.map((id) => [id, ['agree', `On ${id}.`]])), '*': 'agree' });
const worded = (summary) => review('refunds', [item('voucher', { summary }), 'limit', 'invoice']);
const START = {
  'feedback.json': noting([]),
  'review.json': review(),
  'notes.txt': noting(['invoice']),
  'reviews/de.json': { a: 1 },
};

async function parted(inPull, onBase, start = START) {
  const github = await startGitHub();
  github.pushTo('main', start);
  const pull = github.openPull(inPull);
  const run = async (event = pull.event()) => (await runBot(github, event)).report;
  await run();
  github.pushTo('main', onBase);
  return { github, pull, run };
}

describe('a file that both sides have changed', () => {
  test.each([
    [
      'answers',
      { 'feedback.json': noting(['limit']) },
      { 'feedback.json': noting(['voucher']) },
      /its own file.* mv -- feedback.json/,
    ],
    ['a review', { 'review.json': worded('Mine') }, { 'review.json': worded('Theirs') }, /one review/],
    [
      'moved here',
      { 'feedback.json': null, 'a.feedback.json': noting([]) },
      { 'feedback.json': noting(['voucher']) },
      /moves or removes/,
    ],
    [
      'moved there',
      { 'feedback.json': noting(['limit']) },
      { 'feedback.json': null, 'a.feedback.json': noting([]) },
      /moved or removed/,
    ],
    [
      'added on both',
      { 'a.feedback.json': noting(['limit']) },
      { 'a.feedback.json': noting(['voucher']) },
      /its own file/,
    ],
    [
      'moved here from a name that is not ours',
      { 'notes.txt': null, 'a.feedback.json': noting(['invoice']) },
      { 'notes.txt': noting(['limit']) },
      /its own file/,
    ],
    [
      'among more changes than a comparison lists',
      { 'review.json': worded('Mine') },
      {
        ...Object.fromEntries(Array.from({ length: 300 }, (_, n) => [`${n}.txt`, 'x'])),
        'review.json': worded('Theirs'),
      },
      /one review/,
    ],
  ])('blocks, with the way out: %s', async (_, inPull, onBase, remedy) => {
    const { run } = await parted(inPull, onBase);
    expect((await run()).findings[0]).toMatchObject({
      code: 'changed-on-one-side-only',
      severity: 'error',
      message: expect.stringMatching(remedy),
    });
  });

  test('blocks in spite of a choice, which counts once each side has its own file', async () => {
    const { pull, run } = await parted(
      { 'feedback.json': noting(['limit']) },
      { 'feedback.json': noting(['voucher']) },
    );
    const [{ code }] = (await run()).reviews[0].copies.filter(({ dropped }) => !dropped);
    expect(codesOf(await run(pull.say('maya', `/rounds choose ${code}`)))).toEqual([
      'changed-on-one-side-only',
      'warning choice-is-committed',
    ]);
    expect(
      (await run(pull.push({ 'mine.feedback.json': noting(['limit']), 'feedback.json': noting(['voucher']) }))).gate,
    ).toBe('pass');
  });

  test.each([
    [
      'is only behind',
      { 'feedback.json': noting(['limit']) },
      { 'review.json': { ...review(), intro: 'Theirs' }, 'x.txt': 'x' },
    ],
    ['makes the same change', { 'feedback.json': noting(['limit']) }, { 'feedback.json': noting(['limit']) }],
    ["shares only someone else's file", { 'reviews/de.json': { a: 2 } }, { 'reviews/de.json': { a: 3 } }],
  ])('a branch that %s passes', async (_, inPull, onBase) => {
    expect((await (await parted(inPull, onBase)).run()).findings).toEqual([]);
  });

  test('being behind costs one request at most', async () => {
    const costOf = async (inPull) => {
      const { github, run } = await parted(inPull, { 'x.txt': 'x' });
      github.forgetRequests();
      await run();
      return github.requests.filter(({ route }) => route.includes('/compare/') || route.includes('/trees/')).length - 2;
    };
    expect([
      await costOf({ 'feedback.json': noting(['limit']) }),
      await costOf({ 'a.feedback.json': noting([]) }),
    ]).toEqual([1, 0]);
  });

  test('the blend that "Update branch" makes is a third copy', async () => {
    const { pull, run } = await parted(
      { 'feedback.json': noting(['limit']) },
      { 'feedback.json': noting(['voucher']) },
    );
    const report = await run(pull.forcePush({ 'feedback.json': noting(['limit', 'voucher']) }));
    expect([codesOf(report), report.reviews[0].copies.length]).toEqual([['copies-agree'], 3]);
  });
});

describe('a faulty file whose answers can be read', () => {
  const text = JSON.stringify(COPY_A, null, 2);
  const accented = feedback(review(), { voucher: ['disagree', 'Café'], '*': 'agree' });
  const FAULTS = [
    ['a wrong total', edited(COPY_A, (file) => file.summary.total++)],
    ['a misspelt verdict elsewhere', edited(COPY_A, (file) => Object.assign(file.responses[1], { verdict: 'agre' }))],
    ['a blank title', edited(COPY_A, (file) => Object.assign(file.responses[0], { title: ' ' }))],
    ['a note that is too long', edited(COPY_A, (file) => Object.assign(file.responses[0], { note: 'x'.repeat(4001) }))],
    ['an unknown key', edited(COPY_A, (file) => Object.assign(file.responses[0], { mood: 'cross' }))],
    ['a repeated response', edited(COPY_A, (file) => file.responses.push({ ...file.responses[1], verdict: 'partly' }))],
    ['no summary', { ...COPY_A, summary: undefined }],
    ['a comma too many', text.replace(/\n}$/, ',\n}')],
    ['a repeated key', text.replace('"verdict": "agree"', '"verdict": "agree", "verdict": "partly"')],
    ['another encoding', Buffer.from(JSON.stringify(accented), 'latin1'), accented],
  ];

  describe.each(['on the base branch', 'in the pull request'])('%s', (where) => {
    async function replacedBy(faulty, changes) {
      const files = { 'feedback.json': faulty };
      const { pull, run } = await (where === 'on the base branch' ? parted({}, {}, files) : parted(files, {}, {}));
      return run(pull.push(changes));
    }

    test.each(FAULTS)(
      'competes once it is replaced, and is fixed without a choice: %s',
      async (_, faulty, fixed = COPY_A) => {
        expect(codesOf(await replacedBy(faulty, { 'feedback.json': COPY_B }))).toEqual(['copies-agree']);
        expect(codesOf(await replacedBy(faulty, { 'feedback.json': fixed }))).toEqual([]);
      },
    );

    test('is not deleted without a word', async () => {
      expect((await replacedBy(FAULTS[0][1], { 'feedback.json': null })).findings).toMatchObject([
        { code: 'answers-removed', message: expect.stringContaining('"voucher"') },
      ]);
    });

    test('may be a page', async () => {
      const faulty = page(review(), { verdicts: { voucher: 'disagree', limit: 'agre' } });
      expect(codesOf(await replacedBy(faulty, { 'feedback.json': COPY_B }))).toEqual(['copies-agree']);
    });
  });

  test('does not compete while it is there', async () => {
    const { run } = await parted({ 'a.feedback.json': FAULTS[0][1], 'b.feedback.json': COPY_B }, {}, {});
    expect(codesOf(await run())).toEqual(['summary-is-true']);
  });
});

describe.each([true, false])('the latest choice holds (GraphQL: %s)', (hasGraphql) => {
  const ROUND_2 = { '2.review.json': nextRound(review(), ['voucher']) };

  async function overturning() {
    const { github, pull: first, run } = await parted({ ...TWO_COPIES, 'review.json': review() }, {}, {});
    github.hasGraphql = hasGraphql;
    const [a, b] = first.codes;
    await run(first.say('maya', `/rounds choose ${a}`));
    first.merge();
    const second = github.openPull(ROUND_2);
    const chosenLater = async () =>
      (
        await run(github.openPull({ 'again.review.json': nextRound(review(), ['voucher'], { id: 'again' }) }).event())
      ).reviews
        .at(-1)
        .copies.find(({ chosen }) => chosen).paths;
    return { github, first, second, run, chosenLater, overturn: second.say('ada', `/rounds choose ${b}`) };
  }

  test('from its merge on, even when the round that came with it is removed', async () => {
    const { github, first, second, run, chosenLater, overturn } = await overturning();
    for (const event of [overturn, overturn]) await run(event);
    expect([first.replies.length, await chosenLater()]).toEqual([2, ['a.feedback.json']]);
    second.merge();
    github.openPull({ '2.review.json': null }).merge();
    expect(await chosenLater()).toEqual(['b.feedback.json']);
  });

  test('and is not green before the earlier pull request has been told, unless that is locked', async () => {
    const { github, first, second, run, overturn } = await overturning();
    github.intercept = ({ url, method }) =>
      method === 'POST' && url.pathname.endsWith('/1/comments') ? refuse(500, 'Oh') : undefined;
    await run(overturn);
    expect(second.status.state).toBe('error');
    Object.assign(github, { intercept: undefined });
    first.locked = true;
    expect([(await runBot(github, overturn)).warnings, second.status.state]).toEqual([
      [expect.stringContaining('locked')],
      'success',
    ]);
  });
});
