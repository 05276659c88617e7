import type { Report } from '../../report/schema.js';
import { sha256 } from '../../support/canonical.js';
import type { PlanContext } from '../bot.js';
import type { State } from '../conversation/markers.js';

export type Requested = NonNullable<State['requested']>[number];

/** A turn as it is now. `logins` have been asked since it passed to them, and `due` have not. */
export interface PlannedRequests extends Requested {
  due: string[];
}

const ASKED = [
  { turn: 'reviewer', setting: 'reviewers' },
  { turn: 'maintainer', setting: 'maintainers' },
] as const;

const MOST_ROUNDS = 200;

/** A turn passes when a round starts to wait, so a new round counts even if no run saw the answers to the one before. */
export function planRequests({ settings }: PlanContext, { reviews }: Report, before: State): PlannedRequests[] {
  if (!settings('notify').includes('request')) return [];
  return ASKED.flatMap(({ turn, setting }) => {
    const waiting = reviews.filter((review) => review.turn === turn);
    const rounds = waiting
      .map(({ id }) => sha256(id).slice(0, 8))
      .sort()
      .slice(0, MOST_ROUNDS);
    const listed = [...new Set(settings(setting))];
    if (rounds.length === 0 || listed.length === 0) return [];
    const stored = before.requested?.find((each) => each.turn === turn);
    const logins = stored && rounds.every((round) => stored.rounds.includes(round)) ? stored.logins : [];
    return [{ turn, rounds, logins, due: listed.filter((login) => !logins.includes(login)) }];
  });
}
