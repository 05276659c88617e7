import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { deflateSync } from 'node:zlib';
import { REPOSITORY, WEB } from '../fake-github/world.js';
import { APPROVAL, fullReview, item, review } from './builders.js';
import { ROOT } from './process.js';

export const PULL = { url: `${WEB}/${REPOSITORY}/pull/7`, head: 'c0ffee'.padEnd(40, '0') };

export const emptyForm = () => readFileSync(`${ROOT}dist/form.html`, 'utf8');

/** A static host on loopback that has the built form, and lists what it was asked for. */
export async function hostForm() {
  const requests = [];
  const server = createServer((request, response) => {
    requests.push(request.url);
    response.writeHead(200, { 'content-type': 'text/html' }).end(emptyForm());
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  return { url: `http://127.0.0.1:${server.address().port}/form`, requests, stop: () => server.close() };
}

/** A fragment with any contents, as someone other than the bot could write it. */
export const fragmentWith = (contents) =>
  `1.${deflateSync(typeof contents === 'string' ? contents : JSON.stringify(contents)).toString('base64')}`;

export const plainReview = (count) =>
  review(
    'refunds',
    Array.from({ length: count }, (_, n) => item(`rule-${n + 1}`, { summary: `What rule ${n + 1} means in a line.` })),
  );

/** Questions 1 to 4 are plain, 5 is a choice, 6 a doubt and 7 an approval. */
export function everyKindOfQuestion(expiresAt = '2099-01-01T00:00:00Z') {
  const items = [
    item('voucher', { summary: 'The rest stays on the voucher.', body: 'As so:\n\n| Paid | Left |\n| 50 | 30 |' }),
    item('limit', { fields: { expect: 'No refund over 500.' } }),
    item('invoice'),
    item('fee'),
    item('card', { sectionId: 'payout', summary: 'Back to the card.', body: 'It takes three days.' }),
    item('credit', { sectionId: 'payout' }),
    item('fraud', { sectionId: 'doubts' }),
    item('purge', { sectionId: 'last', approval: { ...APPROVAL, expiresAt, preview: 'DELETE FROM orders' } }),
  ];
  return review('refunds', items, {
    ask: 'Are these the rules that you want?',
    brief: { question: 'Do refunds go to the card?', risks: ['Fees'], examples: [{ name: 'The old shop' }] },
    fields: [{ key: 'expect', label: 'Expected' }],
    sections: [...fullReview().sections, { id: 'last', label: 'Before we start' }],
    diagrams: [{ id: 'path', title: 'A refund', nodes: [{ id: 'ask', kind: 'start', label: 'Asks' }] }],
  });
}
