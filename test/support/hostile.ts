import { assess } from '../../src/library.js';
import { COMMENT_LIMIT, renderMarkdown } from '../../src/render/markdown.js';
import { pullRequestView } from '../../src/render/views.js';
import { APPROVAL, edited, feedback, fullReview, item, nextRound, PNG, VERDICT_SET } from './builders.js';

export const VIEW = pullRequestView('https://github.example/acme/shop', 'c0ffee'.padEnd(40, '0'));

/** Files in which every field that a file's author controls holds `text`: undecided, chosen, continued and invalid. */
export function casesWith(text, data = PNG) {
  const verdictSet = edited(VERDICT_SET, ({ options }) =>
    options.map((option) => Object.assign(option, { label: text })),
  );
  const asked = edited(
    { ...fullReview(), title: text, ask: text, intro: text, afterwards: text, verdictSet },
    ({ items, sections, diagrams }) => {
      diagrams[0].title = text;
      for (const each of items)
        Object.assign(each, {
          title: text,
          summary: text,
          body: text,
          approval: each.approval && { ...APPROVAL, action: text, scope: text, preview: text },
        });
      for (const each of sections) Object.assign(each, { label: text, description: text });
      sections[0].recommended.why = text;
      items[0].ref = text.replaceAll(':', '');
    },
  );
  asked.items[0].ref = `x${asked.items[0].ref}`;
  const answering = (verdict, pick) =>
    feedback(
      asked,
      { purge: ['approve', text], limit: ['agree', text], '*': [verdict, text] },
      {
        picks: { payout: pick },
        respondent: { name: text, role: text },
        addedItems: [{ id: 'added-1', title: text, body: text, verdict, note: text }],
        requests: [{ itemId: 'limit', title: text, kind: 'explain', note: text }],
        comments: [{ id: 'comment-1', diagram: 'path', node: 'ask', label: text, note: text }],
        proposals: [{ id: 'proposal-1', diagram: 'path', op: 'rename', node: 'ask', text, label: text, why: text }],
        pictures: [{ id: 'picture-1', on: 'voucher', onTitle: text, type: 'image/png', width: 1, height: 1, data }],
      },
    );
  const path = `a${text}.feedback.json`;
  const copies = {
    'review.json': asked,
    [path]: answering('disagree', 'credit'),
    'b.feedback.json': answering('partly', 'card'),
  };
  const second = nextRound(asked, [item('voucher', { title: text, reply: text })], { title: text });
  return [
    { files: copies, chosen: [] },
    { files: copies, chosen: [path] },
    { files: { ...copies, '2.review.json': second }, chosen: [path] },
    { files: { [path]: { ...copies[path], [`x${text}`]: 1 } }, chosen: [] },
  ];
}

export const reportsWith = (text) =>
  casesWith(text).map(({ files, chosen }) =>
    assess(
      Object.entries(files).map(([name, content]) => ({ path: name, content: JSON.stringify(content) })),
      { chosen, now: new Date('2026-12-10') },
    ),
  );

export const commentsWith = (text) => reportsWith(text).map((report) => renderMarkdown(report, VIEW, COMMENT_LIMIT));

/** What a reader should see of a text: the same characters, with those that do not show spelt out. */
export const asShown = (text) =>
  text
    .replace(/[^\P{Cc}\s]|\u202e/gu, (c) => `\\u${c.charCodeAt(0).toString(16).padStart(4, '0')}`)
    .replace(/\s+/g, ' ')
    .trim();

/** What GitHub acts on in text that is not code. */
export const ACTIVE = /@\w|#\d|\bGH-\d|:\/\/|\bwww\.|:tada:|\$|\[!(?!CAUTION)|\bdeadbeef1\b/;
