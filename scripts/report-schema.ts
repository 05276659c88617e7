import { schema } from '../src/report/schema.js';

const review = schema.properties.reviews.items;

/** The parts of a report that the library exports as types, by those names. */
const NAMED_PARTS = {
  ReportFinding: schema.properties.findings.items,
  ReviewReport: review,
  Gap: review.properties.gaps.items,
  Overruled: review.properties.overruled.items,
  Entry: review.properties.open.items,
  CopyReport: review.properties.copies.items,
  DifferenceReport: review.properties.differences.items,
};

/** A plain copy of a schema, in which each named part inside it is a reference. */
function withReferences(whole: object): object {
  const names = new Map<unknown, string>(Object.entries(NAMED_PARTS).map(([name, part]) => [part, name]));
  names.delete(whole);
  return JSON.parse(
    JSON.stringify(whole, (_, value) => (names.has(value) ? { $ref: `#/definitions/${names.get(value)}` } : value)),
  );
}

/** The report's JSON Schema, with each named part defined once. */
export function publishedSchema(): object {
  const definitions = Object.entries(NAMED_PARTS).map(([name, part]) => [name, withReferences(part)]);
  return { ...withReferences(schema), definitions: Object.fromEntries(definitions) };
}
