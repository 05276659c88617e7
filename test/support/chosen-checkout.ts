import { review, TWO_COPIES } from './builders.js';
import { commitAll, git, writeFiles } from './checkout.js';
import { folderWith, runBot, startGitHub } from './harness.js';
import { cli } from './process.js';

export const CHOICE = 'reviews/refunds.choice.json';
export const REASON = 'Finance has the last word.';

/** A pull request in which maya has chosen the copy that agrees, and a real checkout of its branch. */
export async function chosenCheckout({ owner = 'acme', prefix = '/api/v3' } = {}) {
  const github = await startGitHub({ prefix });
  const round = Object.entries({ ...TWO_COPIES, 'review.json': review() });
  const files = Object.fromEntries(round.map(([name, content]) => [`reviews/${name}`, content]));
  const pull = github.openPull(files, { owner });
  await runBot(github, pull.event());
  const { codes } = pull;
  const say = (command) => runBot(github, pull.say('maya', command));
  await say(`/rounds choose ${codes[1]} ${REASON}`);

  const cwd = commitAll(folderWith({ 'src/shop.txt': 'A shop.' }));
  git(cwd, 'switch', '--create', pull.branch);
  git(cwd, 'remote', 'add', 'origin', `${github.origin}/${owner}/shop.git`);
  commitAll(writeFiles(cwd, files));
  const loggedIn = { LOGGED_IN_TO: new URL(github.origin).host };
  const run = (args, { env = loggedIn, inside = '' } = {}) => cli(args, { cwd: `${cwd}/${inside}`, env });
  return { github, pull, codes, say, cwd, run, changes: () => git(cwd, 'status', '--porcelain') };
}
