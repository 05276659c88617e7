// Plays random histories of answering by comment against a model that knows only who said what.
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { refuse } from '../fake-github/rest.js';
import { FakeGitHub } from '../fake-github/server.js';
import { item, review } from '../support/builders.js';
import { filesToSync, runBot } from '../support/harness.js';

const UNSET = ['unset', 'unset', 'unset'];
const who = fc.constantFrom('tess', 'will');
const kinds = (weight, ...names) => ({ weight, arbitrary: fc.constantFrom(...names) });
const step = fc.record({
  kind: fc.oneof(
    kinds(4, 'answer'),
    kinds(2, 'sync'),
    kinds(3, 'open-another', 'open-another', 'answer-and-open-another', 'sync-and-reword'),
    kinds(3, 'reword-question', 'reword-question', 'rename', 'answer-while-locked'),
    kinds(5, 'withdraw', 'delete-receipt', 'edit-receipt', 'delete-file', 'reword', 'force-push', 'choose'),
  ),
  who,
  number: fc.integer({ min: 1, max: 3 }),
  verdict: fc.constantFrom('agree', 'disagree', 'partly', 'unset'),
  failFrom: fc.oneof({ weight: 3, arbitrary: fc.constant(Infinity) }, fc.nat(12)),
});

class Scene {
  /**
   * By person: the verdicts that the bot has accepted, the wording that they were given to, their receipt, and `owed`, the
   * numbers of the reworded questions that they had answered and have passed over since.
   */
  accepted = new Map();
  pending = [];
  /** Which of two wordings the title has, and then each question. */
  wording = [0, 0, 0, 0];
  logins = { tess: 'tess', will: 'will' };

  constructor(github, inputs) {
    Object.assign(this, { github, inputs });
    github.required.branches = ['main'];
    this.pull = github.openPull({ 'review.json': this.review });
  }

  get review() {
    const items = ['voucher', 'limit', 'invoice'].map((id, n) => item(id, { body: `Wording ${this.wording[n + 1]}` }));
    return review('refunds', items, { title: `Refund rules ${this.wording[0]}` });
  }

  reword(index) {
    this.wording = this.wording.with(index, 1 - this.wording[index]);
    return this.pull.push({ 'review.json': this.review });
  }

  /** The verdicts in each of a person's files on the branch. */
  filesOf(person) {
    const { git } = this.github;
    return [...git.files(this.pull.head)]
      .filter(([path]) => path.startsWith(`refunds.${person}`))
      .map(([, { sha }]) => JSON.parse(git.blobs.get(sha)))
      .map(({ responses }) => responses.map(({ verdict }) => verdict).join());
  }

  isCommitted(person) {
    return this.filesOf(person).includes(this.accepted.get(person)?.verdicts.join());
  }

  changedFor({ verdicts, wording, owed }) {
    const isReworded = (number) => verdicts[number - 1] !== 'unset' && wording[number] !== this.wording[number];
    return [1, 2, 3].filter((number) => owed.includes(number) || isReworded(number));
  }

  get wouldLose() {
    return [...this.accepted].filter(
      ([person, given]) =>
        this.changedFor(given).length > 0 || !(this.isCommitted(person) || `${given.verdicts}` === `${UNSET}`),
    );
  }

  /** What a person's next answer starts from. Without their receipt, that can only be their file for this very review. */
  standingOf(person) {
    const given = this.accepted.get(person);
    if (given?.receipt) {
      const owed = this.changedFor(given);
      return { verdicts: given.verdicts.map((verdict, n) => (owed.includes(n + 1) ? 'unset' : verdict)), owed };
    }
    const isKnown = given && `${given.wording}` === `${this.wording}` && this.isCommitted(person);
    return { verdicts: isKnown ? given.verdicts : UNSET, owed: [] };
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
    this.hasLostReceipt = true;
  }

  moves = {
    answer: ({ who, number, verdict }) =>
      this.say(
        this.logins[who],
        `/rounds answer ${this.report.reviews[0].answerCode}\n${number} ${verdict}`,
        (receipt) => {
          const { verdicts, owed } = this.standingOf(who);
          this.accepted.set(who, {
            verdicts: verdicts.with(number - 1, verdict),
            owed: owed.filter((each) => each !== number),
            wording: this.wording,
            receipt,
          });
        },
      ),
    'answer-while-locked': async (next) => {
      const event = this.moves.answer({ ...next, verdict: 'disagree' });
      this.pull.locked = true;
      await this.deliver(event);
      expect(this.pull.status.state).toBe('failure');
      this.pull.locked = false;
    },
    rename: ({ who }) => {
      this.github.rename(this.logins[who], `${this.logins[who]}x`);
      this.logins[who] += 'x';
    },
    withdraw: ({ who }) => this.say('maya', `/rounds withdraw ${this.logins[who]}`, () => this.accepted.delete(who)),
    sync: async () => this.pull.push(await filesToSync(this.github, this.pull, this.inputs)),
    'sync-and-reword': async ({ number }) => {
      await this.moves.sync();
      return this.reword(number);
    },
    'open-another': () => {
      this.pull.close();
      this.pull = this.github.openFromBranchOf(this.pull);
    },
    'answer-and-open-another': async (next) => {
      const event = this.moves.answer({ ...next, verdict: 'disagree' });
      this.pull.locked = next.number === 1;
      if (this.pull.locked) await this.deliver(event);
      this.moves['open-another']();
      if (next.number === 2) await runBot(this.github, event, this.inputs);
      await this.deliver();
      expect(this.pending, 'the next pull request replies').toEqual([]);
    },
    'delete-receipt': ({ who }) => this.spoilReceipt(who, (receipt) => this.github.deleteComment(receipt)),
    'edit-receipt': ({ who }) =>
      this.spoilReceipt(who, (receipt) => this.github.editComment(receipt, `${receipt.body}!`)),
    'delete-file': ({ who }) => this.pull.push({ [`refunds.${this.logins[who]}.feedback.json`]: null }),
    reword: () => this.reword(0),
    'reword-question': ({ number }) => this.reword(number),
    'force-push': () => this.pull.forcePush({ 'review.json': this.review }),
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
    if (report.gate === 'error') return;
    this.report = report;
    const people = report.reviews[0].copies.flatMap(({ dropped, respondent }) =>
      dropped ? [] : respondent.slice(0, 4),
    );
    if (!this.hasLostReceipt) expect(people, 'nobody competes with themselves').toEqual([...new Set(people)]);
  }

  /** What the first error says to do. */
  remedy() {
    const [{ code, message }] = this.report.findings;
    const [, who, number] = /since (tess|will)x* answered them: (\d)/.exec(message) ?? [];
    if (who === 'tess') return this.moves.answer({ who, number: Number(number), verdict: 'partly' });
    const [, person] = /"\/rounds withdraw (tess|will)x*"/.exec(message) ?? [];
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
      for (let tries = 0; scene.pull.status.state !== 'success' && tries < 12; tries++)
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
