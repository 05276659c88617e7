import { describe, expect, test } from 'vitest';
import { refuse } from '../../fake-github/rest.js';
import { review, TWO_COPIES } from '../../support/builders.js';
import { runBot, startGitHub } from '../../support/harness.js';

async function opened(inputs = {}) {
  const github = await startGitHub();
  const pull = github.openPull({ ...TWO_COPIES, 'review.json': review() });
  const run = (event = pull.event()) => {
    github.forgetRequests();
    return runBot(github, event, inputs);
  };
  const [{ copies, answerCode }] = (await run()).report.reviews;
  let strangers = 0;
  const flood = (body, count) => {
    for (let n = 0; n < count; n++) pull.say(`stranger-${strangers++}`, body);
  };
  const replyTo = ({ comment }) => pull.replies.find(({ body }) => body.includes(`command=${comment.id} `))?.body;
  return {
    github,
    pull,
    run,
    flood,
    replyTo,
    choose: `/rounds choose ${copies[0].code}`,
    answer: `/rounds answer ${answerCode}\n1 agree`,
  };
}

test.each([
  ['choose', 'maya', '`maya` chose'],
  ['answer', 'tess', '`tess` answered'],
])(
  'amid 1,000 commands to %s from strangers, that of %s is honoured within 80 requests',
  async (verb, who, receipt) => {
    const scene = await opened();
    scene.flood(scene[verb], 500);
    const own = scene.pull.say(who, scene[verb]);
    scene.flood(scene[verb], 500);
    const { warnings } = await scene.run();
    expect(scene.replyTo(own)).toContain(receipt);
    expect(scene.github.requests.length).toBeLessThanOrEqual(80);
    expect(warnings).toEqual([expect.stringContaining('990 wait')]);
  },
);

describe('where the token may not list collaborators', () => {
  async function withoutList() {
    const scene = await opened();
    scene.github.intercept = ({ url }) =>
      url.pathname.endsWith('/collaborators') ? refuse(403, 'Not accessible') : undefined;
    return scene;
  }

  test.each([true, false])(
    "a collaborator's command amid a flood is honoured, with GraphQL: %s",
    async (hasGraphql) => {
      const { github, pull, run, flood, choose } = await withoutList();
      github.hasGraphql = hasGraphql;
      flood(choose, 100);
      pull.say('maya', choose);
      flood(choose, 100);
      expect((await run()).report.gate).toBe('pass');
      expect(github.requests.length).toBeLessThanOrEqual(80);
    },
  );

  test('whoever commented last is looked up, though only the others are shown as members', async () => {
    const { github, pull, run, flood, choose } = await withoutList();
    github.associationOf = (user) => (user.login === 'maya' ? 'NONE' : 'MEMBER');
    flood(choose, 100);
    expect((await run(pull.say('maya', choose))).report.gate).toBe('pass');
  });
});

test("a maintainer's mistyped code gets its reply behind a flood that needs no look-up", async () => {
  const { pull, run, flood, replyTo } = await opened();
  flood('/rounds help', 100);
  const own = pull.say('maya', '/rounds choose 0000');
  await run();
  expect([replyTo(own), pull.replies.length]).toEqual([expect.stringContaining('not accepted'), 20]);
});

test('a flood that goes on during the run does not start it over', async () => {
  const { github, pull, run, flood, choose } = await opened();
  flood(choose, 100);
  const own = pull.say('maya', choose);
  github.intercept = () => flood(choose, 1);
  expect((await run(own)).report.gate).toBe('pass');
  expect(github.requests.length).toBeLessThanOrEqual(50);
});

test('every stranger gets a refusal in the end, for one look-up each', async () => {
  const { github, pull, run, flood, choose } = await opened();
  flood(choose, 25);
  const lookUps = [];
  for (let n = 0; n < 3; n++) {
    await run();
    lookUps.push(github.requests.filter(({ url }) => url.pathname.endsWith('/permission')).length);
  }
  expect([lookUps, pull.replies.length]).toEqual([[10, 10, 5], 25]);
});

test("one reviewer's many answers are taken 20 at a time, in order, and hold up no maintainer", async () => {
  const { pull, run, replyTo, answer } = await opened();
  for (let n = 0; n < 25; n++) pull.say('tess', `${answer}: Take ${n}.`);
  const [withdrawal, check] = [pull.say('tess', '/rounds withdraw'), pull.say('maya', '/rounds check')];
  await run();
  expect([pull.replies.length, replyTo(withdrawal), replyTo(check)]).toEqual([21, undefined, expect.any(String)]);
  await run();
  expect(replyTo(withdrawal)).toContain('withdrew');
});
