import type { Comment } from '../forge/github/comments.js';
import { seenKeyOf } from '../rounds/copies.js';
import { groupBy, uniqueBy } from '../support/collections.js';
import { Refusal } from '../support/refusal.js';
import type { Bot } from './bot.js';
import { type Order, parseCommand } from './commands.js';
import { keyOf, type Marker, readMarker, type State } from './markers.js';
import { type Entry, reviewsOf } from './rulings.js';

/** What a pull request's comments say. Only a comment with our marker at its start and our author is trusted. */
export interface Ledger {
  report?: Comment;
  state: State;
  stateIsDamaged: boolean;
  /** Our own doubles, left by runs that overlapped. The oldest of each stays. */
  doubles: Comment[];
  entries: Entry[];
  answered: ReadonlySet<string>;
  unanswered: Order[];
  /** The report comments of other set-ups in this repository. */
  neighbours: string[];
  /** A comment that would be our report if its author were ours. */
  lookalike?: Comment;
}

type Marked<K extends Marker['kind']> = { comment: Comment; marker: Extract<Marker, { kind: K }> };

export function sameLogin(a: string | undefined, b: string | undefined): boolean {
  return a !== undefined && a.toLowerCase() === b?.toLowerCase();
}

function isReportMarker(marker: Marker | undefined, context: string): boolean {
  return marker?.kind === 'report' && marker.context === keyOf(context);
}

function mergedState(reports: Marked<'report'>[]): State {
  const states = reports.flatMap(({ marker }) => (marker.state === 'damaged' ? [] : [marker.state]));
  return {
    ...states[0],
    seen: uniqueBy(
      states.flatMap(({ seen }) => seen),
      seenKeyOf,
    ),
  };
}

const MOST_REMEMBERED = 100;

/** The latest receipts, and the latest refusals. */
function rememberedAnswers(stored: State, replies: Marked<'reply'>[], orders: Order[]): State['answered'] {
  const weighty = new Set(
    orders.filter(({ command }) => command.verb === 'choose' || command.verb === 'reopen').map(({ id }) => id),
  );
  const present = replies.flatMap(({ comment, marker: { command, receipt } }) => {
    const reviews = receipt && receipt !== 'damaged' ? reviewsOf(receipt) : undefined;
    return !comment.edited && (reviews || weighty.has(command))
      ? [{ command, order: Number(command) || comment.id, reviews }]
      : [];
  });
  const all = uniqueBy([...(stored.answered ?? []), ...present], ({ command }) => command).sort(
    (a, b) => a.order - b.order,
  );
  const kept = [true, false].flatMap((isReceipt) =>
    all.filter(({ reviews }) => Boolean(reviews) === isReceipt).slice(-MOST_REMEMBERED),
  );
  return kept.length ? kept : undefined;
}

export function ledgerOf(
  { number, comments }: { number: number; comments: readonly Comment[] },
  self: string | undefined,
  context: string,
): Ledger {
  const reports: Marked<'report'>[] = [];
  const replies: Marked<'reply'>[] = [];
  const neighbours: string[] = [];
  for (const comment of comments) {
    const marker = sameLogin(comment.author, self) ? readMarker(comment.body) : undefined;
    if (!marker) continue;
    if (marker.context !== keyOf(context)) {
      if (marker.kind === 'report') neighbours.push(comment.body);
    } else if (marker.kind === 'later-version') {
      throw new Refusal(`A later release of review-rounds wrote ${comment.url}. Upgrade, or delete that comment.`);
    } else if (marker.kind === 'report') reports.push({ comment, marker });
    else replies.push({ comment, marker });
  }

  const byCommand = groupBy(replies, ({ marker }) => marker.command);
  const doubles = [...byCommand.values()].flatMap((same) => same.filter(({ comment }) => !comment.edited).slice(1));
  const counted = replies.filter((reply) => !doubles.includes(reply));
  const entries = counted.flatMap(({ comment: { id, edited, url }, marker: { command, receipt } }): Entry[] =>
    receipt ? [{ order: Number(command) || id, receipt, edited, url, pull: number }] : [],
  );

  // The report remembers each answer, so that wiping or deleting one neither undoes it nor has its command heard again.
  const stored = mergedState(reports);
  const intact = new Set(counted.filter(({ comment }) => !comment.edited).map(({ marker }) => marker.command));
  for (const { command, order, reviews } of stored.answered ?? []) {
    if (reviews && !intact.has(command))
      entries.push({
        order,
        receipt: { kind: 'reopen', reviews, by: '' },
        edited: true,
        url: byCommand.get(command)?.[0].comment.url,
        pull: number,
      });
  }
  const orders = comments.flatMap(({ id, body, ...given }): Order[] => {
    const command = parseCommand(body);
    return command ? [{ id: String(id), command, ...given }] : [];
  });
  const state = { ...stored, answered: rememberedAnswers(stored, counted, orders) };
  const answered = new Set([...byCommand.keys(), ...(state.answered ?? []).map(({ command }) => command)]);
  return {
    report: reports[0]?.comment,
    state,
    stateIsDamaged: reports.some(({ marker }) => marker.state === 'damaged'),
    doubles: [...reports.slice(1), ...doubles].map(({ comment }) => comment),
    entries,
    answered,
    unanswered: orders.filter(({ id }) => !answered.has(id)),
    neighbours,
    lookalike: reports.length ? undefined : comments.find(({ body }) => isReportMarker(readMarker(body), context)),
  };
}

/** The ledger of this bot, under the login that it has now. */
export function ledgerFor({ repo, settings }: Bot, pull: Parameters<typeof ledgerOf>[0]): Ledger {
  return ledgerOf(pull, repo.self, settings.context);
}
