import { maskSecrets } from './secrets.js';

/** The run cannot go on, for a reason that its user can act on. The message names the cause and the remedy. */
export class Refusal extends Error {
  override name = 'Refusal';
}

export function messageOf(thrown: unknown): string {
  return thrown instanceof Error ? thrown.message : String(thrown);
}

/** Whatever was thrown, as a sentence for a user. Never a stack trace. */
export function explain(thrown: unknown): string {
  return thrown instanceof Refusal
    ? thrown.message
    : `Unexpected fault: ${maskSecrets(messageOf(thrown))}. Run it again, and report it if it stays.`;
}
