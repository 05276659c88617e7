import { readFileSync } from 'node:fs';
import { buildClientSchema, getVariableValues, parse, validate } from 'graphql';
import { expect, test } from 'vitest';
import { taskForEvent } from '../../src/bot/events.js';
import { deliver, webhookOf } from '../fake-github/app.js';
import { ROUTES } from '../fake-github/rest.js';
import { COPY_A, COPY_B, COPY_C, nextRound, review, TWO_COPIES } from '../support/builders.js';
import { folderWith, forgeOn, startApp, startGitHub, until } from '../support/harness.js';
import { cli, ROOT } from '../support/process.js';
import { runAction } from '../support/runner.js';
import { departuresOf } from './descriptions.js';
import { packaged } from './rigs.js';

/** Takes the built Action and the CLI through everything that makes them send a request. */
async function tour(hasGraphql) {
  const github = Object.assign(await startGitHub(), {
    hasGraphql,
    required: { classic: ['other'], rules: ['review-rounds'] },
  });
  const run = (event) => runAction(github, event);
  const pull = github.openPull({ ...TWO_COPIES, 'review.json': review() }, { owner: 'outsider' });
  for (let n = 0; n < 101; n++) pull.say('will', 'Talk.');
  for (let n = 0; n < 101; n++) pull.review('will', 'Fine.');
  pull.replyOnLine('will', 'A thought.');
  await run(pull.workflowRun());
  pull.reports[0].hidden = true;
  const late = pull.event();
  pull.push({ 'other.txt': 'x' });
  github.costlyDiffs = 'refused';
  await run(late);
  github.costlyDiffs = undefined;
  pull.say('github-actions[bot]', pull.report);
  for (let n = 0; n < 11; n++) pull.say(`stranger-${n}`, '/rounds reopen');
  await run(pull.say('maya', `/rounds choose ${pull.codes[0]}`));
  await cli(['check', '--pr', 'acme/shop#1'], { env: { GITHUB_TOKEN: 'maya-token', GITHUB_API_URL: github.apiUrl } });
  await forgeOn(github).glanceAtPull(pull.number);
  const next = github.openPull({
    '2.review.json': nextRound(review(), ['voucher']),
    'c.feedback.json': Buffer.from(`\ufeff${JSON.stringify(COPY_A)}`, 'utf16le'),
  });
  await run(pull.merge());
  await run(github.enqueue(next, github.openPull({ 'a.feedback.json': null, 'd.feedback.json': COPY_B }))[1]);
  await run(next.event());
  await run({ name: 'schedule', payload: {} });
  github.required.branches = ['main'];
  const own = github.openPull({ 'c.feedback.json': COPY_C });
  await runAction(github, own.event(), { inputs: { notify: 'request, label', maintainers: 'maya' } });
  await runAction(github, own.say('maya', `/rounds choose ${own.codes[0]}`), {
    inputs: { commit: 'true', notify: 'label' },
  });
  return github.requests;
}

async function appTour() {
  const github = await startGitHub();
  github.pushTo('main', { '.github/review-rounds.yml': 'fail-on: open' });
  const pull = github.openPull(TWO_COPIES);
  for (let n = 0; n < 25; n++) await deliver(github, webhookOf(pull.event()), { lost: true });
  const { app } = await startApp(github);
  await until(() => expect(pull.checkRun).toBeDefined());
  await deliver(github, webhookOf(pull.event()));
  await app.stop();
  return github.requests;
}

test("every request, and every field that the fake answers with, fits GitHub's own descriptions", async () => {
  const requests = [...(await tour(true)), ...(await tour(false)), ...(await appTour())];
  const rest = requests.filter(({ route }) => route !== 'POST /graphql');
  expect([...new Set(rest.map(({ route }) => route))].sort()).toEqual(Object.keys(ROUTES).sort());
  expect([...new Set(rest.flatMap(departuresOf))]).toEqual([]);

  const published = JSON.parse(packaged('@octokit/graphql-schema/schema.json'));
  const schema = buildClientSchema(published.data ?? published, { assumeValid: true });
  const queries = [...new Set(requests.flatMap(({ body }) => body?.query ?? []))];
  expect(
    [
      'viewer',
      'after: $after',
      'on Blob',
      'headRef {',
      'unminimizeComment',
      'createCommitOnBranch',
      'history(',
      'pullRequests(',
      'nodes(ids',
      'expression:',
      'on Tree',
    ].filter((part) => !queries.some((query) => query.includes(part))),
  ).toEqual([]);
  expect(queries.flatMap((query) => validate(schema, parse(query)))).toEqual([]);
  const faultsInVariables = ({ query, variables }) =>
    getVariableValues(schema, parse(query).definitions[0].variableDefinitions, variables).errors ?? [];
  expect(requests.flatMap(({ body }) => (body?.query ? faultsInVariables(body) : []))).toEqual([]);
});

test('the check notices a wrong parameter, a wrong body and an invented field', () => {
  const route = 'POST /repos/{owner}/{repo}/statuses/{sha}';
  expect(
    departuresOf({
      route,
      url: new URL('http://x/?a=1'),
      body: { state: 'green' },
      reply: { status: 201, body: { colour: 'red' } },
    }),
  ).toHaveLength(3);
});

test("the rulesets that init and the App's page give fit the description", async () => {
  const { stdout } = await cli(['init'], { cwd: folderWith({ '.git/HEAD': '' }) });
  for (const json of [
    /echo '(.*)' \|/.exec(stdout)[1],
    /<<'JSON'(.*)JSON\n/s.exec(readFileSync(`${ROOT}docs/app.md`, 'utf8'))[1],
  ]) {
    expect(
      departuresOf({ route: 'POST /repos/{owner}/{repo}/rulesets', url: new URL('http://x'), body: JSON.parse(json) }),
    ).toEqual([]);
  }
});

test("GitHub's own example payloads are understood", () => {
  const events = JSON.parse(packaged('@octokit/webhooks-examples/api.github.com/index.json')).filter(({ name }) =>
    ['pull_request', 'pull_request_review', 'issue_comment', 'push', 'merge_group', 'workflow_run'].includes(name),
  );
  const kinds = events.flatMap(({ name, examples }) => examples.map((payload) => taskForEvent(name, payload).kind));
  expect([...new Set(kinds)].sort()).toEqual(['base-moved', 'group', 'head', 'nothing', 'pull']);
});
