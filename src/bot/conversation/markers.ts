import { deflateRawSync, inflateRawSync } from 'node:zlib';
import * as v from 'valibot';
import { Oid, PullNumber } from '../../forge/ids.js';
import { TURNS } from '../../gate/turn.js';
import { MIB } from '../../protocol/limits.js';
import { isDateTime } from '../../support/date-time.js';
import { QueueNote } from '../task.js';

// Everything that the bot stores is in these markers. They are stored formats: docs/stored-formats.md describes them,
// and test/samples holds one of each version.
const VERSION = 3;

const Digest = v.pipe(v.string(), v.regex(/^[0-9a-f]{64}$/));
const located = { review: v.string(), path: v.string(), blob: Oid, commit: Oid };

/** The id of a person's account, from version 3 on. */
const account = v.optional(v.number());

const AnswerSummary = v.object({
  review: v.string(),
  by: v.string(),
  account,
  /** That of the review as it was answered. */
  code: v.string(),
  digest: Digest,
  /** Present if the receipt lists `changed` questions. */
  hasChanged: v.optional(v.boolean()),
});

const State = v.object({
  seen: v.array(v.object({ ...located, digest: Digest })),
  /** For each file of answers that this pull request has held, the blob of the review as it was when they came. */
  wordings: v.optional(v.array(v.object({ answers: v.string(), blob: Oid }))),
  /** The merged pull requests whose receipts this one relies on. */
  inherits: v.optional(v.array(PullNumber)),
  /** The commands that got a reply. A receipt has the `reviews` that it decides, or the `answer` that it holds. */
  answered: v.optional(
    v.array(
      v.object({
        command: v.string(),
        order: v.number(),
        reviews: v.optional(v.array(v.string())),
        answer: v.optional(AnswerSummary),
        /** The command had been edited by then. */
        wasEdited: v.optional(v.boolean()),
      }),
    ),
  ),
  /** The codes on offer, by which another set-up knows a command that is not for it. */
  codes: v.optional(v.array(v.string())),
  /** For each review with differing copies: a key for the copies and names that the comment shows. */
  offers: v.optional(v.array(v.string())),
  /** The commands without a reply that were posted before it showed them. */
  postedEarlier: v.optional(v.array(v.string())),
  /** The questions on show, by their answer code, each with the id of the last comment before they were shown. */
  asking: v.optional(v.array(v.object({ code: v.string(), after: v.number() }))),
  /** Present if `/rounds reopen` would be accepted, so that another set-up does not refuse it. */
  canReopen: v.optional(v.boolean()),
  /** With `notify: label`: whose turn it is, so that two set-ups agree on one label. */
  turn: v.optional(v.picklist(TURNS)),
  /** The commit that was last checked, and whose turn it was then. `wait` and the output `turn-changed` go by it. */
  lastRun: v.optional(v.object({ head: Oid, turn: v.picklist(TURNS) })),
  /** With `notify: request`: for each turn that still lasts, a key for each round that waits, and who has been asked. */
  requested: v.optional(
    v.array(v.object({ turn: v.picklist(TURNS), rounds: v.array(v.string()), logins: v.array(v.string()) })),
  ),
  /** Why the merge queue turned this head commit away. */
  queue: v.optional(v.object({ head: Oid, ...QueueNote.entries })),
});

const DateTime = v.pipe(v.string(), v.check(isDateTime));
/** The first release stored neither. */
const occasion = { at: v.optional(DateTime), reason: v.optional(v.string()) };

const Receipt = v.variant('kind', [
  v.object({
    kind: v.literal('choose'),
    ...located,
    chosen: Digest,
    seen: v.array(Digest),
    by: v.string(),
    ...occasion,
  }),
  v.object({
    kind: v.literal('choose-all'),
    review: v.string(),
    copies: v.array(v.object({ digest: Digest, path: v.string(), blob: Oid, commit: Oid })),
    /** Every choice by question that stands, whichever command made it. */
    questions: v.array(
      v.object({
        id: v.string(),
        isSection: v.optional(v.boolean()),
        chosen: Digest,
        by: v.string(),
        reason: v.string(),
      }),
    ),
    /** Nobody has said `all`, and `questions` leave conflicts. */
    isPartial: v.optional(v.boolean()),
    by: v.string(),
    ...occasion,
  }),
  v.object({ kind: v.literal('reopen'), reviews: v.array(v.string()), by: v.string(), ...occasion }),
  v.object({
    kind: v.literal('defer'),
    answers: v.array(v.string()),
    by: v.string(),
    at: DateTime,
    reason: v.string(),
  }),
  v.object({
    kind: v.literal('answer'),
    ...AnswerSummary.entries,
    at: DateTime,
    file: v.string(),
    /** From version 3 on: the hashes of the questions that the file answers. */
    asked: v.optional(v.array(v.string())),
    /** The questions that changed after they had answered them, and that they have not answered since. */
    changed: v.optional(v.array(v.object({ id: v.string(), title: v.string(), at: v.string() }))),
  }),
  v.object({
    kind: v.literal('withdraw'),
    whose: v.string(),
    by: v.string(),
    at: DateTime,
    account,
    /** Version 3 names one review. Version 2 took back the answers to all but those in `kept`. */
    review: v.optional(v.string()),
    kept: v.optional(v.array(v.string())),
  }),
]);

export type State = v.InferOutput<typeof State>;
export type RememberedReply = NonNullable<State['answered']>[number];
export type Receipt = v.InferOutput<typeof Receipt>;

export type Marker = { context: string } & (
  | { kind: 'report'; state: State | 'damaged' }
  /** `command` is the id of the comment that it replies to, or names a review or a button's press. A refusal has no receipt. */
  | { kind: 'reply'; command: string; receipt?: Receipt | 'damaged' }
  | { kind: 'later-version' }
);

/** Base64url holds nothing that could end the HTML comment or that GitHub would act on. */
function pack(value: State | Receipt): string {
  return deflateRawSync(JSON.stringify(value)).toString('base64url');
}

function unpack<T>(shape: v.GenericSchema<unknown, T>, packed: string): T | 'damaged' {
  try {
    return v.parse(
      shape,
      JSON.parse(inflateRawSync(Buffer.from(packed, 'base64url'), { maxOutputLength: 4 * MIB }).toString('utf8')),
    );
  } catch {
    return 'damaged';
  }
}

export function keyOf(context: string): string {
  return encodeURIComponent(context.toLowerCase()).replace(/-(?=-)/g, '%2D');
}

export function reportMarker(context: string, state: State): string {
  return `<!-- review-rounds report v${VERSION} context=${keyOf(context)} state=${pack(state)} -->`;
}

export function replyMarker(context: string, command: string, receipt?: Receipt): string {
  return `<!-- review-rounds reply v${VERSION} context=${keyOf(context)} command=${command}${receipt ? ` receipt=${pack(receipt)}` : ''} -->`;
}

/** The marker at the very start of a comment. Its `context` is a key, as `keyOf` makes it. */
export function readMarker(body: string): Marker | undefined {
  const [, kind, version, context, rest = ''] =
    /^<!-- review-rounds (report|reply) v(\d+) context=(\S+)([^\n>]*)/.exec(body) ?? [];
  if (context === undefined) return undefined;
  if (Number(version) > VERSION) return { kind: 'later-version', context };
  const field = (name: string): string | undefined =>
    rest
      .split(' ')
      .find((part) => part.startsWith(`${name}=`))
      ?.slice(name.length + 1);
  if (kind === 'report') return { kind, context, state: unpack(State, field('state') ?? '') };
  const receipt = field('receipt');
  return {
    kind: 'reply',
    context,
    command: field('command') ?? '',
    receipt: receipt === undefined ? undefined : unpack(Receipt, receipt),
  };
}

/** The hidden state's share of a comment: about 300 copies. */
const LONGEST_MARKER = 40_000;

/** The marker with as many of the seen copies as fit, and how many do not. */
export function markerWithin(context: string, state: State): { marker: string; forgotten: number } {
  for (let kept = state.seen.length; ; kept = Math.floor(Math.min(kept, 2000) * 0.9)) {
    const wordings = kept < state.seen.length ? state.wordings?.slice(0, kept) : state.wordings;
    const marker = reportMarker(context, { ...state, seen: state.seen.slice(0, kept), wordings });
    if (marker.length <= LONGEST_MARKER || kept === 0) return { marker, forgotten: state.seen.length - kept };
  }
}

/** In place of a command's id, for the note that a later pull request changes a choice that was made in this one. */
export function laterPullId(number: number): string {
  return `pull-${number}`;
}

/** In place of a command's id, for the reply to a comment that was nearly one. */
export function hintId(key: string): string {
  return `hint-${key}`;
}

export function laterPullsIn(commandIds: Iterable<string>): number[] {
  return [...commandIds].flatMap((id) => (/^pull-[1-9]\d{0,8}$/.test(id) ? [Number(id.slice('pull-'.length))] : []));
}
