import { UNSET } from '../protocol/meaning.js';
import { tonesOf } from '../protocol/rules/fit.js';
import { bareBase64 } from '../protocol/rules/pictures.js';
import type { Feedback } from '../protocol/schemas/feedback.js';
import { canonical, sha256 } from '../support/canonical.js';
import { groupBy } from '../support/collections.js';
import type { JsonPath } from '../support/json.js';
import { byText, normalise } from '../support/text.js';

export type StatementKind =
  'verdicts' | 'response' | 'added' | 'layer' | 'choice' | 'request' | 'comment' | 'proposal' | 'picture';

/** One thing that a copy asks and answers. Digests, differences and "completes" are all read from these. */
export interface Statement {
  kind: StatementKind;
  /** Equal for the statements of two copies that are about the same thing. */
  key: string;
  id: string;
  title: string;
  at: JsonPath;
  /** The rest of the question, in canonical form. */
  asked: string;
  /** The reviewer's part. A field that they left alone is empty. */
  said: { verdict: string; note: string; body: string };
}

interface Draft {
  id: string;
  title: string;
  /** What pairs it with another copy's, where that is not its id. */
  about?: string;
  asked?: object;
  verdict?: string | null;
  note?: string | null;
  body?: string;
}

function statementsFrom<T>(
  kind: StatementKind,
  list: string,
  entries: T[] | undefined,
  draft: (entry: T, n: number) => Draft,
): Statement[] {
  const statements = (entries ?? []).map((entry, n): Statement => {
    const { id, title, about = id, asked, verdict, note, body } = draft(entry, n);
    const said = { verdict: verdict ?? '', note: normalise(note), body: normalise(body) };
    return {
      kind,
      key: `${kind} ${about}`,
      id,
      title: normalise(title),
      at: [list, n],
      asked: asked ? canonical(asked) : '{}',
      said,
    };
  });
  // Several statements about one thing, such as two comments on a box, pair by their ids and not by their order in the file.
  for (const same of groupBy(statements, ({ key }) => key).values()) {
    same.sort((a, b) => a.id.length - b.id.length || byText(a.id + contentOf(a), b.id + contentOf(b)));
    for (const [n, statement] of same.entries()) statement.key = `${n} ${statement.key}`;
  }
  return statements;
}

function given(verdict: string): string {
  return verdict === UNSET ? '' : verdict;
}

export function statementsOf(feedback: Feedback): Statement[] {
  return [
    ...statementsFrom('verdicts', 'verdictSet', [feedback.verdictSet], (set) => ({
      id: 'verdictSet',
      title: '',
      asked: tonesOf(set),
    })),
    ...statementsFrom(
      'response',
      'responses',
      feedback.responses,
      ({ itemId, title, sectionKind, approval, verdict, note }) => ({
        id: itemId,
        title,
        asked: sectionKind || approval ? { sectionKind, approval } : undefined,
        verdict: given(verdict),
        note,
      }),
    ),
    ...statementsFrom(
      'choice',
      'choices',
      feedback.choices,
      ({ sectionId, sectionLabel, recommended, itemId, title }) => ({
        id: sectionId,
        title: sectionLabel,
        asked: { recommended },
        verdict: itemId,
        body: itemId === null ? '' : (title ?? ''),
      }),
    ),
    // `added-1` in two copies is usually two unrelated things, so added items pair by title.
    ...statementsFrom('added', 'addedItems', feedback.addedItems, ({ id, title, verdict, note, body }) => ({
      id,
      title,
      about: normalise(title),
      verdict: given(verdict),
      note,
      body,
    })),
    ...statementsFrom(
      'layer',
      'layerVerdicts',
      feedback.layerVerdicts,
      ({ id, stepTitle, entry, layer, verdict, note }) => ({
        id,
        title: `${normalise(stepTitle)}: ${normalise(entry)}`,
        asked: { layer },
        verdict,
        note,
      }),
    ),
    ...statementsFrom('request', 'requests', feedback.requests, ({ itemId, title, kind, note }) => ({
      id: itemId,
      title,
      about: `${kind} ${itemId}`,
      verdict: kind,
      note,
    })),
    ...statementsFrom('comment', 'comments', feedback.comments, ({ id, diagram, node, edge, label, note }) => {
      const asked = { diagram, node, edge };
      return { id, title: label, about: canonical(asked), asked, note };
    }),
    // Proposals apply in order, so each one's position is part of what it says.
    ...statementsFrom(
      'proposal',
      'proposals',
      feedback.proposals,
      ({ id, diagram, op, node, from, to, nth, label, text, why }, position) => {
        const target = { diagram, op, node, from, to, nth };
        return {
          id,
          title: label,
          about: canonical(target),
          asked: { ...target, position },
          verdict: op,
          body: text,
          note: why,
        };
      },
    ),
    ...statementsFrom('picture', 'pictures', feedback.pictures, ({ id, on, screen, data }) => {
      const asked = { on, screen, data: sha256(bareBase64(data)) };
      return { id, title: '', about: canonical(asked), asked };
    }),
  ];
}

/** All of a statement but its id. */
export function contentOf({ title, asked, said }: Statement): string {
  return JSON.stringify([title, asked, said.verdict, said.note, said.body]);
}

/** Receipts store digests, so this form is a stored format: version 1, pinned by a test vector. Never change it in place. */
export function digestOf(statements: readonly Statement[]): string {
  const lines = statements.map((statement) => `${statement.kind} ${statement.id} ${contentOf(statement)}`);
  return sha256(['review-rounds copy 1', ...lines.sort()].join('\n'));
}
