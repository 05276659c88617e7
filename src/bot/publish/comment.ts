import type { BlockContent } from 'mdast';
import { ForgeFailure, orFailure } from '../../forge/failure.js';
import type { Comment, Enforcement } from '../../forge/forge.js';
import { type FormRound, formLink } from '../../form/pack.js';
import type { View } from '../../render/layout.js';
import { COMMENT_LIMIT, renderMarkdown } from '../../render/markdown.js';
import { alert, code, type Inline, joined, link } from '../../render/nodes.js';
import { pullRequestView } from '../../render/views.js';
import type { Report } from '../../report/schema.js';
import { plural } from '../../support/text.js';
import type { Bot, PlanContext } from '../bot.js';
import type { PullConversation } from '../conversation/conversation.js';
import { markerWithin, type State } from '../conversation/markers.js';
import { saysTheSame } from './status.js';

/** Why nothing holds a pull request to the status, and the branch whose rules would. */
export interface Unenforced {
  cause: Extract<Enforcement, 'not-required' | 'not-in-plan'>;
  branch: string;
}

interface CommentFacts {
  report: Report;
  state: State;
  head: string;
  unenforced?: Unenforced;
  /** The rounds that can be answered, by review id. */
  forms?: ReadonlyMap<string, FormRound>;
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

function renderComment(bot: PlanContext, { report, state, head, unenforced, forms = new Map() }: CommentFacts): string {
  const context = bot.settings('status-context');
  const { marker, forgotten } = markerWithin(context, state);
  const notices = [
    state.queue && queueNotice(bot, state.queue),
    unenforced && unenforcedNotice(unenforced, context),
    forgotten > 0 &&
      alert(
        'WARNING',
        `This pull request has more copies than one comment can remember: ${plural(forgotten, 'copy', 'copies')} could be overwritten unnoticed. Split it into smaller ones.`,
      ),
  ];
  const formUrl = bot.settings('form-url');
  const view: View = {
    ...pullRequestView(bot.repositoryUrl, head),
    formLinks: formUrl ? new Map([...forms].map(([id, round]) => [id, formLink(formUrl, round)])) : undefined,
    notices: notices.flatMap((notice) => notice || []),
    whole: bot.fullReport && link(bot.fullReport.url, bot.fullReport.label),
  };
  return `${marker}\n${renderMarkdown(report, view, { ...COMMENT_LIMIT, size: COMMENT_LIMIT.size - marker.length - 1 })}`;
}

function hasSomethingToSay({ gate, findings, reviews, testGaps = [] }: Report): boolean {
  return (
    gate !== 'pass' ||
    findings.length > 0 ||
    reviews.length > 0 ||
    testGaps.some(({ path, gaps }) => path || gaps.length > 0)
  );
}

export interface WrittenComment {
  /** Whether there is anything to say, or a comment already. */
  isWanted: boolean;
  comment?: Comment;
  changed: boolean;
  /** A comment that cannot be written does not stop the status. */
  failure?: ForgeFailure;
}

/** Brings our one comment up to date, and removes our duplicates. */
export async function writeComment(
  bot: Bot<'createComment' | 'updateComment' | 'deleteComment' | 'unhideComment'>,
  { number, report: existing, duplicates }: PullConversation,
  facts: CommentFacts,
): Promise<WrittenComment> {
  const { forge } = bot;
  const isWanted = Boolean(existing || facts.state.queue) || hasSomethingToSay(facts.report);
  const body = isWanted ? renderComment(bot, facts) : '';
  const changed = isWanted && !(existing && saysTheSame(existing.body, body));
  const upsert = async (): Promise<Comment> =>
    (existing && (await forge.updateComment(existing.id, body))) ?? forge.createComment(number, body);
  const comment = changed ? await orFailure(upsert()) : existing;
  if (comment instanceof ForgeFailure) return { isWanted, comment: existing, changed: false, failure: comment };
  // Only now, because a duplicate may have held state that the oldest lacked.
  const deleted = await orFailure(Promise.all(duplicates.map(({ id }) => forge.deleteComment(id))));
  // A hidden comment stays hidden when it is edited, so it is shown again while the pull request cannot merge.
  const hidden = facts.report.gate !== 'pass' && comment?.id === existing?.id && existing?.hidden;
  const shown = hidden && (await orFailure(forge.unhideComment(hidden.nodeId)));
  return { isWanted, comment, changed, failure: [deleted, shown].find((result) => result instanceof ForgeFailure) };
}
