import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { codesInFirstReleaseComment } from '../../src/rounds/first-release.js';
import { ROOT } from '../support/process.js';

const sample = (name) => readFileSync(`${ROOT}test/samples/v1/${name}`, 'utf8');

test("the codes that a first release's report offers are read from its text", () => {
  const codes = JSON.parse(sample('expected.json')).copies.map(({ code }) => code);
  expect(codesInFirstReleaseComment(sample('report.md'))).toEqual(codes);
  expect(codesInFirstReleaseComment(`She wrote /rounds choose ${codes[0]} in a note.\n`)).toEqual([]);
});
