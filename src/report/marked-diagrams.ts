import type { Comment, Proposal } from '../protocol/schemas/feedback.js';
import type { Diagram, Review } from '../protocol/schemas/review.js';
import type { CountedAnswer } from '../rounds/combine.js';
import { groupBy, indexBy, indexById, uniqueBy, unlessEmpty } from '../support/collections.js';
import type { MarkedDiagram } from './schema.js';

/** What a mark points at. */
interface Target {
  id: string;
  diagram: string;
  boxes: (string | undefined)[];
  arrow?: { from?: string; to?: string; nth?: number };
}

function targetOfComment({ id, diagram, node, edge }: Comment): Target {
  return { id, diagram, boxes: [node], arrow: edge };
}

/** What is only proposed is not drawn, so its mark goes on the boxes that it would join. */
function targetOfProposal({ id, diagram, op, node, from, to, nth }: Proposal): Target {
  if (op === 'rename' || op === 'remove-node') return { id, diagram, boxes: [node] };
  if (op === 'add-node') return { id, diagram, boxes: [from] };
  if (op === 'add-edge') return { id, diagram, boxes: [from, to] };
  return { id, diagram, boxes: [], arrow: { from, to, nth } };
}

function withMarks({ id, title, nodes, edges = [] }: Diagram, targets: readonly Target[]): MarkedDiagram {
  const boxes = uniqueBy(nodes, (node) => node.id).map(({ id, kind, label }): MarkedDiagram['boxes'][number] => ({
    id,
    kind,
    label,
    marks: [],
  }));
  const arrows = edges.map(({ from, to, label }): MarkedDiagram['arrows'][number] => ({ from, to, label, marks: [] }));
  const boxById = indexById(boxes);
  const firstArrows = indexBy(arrows, ({ from, to }) => JSON.stringify([from, to]));
  for (const { id, boxes: marked, arrow } of targets) {
    for (const box of new Set(marked)) boxById.get(box)?.marks.push(id);
    if (!arrow) continue;
    const found = arrow.nth === undefined ? firstArrows.get(JSON.stringify([arrow.from, arrow.to])) : arrows[arrow.nth];
    found?.marks.push(id);
  }
  return { id, title, boxes, arrows: arrows.filter(({ from, to }) => boxById.has(from) && boxById.has(to)) };
}

function targetOf({ kind, file: { feedback }, at, said }: CountedAnswer): Target | [] {
  const index = Number(at[1]);
  const comment = kind === 'comment' && feedback.comments?.[index];
  const proposal = kind === 'proposal' && feedback.proposals?.[index];
  const target = (comment && targetOfComment(comment)) || (proposal && targetOfProposal(proposal));
  if (!target) return [];
  // Each copy numbers its marks for itself.
  return said ? { ...target, id: `${said.map(({ copy }) => copy.letter).sort()[0]} ${target.id}` } : target;
}

/** The review's diagrams that have marks, as the review draws them. It does not list the arrows of the user flow. */
export function markDiagrams(review: Review, answers: readonly CountedAnswer[]): MarkedDiagram[] | undefined {
  const targets = groupBy(answers.flatMap(targetOf), ({ diagram }) => diagram);
  const marked = uniqueBy(review.diagrams ?? [], ({ id }) => id).flatMap((diagram) => {
    const onIt = targets.get(diagram.id);
    return onIt ? [withMarks(diagram, onIt)] : [];
  });
  return unlessEmpty(marked);
}
