import { FakeGitHub } from '../../test/fake-github/server.js';
import { pushAmidManyPulls } from '../../test/support/many-pulls.js';
import { runAction } from '../../test/support/runner.js';
import { must, report } from './measure.js';

export async function push(): Promise<void> {
  const github = await FakeGitHub.start();
  const scene = pushAmidManyPulls(github);
  await runAction(github, scene.push);
  must(
    scene.affected.every(({ status }) => status?.state === 'failure'),
    'the three should be blocked',
  );
  const cost = github.requests.length;
  report('A push, with 1,000 open pull requests of which 3 are affected', `${cost} requests`, '60', cost <= 60);
  github.stop();
}
