import type { Comment, Pull } from '../../forge/forge.js';
import type { Snapshot } from '../../gate/snapshot.js';
import type { Settings } from '../settings.js';
import { conversationOf } from './conversation.js';
import { isInvolved } from './snapshot.js';

/** All that a result rests on, apart from git objects. Other people's talk is not part of it. */
function fingerprintOf(pull: Pull, settings: Settings, dependsOnBase: boolean): string {
  const { report, receipts, duplicates, pending } = conversationOf(pull, settings);
  const { open, head, base, tip, botLogin, isQueued } = pull;
  return JSON.stringify([
    open,
    head,
    base,
    dependsOnBase && tip,
    botLogin,
    isQueued,
    report?.body.trim(),
    receipts,
    duplicates.map(({ id }) => id),
    pending,
  ]);
}

export function hasMoved(expected: Pull, actual: Pull, settings: Settings, snapshot: Snapshot): boolean {
  const dependsOnBase = isInvolved(snapshot);
  return fingerprintOf(expected, settings, dependsOnBase) !== fingerprintOf(actual, settings, dependsOnBase);
}

/** The pull request as our own writes should have left it. */
export function withComments(pull: Pull, written: readonly Comment[], removed: readonly Comment[] = []): Pull {
  const gone = new Set([...written, ...removed].map(({ id }) => id));
  return {
    ...pull,
    comments: [...pull.comments.filter(({ id }) => !gone.has(id)), ...written].sort((a, b) => a.id - b.id),
  };
}
