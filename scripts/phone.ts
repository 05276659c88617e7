// Measures the comment at the width of a phone, at each stage of two rounds with twelve questions and three reviewers.
// Give a path to save a picture of the stages side by side.
import { draftOf } from '../test/draft/draft-of.js';
import { FakeGitHub } from '../test/fake-github/server.js';
import { review as reviewWith } from '../test/support/builders.js';
import { runBot } from '../test/support/harness.js';
import { measure, photograph } from './browser.js';

const PHONE = { width: 390, firstScreen: 600, longestRound2: 2000 };
const TITLES = [
  'Orders are held for seven days',
  'An order is ready within two hours',
  'Collecting an order needs photo ID as well as the code',
  'Staff may swap a missing item for a similar one',
  'The site shows how much of an item each store has',
  'A reminder goes out on the fifth day',
  'Uncollected orders are refunded by themselves',
  'Orders are collected at the service desk',
  'Collecting is free, whatever the size of the order',
  'Chilled goods cannot be collected',
  'Someone else may collect for the customer',
  'Customers can change the store until the order is packed',
];
const NOTE = 'It works on most days, but not on a Saturday with one person on the floor.';
const REPLY = 'Each store can now set this for itself, and the site shows what it has set.';
/** What each person says in round 1. Every question stays open. */
const OBJECTIONS = {
  sam: { disagree: [1, 3, 4, 5] },
  noor: { 'partly agree': [2, 6, 7, 8, 10] },
  tess: { disagree: [3, 9, 11, 12] },
};

const items = TITLES.map((title, n) => ({ id: `q${n + 1}`, title }));
const first = reviewWith('collect', items, {
  title: 'Click and collect',
  ask: 'Can the stores work with these rules?',
});

const github = await FakeGitHub.start();
github.required.branches = ['main'];
const stages: { name: string; comment: string; next: string }[] = [];
const handle = (event, inputs = {}) => runBot(github, event, { reviewers: 'sam, noor, tess', ...inputs });

async function answer(pull, login: string, count: number, objections: Record<string, number[]>): Promise<void> {
  const verdict = (number: number): string =>
    Object.keys(objections).find((word) => objections[word]?.includes(number)) ?? 'agree';
  const lines = Array.from({ length: count }, (_, n) => `${n + 1} ${verdict(n + 1)}: ${NOTE} (${login})`);
  await handle(pull.say(login, [/^\/rounds answer \w+$/m.exec(pull.report)?.[0], ...lines].join('\n')));
}

try {
  const pull = github.openPull({ 'collect.review.json': first });
  const keep = (name: string, next: string): number => stages.push({ name, next, comment: pull.report });
  await handle(pull.event('opened'));
  keep('Round 1, asked', 'turn.');
  await answer(pull, 'sam', 12, OBJECTIONS.sam);
  keep('Round 1, two people awaited', 'turn.');
  await answer(pull, 'noor', 12, OBJECTIONS.noor);
  await answer(pull, 'tess', 12, OBJECTIONS.tess);
  keep('Round 1, a choice awaited', '/rounds choose');
  await handle(pull.say('maya', '/rounds choose all'), { commit: 'true' });
  keep('Round 1, all copies count', 'turn.');

  const committed = [...github.git.files(pull.head)].filter(([path]) => path.endsWith('.json'));
  const files = Object.fromEntries(committed.map(([path, { sha }]) => [path, github.git.blobs.get(sha)]));
  const { review } = draftOf(files, { id: 'collect' });
  const carried = review.items.map((item) => ({ ...item, reply: REPLY }));
  await handle(pull.push({ 'collect-r2.review.json': { ...review, items: carried } }));
  keep(`Round 2, ${carried.length} questions asked`, 'turn.');
  await answer(pull, 'sam', carried.length, { disagree: [1] });
  await answer(pull, 'noor', carried.length, { 'partly agree': [2] });
  await answer(pull, 'tess', carried.length, {});
  keep('Round 2, a choice awaited', '/rounds choose');
} finally {
  github.stop();
}

console.log('| Stage | The next step ends at | Length, with the folds closed |\n|---|---|---|');
for (const { name, comment, next } of stages) {
  const { end, height } = await measure(comment, PHONE.width, next);
  console.log(`| ${name} | ${end} px | ${height.toLocaleString('en')} px |`);
  if (end > PHONE.firstScreen || (name.startsWith('Round 2') && height >= PHONE.longestRound2)) process.exitCode = 1;
}
if (process.argv[2])
  await photograph(
    stages.map(({ comment }) => comment),
    PHONE.width,
    process.argv[2],
  );
