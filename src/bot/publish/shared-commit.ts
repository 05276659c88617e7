// A status belongs to a commit, so open pull requests with the same head share it. It shows the worst of their results.
import type { Pull, Status, StoredStatus } from '../../forge/forge.js';
import { errorReport } from '../../gate/assess.js';
import type { Files } from '../../gate/files.js';
import { explain } from '../../support/refusal.js';
import { shorten } from '../../support/text.js';
import type { Bot } from '../bot.js';
import type { Change } from '../files/change.js';
import { isInvolved } from '../files/read-files.js';
import { inspectPull } from '../inspect-pull.js';
import { describeStatus, writeStatus } from './status.js';

const WORST_FIRST: Status['state'][] = ['error', 'failure', 'success'];

export interface SharedStatus {
  status: Awaited<ReturnType<typeof writeStatus>>;
  /** What the status says, where that is another pull request's result. */
  heldBy?: Status;
}

/** The other open pull requests with this head. */
export async function listSharers(
  { forge }: Bot<'listOpenPulls'>,
  change: Change,
  { pull, files, status }: { pull: Pull; files: Files; status: StoredStatus | undefined },
): Promise<number[]> {
  // Without GraphQL it takes a request, which is spent only where another's result could be written over.
  const isAtStake = status !== undefined && status.state !== 'success';
  const listed = pull.sharingHead ?? (isAtStake ? await forge.listOpenPulls({}) : []);
  const fromBranch = isInvolved(files) ? await change.listOthersFromBranch() : [];
  const sharers = [...listed, ...fromBranch.filter(({ open }) => open)].filter(({ head }) => head === pull.head);
  return [...new Set(sharers.map(({ number }) => number))].filter((number) => number !== pull.number);
}

/** What its own run would set. Undefined where it has moved on. */
async function judgeOther(
  bot: Bot,
  number: number,
  head: string,
  present: StoredStatus | undefined,
): Promise<Status | undefined> {
  const url = `${bot.repositoryUrl}/${bot.forge.pullPath(number)}`;
  try {
    const other = await bot.forge.readPull(number);
    if (!other.open || other.head !== head) return undefined;
    const { report, pending } = await inspectPull(bot, other);
    // Only its own run can tell whether a command without a reply is the reason for the red.
    const isWaiting = report.gate === 'pass' && pending > 0 && present?.state === 'failure';
    return isWaiting
      ? { state: 'failure', description: 'A command there has no reply yet', url }
      : describeStatus(report, url);
  } catch (thrown) {
    return describeStatus(errorReport(explain(thrown)), url);
  }
}

async function findWorse(
  bot: Bot,
  head: string,
  own: Status,
  sharers: readonly number[],
  present?: StoredStatus,
): Promise<Status | undefined> {
  let worse: Status | undefined;
  for (const number of sharers) {
    const other = await judgeOther(bot, number, head, present);
    if (other && WORST_FIRST.indexOf(other.state) < WORST_FIRST.indexOf((worse ?? own).state))
      worse = {
        ...other,
        description: shorten(`Pull request ${number} has the same commit. ${other.description}`, 140),
      };
  }
  return worse;
}

/** Writes a pull request's own status, unless one of the `sharers` has a worse result. */
export async function writeSharedStatus(
  bot: Bot,
  head: string,
  own: Status,
  sharers: readonly number[],
  present: StoredStatus | undefined,
): Promise<SharedStatus> {
  const heldBy = await findWorse(bot, head, own, sharers, present);
  const wanted = heldBy ?? own;
  const status = await writeStatus(bot, head, wanted, { present });
  if (status !== 'written' || wanted.state !== 'success') return { status, heldBy };
  // Look again: another's run may have turned it red between our read and our write.
  const late = await findWorse(bot, head, own, sharers);
  if (late) await writeStatus(bot, head, late);
  return { status, heldBy: late };
}
