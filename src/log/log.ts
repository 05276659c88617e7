import { assess } from '../gate/assess.js';
import { EMPTY_CONVERSATION } from '../gate/conversation.js';
import { choiceDocumentsIn, type Files } from '../gate/files.js';
import { scopeOf } from '../gate/scope.js';
import { isFault, type Turn } from '../gate/turn.js';
import { isOverruled } from '../protocol/answers.js';
import type { ChoiceDocument } from '../protocol/document.js';
import type { CopyReport, HistoryRound, ReportFinding, ReviewReport } from '../report/schema.js';
import { countAnswered } from '../report/subjects.js';
import type { Round } from '../rounds/chain.js';
import { groupBy, indexById, uniqueBy, unlessEmpty } from '../support/collections.js';
import { type LoggedChoice, loggedChoices } from './choices.js';
import { type LoggedDecision, type LoggedQuestionChoice, listDecisions, listQuestionChoices } from './decisions.js';
import { listStillOpen, type StillOpen } from './open.js';

interface Recommendations {
  followed: number;
  overruled: number;
}

export interface LoggedCopy extends Pick<CopyReport, 'digest' | 'paths' | 'respondent' | 'people' | 'respondedAt'> {
  /** It is the only copy or the chosen one, or all count. */
  counts: boolean;
}

export interface LoggedRound
  extends Pick<ReviewReport, 'id' | 'title' | 'round' | 'continues' | 'newest' | 'state' | 'total' | 'answered'> {
  /** `total` and `answered` count items. Here a choose-one section counts once, as in the comment. */
  questions: { answered: number; total: number };
  copies: LoggedCopy[];
  choices: LoggedChoice[];
  questionChoices?: LoggedQuestionChoice[];
  recommendations: Recommendations;
}

export interface LoggedChain {
  /** The id and the title are those of its first committed round. */
  id: string;
  title: string;
  turn: Turn;
  rounds: LoggedRound[];
  /** The rounds whose answers are only in a page, oldest first. */
  history?: HistoryRound[];
  decisions: LoggedDecision[];
  open: StillOpen[];
}

/** What `log --format json` prints. docs/reference.md describes it, and version 1 only ever gains fields. */
export interface Log {
  version: 1;
  chains: LoggedChain[];
  /** The choices for reviews of which no other file is here. */
  otherChoices: LoggedChoice[];
  faults: ReportFinding[];
  recommendations: Recommendations;
}

interface AssessedRound {
  round: Round;
  review: ReviewReport;
  choiceFiles: ChoiceDocument[];
}

function countRecommendations(round: Round): Recommendations {
  const picks = round.comparison().answers.flatMap(({ kind, pick }) => (kind === 'pick' && pick ? pick : []));
  const decided = picks.filter(({ itemId, recommended }) => itemId !== null && recommended);
  const overruled = decided.filter(isOverruled).length;
  return { followed: decided.length - overruled, overruled };
}

function loggedRound({ round, review, choiceFiles }: AssessedRound): LoggedRound {
  const { id, title, continues, newest, state, total, answered } = review;
  const [questionsAnswered, questionCount] = countAnswered(review);
  const questionChoices = [...listQuestionChoices(round).values()];
  return {
    id,
    title,
    round: round.number,
    continues,
    newest,
    state,
    total,
    answered,
    questions: { answered: questionsAnswered, total: questionCount },
    copies: review.copies.map(({ digest, paths, respondent, people, respondedAt, chosen }) => ({
      digest,
      paths,
      respondent,
      people,
      respondedAt,
      counts: chosen || review.copies.length === 1,
    })),
    choices: loggedChoices(choiceFiles, review.copies),
    questionChoices: unlessEmpty(questionChoices),
    recommendations: countRecommendations(round),
  };
}

function loggedChain(rounds: [AssessedRound, ...AssessedRound[]]): LoggedChain {
  const { id, title } = rounds[0].review;
  const inPages = uniqueBy(
    rounds.flatMap(({ review }) => review.history ?? []),
    (round) => round.id,
  );
  const turns = rounds.map(({ review }) => review.turn);
  return {
    id,
    title,
    // What holds up an earlier round comes first, since the later ones build on it.
    turn: turns.find((turn) => turn !== 'nobody') ?? 'nobody',
    rounds: rounds.map(loggedRound),
    history: inPages.length ? inPages.sort((a, b) => a.round - b.round) : undefined,
    decisions: listDecisions(rounds.map(({ round, review }) => ({ round, isFaulty: review.state === 'invalid' }))),
    open: rounds.flatMap(({ round, review }) => (review.newest ? listStillOpen(round, review) : [])),
  };
}

/** The story that a checkout's files tell. Rounds that continue the same one are in one chain. */
export function buildLog(files: Files, conversation = EMPTY_CONVERSATION): Log {
  const report = assess(files, conversation, { failOn: [] });
  const reviews = indexById(report.reviews);
  const choiceFiles = groupBy(choiceDocumentsIn(files.documents), ({ reviewId }) => reviewId);
  const rounds = scopeOf(files, conversation).all;
  const assessed = rounds.flatMap((round): AssessedRound[] => {
    const review = reviews.get(round.id);
    return review ? [{ round, review, choiceFiles: choiceFiles.get(round.id) ?? [] }] : [];
  });
  const chains = [...groupBy(assessed, ({ round }) => round.chain).values()].map(loggedChain);
  const counts = chains.flatMap((chain) => chain.rounds.map(({ recommendations }) => recommendations));
  const sum = (key: keyof Recommendations): number => counts.reduce((total, count) => total + count[key], 0);
  return {
    version: 1,
    chains,
    otherChoices: [...choiceFiles].flatMap(([id, files]) => (reviews.has(id) ? [] : loggedChoices(files, []))),
    faults: report.findings.filter(isFault),
    recommendations: { followed: sum('followed'), overruled: sum('overruled') },
  };
}
