import { compare, listBranchesUnder, type Ref } from '../forge/github/commits.js';
import { listFiles, readPull, readTip } from '../forge/github/pulls.js';
import { readStatus } from '../forge/github/statuses.js';
import { pathsThatDiffer } from '../forge/github/trees.js';
import type { Report } from '../gate/report-schema.js';
import { isError } from '../protocol/finding.js';
import { shorten } from '../support/text.js';
import { type Bot, heedObjection } from './bot.js';
import { type Case, readCase } from './case.js';
import { checkPull } from './check-pull.js';
import { type Ledger, ledgerFor } from './ledger.js';
import { publishStatus } from './publish.js';
import { chosenCopies } from './rulings.js';
import type { TaskOf } from './task.js';
import { failedResult, type RunResult } from './verdict.js';

type GroupTask = TaskOf<'group'>;

function entryOf(ref: string): { number: number; parent: string } | undefined {
  const [, number, parent] = /\/pr-(\d+)-([0-9a-f]+)$/.exec(ref) ?? [];
  return parent ? { number: Number(number), parent } : undefined;
}

/** The group's own pull request, then those ahead of it: each has a branch whose commit the group builds on. */
function pullsIn({ ref }: GroupTask, queue: readonly Ref[], commits: readonly string[]): number[] {
  const refs = new Set([ref]);
  for (const name of refs) for (const ahead of queue) if (ahead.commit === entryOf(name)?.parent) refs.add(ahead.name);
  for (const { name, commit } of queue) if (commits.includes(commit)) refs.add(name);
  return [...new Set([...refs].flatMap((name) => entryOf(name)?.number ?? []))];
}

/** The pull requests among `numbers` that change a file of a review that blocks. */
async function culprits(
  bot: Bot,
  numbers: number[],
  { snapshot }: Case,
  { findings, reviews }: Report,
): Promise<number[]> {
  const errors = findings.filter(isError);
  const ids = new Set(errors.flatMap(({ review }) => [review, reviews.find(({ id }) => id === review)?.continues]));
  const files = [...snapshot.documents, ...snapshot.replaced, ...snapshot.seen].filter(
    ({ reviewId }) => reviewId !== undefined && ids.has(reviewId),
  );
  const paths = new Set([...errors, ...files.map(({ origin }) => origin)].map(({ path }) => path));
  const lists = await Promise.all(numbers.map((number) => listFiles(bot.repo, number)));
  return numbers.filter((_, n) => lists[n]?.paths.some((path) => paths.has(path)));
}

/** What to tell the group's own pull request: what the queue found, or that an earlier note is out of date. */
async function newsFor(
  bot: Bot,
  numbers: number[],
  own: Ledger | undefined,
  group: Case,
  report: Report,
): Promise<TaskOf<'pull'> | undefined> {
  const [number] = numbers;
  const errors = report.findings.filter(isError);
  if (number === undefined) return undefined;
  if (!errors[0]) return own?.state.queue && { number, queue: null };
  const involved = await culprits(bot, numbers, group, report);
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
  const { repo, settings } = bot;
  const { head, base } = task;
  try {
    heedObjection(bot, head);
    const [tip, queue, status] = await Promise.all([
      readTip(repo, base),
      listBranchesUnder(repo, `gh-readonly-queue/${base}/`),
      readStatus(repo, head, settings.context),
    ]);
    const { mergeBase, commits, paths: listed } = await compare(repo, tip, head);
    const paths = listed ?? pathsThatDiffer(...(await Promise.all([bot.readTree(mergeBase), bot.readTree(head)])));
    const numbers = pullsIn(task, queue, commits);
    const ledgers = await Promise.all(numbers.map(async (number) => ledgerFor(bot, await readPull(repo, number))));
    const entries = ledgers.flatMap((ledger) => ledger.entries);
    const group = await readCase(bot, {
      tip,
      head,
      paths,
      mergeBase: async () => mergeBase,
      seen: ledgers.flatMap(({ state }) => state.seen),
      chosen: chosenCopies(entries),
    });
    const judge = await group.readJudge();
    const report = judge(entries, await group.earlier());
    const readOnly = (await publishStatus(bot, head, report, bot.whole?.url, status)) === 'read-only';
    const news = await newsFor(bot, numbers, ledgers[0], group, report);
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
