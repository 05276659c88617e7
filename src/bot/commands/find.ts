import { COMMENT_PREFIX, type Comment, type PullReview } from '../../forge/forge.js';
import { type OwnLine, ownLinesOf } from '../../support/own-lines.js';
import type { Command, PostedCommand } from '../conversation/conversation.js';
import { rowOf } from './table.js';

const START = /^\/rounds(?:\s+([^\s`~]+)|(?=\s|$))/i;

/** The line from its `/rounds` on, without backticks around the command. Undefined if it starts with anything else. */
function commandTextOf(line: string): string | undefined {
  const [opening = ''] = /^`*/.exec(line.trim()) ?? [];
  const rest = line.trim().slice(opening.length).trimStart();
  const text = opening ? rest.replace(/`+/, '') : rest;
  return START.test(text) ? text : undefined;
}

function parse(text: string): Command {
  const [start = '', word = 'help'] = START.exec(text) ?? [];
  return { verb: word.toLowerCase().replace(/(?<=\w)[.,:;!]$/, ''), argument: text.slice(start.length).trim() };
}

/** What makes two commands the same: the verb, and its code or whose answers it withdraws. Their reasons may differ. */
function identityOf(command: Command): string {
  if (command.verb === 'withdraw') return `withdraw ${command.argument.toLowerCase()}`;
  const row = rowOf(command);
  const [code = ''] = row?.usage.startsWith('<') && !row.takesSeveralLines ? (/\w+/.exec(command.argument) ?? []) : [];
  return `${command.verb} ${code.toLowerCase()}`;
}

/** The commands by the index of their line. One that is set as code counts only before any other text. */
function commandLinesIn(lines: readonly OwnLine[], opensWithQuote: boolean): Map<number, string> {
  const found = new Map<number, string>();
  let isOpening = !opensWithQuote;
  for (const [index, { text, kind }] of lines.entries()) {
    if (kind === 'fence' || text.trim() === '') continue;
    const command = commandTextOf(text);
    const isPlain = kind === 'plain' && command === text.trim();
    if (command === undefined) isOpening = false;
    else if (isOpening || isPlain) found.set(index, command);
  }
  return found;
}

/**
 * The command that a comment gives: one that opens it, even in backticks or a fence, or a plain one at the start of a
 * later line. Whoever quotes one, names one in a sentence or sets one as code after other text is only explaining it.
 */
export function findCommand(body: string): Command | undefined {
  // The bot's own comments list commands, and with a personal token they have a person's login.
  if (body.startsWith(COMMENT_PREFIX) || !/\/rounds/i.test(body)) return undefined;
  const lines = ownLinesOf(body);
  const opensWithQuote = lines[0]?.text !== body.trim().split(/[\r\n]/, 1)[0];
  const found = commandLinesIn(lines, opensWithQuote);
  const [first] = found;
  if (!first) return undefined;
  const [start, opening] = first;
  const keepsLines = rowOf(parse(opening))?.takesSeveralLines;
  const following = lines.flatMap(({ text }, index) => {
    if (index <= start || (found.has(index) && !keepsLines)) return [];
    // A command that is only explained must not look like one that is given.
    return found.get(index) ?? (keepsLines && START.test(text) ? ` ${text}` : text);
  });
  const command = parse([opening, ...following].join('\n'));
  const identities = new Set([...found.values()].map((text) => identityOf(parse(text))));
  return identities.size > 1 ? { ...command, isOneOfSeveral: true } : command;
}

function commandIn(
  { body, author, account, byBot, byMember, edited, url }: Comment | PullReview,
  place: Pick<PostedCommand, 'id' | 'order' | 'postedAt' | 'isOnLine'>,
): PostedCommand[] {
  const command = findCommand(body);
  return command ? [{ ...place, command, author, account, byBot, byMember, edited, url }] : [];
}

/** A review's id says nothing of its place among the comments, so it goes just before the next comment. */
function commandsInReviews(comments: readonly Comment[], reviews: readonly PullReview[]): PostedCommand[] {
  let position = 0;
  return reviews
    .toSorted((a, b) => a.submittedAt - b.submittedAt)
    .flatMap((review) => {
      while ((comments[position]?.createdAt ?? Infinity) <= review.submittedAt) position++;
      const next = comments[position];
      return commandIn(review, {
        id: `review-${review.id}`,
        order: next && next.id - 0.5,
        postedAt: review.submittedAt,
      });
    });
}

/** The commands in comments and in the text of pull request reviews, oldest first. */
export function findCommands(comments: readonly Comment[], reviews: readonly PullReview[]): PostedCommand[] {
  const inComments = comments.flatMap((comment) =>
    commandIn(comment, { id: String(comment.id), order: comment.id, postedAt: comment.createdAt }),
  );
  const last = Number.MAX_SAFE_INTEGER;
  return [...inComments, ...commandsInReviews(comments, reviews)].sort((a, b) => (a.order ?? last) - (b.order ?? last));
}

/** People's commands on lines of the diff. Each is only told where to go. */
export function findCommandsOnLines(lineComments: readonly PullReview[]): PostedCommand[] {
  return lineComments
    .filter(({ byBot }) => !byBot)
    .flatMap((comment) =>
      commandIn(comment, { id: `line-${comment.id}`, postedAt: comment.submittedAt, isOnLine: true }),
    );
}
