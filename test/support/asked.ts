import { review } from './builders.js';
import { filesToSync, runBot, startGitHub } from './harness.js';

export const LINES = '1 Disagree: Customers lose the rest.\n2-3 agree';

/** A pull request whose questions are shown. `code` is that of the review as it was then, and `answerAnew` takes the present one. */
export async function asked({ inputs = {}, files = { 'reviews/review.json': review() }, hasGraphql = true } = {}) {
  const github = Object.assign(await startGitHub(), { hasGraphql });
  github.required.branches = ['main'];
  const pull = github.openPull(files);
  const run = async (event = pull.event()) => (await runBot(github, event, inputs))?.report;
  const code = (await run()).reviews[0].answerCode;
  return {
    github,
    pull,
    run,
    code,
    answer: (lines = LINES, who = 'tess') => run(pull.say(who, `/rounds answer ${code}\n${lines}`)),
    answerAnew: async (lines, who = 'tess') =>
      run(pull.say(who, `/rounds answer ${(await run()).reviews[0].answerCode}\n${lines}`)),
    sync: async () => run(pull.push(await filesToSync(github, pull, inputs))),
    toSync: () => filesToSync(github, pull, inputs),
    reply: () => pull.replies.at(-1).body,
  };
}

/** The texts of a comment's fenced blocks. */
export function blocksIn(body) {
  return [...body.matchAll(/^(`{3,})\n(.*?)\n\1$/gms)].map(([, , text]) => text);
}
