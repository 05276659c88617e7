import { cpSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { commitAll, hasGit } from '../support/checkout.js';
import { folderWith } from '../support/harness.js';
import { cli } from '../support/process.js';
import { hasShared, SHARED } from '../support/shared.js';

const GARDEN = ['Bed.weed', 'seeds_for'];
const TEMPERATURE = ['clamp', 'toFahrenheit'];

describe.skipIf(!hasShared || !hasGit).each(['', 'packages/one/'])(
  "real tools' reports, with the project in './%s'",
  (folder) => {
    test.each([
      ['vitest-v8', 'lcov-vitest3.info', [...TEMPERATURE, 'toKnots'], []],
      ['vitest-v8', 'lcov-vitest4.info', TEMPERATURE, ['toKnots']],
      ['vitest-istanbul', 'lcov.info', ['Radio', 'hours'], []],
      ['vitest-istanbul', 'cobertura-coverage.xml', ['Radio', 'hours'], []],
      ['c8', 'lcov.info', ['Cup', 'isCoin'], []],
      ['node-test', 'lcov.info', ['longest', 'reverse'], ['vowels']],
      ['coverage-py', 'coverage.xml', GARDEN, []],
      ['coverage-py', 'coverage6.lcov', GARDEN, []],
      ['coverage-py', 'coverage7.lcov', GARDEN, []],
      ['jacoco', 'jacocoTestReport.xml', ['Ticket.extend', 'isNight'], []],
    ])('%s: %s', async (tool, report, byCoverage, byName) => {
      const cwd = commitAll(folderWith({ 'README.md': 'A shop.' }));
      cpSync(`${SHARED}/cases/coverage/${tool}`, `${cwd}/${folder}`, { recursive: true });
      const { stdout, stderr } = await cli(['test-gaps', '--base', 'HEAD', '--coverage', `${folder}${report}`], {
        cwd,
      });
      expect(stderr).toBe('');
      const foundBy = (rule) =>
        JSON.parse(stdout)
          .gaps.flatMap(({ symbol, hint }) => (hint.includes(rule) ? [symbol] : []))
          .sort();
      expect([foundBy('(coverage)'), foundBy('(naming rule)')]).toEqual([byCoverage, byName]);
    });
  },
);
