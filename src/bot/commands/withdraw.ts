import type { Inline } from '../../report/nodes.js';
import { code, paragraph } from '../../report/nodes.js';
import { sameLogin } from '../../support/text.js';
import type { CommandContext, CommandResult, CommandRow } from './command.js';

/** The login after the verb, or else one's own. */
function whoseIn(argument: string, by: string): string {
  const [, login] = /^`?@?([\w.-]+?)`?\.?[^\S\n]*(?:\n|$)|^`?@([\w.-]*\w)/.exec(argument)?.filter(Boolean) ?? [];
  return (login ?? by).toLowerCase();
}

function decide(argument: string, { snapshot, by, at, otherSetUps }: CommandContext): CommandResult {
  const whose = whoseIn(argument, by);
  const given = (snapshot().commentAnswers ?? []).filter((each) => each.by === whose && !each.isWithdrawn);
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
        toRemove && ' Their file must now leave the branch: the report says how.',
      ),
    ],
    receipt: { kind: 'withdraw', whose, by, at },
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
