import { describe, expect, test } from 'vitest';
import { answerGraphql } from '../../fake-github/graphql.js';
import { COPY_A, COPY_B, feedback, item, nextRound, review, TWO_COPIES } from '../../support/builders.js';
import { codesOf, forgeOn, runBot, startGitHub } from '../../support/harness.js';

async function opened(files = TWO_COPIES, state = {}) {
  const github = Object.assign(await startGitHub(), state);
  const pull = github.openPull(files);
  return {
    github,
    pull,
    run: (event = pull.event(), inputs = {}) => runBot(github, event, inputs),
    count: (part) => github.requests.filter(({ route, body }) => `${route} ${body?.query}`.includes(part)).length,
  };
}

const BOTH_APIS = [{ hasGraphql: true }, { hasGraphql: false }];

describe.each(['refused', 'empty'])('where a costly diff is %s, the trees are compared', (costlyDiffs) => {
  test.each(BOTH_APIS)('for a pull request, %j', async (api) => {
    const { run } = await opened(TWO_COPIES, { costlyDiffs, ...api });
    expect(codesOf((await run()).report)).toEqual(['copies-agree']);
  });

  test('for a merge group, and a push to the base rechecks', async () => {
    const { github, pull, run } = await opened({ 'a.feedback.json': COPY_A }, { costlyDiffs });
    const rival = github.openPull({ 'b.feedback.json': COPY_B });
    expect((await run(github.enqueue(pull, rival)[1])).report.gate).toBe('blocked');
    await run(rival.merge());
    expect(pull.status.state).toBe('failure');
  });
});

test('a pull request that really is empty passes', async () => {
  const { pull, run } = await opened({});
  await run();
  expect(pull.status.state).toBe('success');
});

describe('a secondary rate limit with status 200', () => {
  test('is waited for', async () => {
    const { pull, run } = await opened(TWO_COPIES, { secondaryLimit: { requests: 2, retryAfter: 0 } });
    await run();
    expect(pull.status.state).toBe('failure');
  });

  test('is named if it lasts, and a bulk read does not go round it', async () => {
    const { github, run, count } = await opened();
    github.intercept = ({ body }) => {
      if (body?.query?.includes('Blob')) github.secondaryLimit = { requests: 1, retryAfter: 600 };
    };
    expect([(await run()).report.error, count('/blobs/')]).toEqual([
      expect.stringContaining('used up for about 10 min'),
      0,
    ]);
  });

  test('is not seen in a comment that quotes one', async () => {
    const { pull, run } = await opened();
    await run(pull.say('will', '{"errors":[{"type":"RATE_LIMITED","message":"secondary rate limit"}]}'));
    expect(pull.status.state).toBe('failure');
  });
});

describe('a bulk read that times out', () => {
  const older = Object.fromEntries(
    Array.from({ length: 25 }, (_, n) => [`${n}.feedback.json`, feedback(review(`r${n}`, [`i${n}`]))]),
  );

  test.each([
    ['is made in smaller batches', 10, 0],
    ['goes through REST in the end', 0, 27],
  ])('%s', async (_, graphqlLookUps, throughRest) => {
    const { github, run, count } = await opened({ ...older, ...TWO_COPIES });
    github.limits.graphqlLookUps = graphqlLookUps;
    expect([codesOf((await run()).report), count('/blobs/')]).toEqual([['copies-agree'], throughRest]);
  });

  test('still finds the choice of a merged pull request', async () => {
    const { github, pull, run } = await opened();
    await run();
    await run(pull.say('maya', `/rounds choose ${pull.codes[0]}`));
    pull.merge();
    github.limits.graphqlLookUps = 0;
    const { report } = await run(github.openPull({ 'review.json': review() }).event());
    expect([report.gate, report.reviews[0].choice.by]).toEqual(['pass', 'maya']);
  });
});

test.each([
  [
    'GET /repos/{owner}/{repo}/git/trees/{tree_sha}',
    (forge, pull) => forge.readTree(pull.head).then((tree) => [...tree.keys()]),
  ],
  [
    'GET /repos/{owner}/{repo}/pulls/{pull_number}/files',
    (forge, pull) => forge.listChangedPaths(pull).then(({ paths }) => paths),
  ],
])('a failed %s is not remembered', async (route, read) => {
  const { github } = await opened();
  const forge = forgeOn(github);
  const pull = await forge.readPull(1);
  github.outages.set(route, 3);
  await expect(read(forge, pull)).rejects.toThrow('503');
  expect(await read(forge, pull)).toContain('a.feedback.json');
});

describe('while the API gives the previous head', () => {
  test.each(BOTH_APIS)('the run waits, and judges the new head by its own files, %j', async (api) => {
    const { github, pull, run } = await opened({ 'other.txt': 'x' }, api);
    const event = pull.forcePush({ 'feedback.json': '{' });
    pull.staleReads = 3;
    await run(event);
    expect(github.statuses).toMatchObject([{ sha: pull.head, state: 'failure' }]);
  });

  test("a fork's second workflow still finds its pull request", async () => {
    const { github, run } = await opened();
    const fork = github.openPull({ 'other.txt': 'x' }, { owner: 'outsider' });
    fork.push(TWO_COPIES);
    fork.staleReads = 3;
    await run(fork.workflowRun());
    expect(fork.status.state).toBe('failure');
  });

  test('a later read of the same run does not lead it back there', async () => {
    const { github, pull, run } = await opened({ 'other.txt': 'x' });
    github.intercept = ({ route }) => {
      if (route.includes('/trees/')) pull.staleReads = 1;
    };
    await run(pull.push(TWO_COPIES));
    expect(github.statuses).toMatchObject([{ sha: pull.head, state: 'failure' }]);
  });

  test.each(BOTH_APIS)('for too long, the new head gets an error that says so, %j', async (api) => {
    const { pull, run } = await opened({ 'other.txt': 'x' }, api);
    const event = pull.push(TWO_COPIES);
    pull.staleReads = Infinity;
    expect([await run(event), pull.status.state]).toMatchObject([
      { worthRetrying: true, report: { error: expect.stringContaining('still gives its previous commit') } },
      'error',
    ]);
  });

  test.each(['push', 'forcePush'])(
    'is not the case for an event from before a %s, which waits for nothing',
    async (push) => {
      const { pull, run, count } = await opened({ 'other.txt': 'x' });
      const late = pull.event();
      pull[push](TWO_COPIES);
      await run(late);
      // Every run that writes reads the pull request at its start, before the writes and after them.
      expect([pull.status.state, count('viewer')]).toEqual(['failure', 3]);
    },
  );
});

describe('our hidden comment', () => {
  test('stays hidden while the pull request passes, and is shown once it blocks', async () => {
    const { pull, run } = await opened({ 'a.feedback.json': COPY_A });
    await run();
    pull.reports[0].hidden = true;
    await run(pull.push({ 'other.txt': 'x' }));
    expect(pull.reports).toMatchObject([{ hidden: true }]);
    await run(pull.push({ 'b.feedback.json': COPY_B }));
    expect(pull.reports).toMatchObject([{ hidden: false }]);
  });

  test('is a warning where it cannot be shown, and the status is set', async () => {
    const { github, pull, run } = await opened();
    await run();
    pull.reports[0].hidden = true;
    github.intercept = ({ body }) =>
      body?.query?.startsWith('mutation') ? { body: { errors: [{ type: 'FORBIDDEN', message: 'No' }] } } : undefined;
    const { warnings } = await run(pull.push({ 'other.txt': 'x' }));
    expect([warnings, pull.status.state]).toEqual([[expect.stringContaining('show the hidden comment')], 'failure']);
  });
});

test('on the free plan, the comment says that nothing can enforce the gate', async () => {
  const { pull, run } = await opened(TWO_COPIES, { isOnFreePlan: true });
  await run();
  expect(pull.report).toMatch(/Nothing enforces this: on GitHub's free plan/);
});

describe.each(BOTH_APIS)('%j', (api) => {
  async function stacked() {
    const { github, pull: first, run } = await opened({ 'one.txt': '1' }, api);
    const second = github.stackOn(first, { 'two.txt': '2' });
    const top = github.stackOn(second, TWO_COPIES);
    const stackOf = async ({ number }) => {
      const forge = forgeOn(github);
      const pull = await forge.readPull(number);
      github.forgetRequests();
      const { base, below } = await forge.readPullsBelow(pull);
      return [base, below.map(({ number }) => number), github.requests.length];
    };
    return { github, first, second, top, run, stackOf };
  }

  test('a stack is followed to its base, at no cost for a pull request against the default branch', async () => {
    const { github, first, top, stackOf } = await stacked();
    expect(await stackOf(first)).toEqual(['main', [], 0]);
    expect(await stackOf(top)).toEqual(['main', [2, 1], github.hasGraphql ? 1 : 2]);
  });

  test("a stack ends at a closed pull request, at a fork's branch of the same name, and in a circle", async () => {
    const { first, second, top, stackOf } = await stacked();
    first.base = second.branch;
    expect((await stackOf(top)).slice(0, 2)).toEqual(['topic-2', [2, 1]]);
    first.owner = 'outsider';
    expect((await stackOf(top)).slice(0, 2)).toEqual(['topic-1', [2]]);
    second.state = 'closed';
    expect((await stackOf(top)).slice(0, 2)).toEqual(['topic-2', []]);
  });

  test("a stacked pull request is held to the rules of its stack's base", async () => {
    const { github, top, run } = await stacked();
    github.required.branches = ['main'];
    top.stackBase = 'main';
    await run(top.event());
    expect([top.status.state, top.report.includes('Nothing enforces')]).toEqual(['failure', false]);
    github.required.branches = [];
    await run(top.event());
    expect(top.report).toContain('Nothing enforces this: `main` does not require');
  });

  test('a chain of branches that GitHub does not call a stack is held to the rules of its own base', async () => {
    const { github, top, run } = await stacked();
    github.required.branches = ['main'];
    await run(top.event());
    expect(top.report).toContain('Nothing enforces this: `topic-2` does not require');
    github.required.branches = ['topic-2'];
    await run(top.event());
    expect(top.report).not.toContain('Nothing enforces');
  });

  test.each([true, false])('a refusal names "maintainers" in a personal repository: %s', async (isPersonal) => {
    const { pull, run } = await opened(TWO_COPIES, { ...api, isPersonal });
    await run();
    await run(pull.say('will', `/rounds choose ${pull.codes[0]}`));
    expect([pull.status.state, /owner, or .*"maintainers"/.test(pull.replies[0].body)]).toEqual([
      'failure',
      isPersonal,
    ]);
  });
});

test('a pull request that the token may not see is skipped, and a choice beside it is still found', async () => {
  const { github, pull, run } = await opened(TWO_COPIES, { hasHiddenPulls: true });
  await run();
  await run(pull.say('maya', `/rounds choose ${pull.codes[0]}`));
  pull.merge();
  const later = github.openPull({ 'next.review.json': nextRound(review(), [item('voucher')]) });
  const { report } = await run(later.event());
  expect(report.reviews.at(-1).choice).toMatchObject({ by: 'maya' });
});

test('a comment that the token may not see is an error', async () => {
  const { github, pull, run } = await opened(TWO_COPIES);
  await run();
  await run(pull.say('maya', `/rounds choose ${pull.codes[0]}`));
  github.intercept = (request) => {
    if (!request.body?.query?.includes('viewer')) return undefined;
    const { data } = answerGraphql(github, { ...request, user: github.tokens.get('actions-token').user }).body;
    const path = [
      'repository',
      'pullRequest',
      'comments',
      'nodes',
      data.repository.pullRequest.comments.nodes.push(null) - 1,
    ];
    return { body: { data, errors: [{ type: 'FORBIDDEN', message: 'Not accessible', path }] } };
  };
  await run();
  expect(pull.status.state).toBe('error');
});
