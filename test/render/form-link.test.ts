import { expect, test } from 'vitest';
import { COMMENT_LIMIT, renderMarkdown } from '../../src/render/markdown.js';
import { feedback, item, review } from '../support/builders.js';
import { reportOn } from '../support/harness.js';
import { VIEW } from '../support/hostile.js';

const linkOfLength = (length) => 'https://forms.example/#1.'.padEnd(length, 'A');

const commentWith = (files, links) =>
  renderMarkdown(reportOn(files), { ...VIEW, formLinks: links && new Map(Object.entries(links)) }, COMMENT_LIMIT);

const withBodies = (id) =>
  review(
    id,
    Array.from({ length: 10 }, (_, n) => item(`rule-${n + 1}`, { body: 'Some words. '.repeat(250) })),
  );

test('the link to the form leads a round that awaits answers, and is folded once it has them', () => {
  const links = { refunds: linkOfLength(40) };
  const link = `[Answer by tapping](${links.refunds})`;
  expect(commentWith({ 'a.review.json': review() }, links).split('\n\n')[3]).toContain(link);
  const answered = commentWith({ 'a.review.json': review(), 'a.feedback.json': feedback() }, links);
  expect(answered.split('<summary>Questions, and how to answer').map((part) => part.includes(link))).toEqual([
    false,
    true,
  ]);
});

test('without a host for the form, the comment does not speak of one', () => {
  expect(commentWith({ 'a.review.json': review() })).not.toMatch(/tapping|review-rounds form/);
});

test('details give way to the link, and the link gives way to the questions', () => {
  const files = { 'a.review.json': withBodies('refunds') };
  const tight = commentWith(files, { refunds: linkOfLength(50_000) });
  for (const part of ['Answer by tapping', 'About rule-10', 'details are shortened']) expect(tight).toContain(part);

  const without = commentWith(files, { refunds: linkOfLength(65_000) });
  expect(without).not.toMatch(/Answer by tapping|shortened/);
  for (const part of ['`review-rounds form`', 'About rule-10']) expect(without).toContain(part);
});

test("one round's long link does not cost another round its own", () => {
  const files = { 'a.review.json': review('long'), 'b.review.json': review('short') };
  const comment = commentWith(files, { long: linkOfLength(65_000), short: linkOfLength(2000) });
  expect(comment.match(/Answer by tapping|`review-rounds form`/g)).toEqual([
    '`review-rounds form`',
    'Answer by tapping',
  ]);
});
