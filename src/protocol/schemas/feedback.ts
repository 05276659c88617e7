import { type Static, Type } from '@sinclair/typebox';
import {
  affects,
  approval,
  closed,
  count,
  dateTime,
  filled,
  ID_PATTERN,
  id,
  list,
  oneOf,
  optional,
  patterned,
  text,
  textOrNull,
  verdictSet,
} from './parts.js';

const title = filled(300);
const note = optional(textOrNull(4000));
const pixels = Type.Integer({ minimum: 1, maximum: 4096 });

function numbered(prefix: string): ReturnType<typeof patterned> {
  return patterned(`${prefix}-[0-9]{1,4}`, `"${prefix}-" and up to four digits`);
}

const response = closed({
  itemId: id,
  title,
  verdict: text(),
  note,
  sectionId: optional(id),
  sectionKind: optional(oneOf('challenge')),
  sectionLabel: optional(text(120)),
  ref: optional(text(300)),
  affects: optional(list(affects)),
  approval: optional(approval),
});

const addedItem = closed({
  id: patterned('added-[a-z0-9][a-z0-9._-]{0,56}', '"added-" and up to 57 of a-z, 0-9, ".", "_" and "-"'),
  title,
  verdict: text(),
  note,
  body: optional(text(4000)),
  sectionLabel: optional(text(120)),
});

const pick = closed({
  sectionId: id,
  sectionLabel: filled(120),
  itemId: textOrNull(),
  title: textOrNull(300),
  recommended: optional(closed({ itemId: text(), title: text() })),
  followedRecommendation: optional(Type.Unsafe<boolean | null>({ type: ['boolean', 'null'] })),
});

const request = closed({ itemId: id, title, kind: oneOf('example', 'explain'), note });

const layerVerdict = closed({
  id: patterned(`${ID_PATTERN}/${ID_PATTERN}`, 'the step\'s id, "/" and the entry\'s id'),
  stepId: text(),
  entryId: text(),
  stepTitle: filled(),
  layer: oneOf('system', 'data'),
  outcome: textOrNull(),
  entry: filled(),
  verdict: text(),
  note,
});

const comment = closed(
  {
    id: numbered('comment'),
    diagram: text(),
    node: optional(text()),
    edge: optional(closed({ from: text(), to: text(), nth: optional(count) })),
    label: filled(600),
    note: filled(4000),
  },
  { oneOf: [{ required: ['node'] }, { required: ['edge'] }], description: 'on either a "node" or an "edge"' },
);

export const proposal = closed({
  id: numbered('proposal'),
  diagram: text(),
  op: oneOf('rename', 'remove-node', 'add-node', 'add-edge', 'remove-edge', 'relabel-edge'),
  label: filled(600),
  node: optional(text()),
  from: optional(text()),
  to: optional(text()),
  nth: optional(count),
  text: optional(text(300)),
  why: optional(text(4000)),
});

export const picture = closed({
  id: numbered('picture'),
  on: text(),
  onTitle: text(),
  screen: optional(text()),
  type: oneOf('image/png', 'image/jpeg', 'image/webp'),
  width: pixels,
  height: pixels,
  data: text(1_400_000),
});

export const schema = closed({
  protocol: Type.Literal('letmeshowyousomething/feedback'),
  schemaVersion: Type.Literal(1),
  review: closed({ id, title: filled(200), schemaVersion: optional(Type.Integer({ minimum: 1 })) }),
  respondedAt: optional(dateTime),
  respondent: optional(closed({ name: optional(text(80)), role: optional(text(80)) })),
  via: optional(oneOf('page', 'chat')),
  verdictSet,
  responses: list(response),
  addedItems: optional(list(addedItem)),
  choices: optional(list(pick)),
  requests: optional(list(request)),
  layerVerdicts: optional(list(layerVerdict)),
  comments: optional(list(comment)),
  proposals: optional(list(proposal, { maxItems: 50 })),
  pictures: optional(list(picture, { maxItems: 10 })),
  summary: closed({
    total: count,
    answered: count,
    unset: count,
    added: count,
    byVerdict: Type.Unsafe<Record<string, number>>({ type: 'object', additionalProperties: count }),
  }),
  gaps: optional(list(text())),
});

export type Feedback = Static<typeof schema>;
export type Response = Static<typeof response>;
export type AddedItem = Static<typeof addedItem>;
export type SectionPick = Static<typeof pick>;
export type Request = Static<typeof request>;
export type LayerVerdict = Static<typeof layerVerdict>;
export type Comment = Static<typeof comment>;
export type Proposal = Static<typeof proposal>;
export type Picture = Static<typeof picture>;
