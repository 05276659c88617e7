import { parseDateTime } from '../../support/date-time.js';
import { quote, quoteAll } from '../../support/text.js';
import { type Answer, answersOf, isVerdict, UNSET } from '../answers.js';
import { error, type Problem, warning } from '../finding.js';
import type { Rule } from '../reading/conform.js';
import { nameOf } from '../reading/shape.js';
import type { Feedback } from '../schemas/feedback.js';
import { allowedVerdicts, gapsAreDerived, picksAreDerived, summaryIsTrue } from './derived.js';
import { type Placed, repeatedIds, textsAt, verdictValuesAreDistinct, wholeFile } from './parts.js';
import { picturesArePictures } from './pictures.js';

function isBlank({ value }: Placed<string>): boolean {
  return value.trim() === '';
}

function selfDescribing(feedback: Feedback): Problem[] {
  const picks = (feedback.choices ?? []).flatMap(({ itemId, title, recommended }, n): Placed<string>[] => [
    ...(itemId === null ? [] : [{ value: title ?? '', at: ['choices', n, 'title'] }]),
    ...(recommended ? [{ value: recommended.title, at: ['choices', n, 'recommended', 'title'] }] : []),
  ]);
  const file = wholeFile(feedback);
  const echoes = [
    ...textsAt(file, 'review.title', 'responses.*.title', 'addedItems.*.title', 'requests.*.title'),
    ...textsAt(file, 'choices.*.sectionLabel'),
    ...picks,
    ...textsAt(file, 'layerVerdicts.*.stepTitle', 'layerVerdicts.*.entry'),
    ...textsAt(file, 'proposals.*.label', 'pictures.*.onTitle'),
  ];
  const remedy = 'Fill in the words that it stands for, so that the file reads on its own.';
  return echoes.filter(isBlank).map(({ at }) => error('self-describing', at, `${nameOf(at)} is blank. ${remedy}`));
}

/** No id may be used twice within one of these groups. */
const ID_GROUPS = [
  ['responses.*.itemId', 'addedItems.*.id', 'comments.*.id'],
  ['layerVerdicts.*.id'],
  ['pictures.*.id'],
  ['proposals.*.id'],
  ['choices.*.sectionId'],
];

function answerIdsUnique(feedback: Feedback): Problem[] {
  return ID_GROUPS.flatMap((paths) => [...repeatedIds('answer-ids-unique', textsAt(wholeFile(feedback), ...paths))]);
}

function* verdictsInVocabulary(feedback: Feedback): Iterable<Problem> {
  for (const answer of answersOf(feedback).filter(isVerdict)) {
    const allowed = allowedVerdicts(feedback, answer);
    if (allowed.includes(answer.verdict)) continue;
    const orRemove = answer.kind === 'layer' ? ', or remove the entry' : '';
    yield error(
      'verdicts-in-vocabulary',
      [...answer.at, 'verdict'],
      `${quote(answer.verdict)} is not a verdict for ${quote(answer.id)}. Use one of ${quoteAll(allowed)}${orRemove}.`,
    );
  }
}

function* approvalsStillValid({ responses, respondedAt }: Feedback, now: number): Iterable<Problem> {
  for (const [n, { itemId, approval, verdict }] of responses.entries()) {
    if (!approval || verdict !== 'approve') continue;
    const at = ['responses', n, 'verdict'];
    const subject = `The approval of ${quote(itemId)}`;
    const expiry = parseDateTime(approval.expiresAt);
    if (respondedAt === undefined) {
      yield error(
        'approvals-still-valid',
        at,
        `${subject} has no time, so it may have come too late. Add respondedAt to the file.`,
      );
    } else if (parseDateTime(respondedAt) >= expiry) {
      yield error(
        'approvals-still-valid',
        at,
        `${subject} was given after it expired at ${approval.expiresAt}. Set its verdict to "unset" and ask again with a later expiresAt.`,
      );
    } else if (now >= expiry) {
      yield warning(
        'approvals-still-valid',
        at,
        `${subject} expired at ${approval.expiresAt}. Ask again before acting on it.`,
      );
    }
  }
}

function commentsWellFormed(feedback: Feedback): Problem[] {
  return textsAt(wholeFile(feedback), 'comments.*.label', 'comments.*.note')
    .filter(isBlank)
    .map(({ at }) => error('comments-well-formed', at, `${nameOf(at)} is blank. Fill it in, or remove the comment.`));
}

function* nothingAnswered(feedback: Feedback): Iterable<Problem> {
  const isGiven = (answer: Answer): boolean =>
    isVerdict(answer) ? answer.verdict !== UNSET : answer.kind === 'pick' && answer.standing === 'settled';
  if (!answersOf(feedback).some(isGiven))
    yield warning(
      'nothing-answered',
      ['responses'],
      'No item has a verdict and nothing is picked. Check that this is the export that the reviewer meant to send.',
    );
}

const VALUES = 'verdictSet.options.*.value';
const ITEM_IDS = 'responses.*.itemId';

/** What a feedback file must hold to on its own. */
export function feedbackRules(now: number): Rule<Feedback>[] {
  return [
    { check: verdictValuesAreDistinct },
    { check: selfDescribing },
    { check: answerIdsUnique },
    { check: verdictsInVocabulary, needs: [VALUES] },
    { check: summaryIsTrue, needs: [VALUES, 'responses.*.verdict', 'addedItems.*.id'] },
    {
      check: gapsAreDerived,
      needs: [
        VALUES,
        'verdictSet.options.*.tone',
        ITEM_IDS,
        'responses.*.sectionKind',
        'responses.*.sectionId',
        'addedItems.*.id',
        'layerVerdicts.*.id',
        'choices.*.itemId',
        'choices.*.sectionId',
        'gaps',
      ],
    },
    { check: picksAreDerived, needs: [ITEM_IDS, 'choices.*.itemId', 'choices.*.recommended.itemId'] },
    {
      check: (feedback) => approvalsStillValid(feedback, now),
      needs: ['respondedAt', 'responses.*.approval.expiresAt'],
    },
    { check: commentsWellFormed },
    { check: picturesArePictures, needs: [ITEM_IDS, 'addedItems.*.id', 'comments.*.id', 'pictures.*.type'] },
    { check: nothingAnswered, needs: ['responses.*.verdict', 'choices.*.itemId'] },
  ];
}
