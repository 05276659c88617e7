import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { headlineOf } from '../../src/render/headline.js';
import { COMMENT_LIMIT, renderMarkdown } from '../../src/render/markdown.js';
import { renderPage } from '../../src/render/page/page.js';
import { renderTerminalText } from '../../src/render/terminal.js';
import { FOLDER_VIEW, TERMINAL_VIEW } from '../../src/render/views.js';
import { feedback, fullReview, nextRound, review } from '../support/builders.js';
import { answersTo } from '../support/generators.js';
import { reportOn, runBot, startGitHub } from '../support/harness.js';
import { VIEW } from '../support/hostile.js';
import { answersBy, SPLIT, TWELVE, withAllChosen } from '../support/several.js';

const withoutLinks = (markdown) => markdown.replace(/\[([^\]]*)\]\(https[^)]*\)/g, '$1');
const commentOn = (files, options) => withoutLinks(renderMarkdown(reportOn(files, options), VIEW, COMMENT_LIMIT));
const unfolded = (comment) => comment.replace(/<details>[\s\S]*?<\/details>/g, '');
const commandsIn = (comment) => unfolded(comment).match(/^\/rounds .*/gm);
const everyOutput = (files) => {
  const report = reportOn(files);
  return [
    commentOn(files),
    renderTerminalText(report, TERMINAL_VIEW, false),
    renderPage(report, FOLDER_VIEW, []).replaceAll('&#x27;', "'"),
  ];
};

const CONFLICT = {
  'refunds.review.json': review(),
  'ada.feedback.json': answersBy('Ada', { voucher: ['disagree', 'Too harsh.'], limit: 'agree', invoice: 'agree' }),
  'ben.feedback.json': answersBy('Ben', { voucher: ['agree', 'It is fair.'], limit: 'agree' }),
};

test('people who split the questions are offered "all" first, and have no gap', () => {
  const comment = commentOn(SPLIT);
  expect(comment.split('\n\n')[1]).toBe('Answered by Priya, Sam and Tia.');
  expect(commandsIn(comment)).toEqual([
    '/rounds choose all',
    ...Array(3).fill(expect.stringMatching(/choose \w{16}$/)),
  ]);
  expect(comment).not.toMatch(/#### Gaps|Not answered/);
  for (const text of everyOutput(SPLIT)) expect(text).toMatch(/Answered by Priya.*no conflict.*choose all/s);
});

test('where several reviews await a choice, each names its people, and its command names it', () => {
  const other = review('gifts');
  const more = ['Cy', 'Dee'].map((name) => [`${name}.feedback.json`, answersBy(name, { '*': ['agree', name] }, other)]);
  const comment = commentOn({ ...CONFLICT, ...Object.fromEntries(more) });
  expect(comment).toMatch(/round 1\n\nAnswered by Cy and Dee\.\n\n.*\n\n```\n\/rounds choose all in gifts\n/);
  expect(comment).toContain('/rounds choose NAME in refunds on 1: your reason');
});

describe('a conflict', () => {
  test('has its number, and the command to choose on it', () => {
    for (const text of everyOutput(CONFLICT)) expect(text).toMatch(/choose NAME on 1: your reason.*1\. About voucher/s);
  });

  test('among many is not singled out: "all" comes first', () => {
    const copy = (name, verdict) => [`${name}.feedback.json`, answersBy(name, { '*': verdict }, TWELVE)];
    const comment = commentOn({
      'review.json': TWELVE,
      ...Object.fromEntries([copy('Ada', 'agree'), copy('Ben', 'partly')]),
    });
    expect(comment).toMatch(/12 conflicts.*choose all\n```\n\nWith that.*`\/rounds choose NAME on 1: your reason`/s);
  });

  test("is one gap with everyone's words when all copies count", () => {
    expect(commentOn(withAllChosen(CONFLICT))).toContain(
      '#### Gaps (1)\n\n- ❌ **1. About voucher** · conflict\\\n  ❌ **Ada** · Disagree: Too harsh.\\\n  ✅ **Ben** · Agree: It is fair.\n',
    );
  });

  test('stays in sight, with the reason, once a maintainer has closed it', () => {
    const comment = commentOn(withAllChosen(CONFLICT, [['voucher', 'ben.feedback.json']]));
    expect(unfolded(comment)).toMatch(
      /all settled.*not asked again \(1\).*✅ \*\*1\. About voucher.*It is fair.*`maya` chose the answer of \*\*Ben\*\*\n +> Finance owns this/s,
    );
    expect(comment).toMatch(/Settled \(2\).*2\. About limit\*\*\\\n {2}\*\*Ada and Ben\*\* · Agree/s);
  });
});

test('the commands that the comment offers are accepted as they stand, with a name and a reason filled in', async () => {
  const github = await startGitHub();
  const ben = answersBy('Ben', { voucher: 'agree', limit: 'partly' });
  const pull = github.openPull({ ...CONFLICT, 'ben.feedback.json': ben });
  await runBot(github, pull.event());
  const [first, second] = commandsIn(pull.report).map((line) => line.replace('NAME', 'ada').replace('your', 'a'));
  await runBot(github, pull.say('maya', first));
  expect(unfolded(withoutLinks(pull.report))).toMatch(
    /1 conflict left.*Conflicts \(1\).*2\. About limit.*Chosen by a maintainer \(1\).*1\. About voucher.*chose the answer of \*\*Ada/s,
  );
  await runBot(github, pull.say('maya', `${first}\n${second}`));
  expect([pull.status.state, pull.report]).toEqual(['success', expect.stringContaining('All copies count')]);
  await runBot(github, pull.say('maya', `/rounds choose ${pull.codeFor('Ben')}`));
  await runBot(github, pull.say('maya', /`(\/rounds choose all.*?)`/.exec(pull.report)[1]));
  expect(pull.report).toContain('All copies count');
});

test('two people with the same answers are both named', () => {
  const same = (name) => answersBy(name, { '*': 'agree' });
  const comment = commentOn({ ...CONFLICT, 'ben.feedback.json': same('Ben'), 'cy.feedback.json': same('Cy') });
  expect(comment).toMatch(/Answered by Ada, Ben and Cy\..*✅ \*\*Ben and Cy\*\* · Agree/s);
});

test('while people are awaited, it opens with them and their turn, and the offer to stop waiting comes last', async () => {
  const github = await startGitHub();
  const pull = github.openPull({ 'r.review.json': review(), 'sam.feedback.json': answersBy('sam', { '*': 'agree' }) });
  await runBot(github, pull.event(), { reviewers: 'sam, noor, tess' });
  expect(pull.report.split('\n\n')[1]).toBe(
    "Answered by sam. Answers are awaited from `noor`, `tess`.\\\n**The reviewers' turn.** To answer, open the questions below.",
  );
  expect(pull.report).toMatch(/how to answer.*Settled.*To stop waiting.*\/rounds defer/s);
  await runBot(github, pull.event(), { reviewers: 'sam, noor, tess', quorum: '2' });
  expect(pull.report).toContain('Answers are awaited from 1 more person among `noor`, `tess`.');
});

test.each([true, false])('a skipped pick is one question in every total (with the review: %s)', (hasReview) => {
  const answers = { card: 'unset', credit: 'unset', fraud: 'disagree', purge: 'approve', '*': 'agree' };
  const files = {
    'a.feedback.json': feedback(fullReview(), answers),
    ...(hasReview && { 'review.json': fullReview() }),
  };
  expect(commentOn(files)).toMatch(/with 1 gap\n.*6 of 7 answered.*Gaps \(1\)/s);
  expect(reportOn(files).reviews[0]).toMatchObject({ total: 8, answered: 6, gaps: [{}, {}] });
  const other = feedback(fullReview(), { ...answers, limit: 'partly' });
  expect(commentOn({ ...files, 'b.feedback.json': other }).match(/\d+ not answered/g)).toEqual(
    Array(2).fill('1 not answered'),
  );
});

test('fail-on counts questions too, and names them by number', () => {
  const files = {
    'review.json': fullReview(),
    'a.feedback.json': feedback(fullReview(), {
      card: 'unset',
      credit: 'unset',
      limit: 'unset',
      purge: 'approve',
      '*': 'partly',
    }),
  };
  expect(headlineOf(reportOn(files, { failOn: ['unset'] }))).toBe('blocked by 2 unanswered items');
  expect(commentOn(files, { failOn: ['unset'] })).toContain('Blocked by **questions 2 and 6**.');
});

test.each([true, false])('the answer to a doubt is put in words (with the review: %s)', (hasReview) => {
  const copy = (name, fraud) => answersBy(name, { fraud }, fullReview());
  const files = { 'a.feedback.json': copy('Ada', 'disagree'), ...(hasReview && { 'review.json': fullReview() }) };
  for (const text of everyOutput(files)) expect(text).toContain('Disagree (no problem)');
  for (const text of everyOutput({ ...files, 'b.feedback.json': copy('Ben', 'agree') }))
    expect(text).toMatch(
      /Disagree \(no problem\).*Agree \(a real problem\)|Agree \(a real problem\).*Disagree \(no problem\)/s,
    );
});

test.each([true, false])('the brief is folded, and stays text (answered: %s)', (isAnswered) => {
  const brief = { question: 'Keep <b>vouchers</b>?', recommendation: 'Yes.', risks: ['Ask @sam.', 7] };
  const files = { 'review.json': { ...review(), brief }, ...(isAnswered && { 'feedback.json': feedback() }) };
  expect(commentOn(files)).toContain(
    "<summary>The author's brief</summary>\n\n> Keep \\<b>vouchers\\</b>?\n>\n> Recommendation: Yes.\n>\n> Risk: Ask `@sam`.\n\n</details>",
  );
  for (const text of everyOutput(files)) expect(text).toMatch(/The author's brief.*Recommendation: Yes\./s);
});

test('after any choice, a question leads one row outside the folds, and every note is somewhere', () => {
  const asked = fullReview();
  const holds = (generated, allCount) => {
    const copies = generated.map((copy, n) => ({
      ...copy,
      respondent: { name: `P${n}` },
      responses: copy.responses.map((each) => ({ ...each, note: each.note && `«P${n} on ${each.itemId}»` })),
    }));
    const files = {
      'review.json': asked,
      ...Object.fromEntries(copies.map((copy, n) => [`${n}.feedback.json`, copy])),
    };
    const comment = allCount ? commentOn(withAllChosen(files)) : commentOn(files, { chosen: ['0.feedback.json'] });
    const numbers = [...unfolded(comment).matchAll(/(?:^- (?:\S+ )?\*\*|: | · )(\d+)[a-z]?\. /gm)].map(
      ([, number]) => number,
    );
    expect(numbers, comment).toEqual([...new Set(numbers)]);
    for (const { note } of copies.flatMap(({ responses }) => responses)) expect(comment).toContain(note ?? '');
  };
  fc.assert(fc.property(fc.array(answersTo(asked), { minLength: 2, maxLength: 3 }), fc.boolean(), holds), {
    seed: 23,
    numRuns: 60,
  });
});

describe('while a reviewer is missing', () => {
  const opened = async (files, inputs = {}) => {
    const github = await startGitHub();
    const pull = github.openPull(files);
    const run = (event) => runBot(github, event, { reviewers: 'ada, ben, cy', ...inputs });
    await run(pull.event());
    return { pull, run };
  };
  const { 'ben.feedback.json': _, ...onlyAda } = CONFLICT;

  test.each([
    [CONFLICT, 'none', 'Blocked until more reviewers answer, and then a maintainer chooses a copy'],
    [onlyAda, 'awaiting', 'Blocked until more reviewers answer'],
    [onlyAda, 'awaiting, negative', 'Blocked until more reviewers answer, and by 1 negative answer'],
    [onlyAda, 'negative', 'Blocked by 1 negative answer'],
  ])('the status names the wait first, where it comes first (%#)', async (files, failOn, description) => {
    const { pull } = await opened(files, { 'fail-on': failOn });
    expect(pull.status.description).toBe(description);
    expect(pull.report).toMatch(/stop waiting, a maintainer comments.*\n\n```\n\/rounds defer/);
  });

  test('the wait is named beside the questions that block, and that were deferred', async () => {
    const { pull, run } = await opened(onlyAda, { 'fail-on': 'awaiting, negative' });
    expect(pull.report).toContain('Blocked by **question 1**, and the wait for answers.');
    await run(pull.say('maya', `${commandsIn(pull.report)[0]} Both are away.`));
    expect(withoutLinks(pull.report)).toContain('`maya` deferred **question 1**, and the wait for answers');
  });

  test('a file with a full name is told how to count, and its giver is shown by the name that chooses it', async () => {
    const file = answersBy('Cy Okafor', { limit: 'agree' });
    const { pull, run } = await opened({ ...CONFLICT, 'c.feedback.json': file });
    expect(pull.report).toContain(
      'awaited from `cy`. If `c.feedback.json` is by one of them, rename it `refunds.LOGIN.feedback.json`.',
    );
    await run(pull.push({ 'c.feedback.json': null, 'refunds.cy.feedback.json': file }));
    expect(pull.report.split('\n\n')[1]).toBe('Answered by Ada, Ben and Cy Okafor.');
    await run(pull.say('maya', '/rounds choose cy okafor'));
    expect(pull.status.state).toBe('success');
  });
});

test('a conflict on an added item is left to "all", and the words "your reason" are no reason', async () => {
  const copy = (name, verdict) =>
    answersBy(name, { '*': 'agree', limit: verdict }, review(), {
      addedItems: [{ id: 'added-1', title: 'Lockers', verdict, note: null }],
    });
  const github = await startGitHub();
  const files = { 'a.feedback.json': copy('Ada', 'agree'), 'b.feedback.json': copy('Ben', 'disagree') };
  const pull = github.openPull({ 'r.review.json': review(), ...files });
  const choose = async (words) => {
    await runBot(github, pull.say('maya', `/rounds choose ${words}`), { 'fail-on': 'dissent' });
    return pull.replies.at(-1).body;
  };
  await runBot(github, pull.event());
  expect(await choose('ada on 2: your reason')).toContain('needs a reason');
  expect(await choose('ada on 2: It is hers.')).toMatch(/Lockers.*cannot be chosen on, so post `\/rounds choose all`/);
  expect(commandsIn(pull.report)[0]).toBe('/rounds choose all');
  await choose('all');
  expect(pull.status.description).toBe('Blocked by 1 conflict');
});

describe('the reason for a pick', () => {
  const picking = (name, option) =>
    answersBy(name, { [option]: ['unset', `${name} says why.`] }, fullReview(), { picks: { payout: option } });
  const files = { 'review.json': fullReview(), 'a.feedback.json': picking('Ada', 'card') };

  test('is in sight where the picks conflict', () => {
    const comment = unfolded(commentOn({ ...files, 'b.feedback.json': picking('Ben', 'credit') }));
    expect(comment).toMatch(/Conflicts \(1\).*Ada says why.*Ben says why.*Other gaps/s);
    expect(comment).not.toContain('not picked');
  });

  test('stands below the pick once that is settled', () => {
    expect(commentOn(files)).toMatch(/Settled \(1\).*\n- ✅ \*\*6\. How refunds are paid.*\n {2}- ✅ \*\*6a\. /s);
  });
});

test('a question that was left unanswered is not "still open" once it is settled', () => {
  const second = nextRound(review(), ['limit']);
  const comment = commentOn({
    'a.feedback.json': feedback(review(), { limit: 'unset', '*': 'agree' }),
    'r2.review.json': second,
    'b.feedback.json': feedback(second),
  });
  expect(comment).toContain('✅ **1. About limit** · Agree\n');
});

test('a copy called "all" is not shown as a name to choose by', () => {
  expect(commentOn({ ...CONFLICT, 'ben.feedback.json': answersBy('All', { limit: 'partly' }) })).toContain(
    '**All (copy B)**',
  );
});
