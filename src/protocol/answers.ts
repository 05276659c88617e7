import { canonical, sha256 } from '../support/canonical.js';
import { indexBy } from '../support/collections.js';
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

export type GapKind = 'negative' | 'concern' | 'unset';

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

function standingOf(tone: Tone | undefined, isDoubt: boolean): Standing {
  if (!tone) return 'unset';
  if (tone === 'caution' || tone === 'neutral') return 'open';
  if (isDoubt) return tone === 'positive' ? 'concern' : 'settled';
  return tone === 'negative' ? 'negative' : 'settled';
}

function meaningOf({ verdictSet }: BareFeedback, verdict: string, isDoubt = false): Pick<Answer, 'label' | 'standing'> {
  if (verdict === UNSET) return { label: 'not answered', standing: 'unset' };
  const option = verdictSet.options.find(({ value }) => value === verdict);
  return {
    label: option?.label ?? APPROVAL_LABELS.get(verdict) ?? verdict,
    standing: standingOf(option?.tone, isDoubt),
  };
}

/**
 * Real responses often lack `sectionId`. The review knows every item's section; without it, a pick still names the
 * picked and the recommended option.
 */
function pickFinder({ choices = [] }: BareFeedback, review?: Review): (response: Response) => SectionPick | undefined {
  const bySection = indexBy(choices, (pick): string | undefined => pick.sectionId);
  const byPicked = indexBy(choices, (pick) => pick.itemId);
  const byRecommended = indexBy(choices, (pick) => pick.recommended?.itemId);
  const items = indexBy(review?.items, (item) => item.id);
  return ({ itemId, sectionId }) => {
    const item = items.get(itemId);
    if (item || sectionId) return bySection.get(item ? item.sectionId : sectionId);
    return byPicked.get(itemId) ?? byRecommended.get(itemId);
  };
}

function responses(feedback: BareFeedback, review?: Review): Answer[] {
  const pickOf = pickFinder(feedback, review);
  return feedback.responses.map((response, n) => {
    const { itemId, title, verdict, note, ref, approval, sectionKind } = response;
    const pick = pickOf(response);
    const decided = approval && APPROVAL_LABELS.get(verdict);
    const { label, standing } = decided
      ? { label: decided, standing: 'approval' as const }
      : meaningOf(feedback, verdict, sectionKind === 'challenge');
    return {
      kind: 'response',
      id: itemId,
      itemId,
      title,
      verdict,
      label,
      standing: standing === 'unset' && pick && pick.itemId !== null ? 'nothing' : standing,
      at: ['responses', n],
      note,
      ref,
      approval,
      pick,
      question: sectionKind || approval ? { sectionKind, approval } : undefined,
    };
  });
}

function picks({ choices = [] }: BareFeedback): Answer[] {
  return choices.map((pick, n) => {
    const { sectionId: id, sectionLabel: title, itemId: picked, recommended } = pick;
    const said: Pick<Answer, 'verdict' | 'label' | 'standing' | 'body'> =
      picked === null
        ? { verdict: '', label: 'no option picked', standing: 'open' }
        : {
            verdict: picked,
            label: `picked ${quote(pick.title ?? picked)}`,
            standing: 'settled',
            body: pick.title ?? '',
          };
    return { kind: 'pick', id, itemId: id, title, at: ['choices', n], pick, question: { recommended }, ...said };
  });
}

function addedItems(feedback: BareFeedback): Answer[] {
  return (feedback.addedItems ?? []).map(({ id, title, verdict, note, body }, n) => {
    const { label, standing } = meaningOf(feedback, verdict);
    // `added-1` in two copies is usually two unrelated things, so added items pair by title.
    const pairedBy = normalise(title);
    return {
      kind: 'added',
      id,
      itemId: id,
      title,
      verdict,
      label,
      standing,
      at: ['addedItems', n],
      note,
      body,
      pairedBy,
    };
  });
}

function layerVerdicts(feedback: BareFeedback): Answer[] {
  return (feedback.layerVerdicts ?? []).map(({ id, stepId, stepTitle, entry, layer, verdict, note }, n) => {
    const { label, standing } = meaningOf(feedback, verdict);
    return {
      kind: 'layer',
      id,
      itemId: stepId,
      title: `${stepTitle}: ${entry}`,
      verdict,
      label,
      standing,
      at: ['layerVerdicts', n],
      note,
      question: { layer },
      comparedTitle: `${normalise(stepTitle)}: ${normalise(entry)}`,
    };
  });
}

function requests(feedback: BareFeedback): Answer[] {
  return (feedback.requests ?? []).map(({ itemId, title, kind: request, note }, n) => ({
    kind: 'request',
    id: itemId,
    itemId,
    title,
    verdict: request,
    label: REQUEST_LABELS[request],
    standing: 'open',
    at: ['requests', n],
    note,
    request,
    pairedBy: `${request} ${itemId}`,
  }));
}

function comments(feedback: BareFeedback): Answer[] {
  return (feedback.comments ?? []).map(({ id, diagram, node, edge, label: title, note }, n) => ({
    kind: 'comment',
    id,
    itemId: id,
    title,
    verdict: '',
    label: 'comment',
    standing: 'open',
    at: ['comments', n],
    note,
    diagram,
    question: { diagram, node, edge },
    pairedBy: canonical({ diagram, node, edge }),
  }));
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
  return (feedback.proposals ?? []).map(({ id, diagram, op, node, from, to, nth, label: title, text, why }, n) => {
    const target = { diagram, op, node, from, to, nth };
    return {
      kind: 'proposal',
      id,
      itemId: id,
      title,
      verdict: op,
      label: proposalLabel(op, text),
      standing: 'open',
      at: ['proposals', n],
      note: why,
      body: text,
      diagram,
      // Proposals apply in order, so each one's position is part of what it says.
      question: { ...target, position: n },
      pairedBy: canonical(target),
    };
  });
}

function pictures(feedback: BareFeedback): Answer[] {
  return (feedback.pictures ?? []).map(({ id, on, onTitle, screen, data }, n) => {
    const question = { on, screen, data: sha256(bareBase64(data)) };
    return {
      kind: 'picture',
      id,
      itemId: on,
      title: `Picture on ${onTitle}`,
      verdict: '',
      label: 'picture',
      standing: 'nothing',
      at: ['pictures', n],
      question,
      comparedTitle: '',
      pairedBy: canonical(question),
    };
  });
}

const READERS = [responses, picks, addedItems, layerVerdicts, requests, comments, proposals, pictures];
const answersByFile = new WeakMap<BareFeedback, readonly Answer[]>();

/**
 * Everything that a file says, kind by kind in the order of READERS. What an answer means is always derived: a file's
 * own `gaps` and `summary` are checked, never believed. The review only tells which responses are options of a pick.
 */
export function answersOf(feedback: BareFeedback, review?: Review): readonly Answer[] {
  const answers = answersByFile.get(feedback) ?? READERS.flatMap((read) => read(feedback));
  answersByFile.set(feedback, answers);
  if (!review || !feedback.choices?.length) return answers;
  return responses(feedback, review).concat(answers.slice(feedback.responses.length));
}
