import { type Answer, answersOf } from '../protocol/meaning.js';
import type { Item } from '../protocol/schemas/review.js';
import { canonical } from '../support/canonical.js';
import { groupBy, indexBy, lazy } from '../support/collections.js';
import { type Carrying, carryingOf, ownBody } from './carrying.js';
import type { Round } from './chain.js';
import { type Debt, debtsOf } from './debts.js';

export type Fate = 'raised' | 'still-open' | 'changed' | 'asked-again';

/** An item that takes up something from an earlier round. Any other item is new. */
export interface Carried {
  item: Item;
  fate: Fate;
  earlier: { round: number; label: string; note?: string | null };
  /** The round since which it has been open without a break. Missing if it was settled. */
  since?: number;
}

export interface History {
  carried: Map<string, Carried>;
  /** What earlier rounds left open and no round up to this one has carried. */
  dropped: Debt[];
  /** What this round leaves open. */
  debts: () => Debt[];
  carrying?: Carrying;
}

function question(item: Item): string {
  const { title, summary, step, fields, approval } = item;
  return canonical({ title, summary, body: ownBody(item), step, fields, approval });
}

function carriedItems(
  items: Item[],
  earlier: Round,
  owed: Debt[],
  carrying: Carrying,
  histories: Map<Round, History>,
): Carried[] {
  const record = earlier.competing().chosen?.document?.feedback;
  const answers = indexBy(record && answersOf(record, earlier.questions?.review), (answer) => answer.id);
  const before = indexBy(earlier.questions?.review.items, (item) => item.id);
  const takenUp = groupBy(
    owed.flatMap((debt) => carrying.carriersOf(debt).map((item) => ({ item, debt }))),
    ({ item }) => item,
  );

  function fateOf(item: Item, answer: Answer): Fate {
    if (answer.source === 'added') return 'raised';
    if (answer.standing === 'unset') return 'still-open';
    const asked = before.get(answer.id);
    const same = asked ? question(asked) === question(item) : canonical(answer.title) === canonical(item.title);
    return same ? 'asked-again' : 'changed';
  }

  return items.flatMap((item): Carried[] => {
    const debts = (takenUp.get(item) ?? []).map(({ debt }) => debt);
    const starts = debts.map(
      ({ round, subject }) =>
        (subject.type === 'item' && histories.get(round)?.carried.get(subject.id)?.since) || round.number,
    );
    const since = starts.length ? starts.reduce((a, b) => Math.min(a, b)) : undefined;
    const quoted = (item.affects ?? []).flatMap(({ decision }) => {
      const answer = decision.review === earlier.id ? answers.get(decision.itemId) : undefined;
      return answer && canonical(answer.title) === canonical(decision.title) ? [answer] : [];
    });
    const answer = answers.get(item.id) ?? quoted[0];
    const [debt] = debts;
    if (answer) {
      const label =
        debts.find(({ id, round }) => id === answer.id && round === earlier && answer.source === 'added')?.label ??
        answer.label;
      return [
        { item, since, fate: fateOf(item, answer), earlier: { round: earlier.number, label, note: answer.note } },
      ];
    }
    if (!debt) return [];
    const raised = debt.subject.type === 'added' || debt.subject.type === 'mark';
    return [
      {
        item,
        since,
        fate: raised ? 'raised' : 'still-open',
        earlier: { round: debt.round.number, label: debt.label, note: debt.note },
      },
    ];
  });
}

/** Follows what is left open from round to round. `rounds` holds each one's earlier rounds, before it. */
export function historiesOf(rounds: readonly Round[]): Map<Round, History> {
  const histories = new Map<Round, History>();
  for (const round of rounds) {
    const debts = lazy(() => debtsOf(round));
    const { earlier, questions } = round;
    const before = earlier && histories.get(earlier);
    if (!earlier || !before || !questions) {
      histories.set(round, { carried: new Map(), dropped: [], debts });
      continue;
    }
    const carrying = carryingOf(questions.review, earlier);
    const owed = [...before.debts(), ...before.dropped];
    const carried = indexBy(
      carriedItems(questions.review.items, earlier, owed, carrying, histories),
      ({ item }) => item.id,
    );
    histories.set(round, { carried, dropped: owed.filter((debt) => !carrying.isMet(debt)), debts, carrying });
  }
  return histories;
}
