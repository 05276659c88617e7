import type { Branch, Pull } from '../forge/forge.js';
import { pathsThatDiffer } from '../forge/tree.js';
import { assess, gateSettings } from '../gate/assess.js';
import type { Files } from '../gate/files.js';
import { isError } from '../protocol/finding.js';
import type { Report } from '../report/schema.js';
import { lazy } from '../support/collections.js';
import { shorten } from '../support/text.js';
import { type Bot, refuseFaultySettings } from './bot.js';
import { checkPull } from './check-pull.js';
import { matchToCommands, type PullConversation } from './conversation/conversation.js';
import { foldConversation } from './conversation/fold.js';
import { replayReceipts } from './conversation/receipts.js';
import { listOthersFromBranches, mergedChange } from './files/change.js';
import { readFilesAndOtherPulls } from './inspect-pull.js';
import { describeStatus, writeStatus } from './publish/status.js';
import { failedResult, type RunResult } from './run-result.js';
import type { TaskOf } from './task.js';

type GroupTask = TaskOf<'group'>;

function parseQueueRef(ref: string): { number: number; parent: string } | undefined {
  const [, number, parent] = /\/pr-(\d+)-([0-9a-f]+)$/.exec(ref) ?? [];
  return parent ? { number: Number(number), parent } : undefined;
}

/** The group's own pull request, then those ahead of it: each has a branch whose commit the group builds on. */
function pullsIn({ ref }: GroupTask, queue: readonly Branch[], commits: readonly string[]): number[] {
  const refs = new Set([ref]);
  for (const name of refs)
    for (const ahead of queue) if (ahead.commit === parseQueueRef(name)?.parent) refs.add(ahead.name);
  for (const { name, commit } of queue) if (commits.includes(commit)) refs.add(name);
  return [...new Set([...refs].flatMap((name) => parseQueueRef(name)?.number ?? []))];
}

/** The pull requests that change a file of a review that blocks. */
async function pullsAtFault(
  bot: Bot<'listChangedPaths'>,
  pulls: Pull[],
  { documents, replaced, seen }: Files,
  { findings, reviews }: Report,
): Promise<number[]> {
  const errors = findings.filter(isError);
  const ids = new Set(errors.flatMap(({ review }) => [review, reviews.find(({ id }) => id === review)?.continues]));
  const files = [...documents, ...replaced, ...seen].filter(
    ({ reviewId }) => reviewId !== undefined && ids.has(reviewId),
  );
  const paths = new Set([...errors, ...files.map(({ origin }) => origin)].map(({ path }) => path));
  const lists = await Promise.all(pulls.map(bot.forge.listChangedPaths));
  return pulls.filter((_, n) => lists[n]?.paths.some((path) => paths.has(path))).map(({ number }) => number);
}

/** What to tell the group's own pull request: what the queue found, or that an earlier note is out of date. */
async function taskForOwnPull(
  bot: Bot<'listChangedPaths'>,
  pulls: Pull[],
  own: PullConversation | undefined,
  files: Files,
  report: Report,
): Promise<TaskOf<'pull'> | undefined> {
  const numbers = pulls.map(({ number }) => number);
  const [number] = numbers;
  const errors = report.findings.filter(isError);
  if (number === undefined) return undefined;
  if (!errors[0]) return own?.state.queue && { number, queue: null };
  const involved = await pullsAtFault(bot, pulls, files, report);
  // A group also fails for a conflict further ahead. That pull request is told by its own group.
  if (!involved.includes(number)) return undefined;
  const reviews = [...new Set(errors.flatMap(({ review }) => review ?? []))].slice(0, 10);
  const rivals = involved.length > 1 || reviews.length > 0 ? involved : numbers;
  const cause = reviews.length ? undefined : shorten(`${errors[0].path}: ${errors[0].message}`, 500);
  return { number, queue: { reviews, pulls: rivals.filter((other) => other !== number).slice(0, 10), cause } };
}

/** Judges a merge group by all that it brings to the target branch, with the receipts of every pull request in it. */
export async function checkGroup(
  bot: Bot,
  task: GroupTask,
  tell = (pull: TaskOf<'pull'>): Promise<RunResult | undefined> => checkPull(bot, pull),
): Promise<RunResult> {
  const { forge, settings } = bot;
  const { head, base } = task;
  try {
    refuseFaultySettings(bot, head);
    const [tip, queue, present] = await Promise.all([
      forge.readTip(base),
      forge.listBranchesUnder(`gh-readonly-queue/${base}/`),
      forge.readStatus(head, settings('status-context')),
    ]);
    const { mergeBase, commits, paths: listed } = await forge.compare(tip, head);
    const paths = listed ?? pathsThatDiffer(...(await Promise.all([forge.readTree(mergeBase), forge.readTree(head)])));
    const pulls = await Promise.all(pullsIn(task, queue, commits).map((number) => forge.readPull(number)));
    const conversations = pulls.map((pull) => foldConversation(pull, settings));
    const change = {
      ...mergedChange({ tip, head, paths, base, mergeBase }, conversations),
      listOthersFromBranch: lazy(() => listOthersFromBranches(forge, pulls)),
    };
    const { files, others } = await readFilesAndOtherPulls(bot, change);
    const receipts = conversations.flatMap((each) => matchToCommands(each.receipts, others.commandsFromBranch));
    const conversation = { ...replayReceipts(receipts, others), chooseWhen: settings('choose-when') };
    // Each pull request has waited for its own people, which depend on who opened it.
    const report = assess(files, conversation, { ...gateSettings(settings), reviewers: [], quorum: undefined });
    const readOnly =
      (await writeStatus(bot, head, describeStatus(report, bot.fullReport?.url), { present })) === 'read-only';
    const news = await taskForOwnPull(bot, pulls, conversations[0], files, report);
    const told = news && (await tell(news));
    return {
      head,
      report,
      commentUrl: told?.commentUrl,
      readOnly,
      worthRetrying: told?.worthRetrying ?? false,
      warnings: [...(told?.warnings ?? []), ...(told?.report.error ? [told.report.error] : [])],
    };
  } catch (thrown) {
    return failedResult(bot, head, thrown);
  }
}
