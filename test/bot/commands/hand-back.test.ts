import { createHash } from 'node:crypto';
import { expect, test } from 'vitest';
import { readMarker, replyMarker } from '../../../src/bot/conversation/markers.js';
import { comparedAnswersOf, digestOf } from '../../../src/rounds/digest.js';
import { asked, blocksIn } from '../../support/asked.js';
import { edited, feedback, item, review, TWO_COPIES } from '../../support/builders.js';
import { codesOf } from '../../support/harness.js';
import { ASKED, saidIn } from '../../support/written-answers.js';

const TOKEN = `ghp_${'Q7ZX'.repeat(9)}`;
const TWO = {
  'reviews/a.review.json': review('refunds'),
  'reviews/b.review.json': review('returns', ['box', 'label']),
};
const recorded = async (toSync) => Object.values(await toSync()).map((file) => saidIn(JSON.parse(file)));

test('a receipt first asks for the missing verdicts, and its block adds them to the notes', async () => {
  const { pull, run, code, reply, toSync } = await asked();
  await run(
    pull.say('tess', `Hello!\n/rounds answer ${code}\n1 agree if it is free\n2. Too low.\n> 500 euros\n3 LGTM`),
  );
  expect(reply()).toMatch(/-->\n\*\*There is a note but no verdict on 1, 2\..*"LGTM".*not recorded:\n\n> Hello!/s);
  expect(blocksIn(reply())).toEqual([`/rounds answer ${code}\n1 Agree\n2`]);
  await run(pull.say('tess', `${blocksIn(reply())[0]} no`));
  expect(await recorded(toSync)).toEqual([
    ['voucher agree | agree if it is free', 'limit disagree | Too low.\n> 500 euros', 'invoice agree'],
  ]);
});

test('words on a choice cost no other answer, and the receipt has the pick ready to post', async () => {
  const { pull, run, answer, code, reply, toSync } = await asked({ files: { 'reviews/review.json': ASKED } });
  await answer('1: yes\n5: credit, I think');
  expect(reply()).toMatch(/no pick on 5\..*an option's letter/s);
  expect(blocksIn(reply())).toEqual([`/rounds answer ${code}\n5 b`]);
  await run(pull.say('tess', blocksIn(reply())[0]));
  expect(await recorded(toSync)).toEqual([['voucher agree', 'credit unset | credit, I think', 'pick credit']]);
});

test('the block to copy takes a verdict, any words or nothing after each number', async () => {
  const { pull, run, toSync } = await asked();
  const [command, first, second, third] = blocksIn(pull.report)[0].split('\n');
  await run(pull.say('tess', [command, `${first}30 days is short`, `${second}agree`, third].join('\n')));
  expect(await recorded(toSync)).toEqual([['voucher unset | 30 days is short', 'limit agree']]);
});

test('no code is needed for the one review whose questions were shown', async () => {
  const { pull, run, toSync } = await asked();
  await run(pull.say('tess', '/rounds answer 1 yes\n2 no'));
  expect(await recorded(toSync)).toEqual([['voucher agree', 'limit disagree']]);
});

test('answers without a code do not land on questions that were changed before they were read', async () => {
  const { github, pull, run, reply, toSync } = await asked();
  pull.say('tess', '/rounds answer 1 yes');
  pull.push({ 'reviews/review.json': review('refunds', ['limit', 'voucher']) });
  // The refusal waits for a run after the one that shows the new questions.
  github.intercept = ({ method, url }) =>
    method === 'POST' && url.pathname.endsWith('/comments') ? { status: 403, body: { message: 'Locked' } } : undefined;
  await run();
  github.intercept = undefined;
  const { answerCode } = (await run()).reviews[0];
  expect([blocksIn(reply()), await toSync()]).toEqual([[`/rounds answer ${answerCode}\n1 yes`], {}]);
});

test('with several reviews, answers without a code come back as a block for each', async () => {
  const { pull, run, reply } = await asked({ files: TWO });
  const { reviews } = await run(pull.say('tess', '/rounds answer\n1 yes'));
  expect(blocksIn(reply())).toEqual(reviews.map(({ answerCode }) => `/rounds answer ${answerCode}\n1 yes`));
});

test.each([
  ['plain', (block) => block],
  ['fenced', (block) => `\`\`\`\n${block}\n\`\`\``],
])('two %s blocks in one comment come back as two, each for its review', async (_, wrap) => {
  const { pull, run, reply, toSync } = await asked({ files: TWO });
  const [a, b] = (await run()).reviews.map(({ answerCode }) => `/rounds answer ${answerCode}`);
  const blocks = [`${a}\n1 agree`, `${b}\n1 disagree: See\n> this\n\tand this`];
  await run(pull.say('tess', blocks.map(wrap).join('\n')));
  expect([blocksIn(reply()), await toSync()]).toEqual([blocks, {}]);
  for (const block of blocksIn(reply())) pull.say('tess', block);
  await run();
  expect(await recorded(toSync)).toEqual([['voucher agree'], ['box disagree | See\n> this\n\tand this']]);
});

test('a refused answer comes back whole, renumbered if need be, and without what a mail program added', async () => {
  const { code, answer, reply } = await asked();
  const lines = '1 disagre: Like\n```diff\n+ this\n```\nFrom: a customer\nTo: us\n2 agree';
  await answer(`${lines}\n\nOn 1 May, Bot <notifications@example.test> wrote:\n> Text`);
  expect(blocksIn(reply())).toEqual([`/rounds answer ${code}\n${lines}`]);
  await answer('1. yes\n1. no');
  expect(blocksIn(reply())).toEqual([`/rounds answer ${code}\n1. yes\n2. no`]);
  await answer(`9 agree\n${'word '.repeat(13_000)}`);
  expect([blocksIn(reply()), reply()]).toEqual([
    [`/rounds answer ${code}`],
    expect.stringContaining('too long to repeat'),
  ]);
});

test('answers above their command come back below it, without the marks that a phone added', async () => {
  const { pull, run, reply, toSync } = await asked();
  await run(pull.say('tess', '1 agree\n2 no, ask \u202aAnn\u202c\n\n/rounds answer\nThanks'));
  expect(reply()).toContain('only below the command');
  await run(pull.say('tess', blocksIn(reply())[0]));
  expect(await recorded(toSync)).toEqual([['voucher agree', 'limit disagree | ask Ann']]);
});

test('a secret in a note or a reason is refused, and the text comes back without it', async () => {
  const files = { 'review.json': review(), ...TWO_COPIES };
  const { pull, run, code, toSync } = await asked({ files });
  const commands = [
    `/rounds answer ${code}\n1 disagree: Use ${TOKEN}\n2 agree`,
    `/rounds choose ${pull.codes[0]} See ${TOKEN}`,
  ];
  for (const command of commands) pull.say('maya', command);
  await run();
  expect(pull.replies.map(({ body }) => [readMarker(body).receipt, blocksIn(body)])).toEqual(
    commands.map((command) => [undefined, [command.replace(TOKEN, '[masked]')]]),
  );
  for (const { body } of pull.replies) expect(body).toMatch(/a GitHub token.*Revoke it now, and delete that comment/);
  expect(await toSync()).toEqual({});
});

test('an older receipt with a secret is written to no file until its author has amended that note', async () => {
  const { pull, run, answer, reply, toSync } = await asked();
  await answer('1 disagree: Use SECRET');
  const [comment] = pull.replies;
  const { context, command, receipt } = readMarker(comment.body);
  const file = receipt.file.replace('SECRET', TOKEN);
  comment.body = replyMarker(context, command, {
    ...receipt,
    file,
    digest: digestOf(comparedAnswersOf(JSON.parse(file))),
  });
  const report = await run();
  expect([codesOf(report), report.reviews[0].turn, await toSync()]).toEqual([
    expect.arrayContaining(['answers-are-committed']),
    'reviewer',
    {},
  ]);
  expect(pull.report).toMatch(/blocked until a secret is taken out.*tess must answer that question again/s);

  await answer('2 agree');
  expect(reply()).toContain('earlier note on question 1');
  await answer('1 disagree: Use the token.');
  expect(await recorded(toSync)).toEqual([['voucher disagree | Use the token.']]);
});

test('a 21st copy is refused with a remedy that works, and an amendment is not', async () => {
  const copies = Array.from({ length: 19 }, (_, n) => [
    `${n}.feedback.json`,
    edited(feedback(), (file) => Object.assign(file.responses[0], { note: `Copy ${n}` })),
  ]);
  const { pull, run, answer, reply } = await asked({
    files: { 'review.json': review(), ...Object.fromEntries(copies) },
  });
  await answer('1 agree');
  await answer('2 agree');
  expect(reply()).toContain('amended');
  expect(codesOf(await answer('1 no', 'will'))).not.toContain('copies-within-limit');
  expect(reply()).toMatch(/no more than 20.*\/rounds withdraw <login>/);
  const [block] = blocksIn(reply());
  pull.say('maya', '/rounds withdraw tess');
  await run(pull.say('will', block));
  expect(reply()).toContain('`will` answered');
});

test.each([
  ['too large to be answered by comment', 750, () => '1 agree'],
  ['Shorten the notes', 20, (noise) => Array.from({ length: 15 }, (_, n) => `${n + 1}: ${noise(n, 44)}`).join('\n')],
])('answers that no receipt can hold are told the cause: %s', async (cause, count, linesWith) => {
  const noise = (seed, length) =>
    Array.from({ length }, (_, n) =>
      createHash('sha512').update(`${seed} ${n}`).digest('base64').replaceAll('/', ' '),
    ).join(' ');
  const items = Array.from({ length: count }, (_, n) => item(`item-${n}`, { title: noise(`title ${n}`, 1) }));
  const { answer, reply } = await asked({ files: { 'review.json': review('long', items) } });
  await answer(linesWith(noise));
  expect(reply()).toContain(cause);
});
