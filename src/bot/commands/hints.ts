// Replies to comments that record nothing, although their writers may think so. Each has what to post instead.
import type { BlockContent } from 'mdast';
import { noAnswerFault, saysNothing } from '../../draft/answers/answers.js';
import { readCommandLine } from '../../draft/answers/command-line.js';
import { looksLikeAnswers } from '../../draft/answers/looks-like-answers.js';
import { type Reading, readAnswers } from '../../draft/answers/read.js';
import { COMMENT_PREFIX, type Pull } from '../../forge/forge.js';
import { isSamePerson } from '../../gate/conversation.js';
import type { Files } from '../../gate/files.js';
import { type Scope, scopeOf } from '../../gate/scope.js';
import type { Review } from '../../protocol/schemas/review.js';
import { code, link, paragraph } from '../../render/nodes.js';
import { sha256 } from '../../support/canonical.js';
import { indexBy, lazy } from '../../support/collections.js';
import { splitLines } from '../../support/markdown-lines.js';
import { maskSecrets } from '../../support/secrets.js';
import { sameLogin } from '../../support/text.js';
import { type Command, type PullConversation, wasShownBefore } from '../conversation/conversation.js';
import { hintId, type RememberedReply } from '../conversation/markers.js';
import { type Answerable, listAnswerable } from './answerable.js';
import type { Reply } from './carry-out.js';
import { splitCode } from './command.js';
import { listPosts, type Post } from './find.js';
import { handBack, listFaults, type ToPost, withoutMail } from './hand-back.js';
import { findNearMiss, flatten, type NearMiss } from './near-misses.js';
import { findCommand, parseCommand } from './parse.js';

/** `to` is the command that was meant, under the hint's own id. Only those who may give it are to get the hint. */
type Hint = Reply;

/** So that a flood of talk costs no more time than this many comments, each read for this many reviews. */
const MOST_POSTS = 200;
const MOST_ROUNDS = 5;

const CAUSES = {
  misspelt: ' is nearly a command, so nothing was done.',
  misplaced:
    ' has a command, but it counts only at the start of a line, outside quotations and code. Nothing was done.',
  'no-command': ' looks like answers, but nothing was recorded: they need the command above them.',
  edited: ' was edited after its answers were recorded. The edit has no effect.',
  mended: ' was edited after it was not accepted. The edit has no effect.',
};

interface Facts {
  pull: Pull;
  conversation: PullConversation;
  scope: () => Scope;
  answerable: () => Answerable[];
}

/** The review that a block of answers would count for. */
function findReview(text: string, { answerable }: Facts): Review | undefined {
  const given = readCommandLine(text.split('\n', 1)[0] ?? '');
  const [only, other] = given ? answerable().filter(({ code }) => code === (given.code ?? code)) : [];
  return other ? undefined : only?.review;
}

/** What would keep a block of answers from being accepted, so that its writer need not post it to find out. */
function tryOut(text: string, post: Post, facts: Facts): Pick<Reading, 'faults' | 'renumbered'> {
  const review = findReview(text, facts);
  if (!review) return { faults: [] };
  const reading = readAnswers(review, maskSecrets(text), post.postedAt ?? 0);
  return reading.faults.length === 0 && saysNothing(reading, true) ? { faults: [noAnswerFault(review)] } : reading;
}

function hint(
  id: string,
  post: Post,
  cause: keyof typeof CAUSES,
  toPost: readonly [ToPost, ...ToPost[]],
  facts: Facts,
): Hint {
  const { body, ...posted } = post;
  const [first, other] = toPost;
  const lead = [link(post.url, 'This comment'), ' from ', code(post.author ?? ''), CAUSES[cause]];
  // An edit changes nothing about who may be told.
  const to = { ...posted, id, edited: false, command: parseCommand(first.text.trimStart()) };
  const replyWith = (reply: BlockContent[], texts: readonly ToPost[]): Hint => ({
    to,
    blocks: handBack(reply, texts, [withoutMail(body)]),
  });
  if (other) return replyWith([paragraph(lead, ' Post the block for the review that you mean:')], toPost);
  const { faults, renumbered = first.text } = tryOut(first.text, post, facts);
  const reply = faults.length
    ? [paragraph(lead, ' Put this right, and post the block as a new comment:'), listFaults(faults)]
    : [paragraph(lead, ' If you mean this, post it as a new comment:')];
  return replyWith(reply, [{ ...first, text: renumbered }]);
}

/** For answers that were edited after their reply, whether that recorded or refused them. */
function hintAtEdit(
  post: Post,
  command: Command | undefined,
  { answer, wasEdited }: RememberedReply,
  facts: Facts,
): Hint | undefined {
  const block = command?.verb === 'answer' ? command.written?.text : undefined;
  if (answer) {
    const text = block ?? `/rounds answer ${answer.code}\n${post.body}`;
    return hint(hintId(`edit-${post.id}`), post, 'edited', [{ text: withoutMail(text) }], facts);
  }
  return block && !wasEdited ? hint(hintId(post.id), post, 'mended', [{ text: withoutMail(block) }], facts) : undefined;
}

/** Whether it has a code that is on offer, and for answers, any of them. Otherwise it only explains the command. */
function isMeant({ kind, text }: NearMiss, { conversation, answerable }: Facts): boolean {
  if (kind === 'misspelt') return true;
  const [line = ''] = text.split('\n', 1);
  const given = readCommandLine(line);
  if (!given)
    return conversation.state.codes?.includes(splitCode(parseCommand(line).argument).given.toLowerCase()) ?? false;
  const round = answerable().find(({ code }) => code === given.code);
  if (!round) return false;
  const reading = readAnswers(round.review, text, 0);
  return !saysNothing(reading, false) || looksLikeAnswers(round.review, text);
}

/** Once for each person and round, and not for those who have answered it or who ask. */
function hintAtAnswers(post: Post, facts: Facts): Hint | undefined {
  const { pull, conversation, scope, answerable } = facts;
  if (sameLogin(post.author, pull.author)) return undefined;
  const person = { account: post.account, logins: [post.author?.toLowerCase() ?? ''] };
  const idFor = (rounds: readonly Answerable[]): string =>
    hintId(sha256(JSON.stringify([post.account ?? person.logins, rounds.map(({ review }) => review.id)])).slice(0, 16));
  const rounds = answerable()
    .filter(({ code }) => wasShownBefore(conversation, code, post))
    .filter(
      ({ review }) => !scope().commentAnswers.some((each) => each.review === review.id && isSamePerson(each, person)),
    )
    .slice(0, MOST_ROUNDS);
  const id = idFor(rounds);
  if (conversation.replied.has(id)) return undefined;
  const text = withoutMail(post.body);
  const [first, ...others] = rounds
    .filter(({ review }) => looksLikeAnswers(review, post.body))
    .map(({ code, review }) => ({
      text: `/rounds answer ${code}\n${text}`,
      title: answerable().length > 1 ? review.title : undefined,
    }));
  return first && hint(id, post, 'no-command', [first, ...others], facts);
}

function hintAtTalk(post: Post, earlier: readonly string[], facts: Facts): Hint | undefined {
  const nearMiss = findNearMiss(post.body, earlier);
  if (nearMiss && isMeant(nearMiss, facts)) return hint(hintId(post.id), post, nearMiss.kind, [nearMiss], facts);
  return facts.conversation.state.codes?.length ? hintAtAnswers(post, facts) : undefined;
}

/** The hints that are due, oldest first. Whoever has given the command since needs none. */
export function planHints(pull: Pull, conversation: PullConversation, files: Files): Hint[] {
  const scope = lazy(() => scopeOf(files, conversation));
  const posts = listPosts(pull.comments, pull.reviews);
  const facts = { pull, conversation, scope, answerable: lazy(() => listAnswerable(scope())) };
  const replies = indexBy(conversation.state.answered ?? [], ({ command }) => command);
  const quotable: string[] = [];
  const due = new Map<string, Hint>();
  const add = (found: Hint | undefined): void => {
    const id = found?.to.id ?? '';
    if (found && !due.has(id) && !conversation.replied.has(id) && !conversation.otherSetUps.replied.has(id))
      due.set(id, found);
  };
  for (const [n, post] of posts.entries()) {
    const reply = post.edited === true ? replies.get(post.id) : undefined;
    const isPersons = !post.byBot && post.author && !post.body.startsWith(COMMENT_PREFIX);
    const command = findCommand(post.body);
    const atEdit = reply && hintAtEdit(post, command, reply, facts);
    if (atEdit) add(atEdit);
    else if (command) dropHintsAt(command.verb, post, due);
    else if (isPersons && n >= posts.length - MOST_POSTS) add(hintAtTalk(post, quotable.slice(-MOST_POSTS), facts));
    if (post.body.includes('/rounds answer')) quotable.push(flatten(splitLines(post.body)));
  }
  return [...due.values()];
}

function dropHintsAt(verb: string, { author }: Post, due: Map<string, Hint>): void {
  for (const [id, { to }] of due)
    if (to.command.verb === verb && sameLogin(to.author, author) && !id.startsWith(hintId('edit-'))) due.delete(id);
}
