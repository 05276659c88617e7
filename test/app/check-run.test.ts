import { expect, test } from 'vitest';
import { buildCheckRun } from '../../src/app/check-run.js';
import { COPY_A, COPY_B, COPY_C } from '../support/builders.js';
import { reportOn } from '../support/harness.js';

test("the buttons are all copies and the first two, named within GitHub's 20 characters", () => {
  const report = reportOn({
    'a.feedback.json': { ...COPY_A, respondent: { name: 'Sam' } },
    'b.feedback.json': { ...COPY_B, respondent: { name: 'Alexandra Papadopoulou' } },
    'c.feedback.json': COPY_C,
  });
  const task = { kind: 'pull', number: 1 };
  const { actions } = buildCheckRun(
    { report, number: 1 },
    'c0ffee',
    task,
    'review-rounds',
    'https://github.example/a/b',
  );
  expect(actions.map(({ label }) => label)).toEqual(['Let all copies count', 'Choose Sam', 'Choose Alexandra Pa…']);
});
