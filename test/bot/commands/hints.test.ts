import { expect, test } from 'vitest';
import { asked, blocksIn } from '../../support/asked.js';
import { edited, review, TWO_COPIES } from '../../support/builders.js';

test('answers without a command get the block to post, once, and posting it records them', async () => {
  const { pull, run, code, reply, toSync } = await asked();
  const text = '1. Yes\n\n> About limit\n\nToo low.';
  pull.say('tess', text);
  await run(pull.say('tess', '3 agree'));
  expect([pull.replies.length, blocksIn(reply()), await toSync()]).toEqual([
    1,
    [`/rounds answer ${code}\n${text}`],
    {},
  ]);

  const [block] = blocksIn(reply());
  await run(pull.say('tess', '3 agree'));
  expect(pull.replies).toHaveLength(1);
  await run(pull.say('tess', block));
  expect(Object.values(await toSync())).toEqual([expect.stringContaining('Too low.')]);
});

test('a command that almost counts gets one reply with the comment that would', async () => {
  const { pull, run, code } = await asked();
  const command = `/rounds answer ${code}`;
  const bodies = [
    `Hi all,\n\`\`\`\n${command}\n1 agree\n\`\`\``,
    `Here you go: ${command}\n1 agree`,
    `> \`\`\`\n> ${command}\n> 1 agree\n> \`\`\`\n> Checked at abc`.replace('1 agree', '1 Agree'),
    `/round answer ${code}\n1 agree`,
    `1 agree\n/round answer ${code}`,
    `**${command}**\n1 agree`,
    `/rounds: answer ${code}\n1 agree`,
    `@bot ${command}\n1 agree`,
    `/rounds anwser ${code}\n1 agree`,
  ];
  for (const body of bodies) pull.say('tess', body);
  await run();
  await run();
  expect(pull.replies.map(({ body }) => blocksIn(body).join().toLowerCase())).toEqual(
    bodies.map(() => `${command}\n1 agree`),
  );
});

test('a sentence of answers is told how to write them', async () => {
  const { pull, run, code, reply } = await asked();
  await run(pull.say('tess', 'I agree with 1 and 3 but not with 2.'));
  expect(reply()).toContain('Start each answer on a new line');
  expect(blocksIn(reply())).toEqual([`/rounds answer ${code}\nI agree with 1 and 3 but not with 2.`]);
});

test('a hint keeps the answer on the line of its command, and names the lines that would be refused', async () => {
  const { pull, run, code, reply } = await asked();
  const command = `/rounds answer ${code}`;
  await run(pull.say('tess', '1 agree\n2 too slow'));
  expect(reply()).toMatch(/Put this right.*`2 too slow` That can be an answer/s);
  await run(pull.say('tess', `Here: ${command} 1 disagree\n2 agree`));
  await run(pull.say('tess', '/round answer\n1. yes\n1. no'));
  await run(pull.say('tess', '/rounds answer1 agree'));
  expect(pull.replies.slice(1).flatMap(({ body }) => blocksIn(body))).toEqual([
    `${command} 1 disagree\n2 agree`,
    '/rounds answer\n1. yes\n2. no',
    '/rounds answer 1 agree',
  ]);
});

test('a choice that almost counts gets a reply only for someone who may choose, and only with a current code', async () => {
  const files = { 'review.json': review(), ...TWO_COPIES };
  const { pull, run } = await asked({ files });
  const command = `/rounds choose ${pull.codes[0]}`;
  for (const who of ['tess', 'maya']) pull.say(who, `Hi,\n\`\`\`\n${command}\n\`\`\``);
  pull.say('ada', 'Like so:\n```\n/rounds choose 0123456789abcdef\n```');
  const { gate } = await run(pull.say('ada', `You could post \`${command}\` now.`));
  expect([gate, pull.replies.map(({ body }) => body)]).toEqual([
    'blocked',
    [expect.stringMatching(`\`maya\`[^]*${command}`)],
  ]);
});

test('ordinary talk gets no reply, and costs no more requests than a run without it', async () => {
  const { github, pull, run, code, answer } = await asked();
  await answer('1 agree', 'ada');
  github.forgetRequests();
  await run();
  const usual = github.requests.length;
  const quoted = (text) => text.replace(/^/gm, '> ');
  for (const [who, body] of [
    ['tess', '1. Install it\n2. No changes are needed\n3. Merge'],
    ['tess', `${quoted(pull.report)}\n\nI will look tomorrow.`],
    ['tess', `${quoted(`/rounds answer ${code}\n1 agree`)}\n\nWhy?`],
    ['tess', `Do I have to write /rounds answer ${code} first?`],
    ['tess', `Just post /rounds answer ${code} 1 agree and you are done`],
    ['tess', `Copy this:\n\`\`\`\n/rounds answer ${code}\n1\n2\n\`\`\``],
    ['other[bot]', '1. Yes\n/round answer'],
    [pull.author, '1. Yes\n2. No'],
    ['ada', '2 agree'],
  ])
    pull.say(who, body);
  github.forgetRequests();
  await run();
  expect([pull.replies.length, github.requests.length]).toEqual([1, usual]);
});

test('a list from before the questions were shown gets no reply', async () => {
  const { pull, run } = await asked();
  pull.say('tess', '1. Yes');
  pull.push({ 'reviews/review.json': edited(review(), (file) => Object.assign(file, { title: 'Other rules' })) });
  await run();
  await run();
  expect(pull.replies).toEqual([]);
});

test('an edited answer is told once that the edit has no effect', async () => {
  const { github, pull, run, code, reply, toSync } = await asked();
  const event = pull.say('tess', `/rounds answer ${code}\n1 agree`);
  await run(event);
  const before = await toSync();
  github.editComment(event.comment, `/rounds answer ${code}\n1 disagree`);
  await run();
  await run();
  expect([pull.replies.length, blocksIn(reply()), await toSync()]).toEqual([2, [event.comment.body], before]);
  expect(reply()).toContain('no effect');
});

test.each([
  ['after', 2],
  ['before', 1],
])('a faulty answer that is mended in place %s its refusal is told once to post it anew', async (when, replies) => {
  const { github, pull, run, code, reply } = await asked();
  const event = pull.say('tess', `/rounds answer ${code}\n1 disagre`);
  if (when === 'after') await run(event);
  github.editComment(event.comment, `/rounds answer ${code}\n1 disagree`);
  await run();
  await run();
  expect([pull.replies.length, blocksIn(reply())]).toEqual([replies, [event.comment.body]]);
});

test.each([
  ['without its first line', () => '1: too low\n2: \n3: nobody wants this'],
  ['below only its code', (code) => `${code}\n1: too low`],
  ['below a command in bold', () => '**/rounds answer**\n1: too low'],
])("the block in one's own words, %s, gets a block that records them", async (_, write) => {
  const { pull, run, code, reply, toSync } = await asked();
  await run(pull.say('tess', write(code)));
  await run(pull.say('tess', blocksIn(reply())[0]));
  expect(Object.values(await toSync())).toEqual([expect.stringContaining('too low')]);
});

test("a flood of near misses stays within the limits on replies and look-ups, and holds up nobody's answer", async () => {
  const { github, pull, answer } = await asked();
  for (let n = 0; n < 60; n++) pull.say(n % 2 ? 'will' : `stranger-${n}`, '/round answer\n1 agree');
  github.forgetRequests();
  await answer();
  expect(pull.replies.map(({ body }) => /`(\w+)`/.exec(body)[1])).toEqual(['tess', ...Array(20).fill('will')]);
  expect(github.requests.length).toBeLessThan(50);
});
