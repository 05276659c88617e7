import type { Comment } from '../../forge/forge.js';
import type { Turn } from '../../gate/turn.js';
import { codesInFirstReleaseComment } from '../../rounds/first-release.js';
import type { OtherSetUps } from '../commands/command.js';
import type { State } from './markers.js';
import { readMarker } from './markers.js';

function hasReceipt({ reviews, answer }: NonNullable<State['answered']>[number]): boolean {
  return reviews !== undefined || answer !== undefined;
}

function addReport(
  others: { codes: Set<string>; accepted: Set<string>; answeredBy: Set<string>; canReopen: boolean },
  state: State,
  body: string,
): void {
  const codes = state.codes ?? codesInFirstReleaseComment(body);
  const receipts = (state.answered ?? []).filter(hasReceipt);
  for (const code of codes) others.codes.add(code);
  for (const { command } of receipts) others.accepted.add(command);
  for (const { answer } of receipts) if (answer) others.answeredBy.add(answer.by);
  // The first release stored neither `codes` nor `canReopen`.
  const mayHaveAChoice = !state.codes && (receipts.length > 0 || state.inherits !== undefined);
  others.canReopen ||= state.canReopen === true || codes.length > 0 || mayHaveAChoice;
}

/** Another set-up may run under another bot's account. Its word can only spare a refusal, and never decides a review. */
export function otherSetUpsIn(comments: readonly Comment[], ownKey: string): OtherSetUps {
  const others = {
    codes: new Set<string>(),
    accepted: new Set<string>(),
    answeredBy: new Set<string>(),
    canReopen: false,
  };
  for (const { body, ours, byBot } of comments) {
    const marker = (ours || byBot) && readMarker(body);
    if (!marker || marker.context === ownKey) continue;
    if (marker.kind === 'reply' && marker.receipt) others.accepted.add(marker.command);
    if (marker.kind === 'report' && marker.state !== 'damaged') addReport(others, marker.state, body);
  }
  return others;
}

/** The turns of the other set-ups that keep the label. */
export function turnsOfOtherSetUps(comments: readonly Comment[], ownKey: string): Turn[] {
  return comments.flatMap(({ body, ours, byBot }) => {
    const marker = ours || byBot ? readMarker(body) : undefined;
    if (marker?.kind !== 'report' || marker.context === ownKey || marker.state === 'damaged') return [];
    return marker.state.turn ?? [];
  });
}
