import { describe, expect, test } from 'vitest';
import { headlineOf } from '../../src/render/headline.js';
import { COPY_A, COPY_B, feedback, fullFeedback, fullReview, item, nextRound, review } from '../support/builders.js';
import { codesOf, reportOn, runBot, startGitHub } from '../support/harness.js';

const SAM = { ...COPY_A, respondent: { name: 'Sam' } };
const CONTENT = { fraud: 'disagree', purge: 'decline', card: 'unset', credit: 'unset', '*': 'agree' };
const content = (more) => feedback(fullReview(), CONTENT, { picks: { payout: 'card' }, ...more });
const withChoice = (chosen, losing, more = {}, failOn = []) =>
  reportOn({ 'a.feedback.json': losing, 'b.feedback.json': chosen, ...more }, { chosen: ['b.feedback.json'], failOn });

test('dissent keeps a round open, names who said it, and blocks only with its own fail-on', () => {
  const report = withChoice(COPY_B, SAM, {}, ['negative', 'unset', 'open', 'overruled', 'dropped']);
  expect(headlineOf(report)).toBe('can merge, with 1 dissenting answer');
  expect(report.reviews[0]).toMatchObject({
    state: 'open',
    dissent: [{ id: 'voucher', kind: 'negative', copy: 'A', respondent: 'Sam', path: 'a.feedback.json' }],
  });
  expect(codesOf(withChoice(COPY_B, SAM, {}, ['dissent']))).toEqual(['fail-on']);
});

test('every kind of answer can be dissent, and gaps come first', () => {
  const { dissent } = withChoice(content(), fullFeedback(), { 'review.json': fullReview() }).reviews[0];
  expect(dissent.map(({ source, id }) => `${source} ${id}`)).toEqual([
    'response voucher',
    'layer pay/row',
    'response fraud',
    'response invoice',
    'choice payout',
    'response pay',
    'comment comment-1',
    'proposal proposal-1',
    'added added-1',
    'response purge',
  ]);
});

test('a copy that only says less does not dissent', () => {
  expect(withChoice(COPY_B, feedback(review(), { limit: 'agree' })).reviews[0]).toMatchObject({
    state: 'settled',
    dissent: [],
  });
});

test('the next round shows what each reviewer had said', () => {
  const later = { 'review.json': review(), '2.review.json': nextRound(review(), ['voucher']) };
  const report = withChoice(COPY_B, SAM, later, ['dissent']);
  expect(report.gate).toBe('pass');
  expect(report.reviews[0].carried[0].said).toMatchObject([
    { copy: 'B', chosen: true, label: 'Agree', note: null },
    { copy: 'A', chosen: false, respondent: 'Sam', label: 'Disagree', note: 'Customers lose the rest.' },
  ]);
});

describe("a losing copy's comment", () => {
  const { comments } = fullFeedback();
  const after = (items, chosen = content()) => {
    const later = { 'review.json': fullReview(), '2.review.json': nextRound(fullReview(), items) };
    return codesOf(withChoice(chosen, content({ comments }), later, ['dropped', 'open']));
  };

  test('is a warning if it is not carried, even under fail-on', () => {
    expect(after(['novel'])).toEqual(['warning differences-asked-again']);
  });

  test('is carried by an item that repeats its words', () => {
    expect(after([item('who', { body: 'You asked: who checks?', reply: 'Support does.' })])).toEqual([]);
  });

  test.each([
    ['Who checks?', 'On (LABEL): "who checks?"', []],
    ['Slow', 'xLABELs is slower now.', []],
    ['No', 'LABEL: nothing.', []],
    ['Slow', 'LABEL is quick.', ['warning differences-asked-again']],
  ])('of a word or two, %j, is looked for in %j in any later round', (note, body, expected) => {
    for (const between of [1, 12]) {
      const later = { 'review.json': fullReview() };
      let last = fullReview();
      for (let n = 0; n < between; n++) {
        last = review(`between-${n}`, ['novel'], { continues: last.id });
        Object.assign(later, { [`${n}.review.json`]: last, [`${n}.feedback.json`]: feedback(last, { '*': 'agree' }) });
      }
      later['last.review.json'] = nextRound(last, [item('who', { body: body.replace('LABEL', comments[0].label) })]);
      const losing = content({ comments: [{ ...comments[0], note }] });
      expect(codesOf(withChoice(content(), losing, later))).toEqual(expected);
    }
  });

  test("is not carried by the chosen copy's comment with the same id", () => {
    const chosen = content({ comments: [{ ...comments[0], note: 'Too slow.' }] });
    expect(after([item('speed', { answers: ['comment-1'] })], chosen)).toEqual(['warning differences-asked-again']);
  });
});

describe('a losing copy that is leaving the repository', () => {
  async function chosenOver(changes) {
    const github = await startGitHub();
    github.pushTo('main', { 'review.json': review(), 'feedback.json': SAM });
    const pull = github.openPull(changes);
    const run = async (event) => (await runBot(github, event)).report;
    await run(pull.event());
    return { github, pull, run, report: await run(pull.say('maya', `/rounds choose ${pull.codes[1]}`)) };
  }

  test('is shown unfolded, with a command that keeps it beside the copy that took its path', async () => {
    const { github, pull, run, report } = await chosenOver({ 'feedback.json': COPY_B });
    const [{ keep }] = report.reviews[0].copies;
    const [unfolded] = pull.report.split('<details>');
    for (const text of ['Sam: Disagree', 'goes with them', keep]) expect(unfolded).toContain(text);

    const [, blob, path] = /cat-file blob (\w+) > (\S+)/.exec(keep);
    expect(await run(pull.push({ [path]: github.git.blobs.get(blob) }))).toMatchObject({
      gate: 'pass',
      reviews: [{ dissent: [{ path }], copies: [{ dropped: false }, { dropped: false, chosen: true }] }],
    });
    expect(pull.report).not.toContain('goes with them');
  });

  test('goes back to its own path if that is free', async () => {
    const { report } = await chosenOver({ 'feedback.json': null, 'b.feedback.json': COPY_B });
    expect(report.reviews[0].copies[0].keep).toMatch(/checkout \w{40} -- feedback\.json$/);
  });

  test('does not block a next round that drops its dissent', async () => {
    const { report } = await chosenOver({ 'feedback.json': COPY_B, '2.review.json': nextRound(review(), ['novel']) });
    expect([report.gate, report.reviews[0].dropped]).toMatchObject(['pass', [{ id: 'voucher', optional: true }]]);
  });
});
