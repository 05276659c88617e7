import { type ForgeFailure, unlessFailed } from '../../forge/failure.js';
import type { Pull, StoredStatus } from '../../forge/forge.js';
import { type FormRound, formRounds } from '../../form/pack.js';
import type { Files } from '../../gate/files.js';
import type { Scope } from '../../gate/scope.js';
import { type Turn, turnOfReport } from '../../gate/turn.js';
import { waitsForReviewer } from '../../render/question-blocks.js';
import type { Report } from '../../report/schema.js';
import type { Bot } from '../bot.js';
import type { PullConversation } from '../conversation/conversation.js';
import { writeForwardNotes } from '../conversation/earlier-receipts.js';
import type { Reading } from '../conversation/fold.js';
import type { Change } from '../files/change.js';
import type { TaskOf } from '../task.js';
import { type Unenforced, type WrittenComment, writeComment } from './comment.js';
import { requestReviews, turnToLabel } from './notify.js';
import { listSharers, type SharedStatus, writeSharedStatus } from './shared-commit.js';
import { nextState } from './state.js';
import { describeStatus } from './status.js';

/** A pull request as it is just before we write. */
export interface BeforeWriting extends Reading {
  /** The status that its head has so far. */
  status: StoredStatus | undefined;
  unenforced: Unenforced | undefined;
}

export interface Assessed extends BeforeWriting {
  change: Change;
  files: Files;
  /** What the report was made from. */
  scope: Scope;
  report: Report;
}

export interface Published extends Omit<WrittenComment, 'failure'>, SharedStatus {
  /** The conversation as these writes should have left it. */
  conversation: PullConversation;
  /** A set-up that has never had anything to say here leaves the label to another. */
  mayLabel: boolean;
  /** For the first round that awaits answers. */
  form?: FormRound;
  /** Whose turn the comment now says that it is, if it said otherwise before. */
  passedTo?: Turn;
  failures: ForgeFailure[];
  warnings: string[];
}

/** Undefined unless it can be seen that nothing requires the status. */
export async function readUnenforced(
  { forge, settings }: Bot<'readEnforcement' | 'readBranchWithRules'>,
  pull: Pull,
): Promise<Unenforced | undefined> {
  const branch = await unlessFailed(forge.readBranchWithRules(pull));
  if (branch === undefined) return undefined;
  const cause = await forge.readEnforcement(branch, settings('status-context'));
  return cause === 'not-required' || cause === 'not-in-plan' ? { cause, branch } : undefined;
}

/** Requests reviews, then writes the comment, then the status. */
export async function publish(bot: Bot, assessed: Assessed, queue: TaskOf<'pull'>['queue']): Promise<Published> {
  const { pull, conversation, files, scope, report, unenforced, status: present } = assessed;
  const { head } = pull;
  const turn = turnOfReport(report);
  const sharers = await listSharers(bot, assessed.change, assessed);
  const { requested, failures: unrequested, warnings } = await requestReviews(bot, conversation, report);
  const unforwarded = await writeForwardNotes(bot, conversation);
  const state = nextState(conversation, {
    files,
    scope,
    report,
    head,
    queue,
    requested,
    turn: turnToLabel(bot, report),
  });
  const url = `${bot.repositoryUrl}/${bot.forge.pullPath(pull.number)}`;
  const forms = formRounds(report, scope.all, { url, head });
  // The comment goes first: it remembers the copies that a green status lets someone overwrite.
  const { failure, ...written } = await writeComment(bot, conversation, { report, state, head, unenforced, forms });
  const own = describeStatus(report, written.comment?.url ?? bot.fullReport?.url);
  const shared = await writeSharedStatus(bot, head, own, sharers, present);
  return {
    ...written,
    ...shared,
    mayLabel: written.isWanted && shared.status !== 'read-only',
    form: report.reviews.filter(waitsForReviewer).flatMap(({ id }) => forms.get(id) ?? [])[0],
    conversation: { ...conversation, report: written.comment, duplicates: failure ? conversation.duplicates : [] },
    passedTo: written.changed && turn !== conversation.state.lastRun?.turn ? turn : undefined,
    failures: [...(failure ? [failure] : []), ...unforwarded, ...unrequested],
    warnings,
  };
}
