import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { shape } from '../../../src/generated/feedback.js';
import { edited, fullFeedback } from '../../support/builders.js';
import { answeredRound } from '../../support/generators.js';
import { ODD_VALUES, pathsIn, withValueAt } from '../../support/mutations.js';
import { publishedValidator } from '../../support/published-schema.js';
import { hasShared } from '../../support/shared.js';

const everyField = edited(fullFeedback(), (file) => {
  Object.assign(file, { via: 'page' });
  Object.assign(file.review, { schemaVersion: 1 });
  Object.assign(file.responses[0], {
    sectionLabel: 'x',
    affects: [{ decision: { review: 'a', itemId: 'b', title: 'c', verdict: 'd' }, effect: 'extends', why: 'e' }],
  });
  Object.assign(file.addedItems[0], { sectionLabel: 'x' });
  Object.assign(file.pictures[0], { screen: 'order' });
  Object.assign(file.proposals[0], { from: 'a', to: 'b', nth: 0 });
  file.comments.push({ id: 'comment-2', diagram: 'path', edge: { from: 'a', to: 'b', nth: 0 }, label: 'x', note: 'y' });
});

describe.skipIf(!hasShared)('our schema and the published one', () => {
  test('agree on every single change to a file with every field', () => {
    const published = publishedValidator();
    const paths = pathsIn(everyField);
    const mutants = paths.flatMap((at) => [
      ...ODD_VALUES.map((value) => [at, value]),
      [[...at.slice(0, -1), 'unknown'], 1],
      [[...at.slice(0, -1), 'node'], 'a'],
    ]);
    const tooMany = [
      ['pictures', 10],
      ['pictures', 11],
      ['proposals', 50],
      ['proposals', 51],
    ].map(([key, n]) => [[key], Array(n).fill(everyField[key][0])]);
    const verdicts = [...mutants, ...tooMany].map(([at, value]) => {
      const file = withValueAt(everyField, at, value);
      return { at, value, ours: shape.validate(file), theirs: published(file) };
    });
    expect(verdicts.filter(({ ours, theirs }) => ours !== theirs)).toEqual([]);
    expect(new Set(verdicts.map(({ ours }) => ours)).size).toBe(2);
  });

  test('accept generated files', () => {
    const published = publishedValidator();
    fc.assert(
      fc.property(answeredRound, ({ copies: [file] }) => published(file) && shape.validate(file)),
      { seed: 2, numRuns: 100 },
    );
  });

  test('differ in that we take a time without seconds', () => {
    const file = { ...fullFeedback(), respondedAt: '2026-12-03T09:30Z' };
    expect([shape.validate(file), publishedValidator()(file)]).toEqual([true, false]);
  });
});
