import { USER_FLOW } from '../protocol/diagrams.js';
import { error, type Problem } from '../protocol/finding.js';
import type { Proposal } from '../protocol/schemas/feedback.js';
import type { Diagram, Outcome, Review } from '../protocol/schemas/review.js';
import { indexById, memoise, memoiseWeakly } from '../support/collections.js';
import { normalise, quote, sameText } from '../support/text.js';
import type { Round } from './chain.js';
import type { Comparison } from './comparison.js';

/** The next round is free to give a proposed box any id, so such a box is recognised by any of the words proposed for it. */
function proposedLabels(box: string | undefined, { diagram }: Proposal, proposals: Proposal[]): (string | undefined)[] {
  const inDiagram = proposals.filter((other) => other.diagram === diagram);
  const addition = inDiagram.filter(({ op }) => op === 'add-node')[Number(box?.match(/^added-(\d+)$/)?.[1]) - 1];
  return addition
    ? [addition, ...inDiagram.filter(({ op, node }) => op === 'rename' && node === box)].map(({ text }) => text)
    : [];
}

/** How often a diagram shows the thing that a proposal adds, changes or removes. */
function countOccurrences(proposal: Proposal, { nodes, edges = [] }: Diagram, proposals: Proposal[]): number {
  const { op, node, from, to, text } = proposal;
  const idsOf = memoise((named: string | undefined) => {
    const words = new Set(proposedLabels(named, proposal, proposals).map(normalise));
    return new Set(nodes.filter(({ label }) => words.has(normalise(label))).map(({ id }) => id));
  });
  const is = (id: string, named: string | undefined): boolean => id === named || idsOf(named).has(id);
  const arrows = edges.filter((edge) => is(edge.from, from) && is(edge.to, to));
  const matches = {
    rename: () => nodes.filter((box) => (is(box.id, node) || node?.startsWith('added-')) && sameText(box.label, text)),
    'remove-node': () => nodes.filter((box) => is(box.id, node)),
    'add-node': () => nodes.filter((box) => sameText(box.label, text)),
    'add-edge': () => arrows,
    'remove-edge': () => arrows,
    'relabel-edge': () => arrows.filter((edge) => sameText(edge.label, text)),
  };
  return matches[op]().length;
}

/** Undefined where the diagrams cannot tell, as when a later proposal changes the same part again. */
function isDrawn(
  proposal: Proposal,
  proposals: Proposal[],
  before: Review | undefined,
  next: Review,
): boolean | undefined {
  const [old, drawn] = [before, next].map((review) => review?.diagrams?.find(({ id }) => id === proposal.diagram));
  if (!drawn) return proposal.diagram === USER_FLOW ? undefined : false;
  const inDiagram = proposals.filter(({ diagram }) => diagram === proposal.diagram);
  const box =
    proposal.op === 'add-node'
      ? `added-${inDiagram.filter(({ op }) => op === 'add-node').indexOf(proposal) + 1}`
      : proposal.node;
  const changedAgain = inDiagram.slice(inDiagram.indexOf(proposal) + 1).some((later) => {
    if (box !== undefined) return later.node === box;
    return later.op === 'remove-node'
      ? [proposal.from, proposal.to].includes(later.node)
      : later.from === proposal.from && later.to === proposal.to;
  });
  const isLost = (end: string | undefined): boolean => {
    const words = proposedLabels(end, proposal, proposals);
    return (
      words.length > 0 &&
      !drawn.nodes.some(({ id, label }) => id === end || words.some((each) => sameText(label, each)))
    );
  };
  if (changedAgain || (proposal.op.endsWith('edge') && [proposal.from, proposal.to].some(isLost))) return undefined;

  const now = countOccurrences(proposal, drawn, proposals);
  const then = old && countOccurrences(proposal, old, proposals);
  if (proposal.op.startsWith('remove')) return now === 0 || (then === undefined ? undefined : now < then);
  if (now === 0) return false;
  return then !== undefined && now <= then ? undefined : true;
}

/** Where copies share an id, a proposal that counts has it. */
const proposalsById = memoiseWeakly(({ answers, columns }: Comparison) => {
  const made = [...answers, ...[...columns.values()].flat()].filter(({ kind }) => kind === 'proposal');
  return indexById(made);
});

/** How an outcome departs from what the earlier round proposed and this one draws. */
function findOutcomeFault({ id, outcome }: Outcome, review: Review, earlier: Round | undefined): string | undefined {
  if (!earlier?.comparison().files.length) return undefined;
  const proposals = proposalsById(earlier.comparison()).get(id)?.file.feedback.proposals ?? [];
  const proposal = proposals.find((each) => each.id === id);
  if (!proposal)
    return 'is for a proposal that the earlier answers do not make. Correct the id. A comment is listed by its bare id.';
  const drawn = isDrawn(proposal, proposals, earlier.questions?.review, review);
  if (outcome === 'drawn' && drawn === false)
    return 'is "drawn", but the diagram does not show it. Draw it, or change the outcome and say why.';
  if (outcome === 'not-drawn' && drawn === true)
    return 'is "not-drawn", but the diagram shows it. Change the outcome to "drawn".';
  return undefined;
}

export function* proposalOutcomesTrue(review: Review, earlier: Round | undefined): Iterable<Problem> {
  const outcomes = review.items.flatMap(({ answers = [] }, n) =>
    answers.flatMap((outcome, m) => (typeof outcome === 'string' ? [] : [{ outcome, at: ['items', n, 'answers', m] }])),
  );
  const named = new Set<string>();
  for (const { outcome, at } of outcomes) {
    let fault: string | undefined;
    if (outcome.review !== review.continues)
      fault = `names the review ${quote(outcome.review)}, which is not the round before. Name the one in "continues".`;
    else if (named.has(outcome.id)) fault = 'is given twice. Keep one.';
    else fault = findOutcomeFault(outcome, review, earlier);
    if (fault) yield error('proposal-outcomes-true', at, `The outcome of ${quote(outcome.id)} ${fault}`);
    named.add(outcome.id);
  }
}
