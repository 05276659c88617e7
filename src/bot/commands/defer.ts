import { keysToDefer, listDeferrable } from '../../gate/deferrals.js';
import { waitsForMore } from '../../gate/turn.js';
import { titlesOf } from '../../render/next-step.js';
import { blocks, code, command, paragraph } from '../../render/nodes.js';
import {
  type CommandContext,
  type CommandResult,
  type CommandRow,
  quotedReason,
  reasonIn,
  splitCode,
} from './command.js';

function decide(
  argument: string,
  { report, layout, by, at, conversation: { otherSetUps } }: CommandContext,
): CommandResult {
  const { given, rest } = splitCode(argument);
  const { deferCode, reviews } = report;
  const isOurs = given.toLowerCase() === deferCode;
  if (!isOurs && otherSetUps.codes.has(given.toLowerCase())) return 'for-another-set-up';
  if (!deferCode)
    return {
      refusal: 'There is nothing that can be deferred now. Invalid files and undecided copies cannot.',
    };
  const hints = [command(`/rounds defer ${deferCode}`)];
  if (!isOurs)
    return {
      refusal:
        'That is not the code of the answers that block now. Read the report again, then post this with your reason after it:',
      hints,
    };
  const reason = reasonIn(rest);
  if (!reason) return { refusal: 'A deferral needs its reason. Post this again, with the reason after it:', hints };

  const answers = keysToDefer(reviews);
  const keys = new Set(answers);
  const deferred = listDeferrable(reviews).filter(({ key }) => keys.has(key));
  const waits = new Set(reviews.filter(waitsForMore).map(({ id }) => id));
  const ended = deferred.filter(({ failOn, id }) => failOn === 'awaiting' && waits.has(id));
  const others = deferred.filter((each) => !ended.includes(each));
  return {
    blocks: blocks(
      others.length > 0 &&
        paragraph(
          code(by),
          ' deferred ',
          titlesOf(others, 10),
          '. They no longer block this pull request',
          others.every(({ failOn }) => failOn === 'changed') ? '.' : ', and the next round must still carry them.',
        ),
      ended.length > 0 && paragraph(code(by), ' ended the wait for more answers to ', titlesOf(ended, 10), '.'),
      quotedReason(layout, reason),
    ),
    receipt: { kind: 'defer', answers, by, at, reason },
  };
}

export const defer: CommandRow = {
  verb: 'defer',
  who: 'choosers',
  usage: '<code> <reason>',
  help: 'lets the pull request merge with the answers that block it still open, and ends a wait for reviewers. The report gives the code.',
  run: decide,
};
