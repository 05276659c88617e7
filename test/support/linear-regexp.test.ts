import fc from 'fast-check';
import picomatch from 'picomatch';
import { expect, test } from 'vitest';
import { linearTest } from '../../src/support/linear-regexp.js';

const textOf = (parts, maxLength) =>
  fc.array(fc.constantFrom(...parts), { minLength: 1, maxLength }).map((chosen) => chosen.join(''));

const GLOB_PARTS =
  'a B é . / * ** **/ ? +( *( ?( @( !( ( ) | {a,b} {1..3} [ab] [^a] [[:digit:]] \\[ ] + $ !(*.a) +(a|b)';

test("whatever a glob means, it matches as JavaScript's own engine does", () => {
  const paths = fc.array(textOf([...'aAbÉ1./[(+'], 5), { minLength: 60, maxLength: 60 });
  let matches = 0;
  const agrees = fc.property(textOf(GLOB_PARTS.split(' '), 5), paths, (glob, texts) => {
    const expression = picomatch.makeRe(glob, { dot: true, nocase: true });
    const matching = texts.filter((text) => expression.test(text));
    matches += matching.length;
    expect(texts.filter(linearTest(expression))).toEqual(matching);
  });
  fc.assert(agrees, { seed: 1, numRuns: 2000 });
  expect(matches).toBeGreaterThan(1000);
});

test('it stays right when it has more steps than it can remember', () => {
  const expression = new RegExp(`^${'.'.repeat(12)}a.*$`);
  const texts = fc.sample(fc.string({ unit: fc.constantFrom('a', 'b'), minLength: 40, maxLength: 40 }), {
    seed: 1,
    numRuns: 100,
  });
  expect(texts.filter(linearTest(expression))).toEqual(texts.filter((text) => expression.test(text)));
});
