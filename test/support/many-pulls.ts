import { COPY_A, COPY_B, feedback, review } from './builders.js';

const OTHER_WORK = [
  (n) => ({ [`src/${n}.ts`]: 'code' }),
  (n) => ({ [`src/${n}.ts`]: 'code', [`docs/${n}.md`]: 'words' }),
  (n) => ({ [`reviews/${n}.feedback.json`]: feedback(review(`other-${n}`)) }),
  (n) => ({ [`site/${n}.html`]: '<p>Hello</p>' }),
];

/** 1,000 open pull requests and a push that affects three. Of the rest, a quarter touch other reviews and a quarter only HTML. */
export function pushAmidManyPulls(github) {
  github.pushTo('main', { 'reviews/old.review.json': review('old') });
  const affected = [];
  for (let n = 0; n < 1000; n++) {
    if (n % 400 === 150) affected.push(github.openPull({ [`reviews/${n}.feedback.json`]: COPY_B }));
    else github.openPull(OTHER_WORK[n % 4](n));
  }
  return { affected, push: github.pushTo('main', { 'reviews/a.feedback.json': COPY_A }) };
}
