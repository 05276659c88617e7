import { canonical, sha256 } from '../support/canonical.js';
import { indexBy, indexById, memoiseWeakly } from '../support/collections.js';
import type { JsonPath } from '../support/json.js';
import { normalise, quote } from '../support/text.js';
import { bareBase64 } from './rules/pictures.js';
import type { Feedback, Proposal, Request, Response, SectionPick } from './schemas/feedback.js';
import type { Approval, Tone } from './schemas/parts.js';
import type { Review } from './schemas/review.js';

export const UNSET = 'unset';
export const APPROVAL_LABELS: ReadonlyMap<string, string> = new Map([
  ['approve', 'Approved'],
  ['decline', 'Declined'],
]);
export const REQUEST_LABELS: Record<Request['kind'], string> = {
  example: 'asks for an example',
  explain: 'asks for another explanation',
};

export type AnswerKind = 'response' | 'pick' | 'added' | 'layer' | 'request' | 'comment' | 'proposal' | 'picture';

type GapKind = 'negative' | 'concern' | 'unset';

/** `nothing` is a picture, or an unset option of a section that has a pick. Only a verdict on an item can be a gap. */
export type Standing = GapKind | 'open' | 'approval' | 'settled' | 'nothing';

/** One thing that a reviewer said, with what it means. */
export interface Answer {
  kind: AnswerKind;
  /** A pick has its section's id, and a request its item's. */
  id: string;
  /** What it belongs to: the step of a layer verdict, what a picture is attached to, and otherwise `id`. */
  itemId: string;
  title: string;
  /** A verdict, the picked option's id, or the kind of a request or proposal. Empty where there is none of these. */
  verdict: string;
  /** What the reviewer said, in a few words. */
  label: string;
  standing: Standing;
  /** Its place in the file. */
  at: JsonPath;
  note?: string | null;
  /** The text of an added item or a proposal, or the title of the picked option. */
  body?: string;
  ref?: string;
  approval?: Approval;
  /** The pick that it is, or that it is an option of. */
  pick?: SectionPick;
  request?: Request['kind'];
  /** The diagram that a comment or a proposal is on. */
  diagram?: string;
  /** What was asked, besides the title. It is part of the digest. */
  question?: Record<string, unknown>;
  /** The title in the digest, where that is not `title`. */
  comparedTitle?: string;
  /** What pairs it with an answer in another copy, where that is not `id`. */
  pairedBy?: string;
}

/** A feedback file without what is derived from its answers. */
export type BareFeedback = Omit<Feedback, 'summary'>;

/** Whether it is a verdict on something: a response, an added item or a layer verdict. */
export function isVerdict({ kind }: Answer): boolean {
  return kind === 'response' || kind === 'added' || kind === 'layer';
}

export function isGap(standing: Standing): standing is GapKind {
  return standing === 'negative' || standing === 'concern' || standing === 'unset';
}

export function isOverruled({ itemId, recommended }: SectionPick): boolean {
  return itemId !== null && recommended !== undefined && itemId !== recommended.itemId;
}

export function standingOf(tone: Tone | undefined, isDoubt: boolean): Standing {
  if (!tone) return 'unset';
  if (tone === 'caution' || tone === 'neutral') return 'open';
  if (isDoubt) return tone === 'positive' ? 'concern' : 'settled';
  return tone === 'negative' ? 'negative' : 'settled';
}

type Meaning = Pick<Answer, 'label' | 'standing'>;

function meaningOf({ verdictSet }: BareFeedback, verdict: string, isDoubt = false): Meaning {
  if (verdict === UNSET) return { label: 'not answered', standing: 'unset' };
  const option = verdictSet.options.find(({ value }) => value === verdict);
  const label = option?.label ?? APPROVAL_LABELS.get(verdict) ?? verdict;
  return { label, standing: standingOf(option?.tone, isDoubt) };
}

function meaningOfResponse(feedback: BareFeedback, response: Response, pick?: SectionPick): Meaning {
  const decided = response.approval && APPROVAL_LABELS.get(response.verdict);
  if (decided) return { label: decided, standing: 'approval' };
  const { label, standing } = meaningOf(feedback, response.verdict, response.sectionKind === 'challenge');
  if (standing !== 'unset' || !pick || pick.itemId === null) return { label, standing };
  return { label: pick.itemId === response.itemId ? 'picked' : 'not picked', standing: 'nothing' };
}

/**
 * Real responses often lack `sectionId`. The review knows every item's section; without it, a pick still names the
 * picked and the recommended option.
 */
function pickFinder({ choices = [] }: BareFeedback, review?: Review): (response: Response) => SectionPick | undefined {
  const bySection = indexBy(choices, (pick): string | undefined => pick.sectionId);
  const byPicked = indexBy(choices, (pick) => pick.itemId);
  const byRecommended = indexBy(choices, (pick) => pick.recommended?.itemId);
  const items = indexById(review?.items);
  return ({ itemId, sectionId }) => {
    const item = items.get(itemId);
    if (item || sectionId) return bySection.get(item ? item.sectionId : sectionId);
    return byPicked.get(itemId) ?? byRecommended.get(itemId);
  };
}

function responses(feedback: BareFeedback, review?: Review): Answer[] {
  const pickOf = pickFinder(feedback, review);
  return feedback.responses.map((response, n) => {
    const { itemId: id, title, verdict, note, ref, approval, sectionKind } = response;
    const pick = pickOf(response);
    const meaning = meaningOfResponse(feedback, response, pick);
    const question = sectionKind || approval ? { sectionKind, approval } : undefined;
    const at = ['responses', n];
    return { kind: 'response', id, itemId: id, title, verdict, ...meaning, at, note, ref, approval, pick, question };
  });
}

/** An answer without what `answersFrom` can fill in. */
type Described = Pick<Answer, 'id' | 'title' | 'label'> & Partial<Answer>;

function answersFrom<T>(
  kind: AnswerKind,
  list: keyof Feedback,
  entries: T[] | undefined,
  describe: (entry: T, n: number) => Described,
): Answer[] {
  return (entries ?? []).map((entry, n) => {
    const described = describe(entry, n);
    return { kind, itemId: described.id, verdict: '', standing: 'open', at: [list, n], ...described };
  });
}

function picks(feedback: BareFeedback): Answer[] {
  return answersFrom('pick', 'choices', feedback.choices, (pick) => {
    const { sectionId: id, sectionLabel: title, itemId: verdict, recommended } = pick;
    const question = { recommended };
    if (verdict === null) return { id, title, label: 'no option picked', pick, question };
    const label = `picked ${quote(pick.title ?? verdict)}`;
    return { id, title, verdict, label, standing: 'settled', body: pick.title ?? '', pick, question };
  });
}

/** `added-1` in two copies is usually two unrelated things, so added items pair by title. */
function addedItems(feedback: BareFeedback): Answer[] {
  return answersFrom('added', 'addedItems', feedback.addedItems, ({ id, title, verdict, note, body }) => {
    return { id, title, verdict, note, body, pairedBy: normalise(title), ...meaningOf(feedback, verdict) };
  });
}

function layerVerdicts(feedback: BareFeedback): Answer[] {
  return answersFrom('layer', 'layerVerdicts', feedback.layerVerdicts, (judged) => {
    const { id, stepId: itemId, stepTitle, entry, layer, verdict, note } = judged;
    const title = `${stepTitle}: ${entry}`;
    const comparedTitle = `${normalise(stepTitle)}: ${normalise(entry)}`;
    return { id, itemId, title, comparedTitle, verdict, note, question: { layer }, ...meaningOf(feedback, verdict) };
  });
}

function requests(feedback: BareFeedback): Answer[] {
  return answersFrom('request', 'requests', feedback.requests, ({ itemId: id, title, kind, note }) => {
    return { id, title, verdict: kind, label: REQUEST_LABELS[kind], note, request: kind, pairedBy: `${kind} ${id}` };
  });
}

function comments(feedback: BareFeedback): Answer[] {
  return answersFrom('comment', 'comments', feedback.comments, ({ id, diagram, node, edge, label: title, note }) => {
    const question = { diagram, node, edge };
    return { id, title, label: 'comment', note, diagram, question, pairedBy: canonical(question) };
  });
}

function proposalLabel(op: Proposal['op'], text: string | undefined): string {
  const words = quote(normalise(text));
  const labels: Record<Proposal['op'], string> = {
    rename: `rename it to ${words}`,
    'remove-node': 'remove this box',
    'add-node': `add a box ${words} after it`,
    'add-edge': `add this arrow${text ? `, labelled ${words}` : ''}`,
    'remove-edge': 'remove this arrow',
    'relabel-edge': `label this arrow ${words}`,
  };
  return `proposal: ${labels[op]}`;
}

function proposals(feedback: BareFeedback): Answer[] {
  return answersFrom('proposal', 'proposals', feedback.proposals, (proposal, position) => {
    const { id, diagram, op, node, from, to, nth, label: title, text: body, why: note } = proposal;
    const target = { diagram, op, node, from, to, nth };
    // Proposals apply in order, so each one's position is part of what it says.
    const question = { ...target, position };
    const label = proposalLabel(op, body);
    return { id, title, verdict: op, label, note, body, diagram, question, pairedBy: canonical(target) };
  });
}

function pictures(feedback: BareFeedback): Answer[] {
  return answersFrom('picture', 'pictures', feedback.pictures, ({ id, on, onTitle, screen, data }) => {
    const title = `Picture on ${onTitle}`;
    const question = { on, screen, data: sha256(bareBase64(data)) };
    const pairedBy = canonical(question);
    return { id, itemId: on, title, comparedTitle: '', label: 'picture', standing: 'nothing', question, pairedBy };
  });
}

const READERS = [responses, picks, addedItems, layerVerdicts, requests, comments, proposals, pictures];
const answersWithoutReview = memoiseWeakly((feedback: BareFeedback): readonly Answer[] =>
  READERS.flatMap((read) => read(feedback)),
);

/**
 * Everything that a file says, kind by kind in the order of READERS. What an answer means is always derived: a file's
 * own `gaps` and `summary` are checked, never believed. The review only tells which responses are options of a pick.
 */
export function answersOf(feedback: BareFeedback, review?: Review): readonly Answer[] {
  const answers = answersWithoutReview(feedback);
  if (!review || !feedback.choices?.length) return answers;
  return responses(feedback, review).concat(answers.slice(feedback.responses.length));
}
