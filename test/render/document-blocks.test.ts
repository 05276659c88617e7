import { expect, test } from 'vitest';
import { feedback } from '../support/builders.js';
import { PLAN, PLAN_PATH, reviewOf } from '../support/documents.js';
import { runBot, startGitHub } from '../support/harness.js';

async function commentOn(files) {
  const github = await startGitHub();
  const pull = github.openPull(files);
  await runBot(github, pull.event());
  return pull.report.replaceAll(`${pull.head}/`, 'HEAD/');
}

test('each question links to its lines, and its tables and code keep their layout', async () => {
  const plan = PLAN.replace('on its way.', 'on its way.\n\n```mermaid\nif (@sam)\n\tmail();\n```');
  const comment = await commentOn({ [PLAN_PATH]: plan, 'a.review.json': reviewOf(plan) });
  expect(comment).toMatch(/Rule 2: Limits\*\* · \[lines 15-21\]\(\S+\/blob\/HEAD\/docs\/plan.md\?plain=1#L15-L21\)/);
  expect(comment).toMatch(/To the card.*\[line 34\]/);
  expect(comment).toContain('> ```\n> | Amount | Approver |\n> | ------ | -------- |\n> | 500    | Finance  |\n> ```');
  expect(comment).toContain('> ```\n> if (@sam)\n>     mail();\n> ```');
});

test("a gap links to its lines, and someone else's ref stays text", async () => {
  const asked = reviewOf(PLAN);
  asked.items[1].ref = '../../secret.md#L1-L2@3fa9c2d1';
  const comment = await commentOn({
    [PLAN_PATH]: PLAN,
    'a.review.json': asked,
    'a.feedback.json': feedback(asked, { '*': 'disagree' }),
  });
  expect(comment).toMatch(/Rule 1: Vouchers.*\[lines 9-13\]/);
  expect([comment.includes('`../../secret.md#L1-L2@3fa9c2d1`'), /\]\(\S*secret/.test(comment)]).toEqual([true, false]);
});
