import { mergeBaseOf } from '../forge/github/commits.js';
import type { ListedFiles, Pull } from '../forge/github/pulls.js';
import { assess } from '../gate/assess.js';
import type { Report } from '../gate/report-schema.js';
import { type Snapshot, testGapFilesOf } from '../gate/snapshot.js';
import { lazy } from '../support/collections.js';
import type { Bot } from './bot.js';
import { contestedPathsOnBase, readEarlierReceipts } from './earlier-receipts.js';
import type { Ledger } from './ledger.js';
import { type Change, isInvolved, readChangedPaths, readSnapshot } from './read-snapshot.js';
import { chosenCopies, decisionsOf, type Entry } from './rulings.js';

/** A change, read and ready to be judged under any receipts. */
export interface Case {
  snapshot: Snapshot;
  /** Whether it touches any file of ours, or once did. */
  involved: boolean;
  /** Whether a merged pull request may hold a choice for it. */
  hasHistory: boolean;
  earlier: () => Promise<Entry[]>;
  /** It may scan for test gaps first, so it is not asked for until a verdict is wanted. */
  readJudge: () => Promise<Judge>;
}

export type Judge = (own: readonly Entry[], earlier: readonly Entry[]) => Report;

/** Loads the test-gap code only for a repository that uses it. */
async function testGapsOf(bot: Bot, change: Change, snapshot: Snapshot): Promise<(report: Report) => Report> {
  const { scansTestGaps } = bot.settings;
  const files = testGapFilesOf(snapshot);
  if (!scansTestGaps && files.length === 0) return (report) => report;
  const { testGapsOfChange } = await import('./read/test-gaps.js');
  return testGapsOfChange(bot, change, files);
}

export async function readCase(bot: Bot, change: Change): Promise<Case> {
  const snapshot = await readSnapshot(bot, change);
  const contested = contestedPathsOnBase(snapshot);
  let last: { key: string; report: Report } | undefined;
  return {
    snapshot,
    involved: isInvolved(snapshot),
    hasHistory: contested.length > 0,
    earlier: lazy(() => readEarlierReceipts(bot, change.tip, contested)),
    async readJudge() {
      const extend = await testGapsOf(bot, change, snapshot);
      return (own, earlier) => {
        const decisions = decisionsOf(own, earlier);
        const key = JSON.stringify([...decisions]);
        if (last?.key !== key) last = { key, report: extend(assess({ ...snapshot, decisions }, bot.settings)) };
        return last.report;
      };
    },
  };
}

export async function readPullCase(bot: Bot, pull: Pull, ledger: Ledger, listed?: ListedFiles): Promise<Case> {
  const paths = await readChangedPaths(bot, pull, listed);
  return readCase(bot, {
    tip: pull.tip,
    head: pull.head,
    paths,
    mergeBase: () => mergeBaseOf(bot.repo, pull),
    seen: ledger.state.seen,
    chosen: chosenCopies(ledger.entries),
  });
}
