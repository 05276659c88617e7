// Plays two whole rounds with the built Action and command line, against a fake GitHub on loopback.
// It leaves a form, a comment and the decision record in a temporary folder, or in the one that you give.

import { spawnSync } from 'node:child_process';
import { cpSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { FakeGitHub } from '../test/fake-github/server.js';
import { REPOSITORY } from '../test/fake-github/world.js';
import { cli, ROOT } from '../test/support/process.js';
import { runAction } from '../test/support/runner.js';

const github = await FakeGitHub.start();
github.required.branches = ['main'];
const checkout = mkdtempSync(join(tmpdir(), 'review-rounds-demo-'));
const hasGit = spawnSync('git', ['init', '--quiet'], { cwd: checkout }).status === 0;
const output = process.argv[2] ?? mkdtempSync(join(tmpdir(), 'review-rounds-demo-files-'));
let steps = 0;

function announce(title: string): void {
  console.log(`\n━━ ${++steps}. ${title}\n`);
}

/** Shows a text without what a browser would hide: the marker, the insides of folds and the addresses of links. */
function show(label: string, text: string): void {
  const readable = text
    .replace(/^<!--.*\n/, '')
    .replace(/<details><summary>Questions(.*?)<\/summary>[\s\S]*?How to answer[\s\S]*?<\/details>/g, '▸ Questions$1')
    .replace(/<details><summary>(.*?)<\/summary>[\s\S]*?<\/details>/g, '▸ $1')
    .replace(/^<\/details>\n+/gm, '')
    .replace(/\[([^\]]*)\]\([^)]*\)/g, '$1')
    .replace(/<\/?sub>|\*\*|\\$/gm, '');
  console.log(`  ${label}\n${readable.trim().replace(/^/gm, '  │ ')}\n`);
}

async function inTerminal(command: string, ...paths: string[]): Promise<string> {
  const env = { GITHUB_API_URL: github.apiUrl, GITHUB_TOKEN: 'maya-token' };
  const { code, stdout, stderr } = await cli([...command.split(' '), ...paths], { cwd: checkout, env });
  show(['$ review-rounds', command, ...paths].join(' '), stdout + stderr);
  if (code !== 0) throw new Error(`review-rounds ${command} failed.`);
  return stdout;
}

function filesInCheckout(): Record<string, Buffer> {
  const names = readdirSync(checkout).filter((name) => /\.(json|md)$/.test(name));
  return Object.fromEntries(names.map((name) => [name, readFileSync(join(checkout, name))]));
}

/** Runs the Action on an event, and stops the demo unless the status is as expected. */
async function handle(pull, event: object, expected: 'success' | 'failure', inputs = {}): Promise<void> {
  const replies = pull.replies.length;
  const { stdout } = await runAction(github, event, { inputs: { reviewers: 'sam, noor, tess', ...inputs } });
  for (const { body } of pull.replies.slice(replies)) show('The bot replies:', body);
  console.log(`  Status: ${pull.status?.state} · ${pull.status?.description}\n`);
  if (pull.status?.state !== expected)
    throw new Error(`The status should be ${expected}. The Action printed:\n${stdout}`);
}

async function comment(pull, login: string, text: string): Promise<void> {
  show(`${login} comments:`, text);
  await handle(pull, pull.say(login, text), 'failure');
}

/** Fills in the block that the comment offers. */
function answer(pull, login: string, ...lines: string[]): Promise<void> {
  const command = /^\/rounds answer \w+$/m.exec(pull.report)?.[0];
  return comment(pull, login, [command, ...lines].join('\n'));
}

async function commitTheFiles(pull): Promise<void> {
  if (hasGit) {
    await inTerminal(`sync --pr ${REPOSITORY}#${pull.number}`);
    await handle(pull, pull.push(filesInCheckout()), 'success');
    return;
  }
  console.log('  "review-rounds sync" needs git, which is not here. With "commit: true" the bot commits the files.\n');
  await handle(pull, pull.event(), 'success', { commit: 'true' });
  for (const [name, { sha }] of github.git.files(pull.head))
    if (name.endsWith('.json')) writeFileSync(join(checkout, name), github.git.blobs.get(sha));
}

/** The author's part of a next round: a reply to each answer that the draft carries. */
function writeReplies(name: string, replies: [title: string, reply: string][]): void {
  const review = JSON.parse(readFileSync(join(checkout, name), 'utf8'));
  for (const [title, reply] of replies) review.items.find((item) => item.title.includes(title)).reply = reply;
  writeFileSync(join(checkout, name), JSON.stringify(review, null, 2));
}

async function firstRound() {
  announce('The author has a plan, and makes a review of it');
  cpSync(`${ROOT}examples/plan`, checkout, { recursive: true });
  show('refunds.md', readFileSync(join(checkout, 'refunds.md'), 'utf8'));
  await inTerminal('new refunds.md --out refunds.review.json');
  await inTerminal('form refunds.review.json --force --out', join(output, 'form.html'));

  announce('The pull request asks the questions');
  const pull = github.openPull(filesInCheckout());
  await handle(pull, pull.event('opened'), 'success');
  show('The comment:', pull.report);

  announce('Three people answer by comment, each on what they know. Two of them conflict on question 1');
  await answer(pull, 'sam', '1 disagree: Customers lose the rest of the voucher.', '3 agree', '4 a');
  await answer(pull, 'noor', '1 agree: It keeps the books simple.', '2 partly agree: The auditors asked for 250.');
  await answer(pull, 'tess', '3 agree', '4 a', '5 disagree: Points are taken back with the refund.');
  show('The comment:', pull.report);
  writeFileSync(join(output, 'comment.md'), pull.report);

  announce('A maintainer chooses on that question, and everyone counts on the rest');
  await comment(pull, 'maya', '/rounds choose sam on 1: Support hears from the customers.');

  announce("The author's wait ends, and the answers and the choice are committed");
  await inTerminal(`wait --pr ${REPOSITORY}#${pull.number}`);
  await commitTheFiles(pull);
  return pull;
}

async function secondRound(pull): Promise<void> {
  announce('The author edits the plan, and drafts round 2 from it');
  const plan = readFileSync(join(checkout, 'refunds.md'), 'utf8');
  const edited = plan
    .replace('The voucher is used up', 'The rest of the voucher is given back')
    .replaceAll('500', '250');
  writeFileSync(join(checkout, 'refunds.md'), edited);
  await inTerminal('next refunds --out refunds-r2.review.json');
  writeReplies('refunds-r2.review.json', [
    ['voucher', 'What is left of the voucher is now given back.'],
    ['second approval', 'The limit is now 250.'],
  ]);
  await handle(pull, pull.push(filesInCheckout()), 'success');
  show('The comment:', pull.report);

  announce('All three agree, so there is nothing to choose');
  for (const login of ['sam', 'noor', 'tess']) await answer(pull, login, '1-2 agree');

  announce('Their answers are committed, and all is settled');
  await commitTheFiles(pull);
  show('The comment:', pull.report);

  announce('The log says what was decided, and by whom');
  writeFileSync(join(output, 'decisions.md'), await inTerminal('log --format markdown'));
  console.log(`The decision record is in ${join(output, 'decisions.md')}`);
  console.log(`To see what a reviewer can tap on, open ${join(output, 'form.html')}`);
}

try {
  console.log('The built Action and command line run against a fake GitHub on loopback. The people are examples.');
  await secondRound(await firstRound());
} finally {
  github.stop();
  rmSync(checkout, { recursive: true, force: true });
}
