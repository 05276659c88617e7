// Chains of rounds whose reviews the protocol's own checker accepts, with honest answers.
import fc from 'fast-check';
import { APPROVAL, feedback, item, review } from '../support/builders.js';

export const SECRET = `ghp_${'a1B2'.repeat(9)}`;
const WORDS = [
  'A note.',
  'Who checks this?\nNobody, I think.',
  `It works with ${SECRET} only.`,
  `${'x'.repeat(100)} ${SECRET}`,
  ['-----BEGIN', `PRIVATE KEY-----\nMII${'Ab3'.repeat(20)}`].join(' '),
  'See https://sam:hunter2@shop.example/orders',
  'It still says [[fill in: amount]].',
];
const text = (most) => fc.constantFrom(...WORDS, '🎉 long '.repeat(most).slice(0, most - (most % 8)));
const verdict = fc.constantFrom('agree', 'agree', 'partly', 'disagree', 'unset');

const box = (id, more = {}) => ({ id, kind: 'process', label: `Box ${id}`, ...more });
const diagram = (id, first, second) => ({
  id,
  kind: 'flowchart',
  title: `Diagram ${id}`,
  nodes: [box('a', first), box('b', second)],
  edges: [{ from: 'a', to: 'b' }],
});

/** `name` sets a round's screens, part, diagrams and field apart from another round's. */
function soundReview({ name, hasFlow, isLong, expiresAt, kept }, more) {
  const [start, end, part] = [`${name}-order`, `${name}-paid`, `${name}-part`];
  const system = [{ id: 'ledger', kind: 'component', name: 'Ledger', status: 'proposed' }];
  const step = { from: start, on: 'pay', part, outcomes: [{ effect: 'It is paid.', to: end, system }] };
  const optional = [
    [
      item('voucher', {
        fields: { [name]: 'High' },
        ...(isLong && { title: 't'.repeat(300), body: 'b'.repeat(4000) }),
      }),
    ],
    [item('card', { sectionId: 'payout' }), item('credit', { sectionId: 'payout' })],
    [item('fraud', { sectionId: 'doubts' })],
    [item('purge', { approval: { ...APPROVAL, expiresAt } })],
  ].flatMap((items, n) => (kept.includes(n) ? items : []));
  const recommended = { itemId: 'card', why: 'It is expected.' };
  const screens = [
    { id: start, title: 'Order', blocks: [{ type: 'button', id: 'pay', label: 'Pay' }] },
    { id: end, title: 'Paid', end: true },
  ];
  return review('refunds', [item(`${name}-pay`, hasFlow && { step }), ...optional], {
    title: isLong ? 'T'.repeat(200) : 'Refund rules',
    createdAt: '2026-12-01T00:00:00Z',
    createdBy: { agent: 'An agent' },
    ask: 'Judge the rules.',
    afterwards: 'They are built.',
    audience: 'Support',
    addNoun: 'rule',
    allowAddedItems: true,
    focus: hasFlow ? 'user-flow' : `${name}-aside`,
    brief: { highlights: { nodes: ['a'] } },
    fields: [{ key: name, label: 'Risk' }],
    sections: [
      ...(kept.includes(1) ? [{ id: 'payout', label: 'Payout', mode: 'choose-one', recommended }] : []),
      { id: 'doubts', label: 'Doubts', kind: 'challenge' },
    ],
    ...(hasFlow && { flow: { start, screens, parts: [{ id: part, title: 'Paying' }] } }),
    diagrams: [
      diagram(`${name}-main`, { step: `${name}-pay` }, { subflow: `${name}-inner` }),
      diagram(`${name}-inner`, hasFlow && { part }, { subflow: `${name}-deep` }),
      diagram(`${name}-deep`, {}, hasFlow && { subflow: part }),
      diagram(`${name}-aside`),
    ],
    ...more,
  });
}

function answersTo(asked) {
  const [first] = asked.items;
  const note = fc.option(text(4000), { freq: 2 });
  const answerTo = ({ approval }) => fc.tuple(approval ? fc.constantFrom('approve', 'unset') : verdict, note);
  const few = (fields) => fc.array(fc.record(fields), { maxLength: 2 });
  const numbered = (prefix, entries) => entries.map((entry, n) => ({ id: `${prefix}-${n + 1}`, ...entry }));
  const on = { diagram: fc.constant(asked.diagrams[0].id), node: fc.constantFrom('a', 'b'), label: text(600) };
  const requests = asked.items.flatMap(({ id, title }) =>
    ['example', 'explain'].map((kind) => ({ itemId: id, title, kind })),
  );
  const layer = {
    id: `${first.id}/ledger`,
    stepId: first.id,
    entryId: 'ledger',
    stepTitle: first.title,
    layer: 'system',
    outcome: null,
    entry: 'component Ledger · proposed',
    verdict: 'disagree',
  };
  return fc
    .record({
      answers: fc.record(Object.fromEntries(asked.items.map((each) => [each.id, answerTo(each)]))),
      pick: fc.constantFrom(undefined, 'card', 'credit'),
      added: fc.uniqueArray(fc.record({ title: text(300), body: text(4000), verdict }), {
        maxLength: 2,
        selector: ({ title }) => title,
      }),
      requests: fc.subarray(requests, { maxLength: 2 }),
      layerVerdicts: fc.subarray(first.step ? [layer] : []),
      comments: few({ ...on, note: text(4000) }),
      proposals: few({ ...on, op: fc.constant('rename'), text: text(300), why: text(4000) }),
    })
    .map(({ answers, pick, added, comments, proposals, ...more }) =>
      feedback(asked, answers, {
        picks: { payout: pick },
        addedItems: numbered('added', added),
        comments: numbered('comment', comments),
        proposals: numbered('proposal', proposals),
        ...more,
      }),
    );
}

function answeredRound(names, more) {
  return fc
    .record({
      name: fc.constantFrom(...names),
      hasFlow: fc.boolean(),
      isLong: fc.boolean(),
      expiresAt: fc.constantFrom(APPROVAL.expiresAt, APPROVAL.expiresAt, '2026-12-05T00:00:00Z'),
      kept: fc.constantFrom([0, 1, 2, 3], [0, 1, 2, 3], [0, 2], [1, 3], []),
    })
    .map((shape) => soundReview(shape, more))
    .chain((asked) =>
      fc.record({ asked: fc.constant(asked), copies: fc.array(answersTo(asked), { minLength: 1, maxLength: 2 }) }),
    );
}

const first = answeredRound(['one']);
const second = answeredRound(['one', 'two'], { id: 'refunds-r2', continues: 'refunds' });

/** One or two answered rounds. The first copy of each is the chosen one. The second round drops much of the first. */
export const soundChain = fc.record({
  rounds: fc.oneof(fc.tuple(first), fc.tuple(first, second)),
  hasFirstReview: fc.constantFrom(true, true, false),
});
