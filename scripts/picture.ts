// Makes docs/comment.png from the comment that the built Action writes for examples/two-reviewers, and measures it
// at the width of a phone.
import { FakeGitHub } from '../test/fake-github/server.js';
import { exampleFiles } from '../test/support/examples.js';
import { runAction } from '../test/support/runner.js';
import { measure, photograph } from './browser.js';

const PHONE = { width: 390, commandsEnd: 600, height: 1600 };

const github = await FakeGitHub.start();
try {
  const pull = github.openPull(exampleFiles('two-reviewers'));
  await runAction(github, pull.event('opened'));
  await photograph([pull.report], 780, 'docs/comment.png', 1.5);
  const { commandsEnd, height } = await measure(pull.report, PHONE.width);
  console.log(`At ${PHONE.width} px, the commands end at ${commandsEnd} px (at most ${PHONE.commandsEnd}).`);
  console.log(`With its folds closed, the comment is ${height} px long (under ${PHONE.height}).`);
  if (commandsEnd > PHONE.commandsEnd || height >= PHONE.height) process.exitCode = 1;
} finally {
  github.stop();
}
