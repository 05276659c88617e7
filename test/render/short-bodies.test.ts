import { expect, test } from 'vitest';
import { COMMENT_LIMIT, renderMarkdown } from '../../src/render/markdown.js';
import { feedback, item, nextRound, review } from '../support/builders.js';
import { reportOn } from '../support/harness.js';
import { VIEW } from '../support/hostile.js';

const commentOn = (files) => renderMarkdown(reportOn(files), VIEW, COMMENT_LIMIT);
const unfolded = (comment) => comment.replace(/<details>[\s\S]*?<\/details>/g, '');

test('a body of one short line is read without a tap, once, and as text', () => {
  const items = [item('desks', { body: 'Book <b>one</b> with @sam.' }), item('post', { body: 'Long. '.repeat(50) })];
  const comment = commentOn({ 'review.json': review('move', items) });
  expect(unfolded(comment)).toContain('Book \\<b>one\\</b> with `@sam`.');
  expect([comment.match(/Book/g).length, comment.includes('Long.'), unfolded(comment).includes('Long.')]).toEqual([
    1,
    true,
    false,
  ]);
});

test('so is the new wording in a later round', () => {
  const first = review('move', [item('day', { body: 'On 14 March.' })]);
  const comment = commentOn({
    'review.json': first,
    'feedback.json': feedback(first, { day: 'disagree' }),
    'r2.review.json': nextRound(first, [item('day', { body: 'On 21 March.' })]),
  });
  expect(unfolded(comment)).toContain('On 21 March.');
  expect(comment.match(/21 March/g)).toHaveLength(1);
});

test('short bodies give way before any question does', () => {
  const items = Array.from({ length: 400 }, (_, n) => item(`i${n}`, { body: 'word '.repeat(47) }));
  expect(commentOn({ 'review.json': review('move', items) })).toContain('400. About i399');
});
