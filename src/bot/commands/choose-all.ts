import type { BlockContent, ListItem } from 'mdast';
import { mayRestoreIn } from '../../gate/checks/copies.js';
import { fileLink } from '../../render/copy-blocks.js';
import { copyNamesOf } from '../../render/copy-names.js';
import type { Layout } from '../../render/layout.js';
import { blocks, code, command, type Inline, item, joined, list, paragraph, strong } from '../../render/nodes.js';
import { type AskedQuestion, askedQuestions, conflictsLeft, reportQuestionChoices } from '../../report/choices.js';
import { keepCommand } from '../../report/restore.js';
import type { ConflictReport, CopyReport, QuestionChoiceReport, ReviewReport } from '../../report/schema.js';
import type { Round } from '../../rounds/chain.js';
import { isGiven } from '../../rounds/combine.js';
import { obstacleToAll, type QuestionChoice } from '../../rounds/competing-copies.js';
import { isReplaced } from '../../rounds/copies.js';
import { questionKey } from '../../rounds/table.js';
import { groupBy, uniqueBy } from '../../support/collections.js';
import { figure, sameLogin, shorten } from '../../support/text.js';
import { type Receipt, replyMarker } from '../conversation/markers.js';
import type { NoTarget, Target } from './choose-target.js';
import { type CommandContext, type CommandResult, reasonIn } from './command.js';

// `/rounds choose all` and `/rounds choose <name> on <questions>`. Both let the copies count side by side.

type Refusal = Exclude<NoTarget, string>;

const MOST_LISTED = 20;
/** A receipt's share of a comment. The rest repeats the decision in words. */
const LONGEST_RECEIPT = 20_000;

function refuseObstacle(round: Round, { scope, layout }: CommandContext, review: ReviewReport): Refusal | undefined {
  const obstacle = obstacleToAll(round.competing());
  if (!obstacle) return undefined;
  if (obstacle === 'other-questions')
    return {
      refusal:
        'The copies differ in their questions or in what their verdicts mean, so they cannot count side by side. Choose one copy, by its name or code.',
    };
  const hints = round.competing().copies.flatMap((copy, n) => {
    const keep = isReplaced(copy) && copy.document && keepCommand(copy, round, mayRestoreIn(scope.files));
    const shown = review.copies[n];
    return keep && shown
      ? [paragraph('To keep ', fileLink(layout, shown), ', run this, commit and push:'), command(keep)]
      : [];
  });
  return {
    refusal:
      'Copies can count side by side only while each is in the repository, and one is overwritten or removed. Keep it and post this again, or choose one copy.',
    hints: hints.slice(0, 2 * MOST_LISTED),
  };
}

/** A number, a range of numbers, or the id of an item, a section or an option. */
function findQuestions(word: string, round: Round): AskedQuestion[] {
  const asked = [...askedQuestions(round).values()];
  const [, from, to = from] = /^#?(\d+)(?:[-\u2013](\d+))?$/.exec(word) ?? [];
  const inRange = asked.filter(({ number = 0 }) => number > 0 && number >= Number(from) && number <= Number(to));
  if (inRange.length > 0 && inRange.length === Number(to) - Number(from) + 1) return inRange;
  const option = round.questions?.review.items.find(({ id }) => id === word.toLowerCase());
  const withId = asked.find(({ id }) => id === word.toLowerCase());
  const question = withId ?? asked.find(({ id, isSection }) => isSection && id === option?.sectionId);
  return question ? [question] : [];
}

function nameQuestion({ number, title }: { number?: number; title: string }): Inline {
  const shown = strong(shorten(title.trim(), 80));
  return number === undefined ? shown : [`question ${number} (`, shown, ')'];
}

function nameQuestions(questions: readonly (ConflictReport | QuestionChoiceReport)[]): Inline {
  const more = questions.length - MOST_LISTED;
  return [joined(questions.slice(0, MOST_LISTED).map(nameQuestion)), more > 0 && ` and ${figure(more)} more`];
}

function refuseUnknown(word: string | undefined, round: Round): Refusal {
  const asked = [...askedQuestions(round).values()];
  const ids = joined(asked.slice(0, MOST_LISTED).map(({ id }) => code(id)));
  return {
    refusal: [
      word === undefined ? 'It names no question.' : [code(shorten(word, 80)), ' is not a question here.'],
      ' After ',
      code('on'),
      round.questions ? `, list numbers from 1 to ${asked.length}, or ids` : [', list ids, such as ', ids],
      '. Then write a colon and your reason.',
    ],
  };
}

function refuseSilent(question: AskedQuestion, copy: CopyReport, { copies }: ReviewReport): Refusal | undefined {
  const answering = question.answers.filter(isGiven).map((answer) => answer.copy.letter);
  if (answering.includes(copy.letter)) return undefined;
  const names = copyNamesOf(copies);
  const remedy = answering.length
    ? `Choose among those who did: ${answering.map(names.of).join(', ')}.`
    : 'Nobody has, so leave it out.';
  const hasNote = question.answers.some((answer) => answer.copy.letter === copy.letter && answer.note);
  const lack = hasNote ? ' left a note, but did not decide ' : ' did not answer ';
  return { refusal: [names.of(copy.letter), lack, nameQuestion(question), '. ', remedy] };
}

function readChoices({ line, review, copy }: Target, round: Round, by: string): QuestionChoice[] | Refusal {
  if (!line.questions) return [];
  if (!copy)
    return { refusal: ['On a question, one copy counts. Name whose, or post ', code('/rounds choose all'), ' alone.'] };
  const words = [...new Set(line.questions)];
  const found = words.map((word) => findQuestions(word, round));
  if (words.length === 0 || found.some((some) => some.length === 0))
    return refuseUnknown(words[found.findIndex((some) => some.length === 0)], round);
  const questions = [...new Set(found.flat())];
  const [silent] = questions.flatMap((question) => refuseSilent(question, copy, review) ?? []);
  if (silent) return silent;
  const reason = reasonIn(line.reason);
  // The commands that we offer end in these words, which would go into the record as they are.
  if (reason && !/^your reason$/im.test(reason))
    return questions.map(({ id, isSection }) => ({ id, isSection, chosen: copy.digest, by, reason }));
  const listed = questions.map(({ number, id }) => number ?? id).join(', ');
  return {
    refusal:
      'A choice on a question closes it over what others said, so it needs a reason. Post this again, with the reason after the colon:',
    hints: [command(`/rounds choose ${copy.code} on ${shorten(listed, 2000)}:`)],
  };
}

function choiceRows(layout: Layout, choices: readonly QuestionChoiceReport[], { copies }: ReviewReport): ListItem[] {
  const names = copyNamesOf(copies);
  const alike = [...groupBy(choices, ({ copy, by, reason }) => JSON.stringify([copy, by, reason])).values()];
  // However many there are, the receipt must fit into one comment.
  const room = Math.floor(LONGEST_RECEIPT / alike.length);
  return alike.map((same) => {
    const [{ copy, by, reason }] = same;
    const where =
      room < 2000 ? shorten(same.map(({ number, id }) => number ?? id).join(', '), room) : nameQuestions(same);
    return item(
      paragraph(code(by), ' chose the answer of ', names.of(copy), ' on ', where),
      layout.quoted(shorten(reason, room)),
    );
  });
}

function describeDecision(
  { questions, isPartial, reason, by }: Extract<Receipt, { kind: 'choose-all' }>,
  round: Round,
  review: ReviewReport,
  layout: Layout,
): BlockContent[] {
  const rows = choiceRows(layout, reportQuestionChoices(round, questions), review);
  const left = conflictsLeft(round, questions);
  const title = strong(review.title.trim());
  const lead = isPartial
    ? paragraph(code(by), ' chose by question for ', title, '.')
    : paragraph(
        code(by),
        ' chose that all copies count for ',
        title,
        rows.length > 0 && ', apart from these questions',
        '.',
      );
  const canChooseOnAll = left.every(({ id }) => findQuestions(id, round).length > 0);
  const consequence = isPartial
    ? [
        'The pull request stays blocked. ',
        canChooseOnAll ? 'Choose there too, or post ' : 'An added item cannot be chosen on, so post ',
        code('/rounds choose all'),
        ' to leave the rest to the next round.',
      ]
    : 'That is asked again next round.';
  return blocks(
    lead,
    layout.quoted(reason),
    rows.length > 0 && list(rows),
    left.length > 0 && paragraph('Still in conflict: ', nameQuestions(left), '. ', consequence),
  );
}

/** Adds the lines to the choices by question that stand. The receipt repeats the whole decision. */
export function chooseAll(targets: readonly [Target, ...Target[]], context: CommandContext): CommandResult {
  const [[{ review }], { scope, by, at, layout }] = [targets, context];
  const round = scope.all.find(({ id }) => id === review.id);
  if (!round) throw new Error('Every review in a report is a round.');
  const obstacle = refuseObstacle(round, context, review);
  if (obstacle) return obstacle;
  const added: QuestionChoice[] = [];
  for (const target of targets) {
    const choices = readChoices(target, round, by);
    if ('refusal' in choices) return choices;
    added.push(...choices);
  }
  if (uniqueBy(added, questionKey).length < uniqueBy(added, (each) => questionKey(each) + each.chosen).length)
    return {
      refusal: 'Two of its lines choose different answers on one question. Post it again with each question once.',
    };

  const { copies, questions: before = [], allCount, choice } = round.competing();
  const questions = uniqueBy([...added, ...before], questionKey);
  const all = targets.find(({ copy }) => !copy);
  const isPartial = !all && !allCount && conflictsLeft(round, questions).length > 0;
  const reasonBefore = allCount && sameLogin(choice?.by, by) ? choice?.reason : undefined;
  const receipt: Receipt = {
    kind: 'choose-all',
    review: round.id,
    copies: copies.map(({ digest, origin: { path, blob = '', commit = '' } }) => ({ digest, path, blob, commit })),
    questions,
    isPartial: isPartial || undefined,
    by,
    at,
    reason: reasonIn(all?.line.reason ?? '') ?? reasonBefore,
  };
  if (replyMarker('', '', receipt).length > LONGEST_RECEIPT)
    return {
      refusal:
        'With these reasons the decision is too long for a comment to hold. Shorten them, or let one reason stand for several questions.',
    };
  return { receipt, blocks: describeDecision(receipt, round, review, layout) };
}
