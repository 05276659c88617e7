import * as v from 'valibot';

/** A git object id. These go into queries, URLs and shell commands, so nothing else may pass for one. */
export const Oid = v.pipe(v.string(), v.regex(/^[0-9a-f]{40}([0-9a-f]{24})?$/));

export const PullNumber = v.pipe(v.number(), v.safeInteger(), v.minValue(1));
