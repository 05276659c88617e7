import { type Answer, answersOf } from '../protocol/answers.js';
import type { EarlierItems } from '../protocol/diagrams.js';
import { type Document, type FeedbackDocument, isChoiceRole, type ReviewDocument } from '../protocol/document.js';
import { groupBy, lazy, memoiseWeakly } from '../support/collections.js';
import { byText } from '../support/text.js';
import { type Comparison, compareCopies } from './comparison.js';
import { type ChooseWhen, type CompetingCopies, type Decision, decide } from './competing-copies.js';
import { type Copy, distinctCopies, type ReplacedFile } from './copies.js';

/** A review, and the file in which to point at it. */
export type Questions = Pick<ReviewDocument, 'review' | 'origin' | 'locate'>;

export interface Round {
  id: string;
  /** Its files after the merge. */
  documents: Document[];
  replaced: ReplacedFile[];
  /** The committed review, or else the one inside an answered page. */
  questions?: Questions;
  /** Every distinct copy, competing or not. Digests are worked out only for the rounds that a run looks at. */
  allCopies: () => Copy[];
  competing: () => CompetingCopies;
  comparison: () => Comparison;
  number: number;
  earlier?: Round;
  later: Round[];
  /** All the rounds that lead back to the same first one, by their numbers. They share this list. */
  chain: Round[];
  /** It or a round after it has answers. From then on its review cannot be corrected. */
  isFinal: boolean;
  /** It leads back to itself. The loop is cut here, so that every chain has a start. */
  closesLoop: boolean;
}

export function feedbackFilesOf({ documents }: Pick<Round, 'documents'>): FeedbackDocument[] {
  return documents.filter((document) => document.kind === 'feedback');
}

export function reviewFilesOf({ documents }: Pick<Round, 'documents'>): ReviewDocument[] {
  return documents.filter((document) => document.kind === 'review');
}

function findReview(documents: Document[]): Questions | undefined {
  const committed = reviewFilesOf({ documents });
  const pages = feedbackFilesOf({ documents }).flatMap(({ embedded, origin, locate }) =>
    embedded ? [{ review: embedded, origin, locate }] : [],
  );
  // A next round that kept the old id continues itself. That is a clash of ids, and should not also count as a loop.
  return committed.find(({ review }) => review.continues !== review.id) ?? committed[0] ?? pages[0];
}

function cutLoops(rounds: Iterable<Round>): void {
  const visitedIn = new Map<Round, Round>();
  for (const start of rounds) {
    for (let round: Round | undefined = start; round && !visitedIn.has(round); round = round.earlier) {
      visitedIn.set(round, start);
      if (round.earlier && visitedIn.get(round.earlier) === start) {
        round.closesLoop = true;
        round.earlier = undefined;
      }
    }
  }
}

/** The number of a chain's first committed round. What it continues counts as one round, unless a page's history has more. */
function firstNumberOf(start: Round): number {
  const continues = start.questions?.review.continues;
  if (start.closesLoop || (start.questions && continues === undefined)) return 1;
  const chain = [start];
  for (const round of chain) {
    for (const { history = [] } of feedbackFilesOf(round)) {
      const index = history.findIndex(({ review }) => review.id === (continues ?? start.id));
      if (index === -1) continue;
      const startsLate = history[0]?.review.continues !== undefined;
      return index + 1 + Number(startsLate) + Number(continues !== undefined);
    }
    chain.push(...round.later);
  }
  return continues === undefined ? 1 : 2;
}

/** Groups files into rounds and links them through `continues`. Every round comes after the one that it continues. */
export function groupIntoRounds(
  documents: readonly Document[],
  replaced: readonly ReplacedFile[],
  decisions: ReadonlyMap<string, Decision>,
  chooseWhen: ChooseWhen = 'different',
): Round[] {
  const present = groupBy(
    documents.filter((document) => !isChoiceRole(document)).sort((a, b) => byText(a.origin.path, b.origin.path)),
    (document) => document.reviewId,
  );
  const gone = groupBy(replaced, (file) => file.reviewId);
  const rounds = new Map<string | undefined, Round>();
  for (const id of [...new Set([...present.keys(), ...gone.keys()])].filter((id) => id !== undefined).sort()) {
    const files = { documents: present.get(id) ?? [], replaced: gone.get(id) ?? [] };
    const allCopies = lazy(() => distinctCopies(feedbackFilesOf(files), files.replaced));
    const questions = findReview(files.documents);
    const competing = lazy(() => decide(allCopies(), questions?.review, decisions.get(id), chooseWhen));
    rounds.set(id, {
      id,
      ...files,
      questions,
      allCopies,
      competing,
      comparison: lazy(() => compareCopies(competing())),
      number: 1,
      later: [],
      chain: [],
      isFinal: false,
      closesLoop: false,
    });
  }
  for (const round of rounds.values()) round.earlier = rounds.get(round.questions?.review.continues);
  cutLoops(rounds.values());
  for (const round of rounds.values()) round.earlier?.later.push(round);

  const ordered = [...rounds.values()].filter((round) => !round.earlier);
  for (const round of ordered) {
    round.number = round.earlier ? round.earlier.number + 1 : firstNumberOf(round);
    round.chain = round.earlier?.chain ?? [];
    round.chain.push(round);
    ordered.push(...round.later);
  }
  for (const round of ordered.toReversed())
    round.isFinal = hasAnswers(round) || round.later.some(({ isFinal }) => isFinal);
  return ordered;
}

/** The rounds before this one, latest first. */
export function* roundsBefore(round: Round): Iterable<Round> {
  for (let earlier = round.earlier; earlier; earlier = earlier.earlier) yield earlier;
}

/** Whether it has answers after the merge, even faulty ones. */
export function hasAnswers({ documents }: Round): boolean {
  return documents.some(
    (document) => document.kind === 'feedback' || (document.kind === 'faulty' && document.role === 'feedback'),
  );
}

const continuedByNumber = memoiseWeakly((chain: Round[]) =>
  groupBy(
    chain.filter(({ later }) => later.length > 0),
    ({ number }) => number,
  ),
);

/** Among the rounds that lead to this one, the one with that number. */
export function findEarlierRound(round: Round, number: number): Round | undefined {
  const candidates = continuedByNumber(round.chain).get(number);
  if (candidates?.length === 1 && number < round.number) return candidates[0];
  for (const earlier of roundsBefore(round)) if (earlier.number === number) return earlier;
  return undefined;
}

export function titleOf(round: Round): string {
  const answers = round.allCopies().find((copy) => copy.document)?.document?.feedback;
  const faulty = round.documents.find((document) => document.kind === 'faulty');
  return round.questions?.review.title ?? answers?.review.title ?? faulty?.title ?? round.id;
}

/** Where part of the chain is not in the repository, any item may have been in it. */
export function earlierItemsOf(round: Round): EarlierItems {
  const known = lazy(() => {
    const before = [...roundsBefore(round)];
    const start = before.at(-1) ?? round;
    const complete = start.number === 1 && before.every(({ questions }) => questions);
    return {
      complete,
      ids: new Set(before.flatMap(({ questions }) => questions?.review.items.map(({ id }) => id) ?? [])),
    };
  });
  return (id) => !known().complete || known().ids.has(id);
}

export function answersInAllCopies(round: Round | undefined): Answer[] {
  return round?.allCopies().flatMap(({ document }) => (document ? answersOf(document.feedback) : [])) ?? [];
}

/** A path may have several competing copies, since a replaced one keeps its path. */
export const copiesByPath = memoiseWeakly((round: Round) =>
  groupBy(round.competing().copies, ({ origin }) => origin.path),
);
