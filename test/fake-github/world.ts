import { Git } from './git.js';

export const REPOSITORY = 'acme/shop';
export const WEB = 'https://github.example';

const user = (login) => ({ login, type: login.endsWith('[bot]') ? 'Bot' : 'User' });

/** Each id takes a second, so that things happen in the order in which a test does them. */
const timeOf = (id) => new Date(Date.UTC(2026, 10, 1) + (id - 3_000_000_000) * 1000).toISOString();

/** One repository's state, and the things that people do to it. */
export class World {
  git = new Git();
  branches = new Map([['main', this.git.commit(undefined, { 'README.md': 'A shop.\n' })]]);
  pulls = new Map();
  comments = [];
  statuses = [];
  checkRuns = [];
  deliveries = [];
  webhookUrl = undefined;
  roles = new Map([
    ['ada', 'admin'],
    ['maya', 'maintain'],
    ['will', 'write'],
    ['tess', 'triage'],
  ]);
  tokens = new Map([
    ['actions-token', { user: user('github-actions[bot]') }],
    ['fork-token', { user: user('github-actions[bot]'), readOnly: true }],
    ['app-token', { user: user('rounds-app[bot]') }],
    ['maya-token', { user: user('maya') }],
  ]);
  /** The statuses that classic protection and that rulesets require: on every branch, or only on those in `branches`. */
  required = { classic: ['review-rounds'], rules: [] };
  /** The types of the other rules that rulesets put on every branch. */
  otherRules = [];
  /** How many people a pull request's review can be requested from. */
  mostRequested = Infinity;
  /** Whether each commit and branch also has a pull request that the token may not see. */
  hasHiddenPulls = false;
  limits = {
    treeEntries: 100_000,
    pullFiles: 3000,
    comparedFiles: 300,
    graphqlText: 512 * 1024,
    graphqlLookUps: Infinity,
  };
  /** How a diff that is too costly is answered: 'refused' or 'empty'. */
  costlyDiffs = undefined;
  /** How many of the next GraphQL requests meet a secondary rate limit, and the seconds that it asks for. */
  secondaryLimit = { requests: 0, retryAfter: 0 };
  /** By route: how many of its next requests answer 503. */
  outages = new Map();
  /** The requests that are left of each rate limit. Replies name only a finite one. */
  quota = { core: Infinity, graphql: Infinity };
  isPersonal = false;
  isPrivate = false;
  /** A private repository on the free plan has no branch rules. */
  isOnFreePlan = false;
  hasGraphql = true;
  /** Whether tokens have contents: write. */
  mayCommit = true;
  labels = new Set();
  /** Whether tokens have issues: write. */
  mayCreateLabels = true;
  // Past 32 bits, as real comment ids are.
  #accountsMade = 0;
  #lastId = 3_000_000_000;

  /** By login. A person gets an id with their first word. */
  accounts = new Map();

  userOf(login) {
    if (!this.accounts.has(login)) this.accounts.set(login, { ...user(login), id: 1000 + this.#accountsMade++ });
    return this.accounts.get(login);
  }

  /** The account keeps its id and its role, and all that it has written shows the new login. */
  rename(from, to) {
    this.accounts.set(to, Object.assign(this.userOf(from), { login: to }));
    this.accounts.delete(from);
    if (this.roles.has(from)) this.roles.set(to, this.roles.get(from));
    this.roles.delete(from);
  }

  nextId() {
    return ++this.#lastId;
  }

  /** Commits straight to a branch, and returns the push event. */
  pushTo(branch, changes) {
    const before = this.branches.get(branch);
    this.branches.set(branch, this.git.commit(before, changes));
    return this.pushEvent(branch, before);
  }

  pushEvent(branch, before) {
    const after = this.branches.get(branch);
    // A workflow's payload names no changed files.
    const repository = { default_branch: 'main' };
    return { name: 'push', payload: { ref: `refs/heads/${branch}`, before, after, forced: false, repository } };
  }

  openPull(changes, { base = 'main', owner = 'acme' } = {}) {
    const pull = new Pull(this, this.pulls.size + 1, base, owner);
    this.pulls.set(pull.number, pull);
    pull.push(changes);
    return pull;
  }

  /** Opens another pull request from the branch of one, open or not. A push to either moves both. */
  openFromBranchOf({ owner, branch, head, base: sameBase }, { base = sameBase } = {}) {
    const pull = Object.assign(new Pull(this, this.pulls.size + 1, base, owner), { branch, head });
    this.pulls.set(pull.number, pull);
    return pull;
  }

  /** Opens a pull request against another one's branch. */
  stackOn(below, changes) {
    this.branches.set(below.branch, below.head);
    return this.openPull(changes, { base: below.branch });
  }

  /** The open pull request that comes from this branch of the repository itself. */
  pullFrom(name) {
    return [...this.pulls.values()].find(
      ({ state, owner, branch }) => state === 'open' && owner === 'acme' && branch === name,
    );
  }

  tipOf(name) {
    return this.branches.get(name) ?? this.pullFrom(name)?.head;
  }

  requiredOn(branch) {
    const applies = !this.isOnFreePlan && (this.required.branches?.includes(branch) ?? true);
    return applies ? this.required : { classic: [], rules: [] };
  }

  addComment(number, author, body) {
    const id = this.nextId();
    const comment = {
      id,
      number,
      user: author && this.userOf(author),
      body,
      created: timeOf(id),
      updated: timeOf(id),
      edited: null,
      hidden: false,
    };
    this.comments.push(comment);
    return comment;
  }

  editComment(comment, body) {
    Object.assign(comment, { body, updated: '2026-12-01T11:00:00Z', edited: '2026-12-01T11:00:00Z' });
  }

  deleteComment(comment) {
    this.comments = this.comments.filter((other) => other !== comment);
  }

  associationOf(user) {
    return this.roles.has(user?.login) ? 'COLLABORATOR' : 'NONE';
  }

  urlOf({ number, id }) {
    return `${WEB}/${REPOSITORY}/pull/${number}#issuecomment-${id}`;
  }

  statusOf(sha, context = 'review-rounds') {
    return this.statuses.findLast((status) => status.sha === sha && status.context === context);
  }

  /** Queues pull requests, each on top of the one before, and returns their merge_group events. */
  enqueue(...pulls) {
    let parent = this.branches.get(pulls[0].base);
    return pulls.map((pull) => {
      const [branch, base_sha] = [`gh-readonly-queue/${pull.base}/pr-${pull.number}-${parent}`, parent];
      parent = this.git.commit(parent, this.git.changes(pull.tip, pull.head));
      this.branches.set(branch, parent);
      return {
        name: 'merge_group',
        payload: {
          action: 'checks_requested',
          merge_group: {
            head_sha: parent,
            head_ref: `refs/heads/${branch}`,
            base_sha,
            base_ref: `refs/heads/${pull.base}`,
          },
        },
      };
    });
  }
}

class Pull {
  state = 'open';
  closedAt = null;
  locked = false;
  reviews = [];
  author = 'will';
  isDraft = false;
  isQueued = false;
  labels = [];
  /** The logins whose review is requested. */
  requested = new Set();
  /** How many of the next reads still give the head from before the last push. */
  staleReads = 0;
  previousHead = undefined;

  constructor(world, number, base, owner) {
    Object.assign(this, { world, number, base, owner, branch: `topic-${number}` });
    // Like GitHub's `base.sha`, this goes stale when the base moves.
    this.baseSha = this.tip;
    this.head = this.tip;
  }

  get tip() {
    return this.world.branches.get(this.base);
  }

  get files() {
    return this.world.git.diff(this.tip, this.head);
  }

  /** The files as the API has them. */
  get listedFiles() {
    if (this.world.costlyDiffs === 'empty') return [];
    return this.world.git.diff(this.tip, this.staleReads > 0 ? this.previousHead : this.head);
  }

  /** Its own commits, oldest first. */
  get commits() {
    const { git } = this.world;
    const shared = git.ancestors(this.tip ?? this.baseSha);
    const own = [...git.ancestors(this.head)].filter((sha) => !shared.has(sha));
    return own.map((sha) => git.commits.get(sha)).sort((a, b) => a.index - b.index);
  }

  /** The head as the API has it. */
  readHead() {
    if (this.staleReads === 0) return this.head;
    this.staleReads--;
    return this.previousHead;
  }

  get comments() {
    return this.world.comments.filter(({ number }) => number === this.number);
  }

  get reports() {
    return this.comments.filter(({ body }) => body.startsWith('<!-- review-rounds report'));
  }

  get replies() {
    return this.comments.filter(({ body }) => body.startsWith('<!-- review-rounds reply'));
  }

  /** The text of the report comment. */
  get report() {
    return this.reports[0]?.body;
  }

  get codes() {
    return [...(this.report ?? '').matchAll(/^\/rounds choose (\w{16})$/gm)].map(([, code]) => code);
  }

  /** The code that the report offers for the first copy whose introduction has these words. */
  codeFor(words) {
    const offers = [...this.report.matchAll(/^(.*)\n\n```\n\/rounds choose (\w{16})$/gm)];
    return offers.find(([, introduction]) => introduction.includes(words))[2];
  }

  get status() {
    return this.world.statusOf(this.head);
  }

  get checkRun() {
    return this.world.checkRuns.findLast(({ head_sha }) => head_sha === this.head);
  }

  push(changes, parent = this.head, message = undefined) {
    this.previousHead = this.head;
    this.head = this.world.git.commit(parent, changes, { message });
    for (const other of this.world.pulls.values())
      if (other !== this && other.state === 'open' && other.owner === this.owner && other.branch === this.branch)
        Object.assign(other, { previousHead: other.head, head: this.head });
    if (this.owner === 'acme' && this.world.branches.has(this.branch)) this.world.branches.set(this.branch, this.head);
    return this.event();
  }

  /** Starts the branch again from the base's tip. */
  forcePush(changes) {
    return this.push(changes, this.tip);
  }

  rebase() {
    return this.forcePush(this.world.git.changes(this.tip, this.head));
  }

  close() {
    if (this.state === 'open') this.closedAt = timeOf(this.world.nextId());
    this.state = 'closed';
  }

  merge() {
    const { git, branches } = this.world;
    const before = this.tip;
    branches.set(this.base, git.commit(before, git.changes(before, this.head), { pull: this.number }));
    this.close();
    this.state = 'merged';
    return this.world.pushEvent(this.base, before);
  }

  event(action = 'synchronize', name = 'pull_request') {
    const pull_request = {
      number: this.number,
      head: { sha: this.head, ref: this.branch, repo: { full_name: `${this.owner}/shop` } },
      base: { ref: this.base, sha: this.baseSha },
    };
    const before = action === 'synchronize' ? this.previousHead : undefined;
    return { name, payload: { action, number: this.number, before, pull_request } };
  }

  /** Adds a comment, and returns its event with the comment beside it. */
  say(author, body) {
    const comment = this.world.addComment(this.number, author, body);
    const payload = {
      action: 'created',
      issue: { number: this.number, pull_request: {} },
      comment: { id: comment.id, body, user: comment.user },
      sender: comment.user,
    };
    return { name: 'issue_comment', payload, comment };
  }

  /** Adds a review, and returns its event with the review beside it. Reviews have their own series of ids. */
  review(author, body, state = 'COMMENTED') {
    const id = [...this.world.pulls.values()].flatMap(({ reviews }) => reviews).length + 1;
    const submitted = state === 'PENDING' ? undefined : timeOf(this.world.nextId());
    const url = `${WEB}/${REPOSITORY}/pull/${this.number}#pullrequestreview-${id}`;
    const review = {
      id,
      user: author && this.world.userOf(author),
      body,
      state,
      url,
      submitted,
      edited: null,
      onLines: [],
    };
    this.reviews.push(review);
    if (submitted) this.requested.delete(author);
    const { name, payload } = this.event('submitted', 'pull_request_review');
    return { name, payload: { ...payload, review: { id, body: body || null } }, review };
  }

  /** A reply on a line of the diff is the one comment of a review without text. */
  replyOnLine(author, body) {
    const event = this.review(author, '');
    const { user, submitted, onLines } = event.review;
    const id = this.world.nextId();
    onLines.push({ id, user, body, submitted, url: `${WEB}/${REPOSITORY}/pull/${this.number}#discussion_r${id}` });
    return event;
  }

  /** What the default branch's second workflow gets once a fork's run has ended. */
  workflowRun(more = {}) {
    const workflow_run = {
      event: 'pull_request',
      conclusion: 'success',
      head_sha: this.head,
      head_branch: this.branch,
      head_repository: { full_name: `${this.owner}/shop`, owner: { login: this.owner } },
      pull_requests: [],
      ...more,
    };
    return { name: 'workflow_run', payload: { action: 'completed', workflow_run } };
  }
}
