import { indexById, uniqueBy, unlessEmpty } from '../../support/collections.js';
import { type BareFeedback, UNSET } from '../answers.js';
import { diagramCheck } from '../diagrams.js';
import { listLayerEntries } from '../layers.js';
import { listGapIds, summarise } from '../rules/derived.js';
import type {
  AddedItem,
  Comment,
  Feedback,
  LayerVerdict,
  Picture,
  Proposal,
  Request,
  Response,
  SectionPick,
} from '../schemas/feedback.js';
import type { Review } from '../schemas/review.js';
import type { Seed } from '../schemas/seed.js';

function ownValue<T>(record: Record<string, T> | null | undefined, key: string): T | undefined {
  return record && Object.hasOwn(record, key) ? record[key] : undefined;
}

function trimmed(text: string | null | undefined): string | undefined {
  return text?.trim() || undefined;
}

function makeResponses(review: Review, seed: Seed): Response[] {
  const sections = indexById(review.sections);
  return review.items.map(({ id, title, sectionId, ref, affects, approval }) => ({
    itemId: id,
    title,
    sectionId,
    sectionKind: sections.get(sectionId)?.kind,
    sectionLabel: sections.get(sectionId)?.label,
    ref,
    affects,
    approval,
    verdict: ownValue(seed.verdicts, id) || UNSET,
    note: trimmed(ownValue(seed.notes, id)) ?? null,
  }));
}

function makeAddedItems(review: Review, { added }: Seed): AddedItem[] {
  // A carried item may already be called `added-1`.
  const taken = new Set([...review.items, ...(added ?? [])].map(({ id }) => id));
  let last = 0;
  const freeId = (position: number): string => {
    last = Math.max(last + 1, position);
    while (taken.has(`added-${last}`)) last++;
    return `added-${last}`;
  };
  return (added ?? []).map((item, n) => ({
    id: item.id || freeId(n + 1),
    title: trimmed(item.title) ?? '(untitled)',
    body: trimmed(item.body),
    sectionLabel: trimmed(item.sectionLabel),
    verdict: item.verdict || UNSET,
    note: trimmed(item.note) ?? null,
  }));
}

function makePicks({ sections = [], items }: Review, seed: Seed): SectionPick[] {
  const byId = indexById(items);
  return sections
    .filter((section) => section.mode === 'choose-one')
    .map(({ id, label, recommended }) => {
      const named = byId.get(ownValue(seed.choices, id));
      const pick = named?.sectionId === id ? named : undefined;
      const advised = byId.get(recommended?.itemId);
      return {
        sectionId: id,
        sectionLabel: label,
        itemId: pick?.id ?? null,
        title: pick?.title ?? null,
        recommended: advised && { itemId: advised.id, title: advised.title },
        followedRecommendation: advised && (pick ? pick === advised : null),
      };
    });
}

function makeRequests({ items }: Review, seed: Seed): Request[] {
  return items.flatMap(({ id, title }) => {
    const asked = ownValue(seed.requests, id);
    const kinds = (['example', 'explain'] as const).filter((kind) => asked?.[kind]);
    return kinds.map((kind) => ({ itemId: id, title, kind, note: trimmed(asked?.note) ?? null }));
  });
}

function makeLayerVerdicts(review: Review, seed: Seed): LayerVerdict[] {
  return uniqueBy(listLayerEntries(review), ({ id }) => id).flatMap((entry) => {
    const { verdict, note } = ownValue(seed.layerVerdicts, entry.id) ?? {};
    return verdict && verdict !== UNSET ? [{ ...entry, verdict, note: trimmed(note) ?? null }] : [];
  });
}

function makeMarks(review: Review, seed: Seed): { comments: Comment[]; proposals: Proposal[] } {
  // The page drew the steps of earlier rounds, which are not in it to be checked.
  const diagrams = diagramCheck(review, () => review.continues !== undefined);
  const notes = indexById(seed.comments ?? []);
  const proposals = (seed.proposals ?? [])
    .map(
      ({ id, diagram, op, label, node, from, to, nth, text, comment, why }): Proposal => ({
        id,
        diagram,
        op,
        node: node ?? undefined,
        from: from ?? undefined,
        to: to ?? undefined,
        nth: nth ?? undefined,
        text: text ?? undefined,
        label,
        why: trimmed(notes.get(comment)?.note) ?? trimmed(why),
      }),
    )
    .filter((proposal) => !diagrams.propose(proposal));
  const comments = (seed.comments ?? [])
    .map(
      ({ id, diagram, node, edge, label, note }): Comment => ({
        id,
        diagram,
        ...(edge
          ? { edge: { from: edge.from, to: edge.to, nth: edge.nth ?? undefined } }
          : { node: node ?? undefined }),
        label: label ?? '',
        note: trimmed(note) ?? '',
      }),
    )
    .filter((comment) => comment.note && !diagrams.missingTarget(comment));
  return { comments, proposals };
}

function makePictures({ flow }: Review, seed: Seed, titles: Map<string, string>): Picture[] {
  return (seed.pictures ?? []).flatMap(({ id, on, screen, type, width, height, data }) => {
    const onTitle = titles.get(on);
    const shown = flow?.screens?.find((known) => known.id === screen)?.id;
    return onTitle === undefined ? [] : [{ id, on, onTitle, screen: shown, type, width, height, data }];
  });
}

/** The feedback that an answered page stands for. Entries whose target is gone are left out. */
export function feedbackFromPage(review: Review, seed: Seed): Feedback {
  const addedItems = makeAddedItems(review, seed);
  const { comments, proposals } = makeMarks(review, seed);
  const titles = new Map([...review.items, ...addedItems].map(({ id, title }) => [id, title]));
  for (const { id, label } of comments) titles.set(id, label);
  const [name, role] = [trimmed(seed.respondent?.name), trimmed(seed.respondent?.role)];
  const answers: BareFeedback = {
    protocol: 'letmeshowyousomething/feedback',
    schemaVersion: 1,
    review: { id: review.id, title: review.title, schemaVersion: review.schemaVersion },
    respondedAt: seed.exportedAt || undefined,
    via: 'page',
    respondent: name || role ? { name, role } : undefined,
    verdictSet: review.verdictSet,
    responses: makeResponses(review, seed),
    addedItems: unlessEmpty(addedItems),
    choices: unlessEmpty(makePicks(review, seed)),
    requests: unlessEmpty(makeRequests(review, seed)),
    layerVerdicts: unlessEmpty(makeLayerVerdicts(review, seed)),
    comments: unlessEmpty(comments),
    proposals: unlessEmpty(proposals),
    pictures: unlessEmpty(makePictures(review, seed, titles)),
  };
  return { ...answers, summary: summarise(answers), gaps: listGapIds(answers) };
}
