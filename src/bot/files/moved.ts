import type { Comment, Pull } from '../../forge/forge.js';
import type { Settings } from '../../settings/settings.js';
import { conversationOf } from '../conversation/conversation.js';

/** Whether a result would change with the base branch's tip, and with the commands that have no reply yet. */
export interface RestsOn {
  base: boolean;
  commands: boolean;
}

/** All that a result rests on, apart from git objects. Other people's talk is not part of it. */
function fingerprintOf(pull: Pull, settings: Settings, restsOn: RestsOn): string {
  const { report, receipts, duplicates, pending } = conversationOf(pull, settings);
  const { open, head, base, tip, botLogin, isQueued } = pull;
  return JSON.stringify([
    open,
    head,
    base,
    restsOn.base && tip,
    botLogin,
    isQueued,
    report?.body.trim(),
    receipts,
    duplicates.map(({ id }) => id),
    restsOn.commands && pending,
  ]);
}

export function hasMoved(expected: Pull, actual: Pull, settings: Settings, restsOn: RestsOn): boolean {
  return fingerprintOf(expected, settings, restsOn) !== fingerprintOf(actual, settings, restsOn);
}

/** The pull request as our own writes should have left it. */
export function withComments(pull: Pull, written: readonly Comment[], removed: readonly Comment[] = []): Pull {
  const gone = new Set([...written, ...removed].map(({ id }) => id));
  return {
    ...pull,
    comments: [...pull.comments.filter(({ id }) => !gone.has(id)), ...written].sort((a, b) => a.id - b.id),
  };
}
