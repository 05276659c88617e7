import { ForgeFailure, isTemporary, orFailure, unlessStatus } from '../../forge/failure.js';
import type { Comment, Forge, Status } from '../../forge/forge.js';
import type { Bot } from '../bot.js';
import type { PlannedReply } from '../commands/replies.js';
import type { ForwardNote } from './forward-notes.js';
import type { ReportPlan } from './report.js';

// Everything that the bot writes goes through here, apart from a commit and what `notify` asks for.

export interface WrittenReplies {
  posted: Comment[];
  unwritten: PlannedReply[];
  failure?: ForgeFailure;
}

/** Stops at the first that cannot be written, since those after it were planned on it. */
export async function writeReplies(
  { forge }: Bot,
  number: number,
  replies: readonly PlannedReply[],
): Promise<WrittenReplies> {
  const posted: Comment[] = [];
  for (const { body } of replies) {
    const created = await orFailure(forge.createComment(number, body));
    if (created instanceof ForgeFailure) return { posted, unwritten: replies.slice(posted.length), failure: created };
    posted.push(created);
  }
  return { posted, unwritten: [] };
}

export interface WrittenComment {
  comment?: Comment;
  changed: boolean;
  /** A comment that cannot be written does not stop the status. */
  failure?: ForgeFailure;
}

async function upsertComment(
  forge: Forge,
  number: number,
  body: string,
  existing: Comment | undefined,
): Promise<Comment> {
  return (existing && (await forge.updateComment(existing.id, body))) ?? forge.createComment(number, body);
}

/** Brings our one comment up to date, and removes our duplicates. */
export async function writeComment(
  { forge }: Bot,
  number: number,
  { comment: planned, duplicates, unhide }: ReportPlan,
): Promise<WrittenComment> {
  const changed = planned !== undefined && !planned.isCurrent;
  const comment = changed
    ? await orFailure(upsertComment(forge, number, planned.body, planned.existing))
    : planned?.existing;
  if (comment instanceof ForgeFailure) return { comment: planned?.existing, changed: false, failure: comment };
  // Only now, because a duplicate may have held state that the oldest lacked.
  const deleted = await orFailure(Promise.all(duplicates.map(({ id }) => forge.deleteComment(id))));
  const isSameComment = comment?.id === planned?.existing?.id;
  const shown = unhide && isSameComment ? await orFailure(forge.unhideComment(unhide.nodeId)) : undefined;
  return { comment, changed, failure: [deleted, shown].find((result) => result instanceof ForgeFailure) };
}

export async function writeStatus(
  { forge, settings }: Bot,
  commit: string,
  status: Status | undefined,
  context = settings('status-context'),
): Promise<'written' | 'unchanged' | 'read-only'> {
  if (!status) return 'unchanged';
  // GitHub hides a private repository's statuses from a token that may not write them.
  const written = forge.writeStatus(commit, context, status).then(() => 'written' as const);
  return (await unlessStatus(written, 403, 404)) ?? 'read-only';
}

/** A note that is refused, as on a locked pull request, does not hold up this one. One that may go through later does. */
export async function writeForwardNotes({ forge }: Bot, notes: readonly ForwardNote[]): Promise<ForgeFailure[]> {
  const written = await Promise.all(notes.map(({ pull, body }) => orFailure(forge.createComment(pull, body))));
  const failures = written.filter((result) => result instanceof ForgeFailure);
  const temporary = failures.find(isTemporary);
  if (temporary) throw temporary;
  return failures;
}
