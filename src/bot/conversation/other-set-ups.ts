import type { Person } from '../../gate/conversation.js';
import type { Turn } from '../../gate/turn.js';
import type { Marker } from './markers.js';

/** What the other set-ups in this repository have said on the pull request. */
export interface OtherSetUps {
  /** The codes that they offer. */
  codes: ReadonlySet<string>;
  offersChoice: boolean;
  /** One of them shows questions that can be answered. */
  asksQuestions: boolean;
  /** One of them would accept `/rounds reopen`. */
  canReopen: boolean;
  /** Whose answers to which reviews they have accepted. */
  answers: readonly (Person & { review: string })[];
  /** The ids of the commands that they have accepted. */
  accepted: ReadonlySet<string>;
  /** The ids of the commands that they have replied to. */
  replied: ReadonlySet<string>;
  /** The paths of the copies that they have checked. */
  paths: ReadonlySet<string>;
  /** The turns of those that keep the label. */
  turns: readonly Turn[];
}

/** Another set-up may run under another bot's account. Its word can only spare a refusal, and never decides a review. */
export function gatherOtherSetUps(markers: readonly Marker[]): OtherSetUps {
  const states = markers.flatMap((marker) =>
    marker.kind === 'report' && marker.state !== 'damaged' ? marker.state : [],
  );
  const posted = markers.flatMap((marker) => (marker.kind === 'reply' && marker.receipt ? marker.command : []));
  const remembered = states.flatMap(({ answered = [] }) => answered).filter(({ reviews, answer }) => reviews || answer);
  const codes = new Set(states.flatMap((state) => state.codes ?? []));
  return {
    codes,
    asksQuestions: states.some(({ asking }) => asking),
    offersChoice: states.some(({ offers }) => offers),
    canReopen: codes.size > 0 || states.some(({ canReopen }) => canReopen),
    answers: remembered.flatMap(({ answer }) =>
      answer ? { review: answer.review, account: answer.account, logins: [answer.by] } : [],
    ),
    accepted: new Set([...posted, ...remembered.map(({ command }) => command)]),
    replied: new Set(markers.flatMap((marker) => (marker.kind === 'reply' ? marker.command : []))),
    paths: new Set(states.flatMap(({ seen }) => seen.map(({ path }) => path))),
    turns: states.flatMap(({ turn }) => turn ?? []),
  };
}
