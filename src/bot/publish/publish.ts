import { type ForgeFailure, unlessFailed } from '../../forge/failure.js';
import type { Pull, StoredStatus } from '../../forge/forge.js';
import { type FormRound, formRounds } from '../../form/pack.js';
import type { Files } from '../../gate/files.js';
import { scopeOf } from '../../gate/scope.js';
import { waitsForReviewer } from '../../render/question-blocks.js';
import type { Report } from '../../report/schema.js';
import type { Bot } from '../bot.js';
import type { PullConversation } from '../conversation/conversation.js';
import { writeForwardNotes } from '../conversation/earlier-receipts.js';
import type { Reading } from '../conversation/fold.js';
import type { TaskOf } from '../task.js';
import { type Unenforced, type WrittenComment, writeComment } from './comment.js';
import { requestReviews, turnToLabel } from './notify.js';
import { type SharedStatus, writeSharedStatus } from './shared-commit.js';
import { nextState } from './state.js';
import { describeStatus } from './status.js';

/** A pull request with its report, and the status that its head has so far. */
export interface Assessed extends Reading {
  files: Files;
  report: Report;
  status: StoredStatus | undefined;
}

export interface Published extends Omit<WrittenComment, 'failure'>, SharedStatus {
  /** The conversation as these writes should have left it. */
  conversation: PullConversation;
  /** For the first round that awaits answers. */
  form?: FormRound;
  failures: ForgeFailure[];
}

/** Undefined unless it can be seen that nothing requires the status. */
async function readUnenforced(
  { forge, settings }: Bot<'readEnforcement' | 'readRulingBranch'>,
  pull: Pull,
): Promise<Unenforced | undefined> {
  const branch = await unlessFailed(forge.readRulingBranch(pull));
  if (branch === undefined) return undefined;
  const cause = await forge.readEnforcement(branch, settings('status-context'));
  return cause === 'not-required' || cause === 'not-in-plan' ? { cause, branch } : undefined;
}

/** Requests reviews, then writes the comment, then the status. */
export async function publish(
  bot: Bot,
  { pull, conversation, files, report, status: present }: Assessed,
  queue: TaskOf<'pull'>['queue'],
  sharers: readonly number[],
): Promise<Published> {
  const { head } = pull;
  const unenforced = report.gate === 'blocked' ? await readUnenforced(bot, pull) : undefined;
  const { requested, failures: unrequested } = await requestReviews(bot, conversation, report);
  const unforwarded = await writeForwardNotes(bot, conversation);
  const state = nextState(conversation, { files, report, head, queue, requested, turn: turnToLabel(bot, report) });
  const url = `${bot.repositoryUrl}/${bot.forge.pullPath(pull.number)}`;
  const forms = formRounds(report, scopeOf(files, conversation).all, { url, head });
  // The comment goes first: it remembers the copies that a green status lets someone overwrite.
  const { failure, ...written } = await writeComment(bot, conversation, { report, state, head, unenforced, forms });
  const own = describeStatus(report, written.comment?.url ?? bot.fullReport?.url);
  return {
    ...written,
    ...(await writeSharedStatus(bot, head, own, sharers, present)),
    form: report.reviews.filter(waitsForReviewer).flatMap(({ id }) => forms.get(id) ?? [])[0],
    conversation: { ...conversation, report: written.comment, duplicates: failure ? conversation.duplicates : [] },
    failures: [...(failure ? [failure] : []), ...unforwarded, ...unrequested],
  };
}
