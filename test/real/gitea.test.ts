import { readFileSync } from 'node:fs';

import { expect, test } from 'vitest';
import { COPY_A, COPY_B, COPY_C, feedback, item, nextRound, review } from '../support/builders.js';
import { git } from '../support/checkout.js';
import { cli } from '../support/process.js';
import { startGitea } from './gitea.js';

const REFUSED = { status: 405, text: expect.stringMatching(/required status checks/i) };

test('on Gitea a real merge is refused for two copies, and goes through after the command', async () => {
  const gitea = await startGitea();
  const pull = await gitea.openPull({
    'a/1.txt': '1',
    'a/2.txt': '2',
    'reviews/review.json': review(),
    'reviews/a.json': COPY_A,
    'reviews/b (1).json': COPY_B,
  });
  const blocked = await pull.run();
  expect(blocked).toMatchObject({ code: 0, outputs: { gate: 'blocked' } });
  expect(await pull.merge()).toEqual(REFUSED);

  const command = `/rounds choose ${blocked.report.reviews[0].copies[0].code}`;
  await pull.say('will', command);
  expect(await pull.merge()).toEqual(REFUSED);
  expect((await pull.say('maya', command)).outputs.gate).toBe('pass');

  const written = async () => [
    await pull.comments(),
    await gitea.call('GET', '/repos/acme/shop/commits/topic-1/status'),
  ];
  const before = await written();
  await pull.run();
  expect(await written()).toEqual(before);
  expect(before[0].map(({ user }) => user.login)).toEqual(['rounds', 'will', 'rounds', 'maya', 'rounds']);
  expect((await pull.merge()).status).toBe(200);

  // A later pull request finds that choice.
  const second = nextRound(review(), ['voucher']);
  const next = await gitea.openPull({ '2.review.json': second, '2.feedback.json': feedback(second) });
  expect((await next.run()).report).toMatchObject({
    gate: 'pass',
    reviews: [{ round: 2 }, { choice: { by: 'maya' } }],
  });
  expect((await next.merge('squash')).status).toBe(200);

  // Other answers over the first block again, and the owner may choose.
  const overwriting = await gitea.openPull({ 'reviews/a.json': COPY_C });
  const { report } = await overwriting.run();
  expect(report.reviews[1]).toMatchObject({ lapsed: { by: 'maya' }, copies: [{ dropped: true }, {}, {}] });
  expect(await overwriting.merge()).toEqual(REFUSED);
  // The command is on the second page of reviews.
  for (const body of ['Fine.', 'Still fine.']) await overwriting.review('maya', body);
  expect((await overwriting.review('acme', `/rounds choose ${report.reviews[1].copies[1].code}`)).outputs.gate).toBe(
    'pass',
  );
  expect((await overwriting.merge()).status).toBe(200);
});

test('on Gitea the bot commits the choice, and after a real merge a fresh clone knows of it', async () => {
  const gitea = await startGitea();
  const pull = await gitea.openPull(
    { 'reviews/review.json': review(), 'reviews/a.json': COPY_A, 'reviews/b.json': COPY_B },
    { commit: 'true', 'fail-on': 'uncommitted' },
  );
  const [first, second] = (await pull.run()).report.reviews[0].copies.map(({ code }) => code);
  const findingsAfter = async (command) => (await pull.say('maya', command)).report.findings.map(({ code }) => code);

  // The file is created, removed, created again and renewed.
  expect(await findingsAfter(`/rounds choose ${second}`)).toEqual([]);
  expect(await findingsAfter('/rounds reopen')).toEqual(['copies-agree']);
  expect(await pull.merge()).toEqual(REFUSED);
  expect(await findingsAfter(`/rounds choose ${second}`)).toEqual([]);
  expect(await findingsAfter(`/rounds choose ${first} Support hears from the customers.`)).toEqual([]);
  expect((await pull.merge()).status).toBe(200);

  const cwd = gitea.clone();
  const committed = git(cwd, 'log', '--author=rounds', '--format=', '--name-status').trim().split(/\n+/);
  expect(committed.sort()).toEqual(['A', 'A', 'D', 'M'].map((status) => `${status}\treviews/refunds.choice.json`));
  expect(await cli(['check'], { cwd })).toMatchObject({ code: 0, stdout: expect.stringContaining('maya') });
  const next = await cli(['next', 'refunds'], { cwd });
  expect([next.code, JSON.parse(next.stdout).continues]).toEqual([0, 'refunds']);
  expect(await cli(['log'], { cwd })).toMatchObject({
    code: 0,
    stdout: expect.stringMatching(/maya.*Support hears from the customers/s),
  });
});

test('on Gitea the label follows the turn, and an unknown login is warned of once and stops no other request', async () => {
  const gitea = await startGitea();
  const inputs = { notify: 'request, label', maintainers: 'stranger, will, maya' };
  const pull = await gitea.openPull({ 'a.feedback.json': COPY_A, 'b.feedback.json': COPY_B }, inputs);
  const told = async () => {
    const { labels, requested_reviewers } = await gitea.call('GET', '/repos/acme/shop/pulls/1');
    return [labels.map(({ name }) => name), requested_reviewers.map(({ login }) => login)];
  };
  const { report, stdout } = await pull.run();
  expect(stdout).toMatch(/::warning::Could not request a review from stranger.*Give them access/);
  expect(await told()).toEqual([['rounds: needs a choice'], ['maya']]);
  expect((await pull.run()).stdout).not.toContain('::warning::Could not');
  await pull.say('maya', `/rounds choose ${report.reviews[0].copies[0].code}`);
  expect(await told()).toEqual([['rounds: needs work'], ['maya']]);
});

test('on Gitea a reviewer who cannot write answers by comment, and the merge waits until the file is in the branch', async () => {
  const gitea = await startGitea();
  const pull = await gitea.openPull({ 'reviews/review.json': review() }, { reviewers: 'rita' });
  const { answerCode } = (await pull.run()).report.reviews[0];
  const { report } = await pull.say(
    'rita',
    `/rounds answer ${answerCode}\n1 disagree: Customers lose the rest.\n2-3 agree`,
  );
  expect(report.findings).toMatchObject([{ code: 'answers-are-committed' }]);
  expect(await pull.merge()).toEqual(REFUSED);

  const cwd = gitea.clone();
  git(cwd, 'switch', pull.branch);
  const env = { GITHUB_API_URL: `${gitea.origin}/api/v1`, GITHUB_TOKEN: gitea.tokens.will };
  const path = 'reviews/refunds.rita.feedback.json';
  expect(await cli(['sync', '--pr', `acme/shop#${pull.number}`, '--bot', 'rounds'], { cwd, env })).toMatchObject({
    code: 0,
    stdout: `Wrote ${path}\n`,
  });
  expect((await pull.push(path, readFileSync(`${cwd}/${path}`))).report.findings).toEqual([]);
  expect((await pull.merge()).status).toBe(200);
  expect(await cli(['check'], { cwd: gitea.clone() })).toMatchObject({
    code: 0,
    stdout: expect.stringContaining('Customers lose the rest.'),
  });
});

test('on Gitea a real merge is refused while a reviewer is missing, then until the choice, and then goes through', async () => {
  const gitea = await startGitea();
  const named = (name, answers) => feedback(review(), answers, { respondent: { name } });
  // `will` opens the pull request, and is not waited for.
  const pull = await gitea.openPull(
    { 'reviews/review.json': review(), 'reviews/maya.json': named('Maya', { voucher: 'agree' }) },
    { reviewers: 'maya, rita, will', 'fail-on': 'awaiting', commit: 'true' },
  );
  const codesIn = ({ report }) => report.findings.map(({ code }) => code);
  const waiting = await pull.run();
  expect([codesIn(waiting), waiting.report.reviews[0].waitingFor]).toEqual([['fail-on'], ['rita']]);
  expect(await pull.merge()).toEqual(REFUSED);

  const { answerCode } = waiting.report.reviews[0];
  expect(codesIn(await pull.say('rita', `/rounds answer ${answerCode}\n2-3 agree`))).toEqual(['copies-agree']);
  expect(await pull.merge()).toEqual(REFUSED);

  expect(codesIn(await pull.say('maya', '/rounds choose all'))).toEqual([]);
  expect((await pull.merge()).status).toBe(200);
  const log = await cli(['log', '--format', 'json'], { cwd: gitea.clone() });
  expect(JSON.parse(log.stdout).chains[0].decisions.map(({ by }) => by)).toEqual([['Maya'], ['rita'], ['rita']]);
});

test('on Gitea answers outlive their pull request, and one that shares the commit cannot be merged over a block', async () => {
  const gitea = await startGitea();
  await gitea.call('POST', '/repos/acme/shop/branches', { new_branch_name: 'release' });
  const inputs = { reviewers: 'rita' };
  const first = await gitea.openPull({ 'reviews/review.json': review() }, inputs);
  const { answerCode } = (await first.run()).report.reviews[0];
  await first.say('rita', `/rounds answer ${answerCode}\n1-3 agree`);
  await first.close();
  const second = await gitea.openFrom(first.branch, inputs);
  expect((await second.run()).report.findings).toMatchObject([{ code: 'answers-are-committed' }]);
  expect(await second.merge()).toEqual(REFUSED);
  expect((await second.say('rita', '/rounds withdraw')).outputs.gate).toBe('pass');

  const rival = { operation: 'create', path: 'a.feedback.json', content: btoa(JSON.stringify(COPY_A)) };
  await gitea.call('POST', '/repos/acme/shop/contents', { branch: 'release', files: [rival] });
  await second.commit('reviews/b.json', COPY_B);
  const third = await gitea.openFrom(first.branch, inputs, 'release');
  expect((await second.run()).outputs.gate).toBe('pass');
  expect(await second.merge()).toEqual(REFUSED);
  await third.close();
  await second.run();
  expect((await second.merge()).status).toBe(200);
});

test('on Gitea the commits that no run saw are read, for overwritten answers and for reworded questions', async () => {
  const gitea = await startGitea();
  const overwritten = await gitea.openPull({ 'reviews/a.json': COPY_A });
  await overwritten.commit('notes.txt', 'Notes.');
  expect((await overwritten.push('reviews/a.json', COPY_B)).report.findings).toMatchObject([{ code: 'copies-agree' }]);

  const reworded = await gitea.openPull({ 'review.json': review(), 'feedback.json': COPY_B });
  const later = review('refunds', [item('voucher', { summary: 'Drop the rest.' }), 'limit', 'invoice']);
  const { findings, deferCode } = (await reworded.push('review.json', later)).report;
  expect(findings).toMatchObject([{ code: 'answered-review-is-unchanged' }]);
  expect(await reworded.merge()).toEqual(REFUSED);
  await reworded.say('maya', `/rounds defer ${deferCode} A typo.`);
  expect((await reworded.merge()).status).toBe(200);
});
