import { ForgeFailure, orFailure } from '../../forge/failure.js';
import type { Enforcement, Pull } from '../../forge/forge.js';
import type { Bot } from '../bot.js';

/** Why nothing holds a pull request to the status, and the branch whose rules would. */
export interface Unenforced {
  cause: Extract<Enforcement, 'not-required' | 'not-in-plan'>;
  branch: string;
}

/** Undefined unless it can be seen that nothing requires the status. A stacked pull request is held to its stack's base. */
export async function readUnenforced({ forge, settings }: Bot, pull: Pull): Promise<Unenforced | undefined> {
  const context = settings('status-context');
  const [cause, stack] = await Promise.all([
    forge.readEnforcement(pull.base, context),
    orFailure(forge.readStack(pull)),
  ]);
  if (cause === 'not-in-plan') return { cause, branch: pull.base };
  if (cause !== 'not-required' || stack instanceof ForgeFailure) return undefined;
  const atBase = stack.base === pull.base ? cause : await forge.readEnforcement(stack.base, context);
  return atBase === 'not-required' ? { cause, branch: stack.base } : undefined;
}
