import type { Comment } from '../forge/github/comments.js';
import { failedWith, GitHubFailure, mayPass } from '../forge/github/failure.js';
import { isVisiblyNotRequired } from '../forge/github/protection.js';
import { type ListedFiles, listFiles, type Pull, readHead, readPull } from '../forge/github/pulls.js';
import { readStatus } from '../forge/github/statuses.js';
import type { Report } from '../gate/report-schema.js';
import { pullRequestView } from '../report/views.js';
import { Refusal } from '../support/refusal.js';
import { type Answered, answerCommands } from './answer-commands.js';
import { type Bot, heedObjection } from './bot.js';
import { readPullCase } from './case.js';
import type { Order } from './commands.js';
import { commentBodyOf } from './comment-body.js';
import { ledgerFor } from './ledger.js';
import { nextState } from './memory.js';
import { publishComment, publishStatus } from './publish.js';
import type { TaskOf } from './task.js';
import { failedResult, type RunResult } from './verdict.js';

const MOST_PASSES = 6;

export interface PullTask extends TaskOf<'pull'> {
  /** Commands that came another way than by comment. */
  orders?: readonly Order[];
}

/** All that a verdict rests on, apart from git objects. Other people's talk is not part of it. */
function footing(bot: Bot, pull: Pull, involved: boolean): string {
  const { report, entries, doubles, unanswered } = ledgerFor(bot, pull);
  return JSON.stringify([
    pull.open,
    pull.head,
    pull.base,
    involved && pull.tip,
    report?.body.trim(),
    entries,
    doubles.map(({ id }) => id),
    unanswered,
  ]);
}

function withComments(pull: Pull, written: readonly Comment[], removed: readonly Comment[] = []): Pull {
  const gone = new Set([...written, ...removed].map(({ id }) => id));
  return {
    ...pull,
    comments: [...pull.comments.filter(({ id }) => !gone.has(id)), ...written].sort((a, b) => a.id - b.id),
  };
}

function hasSomethingToSay({ gate, reviews, testGaps = [] }: Report): boolean {
  return gate !== 'pass' || reviews.length > 0 || testGaps.some(({ path, gaps }) => path || gaps.length > 0);
}

/** A verdict, or the pull request as it now is if it moved under us. */
type Pass = { verdict: RunResult | undefined } | { moved: Pull };

async function pass(bot: Bot, task: PullTask, read: Pull, listed: ListedFiles | undefined): Promise<Pass> {
  const { repo, settings } = bot;
  const { number, head, base } = read;
  heedObjection(bot, head);
  const [ledger, self] = [ledgerFor(bot, read), repo.self];
  const { snapshot, involved, hasHistory, earlier, readJudge } = await readPullCase(bot, read, ledger, listed);
  if (task.onlyIfInvolved && !involved && !ledger.report) return { verdict: undefined };
  const judge = await readJudge();

  const orders = [...ledger.unanswered, ...(task.orders ?? []).filter(({ id }) => !ledger.answered.has(id))];
  let answered: Answered = { posted: [], entries: ledger.entries };
  if (orders.length) {
    const inherited = await earlier();
    answered = await answerCommands(bot, {
      number,
      ledger,
      orders,
      view: pullRequestView(bot.repositoryUrl, head),
      judge: (own) => judge(own, inherited),
    });
  }
  const pull = withComments(read, answered.posted);

  const mayBlock = hasHistory || judge(answered.entries, []).gate === 'blocked';
  const [inherited, fresh, status, unenforced] = await Promise.all([
    earlier(),
    readPull(repo, number),
    readStatus(repo, head, settings.context),
    mayBlock && isVisiblyNotRequired(repo, base, settings.context),
  ]);
  if (repo.self !== self || footing(bot, fresh, involved) !== footing(bot, pull, involved)) return { moved: fresh };

  const report = judge(answered.entries, inherited);
  const state = nextState(ledgerFor(bot, pull).state, {
    snapshot,
    report,
    head,
    earlier: inherited,
    queue: task.queue,
  });
  // Where our login is a guess, another App's report may be ours. Writing a comment settles that before any status.
  const mayBeOurs = repo.selfIsGuessed && ledger.lookalike?.byBot;
  const needsComment = ledger.report || mayBeOurs || state.queue || hasSomethingToSay(report);
  // The comment goes first: it remembers the copies that a green status lets someone overwrite.
  const commented = await publishComment(
    bot,
    number,
    ledger,
    needsComment ? commentBodyOf(bot, { report, state, head, base, unenforced }) : undefined,
  );
  if (repo.self !== self) return { moved: await readPull(repo, number) };
  const delivery = await publishStatus(bot, head, report, commented.comment?.url ?? bot.whole?.url, status);

  // Another run may have published between our last read and our writes. Whoever writes last looks again.
  if (needsComment && (commented.wrote || delivery === 'written')) {
    const after = await readPull(repo, number);
    const expected = withComments(
      pull,
      commented.comment ? [commented.comment] : [],
      commented.failure ? [] : ledger.doubles,
    );
    if (footing(bot, after, involved) !== footing(bot, expected, involved)) return { moved: after };
  }

  const readOnly = delivery === 'read-only';
  const failures = [answered.failure, commented.failure].filter(
    (failure) => !(readOnly && failedWith(failure, 403, 404)),
  );
  const warnings = [...new Set(failures.flatMap((failure) => failure?.message ?? []))];
  if (ledger.stateIsDamaged)
    warnings.push(
      "The comment's hidden state was edited and cannot be read, so copies that were overwritten earlier in this pull request are forgotten.",
    );
  return {
    verdict: {
      number,
      head,
      report,
      commentUrl: commented.comment?.url,
      readOnly,
      warnings,
      receipts: answered.entries.length,
      worthRetrying: failures.some((failure) => failure && mayPass(failure)),
    },
  };
}

async function failed(bot: Bot, task: PullTask, pull: Pull | undefined, thrown: unknown): Promise<RunResult> {
  const head = pull?.head ?? (await readHead(bot.repo, task.number).catch(() => task.head));
  const verdict = await failedResult(bot, head, thrown, task.number);
  if (!pull || !(thrown instanceof Refusal) || thrown instanceof GitHubFailure) return verdict;
  // A limit will not go away on its own, so the comment names it. What the comment remembers stays as it is.
  try {
    const fresh = await readPull(bot.repo, task.number);
    const ledger = ledgerFor(bot, fresh);
    const body = commentBodyOf(bot, {
      report: verdict.report,
      state: ledger.state,
      head: pull.head,
      base: pull.base,
      unenforced: false,
    });
    return fresh.head === pull.head
      ? { ...verdict, commentUrl: (await publishComment(bot, task.number, ledger, body)).comment?.url }
      : verdict;
  } catch {
    return verdict;
  }
}

/**
 * Recomputes one pull request from GitHub's present state, answers its commands, and publishes the result.
 * It never throws. The result is undefined for a pull request that is closed, or was to be left alone.
 */
export async function checkPull(bot: Bot, task: PullTask): Promise<RunResult | undefined> {
  let pull: Pull | undefined;
  try {
    // A list fetched alongside the pull request is known to be its head's only if the head is still the event's.
    const early = task.head ? listFiles(bot.repo, task.number) : undefined;
    early?.catch(() => undefined);
    pull = await readPull(bot.repo, task.number);
    let listed = pull.open && pull.head === task.head && pull.base === task.base ? await early : undefined;
    for (let passes = 0; pull.open; passes++) {
      if (passes === MOST_PASSES) throw new GitHubFailure('finish the check', 'the pull request kept changing');
      const result: Pass = await pass(bot, task, pull, listed);
      if ('verdict' in result) return result.verdict;
      if (result.moved.head !== pull.head || result.moved.base !== pull.base) listed = undefined;
      pull = result.moved;
    }
    return undefined;
  } catch (thrown) {
    return failed(bot, task, pull, thrown);
  }
}
