import type { BlockContent } from 'mdast';
import { answersIn } from '../../draft/answers/answers.js';
import { writeBlock } from '../../draft/answers/write.js';
import type { CommentAnswers } from '../../gate/comment-answers.js';
import { isSamePerson, type Person } from '../../gate/conversation.js';
import { readVersion } from '../../gate/given-answers.js';
import { answerCodeOf } from '../../protocol/questions.js';
import { describeAnswers, listAnswered } from '../../protocol/restate.js';
import { code, command, type Inline, paragraph, strong } from '../../render/nodes.js';
import { isBlank, isQuoted, splitLines } from '../../support/markdown-lines.js';
import { sameLogin, shorten } from '../../support/text.js';
import type { CommandContext, CommandResult, CommandRow } from './command.js';
import { handBack } from './hand-back.js';

interface Withdraw {
  /** In lower case, as is `review`. */
  login?: string;
  review?: string;
}

const MOST_HINTS = 20;

/** Undefined where there are other words than `[login] [in <review id>]`. */
function parse(argument: string): Withdraw | undefined {
  const words = argument
    .toLowerCase()
    .replace(/[`"']|^~{3,}/gm, '')
    .trim()
    .replace(/[.!]$/, '')
    .split(/\s+/);
  const review = words.at(-2) === 'in' ? words.splice(-2)[1] : undefined;
  const [first = '', ...others] = words;
  if (others.length > 0 || !/^(@?\w[\w.-]*)?$/.test(first)) return undefined;
  return { login: first.replace('@', '') || undefined, review };
}

function namesAnother(argument: string, by: string): boolean {
  return !sameLogin(parse(argument)?.login ?? by, by);
}

/** A later round builds on them, and they could never be given again. */
function mustStay({ state, canBeAnswered }: CommentAnswers): boolean {
  return state === 'committed' && !canBeAnswered;
}

/** A command for each set of answers that may be meant. `login` is missing for the poster's own. */
function listCommands(meant: readonly { login?: string; review: string }[]): BlockContent[] {
  const lines = meant.map(({ login, review }) => `/rounds withdraw ${login ? `@${login} ` : ''}in ${review}`);
  return [...new Set(lines)].slice(0, MOST_HINTS).map(command);
}

/** For words that fit no answers: those of the people whom they name, and the poster's own. */
function refuseUnclear(why: Inline, argument: string, { scope, person }: CommandContext): CommandResult {
  const words = new Set(argument.toLowerCase().match(/[\w.-]*\w/g));
  const standing = scope.commentAnswers.filter((each) => !each.isWithdrawn && !mustStay(each));
  const own = standing.filter((each) => isSamePerson(each, person));
  const named = standing.filter((each) => !own.includes(each) && each.logins.some((login) => words.has(login)));
  const hints = listCommands([
    ...named.map(({ login, review }) => ({ login, review })),
    ...own.map(({ review }) => ({ review })),
  ]);
  return {
    refusal: [
      why,
      own.length > 0 && [' To clear one answer, answer again with a line such as ', code('3 unset'), '.'],
      hints.length > 0 && ' To take back all of the answers to a review, post its command:',
    ],
    hints,
  };
}

/** The reply with the answers as a block to post again. Those to questions that have changed since are only quoted. */
function withAnswers(
  lead: BlockContent,
  { review: id, feedback, latest, changedAnswers }: CommentAnswers,
  { scope }: CommandContext,
): BlockContent[] {
  const review = scope.all.find((round) => round.id === id)?.questions?.review;
  const hasAnswers = feedback && listAnswered(feedback).length > 0;
  const block = review && hasAnswers && writeBlock(review, answerCodeOf(review), answersIn(review, feedback));
  const original = readVersion(latest);
  const changed = (review ? changedAnswers : original && describeAnswers(original, () => true))?.join('\n');
  const reply = block ? handBack([lead, paragraph('To give them again, post this:')], [{ text: block }], []) : [lead];
  if (!changed) return reply;
  return handBack(
    [...reply, paragraph('These were given to questions that have changed since:')],
    [{ text: changed }],
    [],
  );
}

function accept(answers: CommentAnswers, context: CommandContext): CommandResult {
  const { by, at, person, report } = context;
  const { review, login, account, state, outdated } = answers;
  const whose: Inline = isSamePerson(answers, person) ? 'their answers' : ['the answers of ', code(login)];
  const title = report.reviews.find(({ id }) => id === review)?.title.trim() ?? review;
  const toRemove = state === 'committed' || outdated.length > 0;
  const lead = paragraph(
    [code(by), ' withdrew ', whose, ' to ', strong(title), '.'],
    toRemove && ' Their file must now leave the branch: the report says how.',
  );
  return {
    blocks: withAnswers(lead, answers, context),
    receipt: { kind: 'withdraw', whose: answers.by, account, review, by, at },
  };
}

function decide(argument: string, context: CommandContext): CommandResult {
  const { scope, by, person, conversation, posted } = context;
  const parsed = parse(argument);
  // Words above the command may narrow it, as "Only question 2:" does.
  const above = splitLines(posted.command.written?.above ?? '').filter((line) => !isBlank(line) && !isQuoted(line));
  if (!parsed || above.length > 0)
    return refuseUnclear(
      ['Nothing was withdrawn: it takes a login, ', code('in <review id>'), ', both or nothing, and no other words.'],
      [...above, argument].join(' '),
      context,
    );
  const login = namesAnother(argument, by) ? parsed.login : undefined;
  const isMeant = (each: Person & { review: string }): boolean =>
    (login ? each.logins.includes(login) : isSamePerson(each, person)) &&
    each.review === (parsed.review ?? each.review);
  const theirs = scope.commentAnswers.filter((each) => !each.isWithdrawn && isMeant(each));
  const elsewhere = conversation.otherSetUps.answers.filter(isMeant);
  if (theirs.length === 0 && elsewhere.length > 0) return 'for-another-set-up';
  if (theirs.length === 0) {
    const where: Inline = parsed.review && [' to ', code(shorten(parsed.review, 100))];
    const why = [
      code(shorten(login ?? by.toLowerCase(), 100)),
      ' has given no answers',
      where,
      ' by comment in this pull request, so there is nothing to withdraw.',
    ];
    return refuseUnclear(why, argument, context);
  }
  const given = theirs.filter((each) => !mustStay(each));
  if (!given[0])
    return {
      refusal: 'A later round builds on those answers, so they stay. Say what has changed in the newest round.',
    };
  const reviews = new Set([...given, ...elsewhere].map(({ review }) => review));
  if (reviews.size === 1) return accept(given.find((each) => each.login === login) ?? given[0], context);
  return {
    refusal: 'Nothing was withdrawn: there are answers to several reviews. Post the command for the one that you mean:',
    hints: listCommands([...reviews].map((review) => ({ login, review }))),
  };
}

export const withdraw: CommandRow = {
  verb: 'withdraw',
  who: (argument, by) => (namesAnother(argument, by) ? 'choosers' : 'people'),
  usage: '[login] [in <review id>]',
  help: "takes back your answers to one review. Those who may choose can name someone else's.",
  tooLate: 'Nothing was withdrawn. To take answers out of the repository, remove their file in a new pull request.',
  run: decide,
};
