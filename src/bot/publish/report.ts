import type { Comment, Status, StoredStatus } from '../../forge/forge.js';
import { statusDescriptionOf } from '../../render/headline.js';
import type { Report } from '../../report/schema.js';
import type { PlanContext } from '../bot.js';
import type { Conversation } from '../conversation/conversation.js';
import type { CommentFacts } from './comment.js';
import { commentBodyOf, saysTheSame } from './comment.js';
import type { Unenforced } from './enforcement.js';
import { turnToLabel } from './labels.js';
import type { StateFacts } from './state.js';
import { nextState } from './state.js';

/** What to write to a pull request once its commands have their replies. */
export interface ReportPlan {
  report: Report;
  /** Missing where there is nothing to say, and no comment yet. */
  comment?: { body: string; existing?: Comment; isCurrent: boolean };
  /** A hidden comment stays hidden when it is edited, so it is shown again while the pull request cannot merge. */
  unhide?: Comment['hidden'];
  /** Our duplicate comments, to delete. */
  duplicates: Comment[];
}

export interface ReportFacts extends StateFacts {
  conversation: Conversation;
  unenforced?: Unenforced;
}

function hasSomethingToSay({ gate, findings, reviews, testGaps = [] }: Report): boolean {
  return (
    gate !== 'pass' ||
    findings.length > 0 ||
    reviews.length > 0 ||
    testGaps.some(({ path, gaps }) => path || gaps.length > 0)
  );
}

export function planComment(
  context: PlanContext,
  { report: existing, duplicates }: Conversation,
  facts: CommentFacts,
): ReportPlan {
  const { report, state } = facts;
  if (!existing && !state.queue && !hasSomethingToSay(report)) return { report, duplicates };
  const body = commentBodyOf(context, facts);
  return {
    report,
    duplicates,
    unhide: report.gate === 'pass' ? undefined : existing?.hidden,
    comment: { body, existing, isCurrent: existing !== undefined && saysTheSame(existing.body, body) },
  };
}

export function planReport(context: PlanContext, facts: ReportFacts): ReportPlan {
  const state = nextState(facts.conversation.state, { ...facts, turn: turnToLabel(context, facts.report) });
  return planComment(context, facts.conversation, { ...facts, state });
}

const STATES: Record<Report['gate'], Status['state']> = { pass: 'success', blocked: 'failure', error: 'error' };

/** Undefined where the status that is there says the same. */
export function planStatus(report: Report, url: string | undefined, present?: StoredStatus): Status | undefined {
  const status = { state: STATES[report.gate], description: statusDescriptionOf(report), url };
  const isCurrent =
    present?.state === status.state &&
    present.description === status.description &&
    saysTheSame(present.url ?? '', url ?? '');
  return isCurrent ? undefined : status;
}
