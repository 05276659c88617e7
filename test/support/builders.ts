// Makes fixtures. What a file derives from its answers is worked out here on its own, not by the product.

export const VERDICT_SET = {
  id: 'opinion',
  options: [
    { value: 'agree', label: 'Agree', tone: 'positive' },
    { value: 'partly', label: 'Partly agree', tone: 'caution' },
    { value: 'disagree', label: 'Disagree', tone: 'negative' },
    { value: 'unsure', label: 'Not sure', tone: 'neutral' },
  ],
};

export const PNG = Buffer.from('89504e470d0a1a0a0000000d49484452', 'hex').toString('base64');
export const APPROVAL = {
  action: 'Delete the test orders',
  scope: 'Staging only',
  risk: 'medium',
  expiresAt: '2026-12-20T00:00:00Z',
};

export const item = (id, more = {}) => ({ id, title: `About ${id}`, ...more });

/** `items` are ids, or whole items. */
export function review(id = 'refunds', items = ['voucher', 'limit', 'invoice'], more = {}) {
  const full = items.map((each) => (typeof each === 'string' ? item(each) : each));
  return structuredClone({
    protocol: 'letmeshowyousomething/review',
    schemaVersion: 1,
    id,
    title: 'Refund rules',
    verdictSet: VERDICT_SET,
    items: full,
    ...more,
  });
}

export const nextRound = (earlier, items, more = {}) =>
  review(`${earlier.id.replace(/-r\d+$/, '')}-r${Number(/-r(\d+)$/.exec(earlier.id)?.[1] ?? 1) + 1}`, items, {
    continues: earlier.id,
    ...more,
  });

export function withDerived(file) {
  const { responses, addedItems = [], layerVerdicts = [], choices = [] } = file;
  const byVerdict = {};
  for (const { verdict } of responses)
    byVerdict[verdict] = (Object.hasOwn(byVerdict, verdict) ? byVerdict[verdict] : 0) + 1;
  const unset = byVerdict.unset ?? 0;
  const isGap = ({ verdict, sectionId, sectionKind, approval }) => {
    if (verdict === 'unset') return !choices.some((choice) => choice.sectionId === sectionId && choice.itemId);
    const tone = file.verdictSet.options.find(({ value }) => value === verdict)?.tone;
    return !approval && tone === (sectionKind ? 'positive' : 'negative');
  };
  const gaps = [...responses, ...addedItems, ...layerVerdicts].filter(isGap).map((entry) => entry.itemId ?? entry.id);
  const summary = {
    total: responses.length,
    answered: responses.length - unset,
    unset,
    added: addedItems.length,
    byVerdict,
  };
  return JSON.parse(JSON.stringify({ ...file, summary, gaps }));
}

/** `answers` maps an item's id to its verdict, or to `[verdict, note]`. `'*'` answers the rest. `picks` maps sections to options. */
export function feedback(asked = review(), answers = { '*': 'agree' }, { picks = {}, ...more } = {}) {
  const own = (record, key) => (Object.hasOwn(record, key) ? record[key] : undefined);
  const titleOf = (id) => asked.items.find((each) => each.id === id)?.title ?? null;
  const responses = asked.items.map(({ id, title, sectionId, approval, ref }) => {
    const [verdict, note = null] = [own(answers, id) ?? answers['*'] ?? 'unset'].flat();
    return {
      itemId: id,
      title,
      sectionId,
      sectionKind: asked.sections?.find((section) => section.id === sectionId)?.kind,
      ref,
      approval,
      verdict,
      note,
    };
  });
  const choices = (asked.sections ?? [])
    .filter(({ mode }) => mode === 'choose-one')
    .map(({ id, label, recommended }) => ({
      sectionId: id,
      sectionLabel: label,
      itemId: picks[id] ?? null,
      title: titleOf(picks[id]),
      recommended: recommended && { itemId: recommended.itemId, title: titleOf(recommended.itemId) },
      followedRecommendation: recommended && (picks[id] ? picks[id] === recommended.itemId : null),
    }));
  const head = {
    protocol: 'letmeshowyousomething/feedback',
    schemaVersion: 1,
    review: { id: asked.id, title: asked.title },
    respondedAt: '2026-12-03T09:30:00Z',
  };
  return withDerived({
    ...head,
    verdictSet: asked.verdictSet,
    responses,
    choices: choices.length ? choices : undefined,
    ...more,
  });
}

/** Two copies that differ, and a third. */
export const COPY_A = feedback(review(), { voucher: ['disagree', 'Customers lose the rest.'], '*': 'agree' });
export const COPY_B = feedback(review(), { '*': 'agree' }, { respondedAt: '2026-12-04T09:30:00Z' });
export const COPY_C = feedback(review(), { '*': 'partly' }, { respondedAt: '2026-12-05T09:30:00Z' });
export const TWO_COPIES = { 'a.feedback.json': COPY_A, 'b.feedback.json': COPY_B };

/** A review with every part of the format. */
export function fullReview() {
  const step = {
    outcomes: [
      {
        label: 'Paid',
        system: [{ id: 'ledger', kind: 'service', name: 'Ledger', status: 'exists', ref: 'src/ledger.ts:4' }],
        data: [
          {
            id: 'row',
            entity: 'refunds',
            change: 'insert',
            fields: [
              { name: 'state', after: 'paid' },
              { name: 'tries', before: 0, after: 1 },
            ],
          },
        ],
      },
    ],
  };
  const items = [
    item('voucher', { ref: 'src/refund.ts:88', summary: 'The rest stays on the voucher.' }),
    item('limit', { step: { outcomes: [] } }),
    item('invoice'),
    item('pay', { step }),
    item('card', { sectionId: 'payout' }),
    item('credit', { sectionId: 'payout' }),
    item('fraud', { sectionId: 'doubts' }),
    item('purge', { approval: APPROVAL }),
  ];
  return review('refunds', items, {
    sections: [
      {
        id: 'payout',
        label: 'How refunds are paid',
        mode: 'choose-one',
        recommended: { itemId: 'card', why: 'It is expected.' },
      },
      { id: 'doubts', label: 'Doubts', kind: 'challenge' },
    ],
    flow: { screens: [{ id: 'order' }] },
    diagrams: [
      {
        id: 'path',
        title: 'A refund',
        nodes: [
          { id: 'ask', kind: 'start', label: 'Asks' },
          { id: 'check', kind: 'process', label: 'Checks', step: 'limit' },
          { id: 'paid', kind: 'end', label: 'Paid', step: 'pay' },
        ],
        edges: [
          { from: 'ask', to: 'check' },
          { from: 'check', to: 'paid', label: 'fine' },
        ],
      },
    ],
  });
}

/** Answers to it that use every part of the format. */
export function fullFeedback() {
  const answers = {
    voucher: ['disagree', 'Customers lose the rest.'],
    invoice: ['partly', 'Only on the PDF.'],
    pay: 'agree',
    fraud: 'agree',
    purge: 'approve',
  };
  return feedback(fullReview(), answers, {
    picks: { payout: 'credit' },
    respondent: { name: 'Sam', role: 'Support' },
    addedItems: [
      {
        id: 'added-1',
        title: 'Refunds in another currency',
        body: 'Which rate applies?',
        verdict: 'unset',
        note: null,
      },
    ],
    requests: [{ itemId: 'pay', title: 'About pay', kind: 'example', note: 'With a gift card.' }],
    layerVerdicts: [
      {
        id: 'pay/row',
        stepId: 'pay',
        entryId: 'row',
        stepTitle: 'About pay',
        layer: 'data',
        outcome: 'Paid',
        entry: 'refunds insert: state — → paid, tries 0 → 1',
        verdict: 'disagree',
        note: 'Keep the amount too.',
      },
    ],
    comments: [{ id: 'comment-1', diagram: 'path', node: 'check', label: 'Checks', note: 'Who checks?' }],
    proposals: [
      {
        id: 'proposal-1',
        diagram: 'path',
        op: 'rename',
        node: 'check',
        text: 'Support checks',
        label: 'Checks',
        why: 'Who checks?',
      },
    ],
    pictures: [
      { id: 'picture-1', on: 'voucher', onTitle: 'About voucher', type: 'image/png', width: 1, height: 1, data: PNG },
    ],
  });
}

/** The same answers as a page stores them. */
export function fullSeed() {
  return {
    exportedAt: '2026-12-03T09:30:00Z',
    respondent: { name: 'Sam', role: 'Support' },
    verdicts: { voucher: 'disagree', invoice: 'partly', pay: 'agree', fraud: 'agree', purge: 'approve' },
    notes: { voucher: ' Customers lose the rest.\n', invoice: 'Only on the PDF.', limit: '  ' },
    choices: { payout: 'credit' },
    added: [{ title: 'Refunds in another currency', body: 'Which rate applies?' }],
    requests: { pay: { example: true, explain: false, note: 'With a gift card.' } },
    layerVerdicts: {
      'pay/row': { verdict: 'disagree', note: 'Keep the amount too.' },
      'pay/ledger': { note: 'No verdict.' },
    },
    comments: [
      { id: 'comment-1', diagram: 'path', node: 'check', label: 'Checks', note: 'Who checks?', x: 40 },
      { id: 'comment-2', diagram: 'path', node: 'ask', label: 'Asks', note: ' ' },
    ],
    proposals: [
      {
        id: 'proposal-1',
        diagram: 'path',
        op: 'rename',
        node: 'check',
        text: 'Support checks',
        label: 'Checks',
        comment: 'comment-1',
      },
    ],
    pictures: [{ id: 'picture-1', on: 'voucher', type: 'image/png', width: 1, height: 1, data: PNG }],
  };
}

export function page(asked, seed, history = null) {
  const data = (value) => JSON.stringify(value).replaceAll('<', '\\u003c');
  const save = 'const save = (html, seed) => html.replace(/^const SEED = .*$/m, "const SEED = " + seed + ";");';
  return [
    '<!doctype html>',
    '<script>',
    `const REVIEW = ${data(asked)};`,
    `const SEED = ${data(seed)};`,
    `const HISTORY = ${data(history)};`,
    save,
    'throw new Error("never run");',
    '</script>',
    '',
  ].join('\n');
}

/** A changed copy of a value. */
export function edited(value, change) {
  const copy = structuredClone(value);
  change(copy);
  return copy;
}

/** Copies of the answers to one long review. Each rejects another item. */
export function differingCopies(copies, items) {
  const asked = review(
    'long',
    Array.from({ length: items }, (_, n) => `item-${n}`),
  );
  return Object.fromEntries(
    Array.from({ length: copies }, (_, n) => [
      `${n}.feedback.json`,
      JSON.stringify(feedback(asked, { '*': 'agree', [`item-${n}`]: 'disagree' })),
    ]),
  );
}
