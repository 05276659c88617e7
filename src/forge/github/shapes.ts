// The parts that many of GitHub's replies have in common.
import * as v from 'valibot';
import { Oid } from '../ids.js';

export type Shape<T> = v.GenericSchema<unknown, T>;

export const Time = v.pipe(v.string(), v.transform(Date.parse));
export const User = v.object({ login: v.string() });

/** A commit as REST gives it, read as its id. */
export const CommitSha = v.pipe(
  v.object({ sha: Oid }),
  v.transform(({ sha }) => sha),
);

/** A commit as GraphQL gives it, read as its id. */
export const CommitOid = v.pipe(
  v.object({ oid: Oid }),
  v.transform(({ oid }) => oid),
);

/** One page of a GraphQL list, read as an array. */
export function nodesOf<T>(node: Shape<T>): Shape<T[]> {
  return v.pipe(
    v.object({ nodes: v.array(node) }),
    v.transform(({ nodes }) => nodes),
  );
}
