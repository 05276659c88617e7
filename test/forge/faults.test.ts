import { describe, expect, test } from 'vitest';
import { submodule, symlinkTo } from '../fake-github/git.js';
import { refuse } from '../fake-github/rest.js';
import { COPY_A, COPY_B, feedback, review, TWO_COPIES } from '../support/builders.js';
import { codesOf, runBot, startGitHub } from '../support/harness.js';

async function opened(files = TWO_COPIES) {
  const github = await startGitHub();
  const pull = github.openPull(files);
  const failing = (part, reply, times = Infinity) => {
    let left = times;
    github.intercept = (request, answer) =>
      request.route.includes(part) && left-- > 0
        ? typeof reply === 'function'
          ? reply(answer, request)
          : reply
        : undefined;
  };
  return {
    github,
    pull,
    failing,
    run: (event = pull.event(), inputs = {}) => runBot(github, event, inputs),
    count: (part) => github.requests.filter(({ route }) => route.includes(part)).length,
  };
}

const spent = (seconds) => ({
  'x-ratelimit-remaining': '0',
  'x-ratelimit-reset': String(Math.floor(Date.now() / 1000) + seconds),
});

describe('a passing fault is retried', () => {
  test.each([
    ['502', '/files', refuse(502, 'Bad Gateway')],
    ['a reset connection', '/files', 'reset'],
    ['429 with retry-after', '/files', { ...refuse(429, 'Slow down'), headers: { 'retry-after': '0' } }],
    [
      '403 for a rate limit, on the status',
      '/statuses/',
      { ...refuse(403, 'API rate limit exceeded'), headers: spent(-5) },
    ],
    [
      "GraphQL's own rate limit",
      '/graphql',
      { body: { errors: [{ type: 'RATE_LIMITED', message: 'Spent' }] }, headers: spent(-5) },
    ],
    ['a create that was not stored', 'POST /repos/{owner}/{repo}/issues', refuse(500, 'Oh')],
  ])('%s', async (_, part, reply) => {
    const { pull, failing, run } = await opened();
    failing(part, reply, 1);
    expect([(await run()).readOnly, pull.status.state, pull.reports.length]).toEqual([false, 'failure', 1]);
  });
});

describe('a lasting fault is an error status that names it', () => {
  test.each([
    ['503, tried three times', '/files', refuse(503, 'Unavailable'), /answered 503/, 3],
    [
      'a long rate limit, not waited for',
      '/files',
      { ...refuse(403, 'API rate limit exceeded'), headers: spent(1800) },
      /rate limit is used up for about 3\d min/,
      1,
    ],
    [
      'a page in place of JSON',
      '/files',
      { raw: '<html>Sign in</html>', headers: { 'content-type': 'text/html' } },
      /not as expected/,
      1,
    ],
    ['an empty body in place of a list', '/files', { raw: '' }, /not as expected/, 1],
    ['a 409 in place of a list', '/files', refuse(409, 'Conflict'), /answered 409/, 1],
    ['a list cut short', '/files', { raw: '[{"filename":' }, /not as expected/, 1],
    [
      'a redirect to another host',
      '/files',
      { status: 302, headers: { location: 'http://127.0.0.2:1/' } },
      /another host/,
      3,
    ],
    [
      'a partial GraphQL answer',
      '/graphql',
      (answer) => ({ body: { ...answer().body, errors: [{ message: 'Timed out' }] } }),
      /Timed out/,
      1,
    ],
  ])('%s', async (_, part, reply, cause, tries) => {
    const { pull, failing, run, count } = await opened();
    failing(part, reply);
    expect([(await run()).report.error, pull.status.state, count(part)]).toEqual([
      expect.stringMatching(cause),
      'error',
      tries,
    ]);
  });

  test('content that does not match its id', async () => {
    const { github, pull, failing, run } = await opened();
    github.hasGraphql = false;
    failing('/blobs/', { body: { content: Buffer.from(JSON.stringify(COPY_A)).toString('base64') } });
    expect([(await run()).report.error, pull.status.state]).toEqual([
      expect.stringContaining('does not match'),
      'error',
    ]);
  });

  test('a failed read after a comment turns a green status to error', async () => {
    const { pull, failing, run } = await opened({ 'feedback.json': COPY_A });
    await run();
    failing('/graphql', refuse(500, 'Oh'));
    await run(pull.say('maya', '/rounds check'));
    expect(pull.status.state).toBe('error');
  });
});

test('the next page is asked of the API, whatever host its link names', async () => {
  const { pull, failing, run } = await opened();
  const [first, ...rest] = pull.files;
  const link = '<http://public-name.invalid/files?page=2>; rel="next"';
  failing('/files', (_, { url }) =>
    url.searchParams.has('page') ? { body: rest } : { body: [first], headers: { link } },
  );
  expect(codesOf((await run()).report)).toEqual(['copies-agree']);
});

describe('runs that overlap', () => {
  test('a green that lands after a newer red is put right by the run that wrote it', async () => {
    const { github, pull, failing, run } = await opened();
    await run();
    const choice = pull.say('maya', `/rounds choose ${pull.codes[0]}`);
    failing('/statuses/', async () => void (await run(pull.say('ada', '/rounds reopen'))), 1);
    await run(choice);
    expect([github.statuses.some(({ state }) => state === 'success'), pull.status.state, pull.report]).toEqual([
      true,
      'failure',
      expect.stringContaining('took back'),
    ]);
  });

  test("a list of files from before a push is not taken for the new head's", async () => {
    const { github, pull, run } = await opened({ 'other.txt': 'x' });
    const event = pull.event();
    const stale = { body: pull.files };
    pull.forcePush({ 'feedback.json': '{' });
    github.intercept = ({ route }) =>
      route.endsWith('/files') && github.requests.filter((each) => each.route === route).length === 1
        ? stale
        : undefined;
    await run(event);
    expect(pull.status.state).toBe('failure');
  });

  test('a pull request that never stops moving ends in an error', async () => {
    const { github, pull, failing, run } = await opened();
    failing('/git/trees/', () => void github.pushTo('main', { 'count.txt': String(github.requests.length) }));
    expect([(await run()).report.error, pull.status.state]).toEqual([
      expect.stringContaining('kept changing'),
      'error',
    ]);
  });
});

describe('large repositories', () => {
  const spread = Object.fromEntries(Array.from({ length: 60 }, (_, n) => [`p${n % 3}/q${n % 5}/${n}.txt`, 'x']));

  test('a cut tree is walked', async () => {
    const { github, run } = await opened({ 'b.feedback.json': COPY_B });
    github.pushTo('main', { ...spread, 'p2/q4/z.feedback.json': COPY_A });
    github.limits.treeEntries = 10;
    expect(codesOf((await run()).report)).toEqual(['copies-agree']);
    github.limits.treeEntries = 2;
    expect((await run()).report.error).toContain('more entries than GitHub lists');
  });

  test('a list of files that falls short of the count is not believed', async () => {
    const { pull, failing, run } = await opened();
    failing('/files', { body: pull.files.slice(0, 1) });
    expect(codesOf((await run()).report)).toEqual(['copies-agree']);
  });

  test("GraphQL's cut text is not believed", async () => {
    const { github, run } = await opened();
    github.limits.graphqlText = 100;
    expect(codesOf((await run()).report)).toEqual(['copies-agree']);
  });

  test('submodules and links under other names are passed over', async () => {
    const { run } = await opened({
      'feedback.json': submodule(),
      'docs/my-review.json': symlinkTo('x'),
      'a.feedback.json': COPY_A,
    });
    expect((await run()).report).toMatchObject({ findings: [], reviews: [{}] });
  });

  test('a file over the limit is refused without being fetched', async () => {
    const huge = Buffer.alloc(16 * 1024 * 1024 + 1, ' ');
    const { pull, run, count } = await opened({ 'shop-reviews.json': huge });
    expect([codesOf((await run()).report), pull.status.state]).toEqual([['warning file-is-readable'], 'success']);
    expect([codesOf((await run(pull.push({ 'feedback.json': huge }))).report)[0], count('/blobs/')]).toEqual([
      'file-is-readable',
      0,
    ]);
  });

  test.each([
    [/limit of 10,000 files/, 10_000, 1],
    [/limit of 256 MiB/, 17, 16 * 1024 * 1024],
  ])('%s is an error that the comment names, before any file is fetched', async (limit, files, size) => {
    const { github, pull, run } = await opened({ 'feedback.json': COPY_A });
    github.pushTo(
      'main',
      Object.fromEntries(
        Array.from({ length: files }, (_, n) => [
          `reviews/${n}.json`,
          { sha: n.toString(16).padStart(40, '0'), mode: '100644', size },
        ]),
      ),
    );
    await run();
    expect([pull.status.state, pull.report, github.requests.some(({ body }) => body?.query?.includes('Blob'))]).toEqual(
      ['error', expect.stringMatching(limit), false],
    );
    await run(pull.event(), { exclude: 'reviews/**' });
    expect(pull.status.state).toBe('success');
  });

  test('thousands of comments are all read', async () => {
    const { pull, run } = await opened();
    await run();
    for (let n = 0; n < 3000; n++) pull.say('will', 'More talk.');
    await run(pull.say('maya', `/rounds choose ${pull.codes[0]}`));
    expect(pull.status.state).toBe('success');
  });

  test('a pull request with more copies than a comment can remember passes, and says so', async () => {
    const { pull, run } = await opened(
      Object.fromEntries(
        Array.from({ length: 700 }, (_, n) => [`${n}.feedback.json`, feedback(review(`r${n}`, [`i${n}`]))]),
      ),
    );
    expect([(await run()).warnings, pull.status.state, pull.report]).toEqual([
      [],
      'success',
      expect.stringContaining('more copies than one comment can remember'),
    ]);
  });
});

describe('the comment says that nothing enforces the gate', () => {
  test.each([
    ['where nothing requires the status', { classic: ['other'], rules: [] }, true],
    ['not where protection does', { classic: ['review-rounds'], rules: [] }, false],
    ['not where a ruleset does', { classic: [], rules: ['review-rounds'] }, false],
    ['not where that cannot be seen', undefined, false],
  ])('%s', async (_, required, says) => {
    const { github, pull, failing, run } = await opened();
    github.required = required ?? { classic: [], rules: [] };
    if (!required) failing('/rules/', refuse(403, 'No'));
    await run();
    expect([pull.status.state, pull.report.includes('Nothing enforces this')]).toEqual(['failure', says]);
    await run(pull.say('maya', `/rounds choose ${pull.codes[0]}`));
    expect(pull.report).not.toContain('Nothing enforces this');
  });
});
