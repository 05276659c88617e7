import { chunks } from '../../support/collections.js';
import { ForgeFailure, RateLimitFailure } from '../failure.js';

export interface AnsweredBatch<T, R> {
  batch: T[];
  /** Missing where the batch has to be read through REST. */
  reply: R | undefined;
}

/** A query that takes too long ends in a 502 or 504, in an error with status 200, or in no reply. */
export function mayHaveTimedOut(thrown: unknown): boolean {
  return thrown instanceof ForgeFailure && !(thrown instanceof RateLimitFailure) && (thrown.status ?? 500) >= 500;
}

/** Asks GraphQL about a whole batch and, if that times out, about parts of `smallerSize`. */
export async function askInBatches<T, R>(
  batch: T[],
  smallerSize: number,
  ask: (batch: T[]) => Promise<R | undefined>,
): Promise<AnsweredBatch<T, R>[]> {
  try {
    return [{ batch, reply: await ask(batch) }];
  } catch (thrown) {
    if (!mayHaveTimedOut(thrown)) throw thrown;
    if (batch.length <= smallerSize) return [{ batch, reply: undefined }];
    const parts = chunks(batch, smallerSize).map((part) => askInBatches(part, smallerSize, ask));
    return (await Promise.all(parts)).flat();
  }
}
