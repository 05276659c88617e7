import { describe, expect, test } from 'vitest';
import { madeFrom, PLAN, reviewOf } from '../../support/documents.js';

const titlesOf = (markdown, options = {}) => reviewOf(markdown, options).items.map(({ title }) => title);
const LONG = 'Words that take up room. '.repeat(10);

describe('options', () => {
  const record = (decision, heading = 'Considered Options') =>
    `# Store\n\n## Context\n\nWhy.\n\n## ${heading}\n\n1. PostgreSQL - relational\n2. Redis\n3. Redis Cluster\n\n## Decision\n\n${decision}\n\n## Pros and cons\n\n### Redis\n\nFast.`;
  const recommendedIn = (markdown) => reviewOf(markdown).sections?.[0].recommended?.itemId;

  test('a heading that repeats an option is its body, and the deciding text is the reason', () => {
    expect(reviewOf(record('Chosen option: "Redis", because we run it.'))).toMatchObject({
      sections: [
        { mode: 'choose-one', recommended: { itemId: 'redis', why: 'Chosen option: "Redis", because we run it.' } },
      ],
      items: [{ title: 'PostgreSQL - relational' }, { title: 'Redis', body: 'Fast.' }, { title: 'Redis Cluster' }],
    });
  });

  test.each([
    ['We will use **PostgreSQL** rather than Redis.', 'postgresql-relational'],
    ['Redis Cluster.', 'redis-cluster'],
    ['We talked for long. We chose Redis, since PostgreSQL is slow.', 'redis'],
    ['We will not use Redis. We go with PostgreSQL.', 'postgresql-relational'],
    ['Chosen option: "A relational store", because we know it.', undefined],
    ['Chosen option: "Relational store", because we know it.', 'postgresql-relational'],
    ['We rejected Redis.', undefined],
    ['Redis is not good enough.', undefined],
    ['Redis or PostgreSQL.', undefined],
  ])('%j recommends %s', (decision, id) => {
    expect(recommendedIn(record(decision))).toBe(id);
  });

  test('a decision that names no option is a question of its own', () => {
    expect(titlesOf(record('Something else.')).at(-1)).toBe('Decision');
  });

  test('alternatives are options only where one of them is said to be chosen', () => {
    expect(recommendedIn(record('Chosen alternative: Redis', 'Alternatives considered'))).toBe('redis');
    expect(titlesOf(record('Use SQLite, and Redis as a cache.', 'Alternatives considered'))).toEqual([
      'Alternatives considered',
      'Decision',
      'Pros and cons',
    ]);
  });

  test('a mark may stand before the chosen option', () => {
    const markdown = '## Options\n1. MySQL\n2. (SELECTED) Postgres\n## Effects\n### Option 2: Postgres\nOpen.';
    expect([titlesOf(markdown).length, recommendedIn(markdown)]).toEqual([2, 'selected-postgres']);
  });

  test('a decision record whose sections all end in lists is no outline', () => {
    const markdown = '# T\n## Options\n- Red\n- Blue\n## Decision\nChosen option: Blue, because\n- it is calm';
    expect([titlesOf(markdown), recommendedIn(markdown)]).toEqual([['Red', 'Blue'], 'blue']);
  });

  test.each([
    ['Gewählte Option: "Redis", weil wir es betreiben.', ['Redis', 'Kafka'], 'redis'],
    ['Redis nehmen wir nicht.', ['Redis', 'Kafka', 'Entscheidung'], undefined],
  ])('headings are known in other languages, where %j asks %j and recommends %s', (decision, titles, id) => {
    const markdown = `# T\n## Kontext\nWarum.\n## Betrachtete Optionen\n- Redis\n- Kafka\n## Entscheidung\n${decision}`;
    expect([titlesOf(markdown), recommendedIn(markdown)]).toEqual([titles, id]);
  });

  test('subheadings are options, and may say which was chosen', () => {
    const markdown = '## 2. Options\n### Option A – Queue\nx\n### Option B – Stream (chosen)\ny\n### Comparison\nz';
    expect([titlesOf(markdown).length, recommendedIn(markdown)]).toEqual([2, 'option-b-stream-chosen']);
  });

  test('each list of options has its own decision', () => {
    const part = (name, chosen) => `## ${name}\n### Options\n- Red\n- Blue\n### Decision\n${chosen}.\n`;
    const { sections, items } = reviewOf(`# T\n${part('Walls', 'Red')}${part('Doors', 'Blue')}`);
    const picks = sections.map(({ label, recommended }) => [
      label,
      items.find(({ id }) => id === recommended.itemId).title,
    ]);
    expect(picks).toEqual([
      ['Walls: Options', 'Red'],
      ['Doors: Options', 'Blue'],
    ]);
  });
});

test.each([
  [
    'labelled headings, at the outermost level',
    `# T\n## Phase 1: A\n### Step 1\n${LONG}\n### Step 2\n## Phase 2: B\nx\n## Notes\ny`,
    ['Phase 1: A', 'Phase 2: B'],
  ],
  [
    'a bare label with its first sentence',
    '## Story 1\n**User story:** I pay. Then go.\n## Story 2\n- I leave',
    ['Story 1: I pay.', 'Story 2: I leave'],
  ],
  ['labels in any language', '# 计划\n## 需求1：退款\n内容\n## 需求2：发票\n内容', ['需求1：退款', '需求2：发票']],
  [
    'numbered sections, but none that informs',
    '## 1. Introduction\nx\n## 2. Design\ny\n## 3. References\nz',
    ['Design'],
  ],
  ['tasks, with 3.1 in 3', '# T\n- [x] 2. A\n- [ ] 3. B\n- [-] 3.1 C\n- [ ]* 3.2 D\n- [ ] 31. E', ['A', 'B', 'E']],
  ['the rows of a table', '# T\n| Check | Done |\n|-|-|\n| Log in | [x] |\n| Log out | [ ] |', ['Log in', 'Log out']],
  [
    'sections, where the rest covers little',
    `# T\n## Status\nDraft\n## Design\n${LONG}\n## Needs\n- N-1 a\n- N-2 b`,
    ['Design', 'N-1 a', 'N-2 b'],
  ],
  ['open questions that ask', `## Design\nx\n## Open questions\nSome remain.\n\nWho pays?`, ['Design', 'Who pays?']],
  ['no open question where there is none', '## Design\nx\n## Unresolved questions\n- None.', ['Design']],
  ['setext headings', 'Plan\n====\nZiel\n----\nSchneller.\n\nWeg\n---\nKarte.', ['Ziel', 'Weg']],
  [
    'sections that are all written with #',
    '# Refunds\nStatus: draft\n# Design\nx.\n# Rollout\ny.',
    ['Design', 'Rollout'],
  ],
  ['a list without a title', '- a\n- b', ['a', 'b']],
  ['text without any shape, as a whole', 'We refund sooner. It is fair.\n\nMore.', ['We refund sooner.']],
  ['a document that only informs', '# T\n## Context\nx', ['Context']],
])('asks about %s', (_, markdown, titles) => {
  expect(titlesOf(markdown)).toEqual(titles);
});

test('entries and rows keep the ids that the document gives them', () => {
  const markdown =
    '## A\n- **FR-001**: Pay\n- FR-002 Leave\n\n## B\n| Id | Case | Steps |\n|-|-|-|\n| TC1 | Log in | Tap |\n| TC2 | Log out | |';
  expect(reviewOf(markdown).items).toMatchObject([
    { id: 'fr-001', title: 'FR-001: Pay' },
    { id: 'fr-002' },
    { id: 'tc1', title: 'Log in', body: 'Id: TC1\n\nSteps: Tap' },
    { id: 'tc2' },
  ]);
});

test('the marks work in any document', () => {
  expect(reviewOf('# T\n## Rules\nWe refund all.\n### Worries (doubts)\nFraud may rise.').sections).toMatchObject([
    { label: 'Worries', kind: 'challenge' },
  ]);
  expect(reviewOf(PLAN).sections[0]).toMatchObject({ mode: 'choose-one', recommended: { why: 'customers expect it' } });
});

test('front matter, comments and boxes reach no question, and HTML gives its text', () => {
  const markdown =
    '---\nowner: hush\n---\n<h1 align="center">Plan</h1>\n\n## A <a name="a"></a> <!-- hush -->\n<details><summary>More</summary>\n<!-- hush -->\n</details>\n\n- [x] Use List<String> <!-- hush -->\n\n## A\nAgain.';
  const { review, hidden } = madeFrom(markdown);
  expect(review).toMatchObject({
    title: 'Plan',
    items: [{ title: 'A', body: 'More\n\n- Use List<String>' }, { title: 'A' }],
  });
  expect(hidden.map(({ lines }) => lines.first)).toEqual([1, 6, 7, 11]);
});

test('a body keeps its lines, and the layout of its tables and code', () => {
  const body = 'One\ntwo\n\n| a   | b |\n| --- | - |\n| ccc | d |\n\n```js\nif (a)\n  b();\n```';
  expect(reviewOf(`## A\nOne\ntwo\n\n|a|b|\n|-|-|\n|ccc|**d**|\n\n~~~js\nif (a)\n  b();\n~~~`).items[0].body).toBe(
    body,
  );
});

test('a long title or body is cut at a word, and says so', () => {
  const [{ title, body }] = reviewOf(`- [ ] ${'word '.repeat(1000)}\n- [ ] b`).items;
  expect(title).toMatch(/^(word ){50,59}word…$/);
  expect(body).toMatch(/^(word ){700,}word… \(cut short.*\)$/);
});

test('--from takes what stands under each heading', () => {
  expect(titlesOf(PLAN, { from: ['context', 'Rule 2', 'Payout'] })).toEqual([
    'Context',
    'Finance',
    'To the card',
    'As store credit',
  ]);
  expect(() => madeFrom(PLAN, { from: ['Rules'] })).toThrow(
    /no heading "Rules". Its headings are "Refunds", "Context"/,
  );
});

test.each([
  ['<!-- only this -->\n\n---', 1, 'no text'],
  [`# T\n- a\n\n  b\n  ghp\\_${'a'.repeat(36)}`, 5, 'like a GitHub token. Take it out'],
  ['# T\n- [[fill in: what]]', 2, 'marker'],
])('%j is refused at line %i: %s', (markdown, line, words) => {
  expect(madeFrom(markdown).problems).toEqual([{ line, severity: 'error', message: expect.stringContaining(words) }]);
});

test('labelled parts that are little of their section do not stand for it', () => {
  const stories = '### Stories\n#### Story 1\nOne.\n#### Story 2\nTwo.';
  expect(titlesOf(`# T\n## Summary\n${LONG}\n## Proposal\n${LONG}\n${stories}`)).toEqual(['Summary', 'Proposal']);
});

test('a title takes neither code nor a bare number', () => {
  expect(titlesOf('## Model 1\n```\na\n```\n## Model 2\nIt is flat.')).toEqual(['Model 1', 'Model 2: It is flat.']);
  expect(titlesOf('## 1 - Speed\na\n## 2 - Cost\nb')).toEqual(['Speed', 'Cost']);
});
