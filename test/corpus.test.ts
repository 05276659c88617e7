import { describe, expect, test } from 'vitest';
import { codesOf, folderWith, idsOf, startGitHub } from './support/harness.js';
import { cli } from './support/process.js';
import { runAction } from './support/runner.js';
import { corpus, hasShared } from './support/shared.js';

async function throughCli(files, chosen = undefined) {
  const { code, stdout } = await cli(['check', '--format', 'json', ...(chosen ? ['--chosen', chosen] : [])], {
    cwd: folderWith(files),
  });
  const report = JSON.parse(stdout);
  expect(code).toBe(report.gate === 'pass' ? 0 : 1);
  return report;
}

async function throughAction(files, chosen = undefined) {
  const github = await startGitHub();
  const pull = github.openPull(files);
  let { report } = await runAction(github, pull.event());
  if (chosen) ({ report } = await runAction(github, pull.say('maya', `/rounds choose ${pull.codeFor(chosen)}`)));
  expect(pull.status.state).toBe(report.gate === 'pass' ? 'success' : 'failure');
  return report;
}

const UAT = 'checkout-uat.feedback.json';
const errorsOf = (report) => codesOf(report).filter((code) => !code.startsWith('warning'));

describe.skipIf(!hasShared).each([
  ['the CLI', throughCli],
  ['the Action', throughAction],
])('the public files through %s', (_, reportOn) => {
  test('each alone has no error', async () => {
    const files = ['booking', 'checkout', 'storage'].flatMap((folder) => Object.entries(corpus(folder)));
    for (const [name, content] of files)
      expect(await reportOn({ [name]: content })).toMatchObject({ gate: 'pass', reviews: [{}] });
    expect(files).toHaveLength(10);
  });

  test('the acceptance pass has three gaps and an open answer', async () => {
    const [{ gaps, open }] = (await reportOn(corpus('checkout', UAT))).reviews;
    expect([gaps.map(({ id, kind }) => `${id} ${kind}`), idsOf(open)]).toEqual([
      ['declined-card negative', 'added-1 negative', 'back-button unset'],
      ['saved-card'],
    ]);
  });

  test('its chain is whole, and round 2 awaits answers', async () => {
    const report = await reportOn(corpus('checkout', UAT, 'review.example.json', 'checkout-round2.review.json'));
    expect(report).toMatchObject({
      findings: [],
      reviews: [{ round: 2, state: 'awaiting', dropped: [] }, { settled: [{ id: 'guest-checkout' }] }],
    });
  });

  test('its two copies diverge until one is chosen', async () => {
    const files = corpus('checkout', UAT, 'feedback.example.json');
    const report = await reportOn(files);
    expect([codesOf(report), idsOf(report.reviews[0].differences)]).toEqual([
      ['copies-agree'],
      ['saved-card', 'declined-card', 'added-currency', 'added-1'],
    ]);
    expect((await reportOn(files, UAT)).gate).toBe('pass');
  });

  test('round 2 drops what only the other copy raised', async () => {
    const { findings } = await reportOn(corpus('checkout'), UAT);
    expect(findings.filter(({ code }) => code !== 'choice-is-committed')).toMatchObject([
      { code: 'differences-asked-again', severity: 'error', message: expect.stringContaining('"added-currency"') },
    ]);
  });

  test('booking carries all its gaps and its request', async () => {
    const report = await reportOn(corpus('booking'));
    const [second, first] = ['booking-flow-2026-09-r2', 'booking-flow-2026-09'].map((id) =>
      report.reviews.find((each) => each.id === id),
    );
    expect([errorsOf(report), idsOf(first.gaps), second.dropped]).toEqual([
      [],
      ['join-waitlist', 'ask', 'send-question', 'added-1'],
      [],
    ]);
    expect(first.gaps.flatMap(({ requests = [] }) => requests)).toMatchObject([{ kind: 'explain' }]);
  });

  test('storage quotes truthfully and awaits answers', async () => {
    expect(await reportOn(corpus('storage'))).toMatchObject({
      findings: [],
      reviews: [{ id: 'answer-storage-2026-09', state: 'awaiting' }, {}],
    });
  });
});

test.skipIf(!hasShared)("only a maintainer's unedited, current command unblocks the two public copies", async () => {
  const github = await startGitHub();
  github.roles.set('agent[bot]', 'admin');
  const pull = github.openPull(corpus('checkout', UAT, 'feedback.example.json'));
  await runAction(github, pull.event());
  const command = () => `/rounds choose ${pull.codeFor(UAT)}`;
  const outcomeOf = async (event) => {
    await runAction(github, event);
    return [pull.status.state, pull.replies.at(-1).body];
  };
  const refused = (why) => ['failure', expect.stringContaining(why)];

  expect(await outcomeOf(pull.say('sam', command()))).toEqual(refused('takes someone with the maintain role'));
  expect(await outcomeOf(pull.say('agent[bot]', command()))).toEqual(refused('Only a person'));
  expect(await outcomeOf(pull.say('will', command()))).toEqual(refused('takes someone with the maintain role'));
  const forged = pull.say('maya', 'Looks fine.');
  github.editComment(forged.comment, command());
  expect(await outcomeOf(forged)).toEqual(refused('was edited'));
  const [outdated, third] = [pull.say('maya', command()), JSON.parse(corpus('checkout', UAT)[UAT])];
  third.responses[0].note = 'Other words.';
  pull.push({ 'third.feedback.json': third });
  expect(await outcomeOf(outdated)).toEqual(refused('the copies have changed since'));
  expect(await outcomeOf(pull.say('maya', command()))).toEqual(['success', expect.stringContaining('`maya` chose')]);
});
