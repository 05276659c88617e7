// Plays random histories against a model that knows nothing of digests, markers or receipts.
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { refuse } from '../fake-github/rest.js';
import { FakeGitHub } from '../fake-github/server.js';
import { feedback, review } from '../support/builders.js';
import { runBot } from '../support/harness.js';

/** `half` is completed by `whole`; the others contradict everything. */
const ANSWERS = {
  half: { limit: 'agree' },
  whole: { '*': 'agree' },
  against: { '*': 'disagree' },
  doubtful: { '*': 'partly' },
};
const fileOf = (name) => (name === 'broken' ? '{' : feedback(review(), ANSWERS[name], { respondent: { name } }));

const answer = fc.constantFrom(...Object.keys(ANSWERS));
const path = fc.constantFrom('a.feedback.json', 'b.feedback.json', 'c.feedback.json');
const nth = fc.nat(3);
const move = fc.oneof(
  { weight: 4, arbitrary: fc.record({ kind: fc.constant('write'), path, answer }) },
  {
    weight: 3,
    arbitrary: fc.record({
      kind: fc.constant('choose'),
      who: fc.constantFrom('maya', 'maya', 'will', 'agent[bot]'),
      nth,
    }),
  },
  fc.record({ kind: fc.constant('write'), path, answer: fc.constant('broken') }),
  fc.record({ kind: fc.constant('delete'), path }),
  fc.record({ kind: fc.constant('rename'), path, to: path }),
  fc.record({ kind: fc.constant('force-push'), path, answer }),
  fc.record({ kind: fc.constant('base-moves'), path, answer }),
  fc.record({ kind: fc.constantFrom('reopen', 'edit-receipt', 'edit-into-command'), nth }),
);
const step = fc.record({
  move,
  delivery: fc.oneof({ weight: 4, arbitrary: fc.constant('clean') }, fc.constant('lost'), fc.nat(14)),
  follow: fc.boolean(),
  nth,
});

class Scene {
  seen = new Set();
  /** What the latest valid command chose, and among which answers. */
  choice = undefined;
  pending = [];

  constructor(github) {
    this.github = github;
    github.pushTo('main', {});
    this.pull = github.openPull({});
  }

  nameOf(file) {
    const text = file && this.github.git.blobs.get(file.sha).toString();
    return text && text !== '{' ? JSON.parse(text).respondent.name : undefined;
  }

  get view() {
    const { git } = this.github;
    const [base, changes] = [git.files(this.pull.tip), git.changes(this.pull.tip, this.pull.head)];
    const names = (files) => files.map((file) => this.nameOf(file)).filter(Boolean);
    const present = names(
      Object.entries({ ...Object.fromEntries(base), ...changes }).flatMap(([name, file]) =>
        name.endsWith('.json') ? [file] : [],
      ),
    );
    const [brought, replaced] = [
      names(Object.values(changes)),
      names(Object.keys(changes).map((name) => base.get(name))),
    ];
    const all = new Set([...present, ...replaced, ...this.seen]);
    // A chosen copy is not forgotten when the base branch loses it.
    const lost = this.choice && !present.includes(this.choice.name) ? [this.choice.name] : [];
    for (const name of lost) all.add(name);
    if (
      all.has('whole') &&
      !present.includes('half') &&
      !(this.choice?.name === 'half' && this.choice.among.includes('whole'))
    )
      all.delete('half');
    return {
      present,
      brought,
      competing: brought.length + replaced.length + this.seen.size + lost.length > 0 ? [...all].sort() : [],
    };
  }

  get mayBeGreen() {
    const { present, competing } = this.view;
    const stands = this.choice && competing.every((name) => this.choice.among.includes(name));
    return competing.length < 2 || (stands && (present.length === 0 || present.includes(this.choice.name)));
  }

  offers() {
    return [
      ...(this.pull.report ?? '').matchAll(/^To choose .*\((half|whole|against|doubtful),.*\n\n```\n(.*)$/gm),
    ].map(([, name, command]) => ({ name, command }));
  }

  say(who, { name, command }) {
    const event = this.pull.say(who, command);
    if (who === 'maya')
      this.pending.push({
        id: event.comment.id,
        name,
        among: this.offers()
          .map((offer) => offer.name)
          .sort(),
      });
    return event;
  }

  play(next) {
    const { github, pull } = this;
    const offer = this.offers()[next.nth % this.offers().length];
    const file = github.git.files(pull.head).get(next.path);
    if (next.kind === 'write') return pull.push({ [next.path]: fileOf(next.answer) });
    if (next.kind === 'delete') return pull.push({ [next.path]: null });
    if (next.kind === 'rename' && file) return pull.push({ [next.path]: null, [next.to]: file });
    if (next.kind === 'force-push') return pull.forcePush({ [next.path]: fileOf(next.answer) });
    if (next.kind === 'base-moves') return github.pushTo('main', { [next.path]: fileOf(next.answer) });
    if (next.kind === 'choose' && offer) return this.say(next.who, offer);
    if (next.kind === 'reopen') return this.say('maya', { command: '/rounds reopen' });
    if (next.kind === 'edit-into-command' && offer)
      github.editComment(pull.say('maya', 'Hello').comment, offer.command);
    const receipt = pull.replies.findLast(({ body }) => body.includes(' receipt='));
    if (next.kind === 'edit-receipt' && receipt) {
      github.editComment(receipt, `${receipt.body}!`);
      this.choice = undefined;
    }
    return pull.event();
  }

  /** A command takes effect when the bot has answered it. */
  settle(faults) {
    for (const command of this.pending.splice(0)) {
      const reply = this.pull.replies.find(({ body }) => body.includes(`command=${command.id} `));
      if (!reply) this.pending.push(command);
      else if (!command.name && reply.body.includes('took back')) this.choice = undefined;
      else if (reply.body.includes('` chose ')) {
        if (String(command.among) !== String(this.view.competing)) faults.push({ acceptedOutdated: command });
        this.choice = command;
      }
    }
  }

  /** Holds every status that the run writes to the model. */
  async deliver(event, failFrom = Infinity) {
    const { github, pull } = this;
    const faults = [];
    github.forgetRequests();
    github.intercept = (request, answer) => {
      const n = github.requests.indexOf(request);
      if (n >= failFrom && n < failFrom + 3) return refuse(500, 'Injected');
      if (request.body?.state === 'success' && !this.mayBeGreen) faults.push({ greenOver: this.view });
      answer();
      if (request.body?.body?.startsWith('<!-- review-rounds report'))
        for (const name of this.view.brought) this.seen.add(name);
      this.settle(faults);
      return undefined;
    };
    // A push whose pull requests cannot be listed fails its job, and reaches none of them.
    await runBot(github, event).catch((failure) =>
      expect(failure.message).toMatch(/list the open pull requests.*Injected/),
    );
    expect(faults).toEqual([]);
    if (failFrom === Infinity && pull.status?.state === 'success') expect(this.mayBeGreen).toBe(true);
  }

  /** Does only what the comment says. */
  async followRemedy(n) {
    const { github, pull } = this;
    await this.deliver(pull.event());
    for (let tries = 0; pull.status.state !== 'success' && tries < 6; tries++) {
      const shown = pull.report.split('<details>')[0];
      const [, broken] = /^- \[`(\S+):1:\d+`\].*file-is-readable/m.exec(shown) ?? [];
      const [, commit, restored] = /^git fetch .* checkout (\w+) -- (\S+)$/m.exec(shown) ?? [];
      const [, blob, beside] = /^git fetch .* cat-file blob (\w+) > (\S+) /m.exec(shown) ?? [];
      if (broken) await this.deliver(pull.push({ [broken]: null }));
      else if (shown.includes('choose the one that counts'))
        await this.deliver(this.say('maya', this.offers()[n % this.offers().length]));
      else if (blob) await this.deliver(pull.push({ [beside]: github.git.blobs.get(blob) }));
      else await this.deliver(pull.push({ [restored]: github.git.files(commit).get(restored) }));
    }
    expect(pull.status.state).toBe('success');
  }

  /** Follows the remedy, then goes back to the state before unless `keep` says to carry on from there. */
  async tryRemedy(n, keep) {
    const { github, pull } = this;
    const world = structuredClone({ comments: github.comments, statuses: github.statuses });
    const [model, head] = [structuredClone({ seen: this.seen, choice: this.choice, pending: this.pending }), pull.head];
    await this.followRemedy(n);
    if (keep) return;
    Object.assign(github, world);
    Object.assign(this, model);
    pull.head = head;
  }
}

test('the status is never green while copies compete undecided, and the remedy in the comment always leads to green', async () => {
  const history = async (steps) => {
    const github = await FakeGitHub.start();
    try {
      const scene = new Scene(github);
      for (const { move: next, delivery, follow, nth: n } of steps) {
        const event = scene.play(next);
        if (delivery !== 'lost') await scene.deliver(event, delivery === 'clean' ? Infinity : delivery);
        await scene.tryRemedy(n, follow);
      }
    } finally {
      github.stop();
    }
  };
  await fc.assert(fc.asyncProperty(fc.array(step, { minLength: 4, maxLength: 10 }), history), {
    seed: Number(process.env.MODEL_SEED ?? 5),
    endOnFailure: Boolean(process.env.MODEL_RUNS),
    numRuns: Number(process.env.MODEL_RUNS ?? 30),
  });
}, 900_000);
