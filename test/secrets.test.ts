import { describe, expect, test } from 'vitest';
import { assess } from '../src/gate/assess.js';
import { EMPTY_CONVERSATION } from '../src/gate/conversation.js';
import { checkoutFiles } from '../src/gate/files.js';
import { buildLog } from '../src/log/log.js';
import { readDocument } from '../src/protocol/read.js';
import { buildAnnotations } from '../src/render/annotations.js';
import { statusDescriptionOf } from '../src/render/headline.js';
import { logBlocks } from '../src/render/log.js';
import { COMMENT_LIMIT, renderBlocks, renderMarkdown } from '../src/render/markdown.js';
import { renderPage } from '../src/render/page/page.js';
import { renderTerminalText } from '../src/render/terminal.js';
import { FOLDER_VIEW, TERMINAL_VIEW } from '../src/render/views.js';
import { maskSecrets } from '../src/support/secrets.js';
import { shorten } from '../src/support/text.js';
import { edited, feedback, fullFeedback, fullReview, item, page, review } from './support/builders.js';
import { codesOf, NOW, reportOn } from './support/harness.js';

// Put together here, so that no scanner finds a secret in this file.
const CORE = 'Q7ZX';
const filler = (length) => CORE.repeat(length / CORE.length);
const pemLine = (word) => `-----${word} RSA PRIVATE KEY-----`;
const SECRETS = Object.entries({
  'an AWS key id': `AKIA${filler(16)}`,
  'an API key': `sk-${filler(24)}`,
  'a GitHub token': `ghp_${filler(36)}`,
  'a Slack token': `xoxb-${filler(12)}`,
  'a private key': [pemLine('BEGIN'), filler(16), filler(16), pemLine('END')].join('\n'),
  'a JSON Web Token': `eyJ${[12, 12, 12].map(filler).join('.')}`,
  'a URL with a password': `smtp://${['news', filler(8)].join(':')}@mail.example.test`,
});

/** Every form of the report. All but the JSON are written from the unmasked report that the bot holds. */
function allOutputOn(files) {
  const documents = Object.entries(files).map(([path, value]) =>
    readDocument({ path, content: Buffer.from(JSON.stringify(value)) }, NOW.getTime()),
  );
  const checkout = checkoutFiles(documents);
  const report = assess(checkout, EMPTY_CONVERSATION, { failOn: ['negative'] });
  return [
    renderMarkdown(report, FOLDER_VIEW, COMMENT_LIMIT),
    renderTerminalText(report, TERMINAL_VIEW, false),
    renderPage(report, FOLDER_VIEW, []),
    statusDescriptionOf(report),
    renderBlocks(logBlocks(buildLog(checkout), FOLDER_VIEW)),
    JSON.stringify([buildAnnotations(report), reportOn(files)]),
  ].join('\n');
}

function withSecret(file, secret) {
  const isText = (key) => /^(title|stepTitle|label|note|body|summary|why|ref|name|action)$/.test(key);
  return JSON.parse(JSON.stringify(file), (key, value) => {
    const isVerdict = key === 'label' && file.verdictSet.options.some(({ label }) => label === value);
    return typeof value === 'string' && isText(key) && !isVerdict ? `${value} ${secret}` : value;
  });
}

describe.each(SECRETS)('%s', (kind, secret) => {
  test('is located and named by its kind', () => {
    const asked = review('mail', [item('relay', { body: `Use ${secret} for now.` })]);
    const line =
      JSON.stringify(asked, null, 2)
        .split('\n')
        .findIndex((text) => text.includes('"body"')) + 1;
    expect(reportOn({ 'review.json': asked })).toMatchObject({
      gate: 'pass',
      findings: [{ code: 'no-secrets', severity: 'warning', line, message: expect.stringContaining(kind) }],
    });
  });

  test('is in no output, whichever text of a review or its answers holds it', () => {
    const [asked, answers] = [fullReview(), fullFeedback()].map((file) => withSecret(file, secret));
    const rival = edited(answers, (file) => Object.assign(file.responses[0], { note: `No: ${secret}` }));
    const answered = { 'review.json': asked, 'feedback.json': answers };
    for (const files of [{ 'review.json': asked }, answered, { ...answered, 'b.feedback.json': rival }]) {
      const output = allOutputOn(files);
      expect(output).toContain('masked]');
      expect(output).not.toContain(CORE);
    }
  });

  test('is in no output from a key, or from the id of a faulty review', () => {
    const inKey = { 'review.json': review('mail', [item('relay', { fields: { [secret]: 'x' } })]) };
    const inId = { 'review.json': review(secret) };
    for (const files of [inKey, inId]) {
      expect(codesOf(reportOn(files))).toContain('warning no-secrets');
      expect(allOutputOn(files)).not.toContain(CORE);
    }
  });

  test('leaves no half when a text is shortened', () => {
    const text = `Use ${secret} for now, and for as long as it works.`;
    for (let length = 0; length <= text.length; length++)
      expect(maskSecrets(shorten(text, length))).not.toContain('Q7');
  });
});

test('copies that differ only in a secret still differ', () => {
  const [a, b] = ['A', 'B'].map((end) => feedback(review(), { '*': ['agree', `sk-${filler(24)}${end}`] }));
  expect(codesOf(reportOn({ 'a.feedback.json': a, 'b.feedback.json': b }))).toContain('copies-agree');
});

test('a secret in the review inside an answered page is reported', () => {
  const asked = review('mail', [item('relay', { body: `sk-${filler(24)}` })]);
  const answered = page(asked, { exportedAt: '2026-12-03T09:30:00Z', verdicts: { relay: 'agree' } });
  expect(codesOf(reportOn({ 'mail.feedback.html': answered }))).toEqual(['warning no-secrets']);
});

test('picture data is not searched', () => {
  const screens = [{ id: 'home', image: { src: `data:image/png;base64,AKIA${filler(16)}` } }];
  expect(reportOn({ 'review.json': review('mail', ['relay'], { flow: { screens } }) }).findings).toEqual([]);
});

test.each([
  'risk-assessment-for-the-NEW-checkout',
  'sk-checkout-in-slovak-and-czech',
  'https://example.com:8080/people/@sam',
  'https://example.com:8080?to=sam@example.com',
  'ssh://git@example.com:22/shop.git',
  '-----BEGIN PUBLIC KEY-----',
  'MoneyJsonSerializer.serializeAmount.withCurrency',
  `docker://node:20@sha256:${'ab12'.repeat(16)}`,
  `A key opens with ${pemLine('BEGIN')}, as usual.\n2 agree\n3 disagree`,
  `From ${pemLine('BEGIN')} to ${pemLine('END')}`,
  `${pemLine('BEGIN')}\n...\n${pemLine('END')}`,
  ...['$DB_PASSWORD', '{password}', '<password>', '***'].map((standIn) => `postgres://app:${standIn}@db/shop`),
  'xoxb-your-token-here',
  'sk-SK-locale-for-the-Checkout',
  'SLOVAKIAPAYMENTPROVIDERLIST',
])('%s is left as it is', (text) => {
  expect(maskSecrets(text)).toBe(text);
});

const KEY_LINES = [`MII${filler(60)}a`, `+/a${filler(60)}b`, 'Q7a='];
test.each([
  ['in JSON', [pemLine('BEGIN'), ...KEY_LINES, pemLine('END')].join('\\n')],
  ['on one line', [pemLine('BEGIN'), ...KEY_LINES, pemLine('END')].join(' ')],
  ['quoted', [pemLine('BEGIN'), ...KEY_LINES, pemLine('END')].join('\r\n> ')],
  ['in a log', [pemLine('BEGIN'), ...KEY_LINES, pemLine('END')].join('\n12:00:01 app ')],
  ['with headers', [pemLine('BEGIN'), 'Proc-Type: 4,ENCRYPTED', '', ...KEY_LINES, pemLine('END')].join('\n')],
  ['cut short', [pemLine('BEGIN'), ...KEY_LINES.slice(0, 2)].join('\n')],
])('a private key %s is masked, and the words after it are not', (_, key) => {
  expect(maskSecrets(`1: See ${key}\n2 agree`)).toBe('1: See [masked]\n2 agree');
});

test.each([`token%3DeyJhbGci${[12, 12, 12].map(filler).join('.')}`, `docker://me:${filler(8)}@host/node:20@sha256:ab`])(
  'the secret in %s is masked',
  (text) => expect(maskSecrets(text)).not.toContain(CORE),
);

test("a secret in committed answers gets a warning at the reviewer's words", () => {
  const answers = feedback(review(), { '*': 'agree', limit: ['agree', `Use ghp_${filler(36)}`] });
  expect(reportOn({ 'review.json': review(), 'feedback.json': answers }).findings).toMatchObject([
    {
      code: 'no-secrets',
      severity: 'warning',
      path: 'feedback.json',
      message: expect.stringContaining('responses[1].note'),
    },
  ]);
});

test.each([`${pemLine('BEGIN')} x`, '-eyJ', 'a://b:', 'sk-a-', '-----BEGIN '])(
  'megabytes of %s come back whole',
  (part) => {
    const text = part.repeat(Math.min(1_000_000, 4_000_000 / part.length));
    expect(maskSecrets(text) === text).toBe(true);
  },
);
