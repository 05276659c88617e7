import type { CommentAnswers } from '../../gate/comment-answers.js';
import { code, type Inline, paragraph } from '../../render/nodes.js';
import { sameLogin } from '../../support/text.js';
import type { CommandContext, CommandResult, CommandRow } from './command.js';

/** The login after the verb, or else one's own. */
function whoseIn(argument: string, by: string): string {
  const [, login] = /^`?@?([\w.-]+?)`?\.?[^\S\n]*(?:\n|$)|^`?@([\w.-]*\w)/.exec(argument)?.filter(Boolean) ?? [];
  return (login ?? by).toLowerCase();
}

/** Why the words after the verb may mean something else than all of one's own answers. */
function doubtIn(argument: string, by: string, answers: readonly CommentAnswers[]): Inline | undefined {
  const [first = ''] = /[\w-]+/.exec(argument) ?? [];
  if (answers.some((each) => sameLogin(each.by, first) && !sameLogin(each.by, by)))
    return ["To withdraw that person's answers, write ", code(`/rounds withdraw @${first}`), '.'];
  if (!/^(?:questions? |answers? |#)?\d+\b/i.test(argument)) return undefined;
  return ['It would take back all your answers. To clear one, answer again with a line such as ', code('3 unset'), '.'];
}

/** A later round builds on them, and they could never be given again. */
function mustStay({ state, canBeAnswered }: CommentAnswers): boolean {
  return state === 'committed' && !canBeAnswered;
}

function decide(argument: string, { scope, by, at, conversation: { otherSetUps } }: CommandContext): CommandResult {
  const whose = whoseIn(argument, by);
  const standing = scope.commentAnswers.filter(({ isWithdrawn }) => !isWithdrawn);
  const theirs = standing.filter((each) => each.by === whose);
  const isAboutOwn = sameLogin(whose, by) || theirs.length === 0;
  const doubt = isAboutOwn && standing.length > 0 && doubtIn(argument, by, standing);
  if (doubt) return { refusal: doubt };
  const given = theirs.filter((each) => !mustStay(each));
  const kept = theirs.filter(mustStay).map(({ review }) => review);
  if (given.length === 0 && kept.length > 0)
    return {
      refusal: 'A later round builds on those answers, so they stay. Say what has changed in the newest round.',
    };
  if (given.length === 0)
    return otherSetUps.answeredBy.has(whose)
      ? 'for-another-set-up'
      : {
          refusal: [
            code(whose),
            ' has given no answers by comment in this pull request, so there is nothing to withdraw.',
          ],
        };
  const whoseAnswers: Inline = sameLogin(whose, by) ? 'their answers' : ['the answers of ', code(whose)];
  const toRemove = given.some(({ state, outdated }) => state === 'committed' || outdated.length > 0);
  return {
    blocks: [
      paragraph(
        code(by),
        ' withdrew ',
        whoseAnswers,
        '.',
        kept.length > 0 && ' Those that a later round builds on stay.',
        toRemove && ' Their file must now leave the branch: the report says how.',
      ),
    ],
    receipt: { kind: 'withdraw', whose, by, at, kept: kept.length ? kept : undefined },
  };
}

export const withdraw: CommandRow = {
  verb: 'withdraw',
  who: (argument, by) => (sameLogin(whoseIn(argument, by), by) ? 'people' : 'choosers'),
  usage: '[login]',
  help: "takes back your answers in this pull request. Those who may choose can name someone else's.",
  tooLate: 'Nothing was withdrawn. To take answers out of the repository, remove their file in a new pull request.',
  run: decide,
};
