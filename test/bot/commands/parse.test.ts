import { expect, test } from 'vitest';
import { findCommand } from '../../../src/bot/commands/parse.js';

test.each([
  '`/rounds choose abc`',
  '```/rounds choose abc```',
  '```text\r\n/rounds choose abc\r\n```',
  '~~~\n/rounds choose abc\n~~~\nThanks',
  'Hi all,\n/rounds choose abc',
  '> /rounds choose def\n\n/rounds choose abc',
  'On 1 Dec 2026, Bot wrote:\n> /rounds choose def\n\n/rounds choose abc',
  '/rounds choose abc\n/rounds choose ABC again',
  '/rounds choose abc\n\nTo undo it:\n```\n/rounds reopen\n```',
])('%j is a command', (body) => {
  expect(findCommand(body)).toMatchObject({ verb: 'choose', argument: expect.stringMatching(/^abc(\n|$)/) });
});

test.each([
  '> /rounds choose abc',
  '> Post this:\n/rounds choose abc',
  '> How?\n\n`/rounds choose abc`',
  'Post /rounds choose abc',
  'Post this:\n`/rounds choose abc`',
  'Post this:\n````\n```\n/rounds choose abc\n```\n````',
  'Post this:\n\n    /rounds choose abc',
  'Fine.\n<!--\n/rounds choose abc\n-->',
  'Fine.\n\nFrom: Bot\nSent: Monday\n\n/rounds choose abc',
  '<!-- review-rounds reply v1 context=x command=1 -->\n/rounds choose abc',
])('%j is none', (body) => {
  expect(findCommand(body)).toBeUndefined();
});

test.each([
  '-- \nMaya\n555 0100',
  'Sent from my iPhone',
  'Get Outlook for Android<https://mail.example>',
  'On Tue, 1 Dec 2026 at 10:00, Bot <bot@shop.example> wrote:\n> Text',
  'On Tue, 1 Dec 2026 at 10:00, Bot <\nbot@shop.example> wrote:\n\n/rounds reopen',
  '________________________________\nFrom: Bot\nSent: Tuesday\n\n/rounds reopen',
  '-----Original Message-----\nText',
  '—\nReply to this email directly, view it on GitHub, or unsubscribe.',
])('%j is no part of a reason', (ending) => {
  const own = 'abc Because.\n\nOn Monday Priya wrote:\nFrom: the start';
  expect(findCommand(`/rounds choose ${own}\n\n${ending}`)).toMatchObject({ verb: 'choose', argument: own });
});

test('a reason keeps its paragraphs, quotations and fences, and loses the fence around the command', () => {
  const [inside, below] = ['abc\n> one\n\n```diff\n-- \n```', '> two\n\n```\nthree\n```'];
  const { argument } = findCommand(`\`\`\`\n/rounds choose ${inside}\n\`\`\`\n${below}\nSent from my phone`);
  expect(argument).toBe(`${inside}\n${below}`);
});

test('a command in an indented note is part of the note', () => {
  const text = '/rounds answer 3fa9c2d17be04a55\n1 disagree:\n  /rounds withdraw\n  /rounds answer 0000000000000000';
  expect(findCommand(text).written).toEqual({ above: '', text, others: [] });
});
