import type { BlockContent } from 'mdast';
import type { View } from '../../render/layout.js';
import { COMMENT_LIMIT, markdownOf } from '../../render/markdown.js';
import { turnLine } from '../../render/next-step.js';
import { alert, code, type Inline, joined, link } from '../../render/nodes.js';
import { pullRequestView } from '../../render/views.js';
import type { Report } from '../../report/schema.js';
import { normalise, plural } from '../../support/text.js';
import type { PlanContext } from '../bot.js';
import type { State } from '../conversation/markers.js';
import { markerWithin } from '../conversation/markers.js';
import type { Unenforced } from './enforcement.js';

export interface CommentFacts {
  report: Report;
  state: State;
  head: string;
  unenforced?: Unenforced;
}

function queueNotice(
  { repositoryUrl }: PlanContext,
  { reviews, pulls, cause }: NonNullable<State['queue']>,
): BlockContent {
  const separated = (parts: Inline[]): Inline => joined(parts.slice(0, 10));
  const rivals = separated(pulls.map((number) => link(`${repositoryUrl}/pull/${number}`, `pull request ${number}`)));
  const lead: Inline = [
    'The merge queue turned this pull request away over ',
    reviews.length ? separated(reviews.map(code)) : `an error (${cause})`,
  ];
  return pulls.length
    ? alert(
        'WARNING',
        lead,
        ': it conflicts with ',
        rivals,
        ', ahead of it. Once that is merged, this comment says what to choose or fix. If that is closed instead, queue this one again.',
      )
    : alert('WARNING', lead, '. Put that right, then queue it again.');
}

function unenforcedNotice({ cause, branch }: Unenforced, context: string): BlockContent {
  const why: Inline =
    cause === 'not-in-plan'
      ? [
          "on GitHub's free plan, a private repository cannot require the status ",
          code(context),
          '. Upgrade the plan, or look at the status before you merge.',
        ]
      : [
          code(branch),
          ' does not require the status ',
          code(context),
          ". An admin can require it in the repository's branch rules.",
        ];
  return alert('WARNING', 'Nothing enforces this: ', why);
}

export function commentBodyOf(bot: PlanContext, { report, state, head, unenforced }: CommentFacts): string {
  const context = bot.settings('status-context');
  const { marker, forgotten } = markerWithin(context, state);
  const notices = [
    turnLine(report, bot.settings('reviewers')),
    state.queue && queueNotice(bot, state.queue),
    unenforced && report.gate === 'blocked' && unenforcedNotice(unenforced, context),
    forgotten > 0 &&
      alert(
        'WARNING',
        `This pull request has more copies than one comment can remember: ${plural(forgotten, 'copy', 'copies')} could be overwritten unnoticed. Split it into smaller ones.`,
      ),
  ];
  const view: View = {
    ...pullRequestView(bot.repositoryUrl, head),
    notices: notices.flatMap((notice) => notice || []),
    whole: bot.fullReport && link(bot.fullReport.url, bot.fullReport.label),
  };
  return `${marker}\n${markdownOf(report, view, { ...COMMENT_LIMIT, size: COMMENT_LIMIT.size - marker.length - 1 })}`;
}

/** A link to the run that wrote a comment is no reason to write it again. */
export function saysTheSame(a: string, b: string): boolean {
  const gist = (body: string): string => normalise(body).replace(/\/actions\/runs\/\d+/g, '');
  return gist(a) === gist(b);
}
