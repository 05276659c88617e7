import { groupBy, indexBy, uniqueBy } from '../support/collections.js';
import type { Copy } from './copies.js';
import { contentOf, type Statement } from './statements.js';

/** What some of the copies say on one point. They have no statement where they do not mention it. */
export interface Side {
  copies: [Copy, ...Copy[]];
  statement?: Statement;
}

export interface Difference {
  subject: Statement;
  sides: Side[];
  /** The copies say the same here, under different ids. */
  onlyIds: boolean;
}

/** Each point on which the readable copies differ, in the order of the files. */
export function differencesOf(copies: readonly Copy[]): Difference[] {
  const readable = copies.filter((copy) => copy.statements);
  if (readable.length < 2) return [];
  const indexes = new Map(readable.map((copy) => [copy, indexBy(copy.statements, (statement) => statement.key)]));
  const subjects = uniqueBy(
    readable.flatMap((copy) => copy.statements ?? []),
    (statement) => statement.key,
  );

  const differing = (describe: (statement: Statement) => string, onlyIds: boolean): Difference[] =>
    subjects.flatMap((subject) => {
      const statementIn = (copy: Copy): Statement | undefined => indexes.get(copy)?.get(subject.key);
      const groups = groupBy(readable, (copy) => {
        const statement = statementIn(copy);
        return statement && describe(statement);
      });
      const sides = [...groups.values()].map((group) => ({ copies: group, statement: statementIn(group[0]) }));
      return sides.length > 1 ? [{ subject, sides, onlyIds }] : [];
    });

  const inContent = differing(contentOf, false);
  return inContent.length ? inContent : differing((statement) => statement.id, true);
}
