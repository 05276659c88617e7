import { expect, test } from 'vitest';
import { parseSettingFlags } from '../../src/cli/settings.js';
import { matcher, parseExclude, parseInclude } from '../../src/settings/globs.js';
import { settingsFrom } from '../../src/settings/settings.js';
import { readSettingsFile } from '../../src/settings/settings-file.js';

const PATH = 'docs/reviews/a.feedback.json';

test.each([
  ['docs/reviews', PATH, 'docs/reviews-old/a.json'],
  ['./docs/{reviews, answers}', 'docs/answers/r1/a.html', 'docs/a.json'],
  ['docs/**/*.json # answers', PATH, 'a.json'],
  ['# see docs/**\nanswers/*.json', 'answers/a.json', PATH],
  ['issue #4/*.json', 'issue #4/a.json', 'issue/a.json'],
  ['docs/**/*.{json}', PATH, 'docs/a.html'],
  ['docs\\reviews\\*.json', PATH, 'docs/a.json'],
  ['.\\docs\\**\\*.json', PATH, 'a.json'],
  ['app/\\[id\\]/*.json', 'app/[id]/a.json', 'app/i/a.json'],
  ['app/(shop)/*.json', 'app/(shop)/a.json', 'app/a.json'],
  ['{docs/**,b/**}', PATH, 'a.json'],
  ['docs//**.json', PATH, 'a.json'],
  ['*.feedback.json', PATH, 'docs/a.json'],
  ['./*.feedback.json', 'a.feedback.json', PATH],
])('%j is read as meant, as an input, a key and a flag', (glob, inside, outside) => {
  const { valid } = readSettingsFile(Buffer.from(JSON.stringify({ include: glob, exclude: [glob] })));
  const flags = settingsFrom(parseSettingFlags({ include: [glob], exclude: [glob] }));
  for (const name of ['include', 'exclude']) {
    const input = settingsFrom((asked) => (asked === name ? glob : ''))(name);
    expect([inside, outside].map(matcher(input))).toEqual([true, false]);
    expect([settingsFrom(valid)(name), flags(name)]).toEqual([input, input]);
  }
});

test.each(['feedback.json', '*.json'])('%s is included in every folder, and excluded only at the root', (glob) => {
  const paths = ['feedback.json', 'docs/feedback.json'];
  expect(paths.map(matcher(parseInclude('include', glob)))).toEqual([true, true]);
  expect(paths.map(matcher(parseExclude('exclude', glob)))).toEqual([true, false]);
});

test.each([
  'a/*.json b/*.json',
  'a/**;b/**',
  'a/**, b/**',
  '[a/*.json]',
  '`a/*`',
  '^docs/.*$',
  '../docs/*',
  'C:\\docs\\*',
  '~/docs',
  '{a',
])('%j is refused', (glob) => {
  for (const parse of [parseInclude, parseExclude]) expect(() => parse('setting', glob)).toThrow('not a usable glob');
});

test.each(['**', '**/*', '.', '/'])('%j as exclude is refused', (glob) => {
  expect(() => parseExclude('exclude', glob)).toThrow('leaves out every file');
});

test.each([
  ['**/+(*).feedback.json', `${'a'.repeat(4000)}.feedback.json`],
  [`${'*a'.repeat(40)}*b.json`, `${'a'.repeat(4000)}b.json`],
  [`${'**/a/'.repeat(40)}b.json`, `${'a/'.repeat(2000)}b.json`],
  [`${'{a,a}'.repeat(100)}b.json`, `${'a'.repeat(100)}b.json`],
  [`a${'!(x)'.repeat(40)}b.json`, `${'a'.repeat(4000)}b.json`],
])('glob %#, which backtracking would never finish, tells a match from a near miss', (glob, path) => {
  const nearMiss = path.replace(/.\.json$/, 'z.json');
  expect([path, nearMiss, `x${nearMiss}`].map(matcher(parseInclude('include', glob)))).toEqual([true, false, false]);
});

test.each([
  ['+(a|b).json', 'abba.json', 'abc.json'],
  ['**/!(*.draft).json', 'docs/a.json', 'docs/a.draft.json'],
  ['@(docs|notes)/r?(ound)[0-9].json', 'Notes/round1.json', 'docs/ro1.json'],
])('the extglob %j keeps its meaning', (glob, inside, outside) => {
  expect([inside, outside].map(matcher(parseInclude('include', glob)))).toEqual([true, false]);
});

test('a lookbehind and an overlong line are refused by name', () => {
  expect(() => parseInclude('include', 'docs/a(?<!b).json')).toThrow('"docs/a(?<!b).json" is not a usable glob');
  expect(() => parseExclude('exclude', '*a'.repeat(3000))).toThrow('over 4,096 characters');
});
