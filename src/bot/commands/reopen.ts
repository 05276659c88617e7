import { code, type Inline, joined, paragraph, strong } from '../../render/nodes.js';
import type { Report, ReviewReport } from '../../report/schema.js';
import { type CommandContext, type CommandResult, type CommandRow, quotedReason, reasonIn } from './command.js';

function reviewsToReopen({ reviews }: Report): ReviewReport[] {
  return reviews.filter(({ choice, lapsed, copies }) => choice || lapsed || copies.length > 1);
}

function hasDeferrals({ reviews }: Report): boolean {
  return reviews.some(({ deferred }) => deferred);
}

export function canReopen(report: Report): boolean {
  return reviewsToReopen(report).length > 0 || hasDeferrals(report);
}

function decide(
  reason: string,
  { report, layout, by, at, conversation: { otherSetUps } }: CommandContext,
): CommandResult {
  const reviews = reviewsToReopen(report);
  if (!canReopen(report) && otherSetUps.canReopen) return 'for-another-set-up';
  if (!canReopen(report)) return { refusal: 'There is no choice and no deferral to take back here.' };
  const titles = joined(reviews.slice(0, 10).map(({ title }) => strong(title.trim())));
  const others = reviews.length > 10 && ' and the other reviews here';
  const what: Inline[] = [
    reviews.length > 0 && ['any choice for ', titles, others],
    hasDeferrals(report) && 'every deferral',
  ];
  return {
    blocks: [paragraph(code(by), ' took back ', joined(what, ', and '), '.'), ...quotedReason(layout, reason)],
    receipt: { kind: 'reopen', reviews: reviews.map(({ id }) => id), by, at, reason: reasonIn(reason) },
  };
}

export const reopen: CommandRow = {
  verb: 'reopen',
  who: 'choosers',
  usage: '',
  help: 'takes back the choices and deferrals in this pull request.',
  run: decide,
};
