import { FakeGitHub } from '../../test/fake-github/server.js';
import { feedback, review, TWO_COPIES } from '../../test/support/builders.js';
import { runAction } from '../../test/support/runner.js';
import { must, report } from './measure.js';

export async function requests(): Promise<void> {
  const github = await FakeGitHub.start();
  // Requests that overlap can be told from those in a row only if each takes a while.
  github.latencyMs = 40;
  const cost = async (event: object, gate: string): Promise<number> => {
    github.forgetRequests();
    must((await runAction(github, event)).outputs.gate === gate, `the gate should be ${gate}`);
    return github.requests.length;
  };
  const unrelated = await cost(github.openPull({ 'src/shop.ts': 'code' }).event(), 'pass');
  report('A pull request that touches no candidate', `${unrelated} requests`, '6', unrelated <= 6);
  const pull = github.openPull(TWO_COPIES);
  const first = await cost(pull.event(), 'blocked');
  report(
    'Two copies, first run',
    `${first} requests, ${github.depth} in a row`,
    '15, 8 in a row',
    first <= 15 && github.depth <= 8,
  );
  const choice = await cost(pull.say('maya', `/rounds choose ${pull.codes[0]}`), 'pass');
  report('The run that takes a choice', `${choice} requests`, '4 more than the first', choice <= first + 4);
  await cost(pull.event(), 'pass');
  report('A rerun when nothing changed', `${github.writes.length} writes`, 'none', github.writes.length === 0);
  for (const older of [1000, 9998]) {
    github.pushTo(
      'main',
      Object.fromEntries(Array.from({ length: older }, (_, n) => [`reviews/${n}.json`, feedback(review(`old-${n}`))])),
    );
    const crowded = await cost(github.openPull(TWO_COPIES).event(), 'blocked');
    report(
      `Two copies, ${older.toLocaleString('en')} older files on the base`,
      `${crowded} requests`,
      ...(older === 1000 ? (['30', crowded <= 30] as const) : []),
    );
  }
  github.stop();
}
