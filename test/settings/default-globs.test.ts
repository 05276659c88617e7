import fc from 'fast-check';
import picomatch from 'picomatch/posix.js';
import { expect, test } from 'vitest';
import { DEFAULT_EXCLUDE, DEFAULT_INCLUDE } from '../../src/settings/default-globs.js';
import { matcher } from '../../src/settings/globs.js';

const WORDS = ['feedback', 'Review', 'reviews', 'test-gap', 'node_modules', 'LetMeShowYouSomething'];
const ODDITIES = ['.', '..', '', 'a', ' ', '\\', '\0', 'ſ', '😀', '.json'];
const step = fc
  .array(fc.constantFrom(...WORDS, ...ODDITIES), { minLength: 1, maxLength: 3 })
  .map((all) => all.join(''));
const ending = fc.constantFrom('.json', '.JSON', '.html', '.jsonl', 'json', '');
const path = fc.tuple(fc.array(step, { minLength: 1, maxLength: 4 }), ending).map(([all, end]) => all.join('/') + end);

test.each([...DEFAULT_INCLUDE, ...DEFAULT_EXCLUDE])(
  '%s matches without being compiled what it would match compiled',
  (glob) => {
    const [matches, compiled] = [matcher([glob]), picomatch.makeRe(glob, { dot: true, nocase: true })];
    const paths = fc.sample(path, { seed: 15, numRuns: 5000 }).filter(Boolean);
    expect(paths.filter((each) => matches(each) !== compiled.test(each))).toEqual([]);
    expect(paths.filter(matches).length).toBeGreaterThan(50);
  },
);
