import { describe, expect, test } from 'vitest';
import { headlineOf } from '../../src/render/headline.js';
import { COMMENT_LIMIT, renderMarkdown } from '../../src/render/markdown.js';
import { renderTerminalText } from '../../src/render/terminal.js';
import { TERMINAL_VIEW } from '../../src/render/views.js';
import { edited, feedback, fullFeedback, fullReview, item, nextRound, review } from '../support/builders.js';
import { reportOn } from '../support/harness.js';
import { VIEW } from '../support/hostile.js';

const withoutLinks = (markdown) => markdown.replace(/\[([^\]]*)\]\(https[^)]*\)/g, '$1');
const commentOn = (files, settings) => withoutLinks(renderMarkdown(reportOn(files, settings), VIEW, COMMENT_LIMIT));

test('unanswered items share a row, unless they have a note', () => {
  const files = { 'feedback.json': feedback(review('r', ['a', 'b', 'c']), { b: ['unset', 'Ask Legal.'] }) };
  expect(commentOn(files)).toContain(
    '#### Gaps (3)\n\n- ⬜ **About b** · not answered\n  > Ask Legal.\n- ⬜ Not answered: About a · About c\n',
  );
  expect(renderTerminalText(reportOn(files), TERMINAL_VIEW, false)).toMatch(
    /Not answered:\n +About a +feedback.json:\d+\n +About c +feedback.json:\d+\n/,
  );
});

test('a title shows its section if it is short or not unique, and there are several sections', () => {
  const titles = [
    'Limits',
    'The customer gets an email',
    'The customer gets an email',
    'Staff cannot refund themselves',
  ];
  const shown = (sectionIds) => {
    const items = titles.map((title, n) => item(`i${n}`, { title, sectionId: sectionIds[n] }));
    const asked = review('r', items, { sections: ['web', 'shop'].map((id) => ({ id, label: id })) });
    const comment = commentOn({ 'review.json': asked, 'feedback.json': feedback(asked, { '*': 'disagree' }) });
    return [...comment.matchAll(/\*\*(?: \((\w+)\))? · Disagree/g)].map(([, section]) => section);
  };
  expect(shown(['web', 'web', 'shop', 'shop'])).toEqual(['web', 'web', 'shop', undefined]);
  expect(shown(['web', 'web', 'web', 'web'])).toEqual([undefined, undefined, undefined, undefined]);
});

test('an option that is asked again was picked or not picked, never unanswered', () => {
  const comment = commentOn({
    'review.json': fullReview(),
    'feedback.json': fullFeedback(),
    '2.review.json': nextRound(fullReview(), ['card', 'credit']),
  });
  expect(comment.match(/Round 1: .*/g)).toEqual(['Round 1: not picked', 'Round 1: picked']);
});

test('blocked by fail-on, the comment names the answers that block and no others', () => {
  const asked = review('r', ['a', 'b', 'c', 'd']);
  const files = { 'feedback.json': feedback(asked, { a: 'disagree', b: 'disagree', c: 'partly' }) };
  const settings = { failOn: ['negative', 'unset'] };
  expect(headlineOf(reportOn(files, settings))).toBe('blocked by 2 negative answers and 1 unanswered item');
  expect(commentOn(files, settings)).toContain('Blocked by **About a**, **About b**, **About d**.');
  expect(commentOn(files, settings)).not.toContain('To fix');
});

test('in a round that awaits answers, no question looks rejected, and each is shown once', () => {
  const first = review('r', ['a', 'b', 'c']);
  const comment = commentOn({
    'review.json': first,
    'feedback.json': feedback(first, { a: 'partly', c: 'disagree' }),
    '2.review.json': nextRound(first, ['a', 'b', 'c']),
  });
  expect(comment.split('<details>')[0].match(/^.*About \w/gm)).toEqual([
    '⬜ **1. About a',
    '⬜ **2. About b',
    '⬜ **3. About c',
  ]);
});

describe('a marked diagram', () => {
  const on = { diagram: 'path', label: 'There' };
  const answers = edited(fullFeedback(), (file) => {
    file.comments.push({ ...on, id: 'comment-2', edge: { from: 'check', to: 'paid' }, note: 'Always?' });
    file.proposals.push({ ...on, id: 'proposal-2', op: 'add-edge', from: 'ask', to: 'paid' });
  });
  const files = { 'review.json': fullReview(), 'feedback.json': answers };

  test('is numbered to match its list', () => {
    const comment = commentOn(files);
    expect(comment.match(/"\(\d.*"/g)).toEqual(['"(4) Asks"', '"(1, 3) Checks"', '"(4) Paid"', '"(2) fine"']);
    expect(comment).toMatch(/^1\. .*\n.*Who checks.*\n2\. .*\n.*Always.*\n3\. .*rename.*\n.*\n4\. .*add this arrow/m);
  });

  test('is left to the list when it is too large, when its review is not there, and in a terminal', () => {
    const large = edited(fullReview(), ({ diagrams: [{ nodes }] }) => {
      for (let n = 0; n < 23; n++) nodes.push({ id: `n${n}`, kind: 'process' });
    });
    for (const text of [
      commentOn({ ...files, 'review.json': large }),
      commentOn({ 'feedback.json': answers }),
      renderTerminalText(reportOn(files), TERMINAL_VIEW, false),
    ]) {
      expect([text.includes('flowchart'), text.includes('Always?')]).toEqual([false, true]);
    }
  });

  test('is the first thing to go when the comment must shrink', () => {
    const report = reportOn(files);
    const size = renderMarkdown(report, VIEW, COMMENT_LIMIT).length - 1;
    const shorter = renderMarkdown(report, VIEW, { ...COMMENT_LIMIT, size });
    expect(shorter).toContain('Always?');
    expect(shorter).not.toMatch(/flowchart|left out/);
  });
});
