import { type Answer, isVerdict } from '../protocol/answers.js';
import type { Item } from '../protocol/schemas/review.js';
import { canonical } from '../support/canonical.js';
import { groupBy, indexBy, indexById } from '../support/collections.js';
import { sameText } from '../support/text.js';
import { type AnswerToCarry, answersToCarry, labelOf } from './answers-to-carry.js';
import { type Carrying, findCarriers } from './carrying.js';
import type { Round } from './chain.js';
import { ownBody } from './item-text.js';
import { LeftOpen } from './left-open.js';
import type { CopyAnswer } from './table.js';

/** An item that takes up something from an earlier round. Any other item is new. */
export interface Carried {
  item: Item;
  /** The report publishes this as `fate`. */
  status: 'raised' | 'still-open' | 'changed' | 'asked-again';
  earlier: { round: number; label: string; note?: string | null };
  /** The round since which it has been open without a break. Missing if it was settled. */
  since?: number;
  /** The answers that it takes up. */
  carries: AnswerToCarry[];
  /** Where all copies of the round before counted: what each said of this item. */
  said?: readonly CopyAnswer[];
}

export interface History {
  carried: Map<string, Carried>;
  /** What the round before left open and this one does not carry. */
  justDropped: AnswerToCarry[];
  /** What any earlier round left open and no round since has carried. Only the last round of a chain has this list. */
  dropped: AnswerToCarry[];
  carrying?: Carrying;
}

function questionContent(item: Item): string {
  const { title, summary, step, fields, approval } = item;
  return canonical({ title, summary, body: ownBody(item), step, fields, approval });
}

function carriedItems(
  items: Item[],
  earlier: Round,
  leftOpen: AnswerToCarry[],
  carrying: Carrying,
  histories: Map<Round, History>,
): Carried[] {
  const answers = indexById(earlier.comparison().answers.filter(isVerdict));
  const before = indexById(earlier.questions?.review.items);
  const takenUp = groupBy(
    leftOpen.flatMap((answer) => carrying.carriersOf(answer).map((item) => ({ item, answer }))),
    ({ item }) => item,
  );

  function statusOf(item: Item, answer: Answer): Carried['status'] {
    if (answer.kind === 'added') return 'raised';
    if (answer.standing === 'unset') return 'still-open';
    const asked = before.get(answer.id);
    const same = asked ? questionContent(asked) === questionContent(item) : sameText(answer.title, item.title);
    return same ? 'asked-again' : 'changed';
  }

  return items.flatMap((item): Carried | [] => {
    const carries = (takenUp.get(item) ?? []).map(({ answer }) => answer);
    const starts = carries.map(
      ({ round, subject }) =>
        (subject.type === 'item' && histories.get(round)?.carried.get(subject.id)?.since) || round.number,
    );
    const since = starts.length ? starts.reduce((a, b) => Math.min(a, b)) : undefined;
    const quoted = (item.affects ?? []).flatMap(({ decision }) => {
      const answer = decision.review === earlier.id ? answers.get(decision.itemId) : undefined;
      return answer && sameText(answer.title, decision.title) ? [answer] : [];
    });
    const answer = answers.get(item.id) ?? quoted[0];
    if (answer) {
      const label =
        answer.kind === 'added' && carries.some(({ id, round }) => id === answer.id && round === earlier)
          ? labelOf(answer)
          : answer.label;
      const summary = { round: earlier.number, label, note: answer.note };
      return { item, since, carries, status: statusOf(item, answer), earlier: summary, said: answer.said };
    }
    if (!carries[0]) return [];
    const { subject, round, label, note } = carries[0];
    const status = ['added', 'mark', 'words'].includes(subject.type) ? 'raised' : 'still-open';
    return { item, since, carries, status, earlier: { round: round.number, label, note } };
  });
}

/** A round's history, and the answers from further back that it carries. `older` has what was dropped before it. */
function traceRound(
  { earlier, questions }: Round,
  older: LeftOpen,
  histories: Map<Round, History>,
): { history: History; closed: AnswerToCarry[] } {
  if (!earlier || !questions) return { history: { carried: new Map(), justDropped: [], dropped: [] }, closed: [] };
  const carrying = findCarriers(questions.review, earlier);
  const [justLeft, candidates] = [answersToCarry(earlier), older.candidatesFor(questions.review)];
  const items = carriedItems(questions.review.items, earlier, [...justLeft, ...candidates], carrying, histories);
  const justDropped = justLeft.filter((answer) => !carrying.isCarried(answer));
  return {
    history: { carried: indexBy(items, ({ item }) => item.id), justDropped, dropped: [], carrying },
    closed: candidates.filter(carrying.isCarried),
  };
}

/** Follows what is left open from round to round. `rounds` holds each one's earlier rounds, but not always its later ones. */
export function traceHistories(rounds: readonly Round[]): Map<Round, History> {
  const histories = new Map<Round, History>();
  const older = new LeftOpen(rounds);
  const wanted = new Set(rounds);
  // Depth first, without recursion: a chain may be longer than the stack is deep.
  const tasks = rounds.filter(({ earlier }) => !earlier).map((round) => () => visit(round));

  function visit(round: Round): void {
    const { history, closed } = traceRound(round, older, histories);
    histories.set(round, history);
    const later = round.later.filter((next) => wanted.has(next));
    if (later.length === 0) {
      const isClosed = new Set(closed);
      history.dropped = [...history.justDropped, ...older.all().filter((answer) => !isClosed.has(answer))];
      return;
    }
    for (const answer of closed) older.remove(answer);
    for (const [position, answer] of history.justDropped.entries()) older.add(answer, position);
    // Once the later rounds are done, another branch must find things as they were.
    tasks.push(() => {
      for (const answer of history.justDropped) older.remove(answer);
      for (const answer of closed) older.add(answer);
    });
    for (const next of later) tasks.push(() => visit(next));
  }

  while (tasks.length > 0) tasks.pop()?.();
  return histories;
}
