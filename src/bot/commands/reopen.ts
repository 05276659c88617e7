import type { Report, ReviewReport } from '../../gate/report-schema.js';
import { code, joined, paragraph, strong } from '../../report/nodes.js';
import type { CommandContext, CommandResult, CommandRow } from './command.js';
import { quotedReason, reasonIn } from './command.js';

export function reviewsToReopen({ reviews }: Report): ReviewReport[] {
  return reviews.filter(({ choice, lapsed, copies }) => choice || lapsed || copies.length > 1);
}

function decide(reason: string, { report, layout, by, at, otherSetUps }: CommandContext): CommandResult {
  const reviews = reviewsToReopen(report);
  if (reviews.length === 0 && otherSetUps.canReopen) return 'for-another-set-up';
  if (reviews.length === 0)
    return { refusal: 'No review here has copies to choose from, so there is no choice to take back.' };
  const titles = joined(reviews.slice(0, 10).map(({ title }) => strong(title.trim())));
  const others = reviews.length > 10 && ' and the other reviews here';
  return {
    blocks: [paragraph(code(by), ' took back any choice for ', titles, others, '.'), ...quotedReason(layout, reason)],
    receipt: { kind: 'reopen', reviews: reviews.map(({ id }) => id), by, at, reason: reasonIn(reason) },
  };
}

export const reopen: CommandRow = {
  verb: 'reopen',
  who: 'choosers',
  usage: '',
  help: 'takes back the choices for the reviews in this pull request.',
  run: decide,
};
