import { describe, expect, test } from 'vitest';
import { COPY_B, review } from '../support/builders.js';
import { countingCalls, totalOf } from '../support/calls.js';
import { runBot, startGitHub } from '../support/harness.js';

const callsIn = countingCalls();
const callsOf = (name, calls) =>
  totalOf(calls.filter(({ url, functionName }) => url.includes('/src/') && functionName === name));

/** A pull request that has had its first run. */
async function opened() {
  const github = await startGitHub();
  const pull = github.openPull({ 'review.json': review(), 'b.feedback.json': COPY_B });
  const [{ answerCode }] = (await runBot(github, pull.event())).report.reviews;
  github.forgetRequests();
  return { github, pull, answerCode };
}

test('one answer by comment parses each file once, and folds the conversation once for each read', async () => {
  const { github, pull, answerCode } = await opened();
  const calls = await callsIn(() => runBot(github, pull.say('tess', `/rounds answer ${answerCode}\n1-3 agree`)));
  // The review, the committed copy, and the file in the receipt.
  expect(callsOf('parseJson', calls)).toBe(3);
  const reads = github.requests.filter(({ body }) => /\bcomments\(/.test(body?.query ?? ''));
  expect([reads.length, callsOf('foldConversation', calls)]).toEqual([3, 3]);
});

test('an answer is assessed before it, as planned, and with its receipt, and a run without commands once', async () => {
  const { github, pull, answerCode } = await opened();
  const costOf = async (event) => {
    const calls = await callsIn(() => runBot(github, event));
    return ['assess', 'findScope'].map((name) => callsOf(name, calls));
  };
  // One more scope is that of the files alone, which says whose receipts to read.
  expect(await costOf(pull.say('tess', `/rounds answer ${answerCode}\n1-3 agree`))).toEqual([3, 4]);
  expect(await costOf(pull.say('will', 'Thanks, Tess.'))).toEqual([1, 2]);
});

test('commands that leave no receipt share one report', async () => {
  const { github, pull } = await opened();
  for (let n = 0; n < 100; n++) pull.say('sam', '/rounds help');
  expect(callsOf('assess', await callsIn(() => runBot(github, pull.event())))).toBe(2);
});

describe('a pull request that keeps changing', () => {
  /** The base branch moves during every attempt. `meanwhile` happens once the run has seen the status. */
  async function overtaken(meanwhile) {
    const { github, pull } = await opened();
    let hasHappened = false;
    github.intercept = ({ route }, answer) => {
      if (route.includes('/git/trees/')) github.pushTo('main', { 'count.txt': String(github.requests.length) });
      if (!route.endsWith('/status') || hasHappened) return;
      hasHappened = true;
      answer();
      meanwhile(github, pull);
    };
    return { result: await runBot(github, pull.event()), pull };
  }
  const writeStatus = (github, pull) =>
    github.statuses.push({
      id: github.nextId(),
      sha: pull.head,
      context: 'review-rounds',
      state: 'failure',
      description: 'By another run',
    });

  test.each([
    ['its head', writeStatus],
    ['a new head', (github, pull) => pull.push({ 'a.txt': 'A' }) && writeStatus(github, pull)],
  ])('ends quietly if another run has written the status of %s', async (_, meanwhile) => {
    const { result, pull } = await overtaken(meanwhile);
    expect([result, pull.status.description]).toEqual([undefined, 'By another run']);
  });

  test('ends quietly if another run has written the same words again', async () => {
    const { result, pull } = await overtaken(({ statuses }) =>
      statuses.push({ ...statuses.at(-1), id: statuses.at(-1).id + 1 }),
    );
    expect([result, pull.status.state]).toEqual([undefined, 'success']);
  });

  test('ends in an error if its own green lies over the status of another run', async () => {
    const { github, pull } = await opened();
    github.intercept = ({ method, route }) => {
      if (route.endsWith('/status')) writeStatus(github, pull);
      if (method !== 'POST' || !route.includes('/statuses/')) return;
      pull.say('sam', '/rounds help');
      if (pull.replies.length === 5) github.intercept = undefined;
    };
    expect([(await runBot(github, pull.event())).report.gate, pull.status.state]).toEqual(['error', 'error']);
  });

  test.each([
    ['is from before this run', () => {}],
    ['is that of an earlier head', (github, pull) => writeStatus(github, pull) && pull.push({ 'a.txt': 'A' })],
  ])('ends in an error if the status %s', async (_, meanwhile) => {
    const { result, pull } = await overtaken(meanwhile);
    expect([result.report.error, pull.status.state]).toEqual([expect.stringContaining('kept changing'), 'error']);
  });
});
