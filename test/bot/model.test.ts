// Plays random histories against a model that knows nothing of digests, markers or receipts.
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { readMarker } from '../../src/bot/conversation/markers.js';
import { refuse } from '../fake-github/rest.js';
import { FakeGitHub } from '../fake-github/server.js';
import { edited, feedback, nextRound, review } from '../support/builders.js';
import { filesToSync, reportOn, runBot } from '../support/harness.js';

/** `half` is completed by `whole`; the others contradict everything. */
const ANSWERS = {
  half: { limit: 'agree' },
  whole: { '*': 'agree' },
  against: { '*': 'disagree' },
  doubtful: { '*': 'partly' },
};
const fileOf = (name) => feedback(review(), ANSWERS[name], { respondent: { name } });
const QUESTIONS = ['voucher', 'limit', 'invoice'];
const verdictOf = (name, id) => ANSWERS[name][id] ?? ANSWERS[name]['*'];
const conflictsAmong = (names) =>
  QUESTIONS.filter((id) => new Set(names.map((name) => verdictOf(name, id)).filter(Boolean)).size > 1);
const miscounted = (name) => edited(fileOf(name), (file) => file.summary.total++);
const CHOICE = 'refunds.choice.json';
const ROUND_2 = '2.review.json';

const answer = fc.constantFrom(...Object.keys(ANSWERS));
const path = fc.constantFrom('a.feedback.json', 'b.feedback.json', 'c.feedback.json');
const nth = fc.nat(3);
const weighted = (weight, kinds, fields = {}) => ({
  weight,
  arbitrary: fc.record({ kind: fc.constantFrom(...kinds), ...fields }),
});
const move = fc.oneof(
  weighted(5, ['write'], { path, answer }),
  weighted(4, ['choose'], { who: fc.constantFrom('maya', 'maya', 'will', 'agent[bot]'), nth }),
  weighted(5, ['choose-name', 'choose-all', 'choose-on', 'choose-on'], {
    who: fc.constantFrom('maya', 'maya', 'maya', 'will'),
    nth,
    on: fc.subarray(QUESTIONS, { minLength: 1 }),
  }),
  weighted(4, ['write-faulty', 'write-broken', 'force-push', 'base-moves'], { path, answer }),
  weighted(3, ['write-twice', 'move-and-overwrite'], { path, answer, first: answer }),
  weighted(2, ['delete', 'rename'], { path, to: path }),
  weighted(1, ['reopen', 'edit-receipt', 'edit-into-command'], { nth }),
  weighted(3, ['merge', 'add-round', 'remove-round']),
  weighted(3, ['sync', 'sync', 'make-up-choice', 'delete-choice'], { nth }),
  weighted(1, ['defer'], { who: fc.constantFrom('maya', 'will') }),
);
const step = fc.record({
  move,
  delivery: fc.oneof({ weight: 4, arbitrary: fc.constant('clean') }, fc.constant('lost'), fc.nat(14)),
  follow: fc.boolean(),
  nth,
});

const plainly = (kind, more = {}) => ({ move: { kind, ...more }, delivery: 'clean', follow: true, nth: 0 });
/** Openings that random steps would seldom reach: a merged choice, and one that a later round's pull request overturns. */
const MERGED_CHOICE = [
  plainly('write', { path: 'a.feedback.json', answer: 'against' }),
  plainly('write', { path: 'b.feedback.json', answer: 'doubtful' }),
  plainly('merge'),
];
const MERGED_FILE = [...MERGED_CHOICE.slice(0, 2), plainly('sync'), plainly('merge')];
const ALL_CHOSEN = [
  ...MERGED_CHOICE.slice(0, 2),
  plainly('choose-on', { who: 'maya', nth: 1, on: QUESTIONS }),
  plainly('sync'),
];
const OVERTURNED = [
  ...MERGED_CHOICE,
  plainly('add-round'),
  plainly('choose', { who: 'maya', nth: 1 }),
  plainly('merge'),
];
const ROUND_REMOVED = [...OVERTURNED, plainly('remove-round'), plainly('merge'), plainly('add-round')];
const history = fc
  .tuple(
    fc.constantFrom([], [], MERGED_CHOICE, MERGED_FILE, OVERTURNED, ROUND_REMOVED, ALL_CHOSEN, [
      ...ALL_CHOSEN,
      plainly('merge'),
    ]),
    fc.array(step, { minLength: 4, maxLength: 10 }),
  )
  .map((parts) => parts.flat());

const chosenIn = ({ on, name, among }) => (on ? among : [name]);

class Scene {
  /** The answers that a run has seen in the present pull request. */
  seen = new Set();
  /**
   * What the latest valid command chose, among which answers, and in which pull request. Where copies count side by side
   * it has `on`, whose answer counts on each question, in place of a name.
   */
  choice = undefined;
  pending = [];
  /** The answers that a maintainer has chosen among in a merged pull request. */
  chosenAmongBefore = new Set();
  /** The report of the last run that could judge. */
  report = undefined;

  /** Whose negative answers a maintainer has let through in the present pull request. */
  deferred = false;

  /** `inputs` may have fail-on: negative, which the answers `against` run into. */
  constructor(github, inputs) {
    Object.assign(this, { github, inputs });
    github.pushTo('main', {});
    this.pull = github.openPull({});
  }

  /** Whose answers a file holds, if they can be read. */
  read(file) {
    const text = file && this.github.git.blobs.get(file.sha).toString();
    const { respondent, summary } = text?.includes('"respondent"') ? JSON.parse(text) : {};
    return { name: respondent?.name, isFaulty: summary?.total === 4, isMadeUp: Boolean(text?.includes('Made up.')) };
  }

  /** Where it brings answers: those that its commits have written, seen by a run or not, unless they were chosen among before. */
  get inOwnCommits() {
    const { git } = this.github;
    const { tip, head, commits } = this.pull;
    const brought = Object.entries(git.changes(tip, head)).filter(
      ([name, file]) => file?.sha !== git.files(tip).get(name)?.sha,
    );
    if (!brought.some(([, file]) => this.read(file).name)) return [];
    const written = commits.flatMap(({ sha, parents }) => Object.values(git.changes(parents[0], sha)));
    return written.map((file) => this.read(file).name).filter((name) => name && !this.chosenAmongBefore.has(name));
  }

  get view() {
    const { git } = this.github;
    const { tip, head, number } = this.pull;
    const [base, changes, changesOnBase] = [git.files(tip), git.changes(tip, head), git.changes(head, tip)];
    const names = (files) => files.map((file) => this.read(file).name).filter(Boolean);
    const after = Object.values({ ...Object.fromEntries(base), ...changes });
    const present = names(after.filter((file) => !this.read(file).isFaulty));
    const [brought, replaced] = [
      names(Object.values(changes)),
      names(Object.keys(changes).map((name) => base.get(name))),
    ];
    const all = new Set([...present, ...replaced, ...this.seen, ...this.inOwnCommits]);
    // A faulty file competes only once it is gone.
    for (const name of names(after)) if (!present.includes(name)) all.delete(name);
    // A chosen copy is not forgotten when the base branch loses it.
    const own = this.choice?.pull === number ? this.choice : undefined;
    const lost = (own ? chosenIn(own) : []).filter((name) => !present.includes(name));
    for (const name of lost) all.add(name);
    if (all.has('whole') && !present.includes('half') && !(own?.name === 'half' && own.among.includes('whole')))
      all.delete('half');
    const isInScope = brought.length + replaced.length + this.seen.size + lost.length > 0 || Boolean(changes[ROUND_2]);
    return {
      present,
      brought,
      competing: isInScope ? [...all].sort() : [],
      hasFaults: (isInScope && after.some((file) => this.read(file).isFaulty)) || this.read(changes[CHOICE]).isMadeUp,
      isNewest: !{ ...Object.fromEntries(base), ...changes }[ROUND_2],
      wouldBlend: Object.keys(changes).some(
        (name) => name in changesOnBase && changes[name]?.sha !== changesOnBase[name]?.sha,
      ),
    };
  }

  get mayBeGreen() {
    const { present, competing, hasFaults, wouldBlend, isNewest } = this.view;
    if (hasFaults || wouldBlend) return false;
    const { name, on } = competing.length > 1 ? (this.choice ?? {}) : { name: competing[0] };
    const isAgainst = on
      ? competing.includes('against') && QUESTIONS.some((id) => (on[id] ?? 'against') === 'against')
      : name === 'against';
    if (this.inputs['fail-on'] && isNewest && isAgainst && present.includes('against') && !this.deferred) return false;
    return competing.length < 2 || (this.stands && !this.choice.isPartial);
  }

  get stands() {
    const { present, competing } = this.view;
    if (!this.choice || !competing.every((name) => this.choice.among.includes(name))) return false;
    return (present.length === 0 && !this.choice.on) || chosenIn(this.choice).every((name) => present.includes(name));
  }

  /** Choices by question add up, for as long as they stand. */
  takeChoice(command) {
    if (!command.on) return command;
    const before = this.stands && this.choice.on ? this.choice : { on: {}, isPartial: true };
    const on = { ...before.on, ...command.on };
    const isAll = Object.keys(command.on).length === 0;
    return {
      ...command,
      on,
      isPartial: before.isPartial && !isAll && conflictsAmong(command.among).some((id) => !on[id]),
    };
  }

  /** The copies that count are those that a maintainer last chose, and on each question too. */
  expectChosen({ copies = [], questionChoices = [] } = {}) {
    const chosen = copies.filter((copy) => copy.chosen).map(({ respondent }) => respondent);
    if (chosen.length === 0) return;
    expect([chosen.sort(), this.choice.isPartial ?? false]).toEqual([chosenIn(this.choice).toSorted(), false]);
    const nameOf = (letter) => copies.find((copy) => copy.letter === letter).respondent;
    expect(Object.fromEntries(questionChoices.map(({ id, copy }) => [id, nameOf(copy)]))).toEqual(this.choice.on ?? {});
  }

  get firstRound() {
    return this.report?.reviews.find(({ id }) => id === 'refunds');
  }

  offers() {
    const copies = this.firstRound?.copies ?? [];
    return copies.length > 1
      ? copies.map(({ respondent, code }) => ({ name: respondent, command: `/rounds choose ${code}` }))
      : [];
  }

  say(who, { name, on, command }) {
    const event = this.pull.say(who, command);
    const among = this.offers().map((offer) => offer.name);
    if (who === 'maya') this.pending.push({ id: event.comment.id, name, on, among, pull: this.pull.number });
    return event;
  }

  /** Each makes a move, and returns its event if it has one of its own. */
  moves = {
    write: ({ path, answer }) => this.pull.push({ [path]: fileOf(answer) }),
    'write-twice': ({ path, answer, first }) => {
      this.pull.push({ [path]: fileOf(first) });
      return this.pull.push({ [path]: fileOf(answer) });
    },
    'move-and-overwrite': ({ path, answer, first }) => {
      this.pull.push({ [`drafts/old/${path}`]: fileOf(first) });
      return this.pull.push({ [`drafts/old/${path}`]: null, [path]: fileOf(answer) });
    },
    'write-faulty': ({ path, answer }) => this.pull.push({ [path]: miscounted(answer) }),
    'write-broken': ({ path }) => this.pull.push({ [path]: '{' }),
    delete: ({ path }) => this.pull.push({ [path]: null }),
    rename: ({ path, to }) => {
      const file = this.github.git.files(this.pull.head).get(path);
      return file && this.pull.push({ [path]: null, [to]: file });
    },
    'force-push': ({ path, answer }) => this.pull.forcePush({ [path]: fileOf(answer) }),
    'base-moves': ({ path, answer }) => this.github.pushTo('main', { [path]: fileOf(answer) }),
    'add-round': () => this.pull.push({ [ROUND_2]: nextRound(review(), ['voucher', 'limit', 'invoice']) }),
    'remove-round': () => this.pull.push({ [ROUND_2]: null }),
    sync: async () => this.pull.push(await filesToSync(this.github, this.pull, this.inputs)),
    'delete-choice': () => this.pull.push({ [CHOICE]: null }),
    'make-up-choice': ({ nth }) => {
      const seen = this.firstRound?.copies.map(({ digest }) => digest) ?? [];
      const receipt = this.github.urlOf(this.github.comments.at(-1) ?? { number: 1, id: 1 });
      const file = {
        protocol: 'review-rounds/choice',
        review: 'refunds',
        ...(nth % 2
          ? { schemaVersion: 2, chosen: 'all', questions: [] }
          : { schemaVersion: 1, chosen: seen[(nth / 2) % seen.length] }),
        seen,
      };
      if (seen.length > 1)
        return this.pull.push({
          [CHOICE]: { ...file, by: 'maya', at: '2026-12-09T00:00:00Z', reason: 'Made up.', receipt },
        });
    },
    defer: ({ who }) =>
      this.report?.deferCode && this.say(who, { command: `/rounds defer ${this.report.deferCode} Today.` }),
    choose: ({ who }, offer) => offer && this.say(who, offer),
    'choose-name': ({ who }, offer) => offer && this.say(who, { ...offer, command: `/rounds choose ${offer.name}` }),
    'choose-all': ({ who }) => this.say(who, { on: {}, command: '/rounds choose all' }),
    'choose-on': ({ who, on }, offer) =>
      offer &&
      this.say(who, {
        on: Object.fromEntries(on.map((id) => [id, offer.name])),
        command: `/rounds choose ${offer.name} on ${on.join(', ')}: Today.`,
      }),
    reopen: () => this.say('maya', { command: '/rounds reopen' }),
    'edit-into-command': (_, offer) =>
      offer && this.github.editComment(this.pull.say('maya', 'Hello').comment, offer.command),
    'edit-receipt': () => {
      const receipt = this.pull.replies.findLast(
        ({ body }) =>
          ['choose', 'choose-all', 'reopen'].includes(readMarker(body).receipt?.kind) &&
          !body.includes('took back every'),
      );
      if (!receipt) return;
      this.github.editComment(receipt, `${receipt.body}!`);
      this.choice = undefined;
    },
    merge: async () => {
      await this.followRemedy(0);
      this.pull.merge();
      for (const name of this.choice?.among ?? []) this.chosenAmongBefore.add(name);
      Object.assign(this, { pull: this.github.openPull({}), seen: new Set(), report: undefined, deferred: false });
    },
  };

  async play(next) {
    return (await this.moves[next.kind](next, this.offers()[next.nth % this.offers().length])) ?? this.pull.event();
  }

  takeBack(reply) {
    this.deferred = false;
    if (reply.includes('any choice')) this.choice = undefined;
  }

  /** A command takes effect when the bot has replied to it. */
  settle(faults) {
    for (const command of this.pending.splice(0)) {
      const reply = this.pull.replies.find(({ body }) => body.includes(`command=${command.id} `));
      if (!reply) this.pending.push(command);
      else if (reply.body.includes('` deferred ')) this.deferred = true;
      else if (reply.body.includes('` took back ')) this.takeBack(reply.body);
      else if (reply.body.includes('` chose ')) {
        if (!this.view.competing.every((name) => command.among.includes(name)))
          faults.push({ acceptedOutdated: command });
        this.choice = this.takeChoice(command);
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
        for (const name of [...this.view.brought, ...this.inOwnCommits]) this.seen.add(name);
      this.settle(faults);
      return undefined;
    };
    // A push whose pull requests cannot be listed fails its job, and reaches none of them.
    const result = await runBot(github, event, this.inputs).catch(
      (failure) =>
        void expect(failure.message).toMatch(/(list the open pull requests|read .github\/review-rounds.yml).*Injected/),
    );
    expect(faults).toEqual([]);
    if (!result || result.report.gate === 'error') return;
    this.report = result.report;
    if (failFrom === Infinity && pull.status?.state === 'success') expect(this.mayBeGreen).toBe(true);
    if (pull.status?.state === 'success' && failFrom === Infinity) this.expectSameStoryInCheckout();
    this.expectChosen(this.firstRound);
  }

  /** Whatever a checkout of the merge would take for the choice is what a maintainer last chose. */
  expectSameStoryInCheckout() {
    const { git } = this.github;
    const after = Object.entries({
      ...Object.fromEntries(git.files(this.pull.tip)),
      ...git.changes(this.pull.tip, this.pull.head),
    });
    const files = Object.fromEntries(
      after.flatMap(([name, file]) => (file && name.endsWith('.json') ? [[name, git.blobs.get(file.sha)]] : [])),
    );
    this.expectChosen(reportOn(files).reviews.find(({ id }) => id === 'refunds'));
  }

  /** A command as the comment gives it. */
  shown(command) {
    expect(this.pull.report.replaceAll('\\', '').replaceAll('`', '')).toContain(command);
    return command;
  }

  /** What the comment says to do about each kind of error. */
  remedies = {
    'file-is-readable': ({ path }) => this.pull.push({ [path]: null }),
    'summary-is-true': ({ path, commit }) => {
      const { name } = this.read(this.github.git.files(commit).get(path));
      return this.pull.push({ [path]: fileOf(name) });
    },
    'changed-on-one-side-only': ({ message }) => {
      const [, from, to] = / mv -- (\S+) (\S+) /.exec(message) ?? [];
      const { git } = this.github;
      // Merging the base in, with the conflict settled for this side, is the way out where there is no command.
      if (!from) return this.pull.rebase();
      this.shown(`mv -- ${from} ${to}`);
      return this.pull.push({ [to]: git.files(this.pull.head).get(from), [from]: git.files(this.pull.tip).get(from) });
    },
    'choice-has-a-receipt': () => this.moves.sync(),
    'choice-file-is-current': () => this.moves.sync(),
    'fail-on': () => this.say('maya', { command: `${this.shown(`/rounds defer ${this.report.deferCode}`)} Today.` }),
    'copies-agree': (_, n) => {
      if (n === 3 && this.firstRound.allCode) return this.moves['choose-all']({ who: 'maya' });
      const offer = this.offers()[n % this.offers().length];
      this.shown(offer.command);
      return this.say('maya', offer);
    },
    'chosen-copy-is-present': () => {
      const { restore, blob } = this.firstRound.copies.find(({ chosen }) => chosen);
      const [, path] = /(?: > | checkout \w+ -- )(\S+)/.exec(this.shown(restore));
      return this.pull.push({ [path]: this.github.git.blobs.get(blob) });
    },
  };

  async followRemedy(n) {
    await this.deliver(this.pull.event());
    for (let tries = 0; this.pull.status.state !== 'success' && tries < 12; tries++) {
      const [first] = this.report.findings;
      await this.deliver(await this.remedies[first.code](first, n));
    }
    expect(this.pull.status.state).toBe('success');
  }

  /** Follows the remedy, then goes back to the state before unless `keep` says to carry on from there. */
  async tryRemedy(n, keep) {
    const { github, pull, seen, choice, pending, report, deferred } = this;
    const world = structuredClone({ comments: github.comments, statuses: github.statuses });
    const [model, head] = [structuredClone({ seen, choice, pending, report, deferred }), pull.head];
    await this.followRemedy(n);
    if (keep) return;
    Object.assign(github, world);
    Object.assign(this, model);
    pull.head = head;
  }
}

test('the status is never green by accident, the latest choice holds, and the remedy in the comment always leads to green', async () => {
  const holds = async (steps, isStrict) => {
    const github = await FakeGitHub.start();
    try {
      const scene = new Scene(github, isStrict ? { 'fail-on': 'negative' } : {});
      for (const { move: next, delivery, follow, nth: n } of steps) {
        const event = await scene.play(next);
        if (delivery !== 'lost') await scene.deliver(event, delivery === 'clean' ? Infinity : delivery);
        await scene.tryRemedy(n, follow);
      }
    } finally {
      github.stop();
    }
  };
  await fc.assert(fc.asyncProperty(history, fc.boolean(), holds), {
    seed: Number(process.env.MODEL_SEED ?? 5),
    endOnFailure: true,
    numRuns: Number(process.env.MODEL_RUNS ?? 30),
  });
}, 900_000);
