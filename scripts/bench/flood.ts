import { FakeGitHub } from '../../test/fake-github/server.js';
import { TWO_COPIES } from '../../test/support/builders.js';
import { runAction } from '../../test/support/runner.js';
import { must, report } from './measure.js';

export async function flood(): Promise<void> {
  const github = await FakeGitHub.start();
  const pull = github.openPull(TWO_COPIES);
  await runAction(github, pull.event());
  const command = `/rounds choose ${pull.codes[0]}`;
  for (let n = 0; n < 1000; n++) pull.say(`stranger-${n}`, command);
  github.forgetRequests();
  must(
    (await runAction(github, pull.say('maya', command))).outputs.gate === 'pass',
    "the maintainer's choice should count",
  );
  const cost = github.requests.length;
  report("A maintainer's command behind 1,000 from strangers", `${cost} requests`, '80', cost <= 80);
  github.stop();
}
