import { describe, expect, test } from 'vitest';
import { symlinkTo } from '../fake-github/git.js';
import { COPY_A, edited, feedback, page, review } from '../support/builders.js';
import { codesOf, reportOn, runBot, startGitHub } from '../support/harness.js';

const accented = feedback(review(), { voucher: ['disagree', 'Déjà vu 日本語 🎉\nsecond line'] });
const clean = JSON.stringify(accented, null, 2);
const utf16 = (text) => Buffer.from(`\ufeff${text}`, 'utf16le');
const only = (content, path = 'feedback.json') => reportOn({ [path]: content });

describe('a file as people save it gives the clean result', () => {
  test.each([
    ['UTF-8 with a byte order mark', `\ufeff${clean}`],
    ['CRLF', clean.replaceAll('\n', '\r\n')],
    ['UTF-16 LE with CRLF', utf16(clean.replaceAll('\n', '\r\n'))],
    ['CR alone', clean.replaceAll('\n', '\r')],
    ['UTF-16 BE', utf16(clean).swap16()],
    [
      'escaped characters',
      clean.replace(/[\u0080-\uffff]/g, (c) => `\\u${c.charCodeAt(0).toString(16).padStart(4, '0')}`),
    ],
    ['tabs', JSON.stringify(accented, null, '\t')],
  ])('%s', (_, content) => {
    expect(only(content)).toEqual(only(clean));
    expect(only(content).reviews[0].gaps[0].note).toBe('Déjà vu 日本語 🎉\nsecond line');
  });
});

describe('an unreadable file names its cause and its place', () => {
  test.each([
    ['empty', ' \n', /is empty/, 1, 1],
    ['a missing comma', '{\n  "a": 1\n  "b": 2\n}', /a comma is missing/, 3, 3],
    ['a comma too many', '{\n  "a": 1,\n}', /comma too many/, 3, 1],
    ['a comment', '{\n  // why\n  "a": 1 }', /no comments/, 2, 3],
    ['curly quotes', '{ “a”: 1 }', /straight double quotes/, 1, 3],
    ['cut short', '{\n  "a": "b', /cut short/, 2, 8],
    ['a code fence', '```json\n{}\n```', /Markdown code fence/, 1, 1],
    ['two documents', '{}\n{}', /more text follows/, 2, 1],
    [
      'conflict markers',
      '{\n<<<<<<< HEAD\n"a": 1\n=======\n"a": 2\n>>>>>>> theirs\n}',
      /keep each side as its own file/,
      2,
      1,
    ],
    ['an LFS pointer', 'version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 1\n', /LFS pointer/, 1, 1],
    [
      'Windows-1252',
      Buffer.from('{"protocol": "letmeshowyousomething/feedback",\n "a": "é"}', 'latin1'),
      /not UTF-8/,
      2,
      8,
    ],
    ['UTF-16 without a mark', Buffer.from(clean, 'utf16le'), /not UTF-8/, 1, 1],
    ['UTF-32', Buffer.from([0xff, 0xfe, 0, 0, 0x7b, 0, 0, 0]), /not UTF-8/, 1, 1],
    [
      'a repeated key',
      clean.replace('"schemaVersion": 1,', '"schemaVersion": 1,\n  "schema\\u0056ersion": 1,'),
      /"schemaVersion" is repeated/,
      4,
      3,
    ],
    ['nesting', `${'['.repeat(65)}${']'.repeat(65)}`, /limit of 64 levels/, 1, 65],
    [
      'too many entries',
      edited(COPY_A, (file) => Object.assign(file, { requests: Array(20_000).fill(0) })),
      /limit of 20,000/,
      1,
      1,
    ],
  ])('%s', (_, content, cause, line, column) => {
    expect(only(content)).toMatchObject({
      gate: 'blocked',
      findings: [{ code: 'file-is-readable', line, column, message: expect.stringMatching(cause) }],
    });
  });

  test('a symbolic link is not followed', async () => {
    const github = await startGitHub();
    const pull = github.openPull({ 'real.json': COPY_A, 'feedback.json': symlinkTo('real.json') });
    expect((await runBot(github, pull.event())).report.findings).toMatchObject([
      { code: 'file-is-readable', message: expect.stringContaining('symbolic link') },
    ]);
  });
});

describe("other people's files are left alone", () => {
  test.each([
    ['a translation', 'locales/en/feedback.json', { title: 'Send feedback', responses: 'Answers' }],
    ['a translation with a repeated key', 'locales/en/feedback.json', '{"a": 1, "a": 2}'],
    ['a translation in another encoding', 'locales/fr/feedback.json', Buffer.from('{"a": "é"}', 'latin1')],
    ['a list', 'feedback.json', [1, 2]],
    ['broken JSON under another name', 'product-reviews.json', '{oops'],
    ['a page about the protocol', 'review-guide.html', '<p>letmeshowyousomething/review</p>'],
  ])('%s', (_, path, content) => {
    expect(only(content, path)).toEqual({ version: 1, gate: 'pass', findings: [], reviews: [] });
  });
});

test('broken JSON that names the protocol is ours under any name', () => {
  expect(codesOf(only(clean.slice(0, -5), 'answers.json'))).toEqual(['file-is-readable']);
});

test.each(['utf16le', 'latin1'])('a page in %s without a mark is ours under any name, and blocks', (encoding) => {
  const content = Buffer.from(page(review(), { notes: { voucher: 'Déjà vu' } }), encoding);
  expect(codesOf(only(content, 'sent-back.html'))).toEqual(['file-is-readable']);
});

test('a replacement character that someone wrote is no fault', () => {
  const { reviews } = only(feedback(review(), { voucher: ['disagree', 'It shows \ufffd here'] }));
  expect(reviews[0].gaps[0].note).toBe('It shows \ufffd here');
});

test('a missing or wrong protocol does not hide feedback', () => {
  for (const protocol of [undefined, 'other'])
    expect(codesOf(only({ ...COPY_A, protocol }, 'answers.json'))).toEqual(['matches-the-schema']);
});
