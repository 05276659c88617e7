import { ROLES } from '../../settings/parsers.js';
import type { Settings } from '../../settings/settings.js';
import { uniqueBy } from '../../support/collections.js';
import type { PostedCommand } from '../conversation/conversation.js';
import type { Receipt } from '../conversation/markers.js';
import type { Roles } from './permission.js';
import { rowOf } from './table.js';

export const MOST_PLAIN_REPLIES = 20;
const MOST_ANSWERS = 20;

/**
 * The commands for which a reply is kept free: the latest of each person who is listed in a setting or was looked up, those
 * with a role first. So a maintainer learns of a mistyped code at once, and no look-up is spent twice.
 */
function owedPlainReplies(commands: readonly PostedCommand[], roles: Roles, settings: Settings): Set<PostedCommand> {
  const listed = new Set([...settings('maintainers'), ...settings('reviewers')]);
  const rankOf = ({ author = '' }: PostedCommand): number => {
    const role = roles.get(author);
    if (listed.has(author.toLowerCase())) return ROLES.length;
    return typeof role === 'string' ? ROLES.indexOf(role) : -1;
  };
  const latest = uniqueBy(commands.toReversed(), ({ author }) => author).filter((posted) => rankOf(posted) >= 0);
  return new Set(latest.sort((a, b) => rankOf(b) - rankOf(a)).slice(0, MOST_PLAIN_REPLIES));
}

/** A flood of commands must not use up the rate limit. A decision always gets its receipt, and the rest wait for the next run. */
export class ReplyLimits {
  private readonly owed: Set<PostedCommand>;
  private plainReplies = 0;
  private answers = 0;
  private keptFree = 0;

  constructor(commands: readonly PostedCommand[], roles: Roles, settings: Settings) {
    this.owed = owedPlainReplies(commands, roles, settings);
  }

  /** Moves on to the next command, and says whether it may be run. */
  admit(posted: PostedCommand): boolean {
    this.keptFree = this.owed.delete(posted) ? 0 : this.owed.size;
    // A withdrawal must not overtake the answer that it takes back.
    return this.answers < MOST_ANSWERS || !rowOf(posted.command)?.tooLate;
  }

  /** Counts the reply to that command, if there is room for it. */
  takeReply(receipt: Receipt | undefined): boolean {
    if (!receipt && this.plainReplies + this.keptFree >= MOST_PLAIN_REPLIES) return false;
    this.plainReplies += Number(!receipt);
    this.answers += Number(receipt?.kind === 'answer');
    return true;
  }
}
