import remarkParse from 'remark-parse';
import { unified } from 'unified';
import { describe, expect, test } from 'vitest';
import { answerByLines } from '../../src/draft/answers/answer-by-lines.js';
import { turnOfReport } from '../../src/gate/turn.js';
import { COMMENT_LIMIT, renderMarkdown } from '../../src/render/markdown.js';
import { draftOf } from '../draft/draft-of.js';
import { asked } from '../support/asked.js';
import { edited, feedback, fullReview, item, nextRound, review } from '../support/builders.js';
import { reportOn, runBot, startGitHub } from '../support/harness.js';
import { VIEW } from '../support/hostile.js';

const commentOn = (files) => renderMarkdown(reportOn(files), { ...VIEW, whole: 'the job summary' }, COMMENT_LIMIT);
const many = (count, more) => Array.from({ length: count }, (_, n) => item(`i${n}`, more));
const nodesIn = (node) => [node, ...(node.children ?? []).flatMap(nodesIn)];

const ASKED = edited(fullReview(), (file) => {
  Object.assign(file, {
    ask: 'Do these rules work?',
    afterwards: 'We build them.',
    fields: [{ key: 'now', label: 'Today' }],
  });
  Object.assign(file.items[0], { body: 'First.\n\nSecond.', fields: { now: 'It is lost.' } });
  Object.assign(file.items[5], { body: 'It is cheaper.', examples: [{ name: 'A bookshop', what: 'Gives credit.' }] });
});

test('the whole comment: questions', async () => {
  await expect(commentOn({ 'review.json': ASKED })).toMatchFileSnapshot('golden/questions.md');
});

test('no question is in a list that Markdown could renumber', () => {
  const tree = unified()
    .use(remarkParse)
    .parse(commentOn({ 'review.json': ASKED }));
  expect(nodesIn(tree).filter(({ ordered }) => ordered)).toEqual([]);
});

test('each example line that the comment gives is accepted', () => {
  const examples = [...commentOn({ 'review.json': ASKED }).matchAll(/To [a-z ]+: `(.*?)`/g)].map(([, line]) => line);
  expect(examples).toHaveLength(2);
  for (const line of examples)
    expect(answerByLines(ASKED, line, { name: 'sam', at: '2026-12-03T09:30:00Z' })).toHaveProperty('feedback');
});

test("a later round asks each question once, with the author's reply, and folds what was said before", () => {
  const comment = commentOn({
    'review.json': review(),
    'feedback.json': feedback(review(), { voucher: ['disagree', 'Too harsh.'], '*': 'agree' }),
    '2.review.json': nextRound(review(), ['gifts', item('voucher', { reply: 'Softened.' })]),
  });
  expect(comment).toMatch(
    /1\. About gifts\*\* · new.*2\. About voucher.*Softened.*<summary>What was said before.*Too harsh/s,
  );
  expect(comment.match(/Too harsh|Softened/g)).toHaveLength(2);
});

test('once a round has answers, its questions are folded', () => {
  const comment = commentOn({ 'review.json': review(), 'feedback.json': feedback() });
  expect(comment).toMatch(
    /<summary>Questions, and how to answer \(3\)[^<]*<\/summary>[^<]*1\. About voucher[^<]*\/rounds answer[^<]*<\/details>/,
  );
});

describe('a review too long for one comment', () => {
  test('gives up the details before any question', () => {
    const comment = commentOn({ 'review.json': review('r', many(100, { body: 'word '.repeat(700) })) });
    expect(comment).toMatch(/100\. About i99.*details are shortened.*job summary or in \[review.json\].*\n100: \n```/s);
    expect(comment.length).toBeLessThanOrEqual(COMMENT_LIMIT.size);
  });

  test.each([false, true])('keeps the code and says where the rest is (answered: %s)', (isAnswered) => {
    const asked = review('r', many(3000, { summary: 'word '.repeat(40) }));
    const comment = commentOn({ 'review.json': asked, ...(isAnswered && { 'feedback.json': feedback(asked) }) });
    const shown = comment.match(/^\*\*\d+\. /gm)?.length ?? 0;
    expect(comment).toContain(`Questions ${shown + 1} to 3000 do not fit here`);
    expect(/^\/rounds answer \w{16}\n([\d: \n]*)```/m.exec(comment)[1].split('\n')).toHaveLength(shown + 1);
    expect([comment.length <= COMMENT_LIMIT.size, shown > 100]).toEqual([true, !isAnswered]);
  });
});

async function answered(lines = '1 disagree') {
  const github = await startGitHub();
  const pull = github.openPull({ 'review.json': review('r', many(12)) });
  const run = async (event = pull.event()) => (await runBot(github, event)).report;
  const { answerCode } = (await run()).reviews[0];
  const answer = (who, text) => run(pull.say(who, `/rounds answer ${answerCode}\n${text}`));
  await answer('tess', lines);
  return { github, pull, run, answer };
}

test.each([
  ['are not committed', () => {}, 'the answers are committed', 'author', 'Run `review-rounds sync`'],
  [
    'differ',
    ({ answer }) => answer('will', '1 agree'),
    'a maintainer chooses a copy and the answers are committed',
    'maintainer',
    /choose \w{16}.*After the choice/s,
  ],
  [
    'have lost their receipt',
    ({ github, pull }) => github.deleteComment(pull.replies[0]),
    'lost answers are given again',
    'reviewer',
    'tess must give them again',
  ],
  [
    'were given to an older review',
    ({ pull }) => pull.push({ 'review.json': review('r') }),
    'the changed review is restored or answered afresh',
    'author',
    'can restore the review',
  ],
])(
  'when answers by comment %s, the comment says what to do and whose turn it is',
  async (_, act, until, turn, remedy) => {
    const scene = await answered();
    await act(scene);
    expect(turnOfReport(await scene.run())).toBe(turn);
    expect(scene.pull.report).toContain(`## Review rounds: blocked until ${until}\n`);
    expect(scene.pull.report).toMatch(remedy);
  },
);

test('a receipt numbers the answers, and puts the unanswered in one row', async () => {
  const { pull } = await answered('1-8 agree\n10 disagree');
  expect(pull.replies[0].body).toMatch(/❌ \*\*10\. About i9.*\n- ⬜ Not answered: 9, 11, 12\n- ✅ \*\*1\. /);
});

test('a refusal gives the same correction once', async () => {
  const { pull } = await answered('1 too slow\n2 too dear\n3 agree\n4 never');
  expect(pull.replies[0].body.match(/^- .*/gm)).toEqual([
    expect.stringContaining('`1 too slow`, `2 too dear`, `4 never` That can be an answer'),
  ]);
});

test("a drafted round's questions tell each reviewer's note and pick once", () => {
  const first = review('refunds', ['voucher', ...['card', 'credit'].map((id) => item(id, { sectionId: 'payout' }))], {
    sections: [{ id: 'payout', label: 'Payout', mode: 'choose-one' }],
  });
  const copy = (name, verdict, pick) =>
    feedback(
      first,
      { voucher: [verdict, `${name} says why.`], [pick]: ['unset', `${name} likes it.`] },
      { picks: { payout: pick }, respondent: { name } },
    );
  const files = {
    'review.json': first,
    'a.feedback.json': copy('Sam', 'agree', 'card'),
    'b.feedback.json': copy('Noor', 'disagree', 'credit'),
  };
  const chosen = ['a.feedback.json'];
  const report = reportOn({ ...files, '2.review.json': draftOf(files, { chosen }).review }, { chosen });
  const comment = renderMarkdown(report, VIEW, COMMENT_LIMIT);
  expect(comment.match(/\w+ (says why|likes it)/g)).toEqual([
    'Sam says why',
    'Noor says why',
    'Sam likes it',
    'Noor likes it',
  ]);
  expect(comment.match(/Round 1, .*picked.*/g)).toEqual(['Round 1, Sam, chosen: picked', 'Round 1, Noor: picked']);
});

test('where all copies counted, each earlier note stands once, under its writer', () => {
  const options = ['card', 'credit'].map((id) => item(id, { sectionId: 'payout' }));
  const sections = [{ id: 'payout', label: 'Payout', mode: 'choose-one' }];
  const first = review('refunds', ['voucher', 'limit', ...options], { sections });
  const copy = (name, answers, picks) => feedback(first, answers, { picks, respondent: { name } });
  const files = {
    'review.json': first,
    'a.feedback.json': copy('Sam', { voucher: ['unset', 'Why?'], limit: ['agree', 'If free.'] }, { payout: 'card' }),
    'b.feedback.json': copy('Noor', { card: ['unset', 'Too slow.'] }, { payout: 'credit' }),
    '2.review.json': nextRound(first, ['voucher', item('limit', { title: 'Reworded' }), ...options], { sections }),
  };
  const comment = renderMarkdown(reportOn(files, { chosen: ['all'] }), VIEW, COMMENT_LIMIT);
  const notes = [...comment.matchAll(/Round 1(.*?):.*\n +> (.*)/g)].map(([, who, note]) => `${who}: ${note}`);
  expect(notes).toEqual([', Sam: Why?', ', Sam: If free.', ', Noor: Too slow.']);
});

test('a section is not named where it only repeats its one question', () => {
  const labels = ['About voucher', 'Money', 'About invoice'];
  const asked = review(
    'refunds',
    ['voucher', 'limit', 'invoice'].map((id, n) => item(id, { sectionId: `s${n}` })),
    { sections: labels.map((label, n) => ({ id: `s${n}`, label })) },
  );
  expect(commentOn({ 'review.json': asked }).match(/(?<=^#### ).*/gm)).toEqual([...labels.slice(1), 'How to answer']);
  const answeredComment = commentOn({ 'review.json': asked, 'feedback.json': feedback(asked) });
  expect(answeredComment.match(/(?<=\*\* )\(.*?\)/g)).toEqual(['(Money)']);
});

test('someone who left only a note cannot be chosen on that question, and is not said to have left nothing', async () => {
  const { github, pull, answer } = await answered('1 disagree');
  await answer('ada', '1: Ask Finance.');
  await runBot(github, pull.say('maya', '/rounds choose ada on 1: She knows.'));
  expect(pull.replies.at(-1).body).toContain('ada left a note, but did not decide question 1');
});

test('a receipt does not also list a choice as left empty where it has a note', async () => {
  const { answer, reply } = await asked({ files: { 'review.json': fullReview() } });
  await answer('1-4 agree\n5: the credit');
  expect(/Not answered: (.*)/.exec(reply())[1]).toBe('6, 7');
});

test('a receipt says when a later line has cleared a note', async () => {
  const { pull, answer } = await answered('1-3 disagree: Slow.');
  await answer('tess', '1 disagree: Slow. And dear.\n2: Also illegal.\n3 agree');
  expect(/cleared your earlier note on (.*?)\./.exec(pull.replies[1].body)[1]).toBe('2, 3');
});

test('a receipt says when a later note has cleared a verdict', async () => {
  const { pull, answer } = await answered('1-3 disagree');
  await answer('tess', '1 partly\n2: And it is slow.\n4: Ask Finance.');
  expect(pull.replies.map(({ body }) => /cleared your earlier verdict on (.*?)\./.exec(body)?.[1])).toEqual([
    undefined,
    '2',
  ]);
});
