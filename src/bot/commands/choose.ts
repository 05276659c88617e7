import { fileLink } from '../../render/copy-blocks.js';
import { code, command, paragraph, strong } from '../../render/nodes.js';
import type { CopyReport } from '../../report/schema.js';
import { chooseAll } from './choose-all.js';
import { parseChooseLines } from './choose-lines.js';
import { findTarget, type Target } from './choose-target.js';
import { type CommandContext, type CommandResult, type CommandRow, quotedReason, reasonIn } from './command.js';

const MOST_LINES = 100;

function chooseCopy(
  copy: CopyReport,
  { review, line: { reason } }: Target,
  { by, at, layout }: CommandContext,
): CommandResult {
  const { digest: chosen, paths, blob, commit } = copy;
  if (!blob || !commit) throw new Error('A copy in a pull request has a blob and a commit.');
  const replaced = copy.dropped && ', as it was before it was overwritten or removed,';
  const words = paragraph(
    code(by),
    ' chose ',
    fileLink(layout, copy),
    replaced,
    ' as the copy that counts for ',
    strong(review.title.trim()),
    '.',
  );
  const restoring = copy.restore
    ? [
        paragraph('The pull request stays blocked until that file is restored, committed and pushed:'),
        command(copy.restore),
      ]
    : [];
  const seen = review.copies.map(({ digest }) => digest).sort();
  return {
    blocks: [words, ...quotedReason(layout, reason), ...restoring],
    receipt: {
      kind: 'choose',
      review: review.id,
      path: paths[0] ?? '',
      blob,
      commit,
      chosen,
      seen,
      by,
      at,
      reason: reasonIn(reason),
    },
  };
}

function decide(argument: string, context: CommandContext): CommandResult {
  const targets: Target[] = [];
  const isQuestionId = (word: string): boolean =>
    context.scope.shown.some((round) =>
      [...round.comparison().columns.values()].some((answers) => answers.some(({ id }) => id === word)),
    );
  for (const line of parseChooseLines(argument, isQuestionId).slice(0, MOST_LINES + 1)) {
    const target = findTarget(line, context);
    if (typeof target === 'string' || 'refusal' in target) return target;
    targets.push(target);
  }
  const [first, ...others] = targets;
  if (!first || targets.length > MOST_LINES)
    return { refusal: `One comment may hold ${MOST_LINES} choices. They add up, so post them in several.` };
  if (others.some(({ review }) => review !== first.review))
    return { refusal: 'It chooses for several reviews. Post a comment for each.' };
  const whole = targets.filter(({ copy, line }) => copy && !line.questions);
  if (whole.length === 0) return chooseAll([first, ...others], context);
  if (first.copy && whole.length === targets.length && whole.every(({ copy }) => copy === first.copy))
    return chooseCopy(first.copy, first, context);
  return {
    refusal:
      'A whole copy is chosen, and it stands with a different command, so neither was carried out. Post only the one that you mean.',
  };
}

export const choose: CommandRow = {
  verb: 'choose',
  who: 'choosers',
  usage: '<name, code or all> [on <questions>][: reason]',
  help: 'decides whose answers count: one copy, all side by side, or one on those questions.',
  takesSeveralLines: true,
  run: decide,
};
