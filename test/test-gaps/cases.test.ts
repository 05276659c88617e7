import { cpSync, existsSync } from 'node:fs';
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
      ['vitest-v8', 'lcov-vitest3.info', [...TEMPERATURE, 'toKnots']],
      ['vitest-v8', 'lcov-vitest4.info', [...TEMPERATURE, 'toKnots']],
      ['vitest-istanbul', 'lcov.info', ['Playlist.first', 'Radio', 'hours']],
      ['vitest-istanbul', 'cobertura-coverage.xml', ['Playlist.first', 'Radio', 'hours']],
      ['c8', 'lcov.info', ['Cup', 'isCoin']],
      ['node-test', 'lcov.info', ['longest', 'reverse', 'vowels']],
      ['coverage-py', 'coverage.xml', GARDEN],
      ['coverage-py', 'coverage6.lcov', GARDEN],
      ['coverage-py', 'coverage7.lcov', GARDEN],
      ['jacoco', 'jacocoTestReport.xml', ['Ticket.extend', 'isNight']],
    ])('%s: %s', async (tool, report, byCoverage) => {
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
      expect([foundBy('(coverage)'), foundBy('(naming rule)')]).toEqual([byCoverage, []]);
    });
  },
);

test.skipIf(!hasShared || !hasGit).each([
  ['absent-file', 'lcov.info', ['blocking redeem', 'blocking render']],
  ['absent-file', 'lcov-all.info', ['blocking redeem', 'blocking render']],
  ['absent-module', 'coverage.xml', ['blocking shortfall']],
  ['js-methods', 'lcov.info', ['important Till.refund', 'important Till.euros']],
  ['py-dunders', 'coverage.xml', ['important Money.__lt__']],
  ['untouched-test', '', ['important shorten']],
  ['wiring-and-fakes', '', ['important Prices', 'important Prices.withTax']],
  ['swift-members', '', ['important Price.init', 'important Price.isFree']],
  ['android-flavours', '', ['important bannerText']],
  ['naming-severity', '', ['important tip']],
  ['nested-type', '', ['important Shelf.Row.depth']],
])('%s %s', async (name, report, gaps) => {
  const [from, cwd] = [`${SHARED}/cases/test-gaps/${name}`, folderWith({})];
  if (existsSync(`${from}/before`)) cpSync(`${from}/before`, cwd, { recursive: true });
  cpSync(`${from}/after`, commitAll(cwd), { recursive: true });
  const options = ['--format', 'text', '--threshold', 'important', ...(report && ['--coverage', `${from}/${report}`])];
  const { code, stdout } = await cli(['test-gaps', '--base', 'HEAD', ...options], { cwd });
  const listed = [...stdout.matchAll(/(\S+) · (blocking|important|suggestion)/g)];
  expect([code, listed.map(([, symbol, severity]) => `${severity} ${symbol}`)]).toEqual([1, gaps]);
});
