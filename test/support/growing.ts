// Inputs of any size, for the tests and the benchmark of linear time.

import { assess } from '../../src/gate/assess.js';
import { EMPTY_CONVERSATION } from '../../src/gate/conversation.js';
import { checkoutFiles } from '../../src/gate/files.js';
import { picturesOf } from '../../src/gate/pictures.js';
import { buildLog } from '../../src/log/log.js';
import { readDocument } from '../../src/protocol/read.js';
import { COMMENT_LIMIT, renderMarkdown } from '../../src/render/markdown.js';
import { renderPage } from '../../src/render/page/page.js';
import { renderTerminalText } from '../../src/render/terminal.js';
import { FOLDER_VIEW, TERMINAL_VIEW } from '../../src/render/views.js';
import { bytesOf } from '../fake-github/git.js';
import { feedback, item, review } from './builders.js';

const times = (count, make) => Array.from({ length: count }, (_, n) => make(n));
const withAnswers = (asked, answers, more = {}) => ({
  [`${asked.id}.review.json`]: asked,
  [`${asked.id}.feedback.json`]: feedback(asked, answers, more),
});
const continuing = (n) => (n ? { continues: `r${n - 1}` } : {});
const merged = (folders) => Object.assign({}, ...folders);

function documentsOf(files) {
  return Object.entries(files).map(([path, content]) =>
    readDocument({ path, content: bytesOf(content), blob: 'b'.repeat(40), commit: 'c'.repeat(40) }, 0),
  );
}

/** Each round drops the five gaps and the added item of the one before. */
const droppingChain = (rounds) =>
  merged(
    times(rounds, (n) => {
      const items = times(5, (m) => item(`q${n}-${m}`, { title: `Question ${m}` }));
      const addedItems = [{ id: 'added-1', title: `Point ${n}`, verdict: 'unset', note: null }];
      return withAnswers(review(`r${n}`, items, continuing(n)), { '*': 'disagree' }, { addedItems });
    }),
  );

/** One gap stays open throughout, and each round has a second successor that awaits answers. */
const forkingChain = (rounds) =>
  merged(
    times(rounds, (n) => ({
      ...withAnswers(review(`r${n}`, ['limit'], continuing(n)), { '*': 'disagree' }),
      [`fork${n}.review.json`]: review(`fork${n}`, ['limit'], continuing(n + 1)),
    })),
  );

const fan = (rounds) =>
  merged([
    withAnswers(review('r0'), { '*': 'disagree' }),
    ...times(rounds, (n) => ({ [`${n}.review.json`]: review(`next${n}`, ['other'], continuing(1)) })),
  ]);

const unansweredChain = (rounds) =>
  merged(times(rounds, (n) => ({ [`r${n}.review.json`]: review(`r${n}`, ['limit'], continuing(n)) })));

const separateReviews = (count) =>
  merged(
    times(count, (n) => ({
      ...withAnswers(review(`r${n}`, [`a${n}`]), { '*': 'disagree' }),
      [`new${n}.review.json`]: review(`new${n}`, [`b${n}`]),
    })),
  );

const copies = (count) =>
  merged(
    times(count, (n) => ({
      [`${n}.feedback.json`]: feedback(
        review(),
        { '*': ['disagree', `Note ${n}`] },
        { respondent: { name: `P ${n}` } },
      ),
    })),
  );

function notes(note) {
  const ids = times(10, (n) => `q${n}`);
  return withAnswers(review('notes', ids), { '*': ['disagree', note] });
}

function diagramComments(count, id = 'r0', more = {}) {
  const nodes = times(count, (n) => ({ id: `n${n}`, kind: 'process', label: `Box ${n}` }));
  const comments = nodes.map(({ id, label }, n) => ({
    id: `comment-${n + 1}`,
    diagram: 'd',
    node: id,
    label,
    note: 'Why?',
  }));
  const diagrams = [{ id: 'd', kind: 'flowchart', title: 'Flow', nodes, edges: [] }];
  return withAnswers(review(id, ['limit'], { diagrams, ...more }), { '*': 'agree' }, { comments });
}

/** Each round drops the two one-word comments of the one before. */
const commentedChain = (rounds) => merged(times(rounds, (n) => diagramComments(2, `r${n}`, continuing(n))));

function picturedReviews(count) {
  const data = Buffer.from('89504e470d0a1a0a', 'hex').toString('base64');
  const pictures = [
    { id: 'picture-1', on: 'limit', onTitle: 'About limit', type: 'image/png', width: 1, height: 1, data },
  ];
  return merged(times(count, (n) => withAnswers(review(`r${n}`, ['limit']), { '*': 'disagree' }, { pictures })));
}

function folderOf(filesOf) {
  return (size) => {
    const files = filesOf(size);
    return () => checkoutFiles(documentsOf(files));
  };
}

function removalOf(filesOf) {
  return (size) => {
    const files = filesOf(size);
    return () => {
      const [staying, ...replaced] = documentsOf(files);
      return { ...checkoutFiles([staying]), replaced };
    };
  };
}

/** `size` is the larger one in the benchmark. `prepare` makes the files, and returns what reads them. */
export const GROWING = [
  { name: 'rounds that each drop five gaps', size: 800, prepare: folderOf(droppingChain) },
  { name: 'rounds that each drop two short comments', size: 800, prepare: folderOf(commentedChain) },
  { name: 'rounds of a chain that forks at each', size: 800, prepare: folderOf(forkingChain) },
  { name: 'rounds that continue the same one', size: 800, prepare: folderOf(fan) },
  { name: 'rounds without answers', size: 800, prepare: folderOf(unansweredChain) },
  { name: 'pairs of separate reviews', size: 1000, prepare: folderOf(separateReviews) },
  { name: 'reviews with a picture', size: 1000, prepare: folderOf(picturedReviews) },
  { name: 'differing copies', size: 3000, prepare: folderOf(copies) },
  { name: 'differing copies that are removed', size: 3000, prepare: removalOf(copies) },
  { name: 'comments on a diagram', size: 2000, prepare: folderOf(diagramComments) },
  {
    name: 'characters of `$ ` in each of ten notes',
    size: 4000,
    prepare: folderOf((length) => notes('$ '.repeat(length / 2))),
  },
  {
    name: 'characters of `@a ` in each of ten notes',
    size: 4000,
    prepare: folderOf((length) => notes('@a '.repeat(length / 3))),
  },
];

/** The report, the comment, the terminal's text, the page and the log. */
export function everyOutputOf(files) {
  const report = assess(files, EMPTY_CONVERSATION, { failOn: [] });
  return {
    report,
    comment: renderMarkdown(report, FOLDER_VIEW, COMMENT_LIMIT),
    terminal: renderTerminalText(report, TERMINAL_VIEW, false),
    page: renderPage(report, FOLDER_VIEW, picturesOf(report, files)),
    log: buildLog(files),
  };
}
