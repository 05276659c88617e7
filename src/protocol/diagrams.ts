import { indexById, memoise } from '../support/collections.js';
import { quote } from '../support/text.js';
import type { Comment, Proposal } from './schemas/feedback.js';
import type { Diagram, Review } from './schemas/review.js';

export const USER_FLOW = 'user-flow';

/** Whether an earlier round has, or may have, an item with this id. */
export type EarlierItems = (id: string) => boolean;

interface Arrow {
  from: string;
  to: string;
  /** Its index in the review's `edges`. A proposed arrow has none. */
  nth?: number;
}

type ArrowRef = Partial<Arrow>;

/** A working copy of a diagram, which proposals change one after another. */
class WorkingDiagram {
  private readonly added = new Set<string>();
  private readonly removed = new Set<string>();

  /** `arrows` is undefined for the implied user flow, whose arrows the review does not list. */
  constructor(
    private readonly isDrawn: (node: string) => boolean,
    private arrows: Arrow[] | undefined,
  ) {}

  missingNode(node: string | undefined): string | undefined {
    if (node === undefined) return 'it names no box';
    const present = !this.removed.has(node) && (this.added.has(node) || this.isDrawn(node));
    return present ? undefined : `the diagram has no box ${quote(node)}`;
  }

  missingArrow(ref: ArrowRef): string | undefined {
    const missingEnd = this.missingNode(ref.from) ?? this.missingNode(ref.to);
    if (missingEnd || !this.arrows || this.findArrow(ref)) return missingEnd;
    const position = ref.nth === undefined ? '' : ` at position ${ref.nth}`;
    return `the diagram has no arrow from ${quote(ref.from ?? '')} to ${quote(ref.to ?? '')}${position}`;
  }

  /** Makes the change, or says why it cannot be made. */
  apply(proposal: Proposal): string | undefined {
    const obstacle = this.obstacleTo(proposal);
    if (obstacle) return obstacle;
    const { op, node = '', from = '', to = '' } = proposal;
    if (op === 'remove-node') {
      this.removed.add(node);
    } else if (op === 'add-node') {
      const id = `added-${this.added.size + 1}`;
      this.added.add(id);
      this.arrows?.push({ from, to: id });
    } else if (op === 'add-edge') {
      this.arrows?.push({ from, to });
    } else if (op === 'remove-edge') {
      const gone = this.findArrow(proposal);
      this.arrows = this.arrows?.filter((arrow) => arrow !== gone);
    }
    return undefined;
  }

  private obstacleTo(proposal: Proposal): string | undefined {
    const { op, node, from, to } = proposal;
    if (op === 'rename' || op === 'remove-node') return this.missingNode(node);
    if (op === 'add-node') return this.missingNode(from);
    if (op !== 'add-edge') return this.missingArrow(proposal);
    return (
      this.missingNode(from) ?? this.missingNode(to) ?? (this.findArrow({ from, to }) && 'that arrow is already there')
    );
  }

  private findArrow({ from, to, nth }: ArrowRef): Arrow | undefined {
    return this.arrows?.find(
      (arrow) => arrow.from === from && arrow.to === to && (nth === undefined || arrow.nth === nth),
    );
  }
}

function drawnDiagram({ nodes, edges = [] }: Diagram): WorkingDiagram {
  const ids = new Set(nodes.map((node) => node.id));
  return new WorkingDiagram(
    (node) => ids.has(node),
    edges.map(({ from, to }, nth) => ({ from, to, nth })),
  );
}

function flowDiagram({ flow, items }: Review, earlier: EarlierItems): WorkingDiagram {
  const screens = (flow?.screens ?? []).map(({ id }) => `screen:${id}`);
  const ids = new Set(['start', 'end', ...screens, ...items.map(({ id }) => `step:${id}`)]);
  return new WorkingDiagram(
    (node) => ids.has(node) || (node.startsWith('step:') && earlier(node.slice('step:'.length))),
    undefined,
  );
}

interface DiagramCheck {
  /** Applies a proposal, or says why it does not fit. Call it in the proposals' order. */
  propose: (proposal: Proposal) => string | undefined;
  /** Says why a comment has no target, as drawn or as proposed so far. */
  missingTarget: (comment: Pick<Comment, 'diagram' | 'node' | 'edge'>) => string | undefined;
}

export function diagramCheck(review: Review, earlier: EarlierItems): DiagramCheck {
  const diagrams = indexById(review.diagrams);
  const diagramOf = (id: string): WorkingDiagram | undefined => {
    const diagram = diagrams.get(id);
    if (diagram) return drawnDiagram(diagram);
    return id === USER_FLOW && review.flow ? flowDiagram(review, earlier) : undefined;
  };
  const [asDrawn, asProposed] = [memoise(diagramOf), memoise(diagramOf)];
  const noDiagram = (id: string): string => `the review has no diagram ${quote(id)}`;
  return {
    propose(proposal) {
      const working = asProposed(proposal.diagram);
      return working ? working.apply(proposal) : noDiagram(proposal.diagram);
    },
    missingTarget({ diagram, node, edge }) {
      const missingIn = (working?: WorkingDiagram): string | undefined => {
        if (!working) return noDiagram(diagram);
        return edge ? working.missingArrow(edge) : working.missingNode(node);
      };
      return missingIn(asProposed(diagram)) && missingIn(asDrawn(diagram));
    },
  };
}
