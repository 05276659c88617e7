// Plays random histories of answering by comment against a model that knows only who said what.
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { refuse } from '../fake-github/rest.js';
import { FakeGitHub } from '../fake-github/server.js';
import { review } from '../support/builders.js';
import { filesToSync, runBot } from '../support/harness.js';

const VERSIONS = ['Refund rules', 'Refund rules, reworded'].map((title) => review('refunds', undefined, { title }));
const who = fc.constantFrom('tess', 'will');
const kinds = (weight, ...names) => ({ weight, arbitrary: fc.constantFrom(...names) });
const step = fc.record({
  kind: fc.oneof(
    kinds(4, 'answer'),
    kinds(2, 'sync'),
    kinds(5, 'withdraw', 'delete-receipt', 'edit-receipt', 'delete-file', 'reword', 'force-push', 'choose'),
  ),
  who,
  number: fc.integer({ min: 1, max: 3 }),
  verdict: fc.constantFrom('agree', 'disagree', 'partly'),
  failFrom: fc.oneof({ weight: 3, arbitrary: fc.constant(Infinity) }, fc.nat(12)),
});

class Scene {
  /** By person: the verdicts that the bot has accepted, the version of the review that they were given to, and their receipt. */
  accepted = new Map();
  pending = [];
  version = 0;

  constructor(github, inputs) {
    Object.assign(this, { github, inputs });
    github.required.branches = ['main'];
    this.pull = github.openPull({ 'review.json': VERSIONS[0] });
  }

  /** The verdicts in each of a person's files on the branch. */
  filesOf(person) {
    const { git } = this.github;
    const files = [...git.files(this.pull.head)].filter(([path]) => path.startsWith(`refunds.${person}.`));
    return files.map(([, { sha }]) =>
      JSON.parse(git.blobs.get(sha))
        .responses.map(({ verdict }) => verdict)
        .join(),
    );
  }

  isCommitted(person) {
    return this.filesOf(person).includes(this.accepted.get(person)?.verdicts.join());
  }

  get wouldLose() {
    return [...this.accepted].filter(([person, { version }]) => version !== this.version || !this.isCommitted(person));
  }

  say(author, body, effect) {
    const event = this.pull.say(author, body);
    this.pending.push({ id: event.comment.id, effect });
    return event;
  }

  spoilReceipt(person, spoil) {
    const given = this.accepted.get(person);
    if (!given?.receipt) return;
    spoil(given.receipt);
    given.receipt = undefined;
  }

  moves = {
    answer: ({ who, number, verdict }) =>
      this.say(who, `/rounds answer ${this.report.reviews[0].answerCode}\n${number} ${verdict}`, (receipt) => {
        const earlier = this.accepted.get(who);
        const amends = earlier?.version === this.version && (earlier.receipt || this.isCommitted(who));
        const verdicts = (amends ? earlier.verdicts : ['unset', 'unset', 'unset']).with(number - 1, verdict);
        this.accepted.set(who, { verdicts, version: this.version, receipt });
      }),
    withdraw: ({ who }) => this.say('maya', `/rounds withdraw ${who}`, () => this.accepted.delete(who)),
    sync: async () => this.pull.push(await filesToSync(this.github, this.pull, this.inputs)),
    'delete-receipt': ({ who }) => this.spoilReceipt(who, (receipt) => this.github.deleteComment(receipt)),
    'edit-receipt': ({ who }) =>
      this.spoilReceipt(who, (receipt) => this.github.editComment(receipt, `${receipt.body}!`)),
    'delete-file': ({ who }) => this.pull.push({ [`refunds.${who}.feedback.json`]: null }),
    reword: () => {
      this.version = 1 - this.version;
      return this.pull.push({ 'review.json': VERSIONS[this.version] });
    },
    'force-push': () => this.pull.forcePush({ 'review.json': VERSIONS[this.version] }),
    choose: ({ number }) => {
      const copies = this.report.reviews[0].copies.filter(({ dropped }) => !dropped);
      return copies.length ? this.pull.say('maya', `/rounds choose ${copies[number % copies.length].code}`) : undefined;
    },
  };

  /** A command takes effect with its receipt. */
  settle() {
    for (const command of this.pending.splice(0)) {
      const reply = this.pull.replies.find(({ body }) => body.includes(`command=${command.id} `));
      if (!reply) this.pending.push(command);
      else if (reply.body.includes(' receipt=')) command.effect(reply);
    }
  }

  /** After every single request, a merge must be either refused or harmless. */
  async deliver(event = this.pull.event(), failFrom = Infinity) {
    const { github, pull } = this;
    const lost = [];
    github.forgetRequests();
    github.intercept = (request, answer) => {
      const n = github.requests.indexOf(request);
      if (n >= failFrom && n < failFrom + 3) return refuse(500, 'Injected');
      answer();
      this.settle();
      if (pull.status?.state === 'success') lost.push(...this.wouldLose);
      return undefined;
    };
    const { report } = await runBot(github, event, this.inputs);
    github.intercept = undefined;
    expect(lost).toEqual([]);
    if (report.gate !== 'error') this.report = report;
  }

  /** What the first error says to do. */
  remedy() {
    const [{ code, message }] = this.report.findings;
    const [, person] = /"\/rounds withdraw (\w+)"/.exec(message) ?? [];
    if (person) return this.moves.withdraw({ who: person });
    if (code === 'copies-agree' || code === 'chosen-copy-is-present') return this.moves.choose({ number: 0 });
    expect(message).toContain('review-rounds sync');
    return this.moves.sync();
  }
}

test('no accepted answer can be lost to a merge, and the remedies always lead to green', async () => {
  const holds = async (steps, commits) => {
    const github = await FakeGitHub.start();
    try {
      const scene = new Scene(github, { commit: String(commits) });
      await scene.deliver();
      for (const next of steps) {
        await scene.deliver((await scene.moves[next.kind](next)) || undefined, next.failFrom);
        if (next.failFrom !== Infinity) await scene.deliver();
      }
      for (let tries = 0; scene.pull.status.state !== 'success' && tries < 8; tries++)
        await scene.deliver(await scene.remedy());
      expect([scene.pull.status.state, scene.wouldLose], JSON.stringify(scene.report.findings)).toEqual([
        'success',
        [],
      ]);
    } finally {
      github.stop();
    }
  };
  await fc.assert(fc.asyncProperty(fc.array(step, { minLength: 4, maxLength: 10 }), fc.boolean(), holds), {
    seed: Number(process.env.MODEL_SEED ?? 5),
    endOnFailure: true,
    numRuns: Number(process.env.MODEL_RUNS ?? 25),
  });
}, 900_000);
