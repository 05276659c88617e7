import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { COMMENT_LIMIT, renderMarkdown } from '../../src/render/markdown.js';
import { FOLDER_VIEW } from '../../src/render/views.js';
import { draftOf } from '../draft/draft-of.js';
import { edited, fullFeedback, fullReview, item, nextRound, review } from '../support/builders.js';
import { answersTo } from '../support/generators.js';
import { codesOf, idsOf, reportOn } from '../support/harness.js';
import { answersBy, SPLIT, withAllChosen } from '../support/several.js';

const FULL = fullReview();
const REST = { voucher: 'agree', limit: 'agree', invoice: 'agree', pay: 'agree', fraud: 'disagree', purge: 'approve' };
const CARD = { picks: { payout: 'card' } };

/** Priya settles everything unless told otherwise, and Sam says only what is given. */
function two([hers, herMore], [his, hisMore], on = []) {
  const files = {
    'r.review.json': FULL,
    'p.feedback.json': answersBy('Priya', { ...REST, ...hers }, FULL, { ...CARD, ...herMore }),
    's.feedback.json': answersBy('Sam', his, FULL, hisMore),
  };
  return withAllChosen(files, on);
}
const roundIn = (files, options) => reportOn(files, options).reviews.at(-1);
const drafted = (files) => draftOf(files)?.review.items ?? [];

test('three people who split twelve questions settle them, and leave nothing to draft', () => {
  const files = withAllChosen(SPLIT);
  const report = reportOn(files, { failOn: ['negative', 'unset', 'open', 'dissent'] });
  const [round] = report.reviews;
  expect([report.gate, round.state, round.answered, round.gaps, round.dissent]).toEqual([
    'pass',
    'settled',
    12,
    [],
    [],
  ]);
  expect(round.copies.map(({ chosen }) => chosen)).toEqual([true, true, true]);
  expect(round.settled.map(({ copies }) => copies.join())).toEqual([...'AAAABBCCCCCC']);
  expect(draftOf(files)).toBeUndefined();
});

describe('when all copies count', () => {
  test.each([
    ['nobody answered', { limit: 'unset' }, {}, 'gaps', 'unset'],
    ['a note has no verdict', {}, { limit: ['unset', 'Is that legal?'] }, 'open', 'open'],
    ['one objects', {}, { limit: 'disagree' }, 'gaps', 'negative'],
    ['one is less sure', {}, { limit: 'partly' }, 'open', 'open'],
    ['one confirms a doubt', {}, { fraud: 'agree' }, 'gaps', 'concern'],
    ['one declines what the other approves', {}, { purge: 'decline' }, 'gaps', 'negative'],
  ])('a question is asked again where %s', (_, hers, his, list, kind) => {
    const [id] = Object.keys({ ...hers, ...his });
    const files = two([hers], [his]);
    const round = roundIn(files);
    expect([round.state, round[list].map((entry) => [entry.id, entry.kind])]).toEqual(['open', [[id, kind]]]);
    expect(idsOf(drafted(files))).toEqual([id]);
  });

  test('two verdicts that would each settle a question leave it open', () => {
    const asked = edited(review(), (file) =>
      file.verdictSet.options.push({ value: 'love', label: 'Love it', tone: 'positive' }),
    );
    const files = {
      'p.feedback.json': answersBy('P', { '*': 'agree' }, asked),
      's.feedback.json': answersBy('S', { limit: 'love' }, asked),
    };
    expect(idsOf(roundIn(withAllChosen(files)).open)).toEqual(['limit']);
  });

  test('picks that differ are an unset gap, and the overruling among them is listed', () => {
    const files = two([], [{}, { picks: { payout: 'credit' } }]);
    const round = roundIn(files);
    expect(round.gaps.map(({ kind, choice }) => [kind, choice.sectionId])).toEqual(Array(2).fill(['unset', 'payout']));
    expect(round.overruled).toMatchObject([{ picked: 'About credit', copies: ['B'] }]);
    expect(round.conflicts).toMatchObject([{ id: 'payout', number: 6 }]);
    expect(renderMarkdown(reportOn(files), FOLDER_VIEW, COMMENT_LIMIT)).toMatch(
      /conflict.*\n.*Priya.*picked.*card.*\n.*Sam.*picked.*credit/,
    );
    const [card, credit] = drafted(files);
    expect([card.id, credit.id]).toEqual(['card', 'credit']);
    expect(card.body).toMatch(/Priya on .*picked "About card"/);
    expect(card.body).toMatch(/Sam on .*picked "About credit"/);
  });

  test('picks that differ are a gap even where every option has a verdict', () => {
    const judged = { card: 'agree', credit: 'agree' };
    const files = two([judged], [judged, { picks: { payout: 'credit' } }]);
    expect(roundIn(files).gaps).toMatchObject([{ id: 'payout', kind: 'unset' }]);
    expect(idsOf(drafted(files))).toEqual(['card', 'credit']);
  });

  test("a maintainer's choice on a question closes it, and only it", () => {
    const his = [{ limit: 'disagree', invoice: 'disagree' }, { picks: { payout: 'credit' } }];
    const files = two([], his, [
      ['limit', 'p.feedback.json'],
      ['payout', 's.feedback.json', true],
    ]);
    const round = roundIn(files, { failOn: ['dissent'] });
    expect([idsOf(round.gaps), idsOf(round.blocking), idsOf(drafted(files))]).toEqual(Array(3).fill(['invoice']));
    expect(round.overruled).toMatchObject([{ picked: 'About credit' }]);
  });

  test('the next round says who said what, and must carry it', () => {
    const files = two([{ limit: ['agree', 'Fine by me.'] }], [{ limit: ['disagree', 'Too low.'] }]);
    const next = draftOf(files).review;
    expect(next.items[0].body).toContain('Priya: Agree, "Fine by me."');
    expect(next.items[0].body).toContain('Sam: Disagree, "Too low."');
    const report = reportOn({ ...files, 'next.review.json': next });
    expect(report.reviews[0].carried[0].said.map(({ note }) => note).sort()).toEqual(['Fine by me.', 'Too low.']);
    expect(codesOf(reportOn({ ...files, 'next.review.json': nextRound(FULL, ['other']) }))).toContain('gaps-carried');
  });

  test('added items and marks that share an id are each carried', () => {
    const raised = (words) => ({
      addedItems: [{ id: 'added-1', title: words, verdict: 'unset', note: null }],
      comments: [{ ...fullFeedback().comments[0], note: `What happens about ${words}?` }],
    });
    const files = two([{}, raised('Currency')], [{}, raised('Gift cards')]);
    const next = draftOf(files).review;
    expect(next.items).toHaveLength(4);
    expect(reportOn({ ...files, 'next.review.json': next }).gate).toBe('pass');
    for (const left of next.items) {
      const without = { ...next, items: next.items.filter((each) => each !== left) };
      expect(reportOn({ ...files, 'next.review.json': without }).gate, left.id).toBe('blocked');
    }
    expect(roundIn(files).diagrams[0].boxes[1].marks.sort()).toEqual(['A comment-1', 'B comment-1']);
  });

  test('the choice lapses when a copy goes, and when another comes', () => {
    const files = withAllChosen(SPLIT);
    const { 'sam.feedback.json': sam, ...fewer } = files;
    const more = { ...files, 'x.feedback.json': edited(sam, (file) => (file.responses[4].note = 'Well.')) };
    expect([fewer, more].map((each) => [roundIn(each).state, roundIn(each).lapsed.why])).toEqual([
      ['undecided', 'chosen-copy-gone'],
      ['undecided', 'new-answers'],
    ]);
  });

  test('copies that answer other questions cannot all count, whatever a choice file says', () => {
    const reworded = review('refunds', [item('voucher', { title: 'Something else' }), 'limit', 'invoice']);
    const files = {
      'p.feedback.json': answersBy('P', { '*': 'agree' }),
      's.feedback.json': answersBy('S', {}, reworded),
    };
    expect(roundIn(withAllChosen(files))).toMatchObject({ state: 'undecided', allCode: undefined });
  });
});

describe('for any copies', () => {
  const holds = (arbitrary, check) =>
    fc.assert(
      fc.property(arbitrary, (value) => void check(value)),
      { seed: 23, numRuns: 40 },
    );
  const copies = fc.array(answersTo(FULL), { minLength: 2, maxLength: 3 });
  const filesOf = (all, names = [...'abc']) => ({
    'r.review.json': FULL,
    ...Object.fromEntries(
      all.map((copy, n) => [`${names[n]}.feedback.json`, { ...copy, respondent: { name: `P${n}` } }]),
    ),
  });
  const unsettled = (round) => [...round.gaps, ...round.open];

  test('no objection is settled, unless a maintainer chose on that very question', () => {
    const chosenOn = fc.subarray(['voucher', 'limit', 'pay', 'fraud', 'purge']);
    holds(fc.tuple(copies, chosenOn), ([all, ids]) => {
      const on = ids.map((id) => [id, 'a.feedback.json']);
      const files = withAllChosen(filesOf(all), on);
      const [open, asked] = [idsOf(unsettled(roundIn(files))), idsOf(drafted(files))];
      const verdictsOn = (id) => all.map(({ responses }) => responses.find(({ itemId }) => itemId === id).verdict);
      const isObjection = ({ itemId, verdict, note, sectionId }, { choices }) =>
        ['partly', 'unsure', itemId === 'fraud' ? 'agree' : 'disagree'].includes(verdict) ||
        (verdict === 'decline' && verdictsOn(itemId).includes('approve')) ||
        (verdict === 'unset' && note && !(sectionId === 'payout' && choices[0].itemId));
      const objections = all
        .flatMap((copy) => copy.responses.filter((response) => isObjection(response, copy)))
        .flatMap(({ itemId }) => (ids.includes(itemId) ? [] : itemId));
      expect([open, asked]).toEqual(Array(2).fill(expect.arrayContaining(objections)));
    });
  });

  test('the draft has every gap and open answer, nothing else but what was raised, and passes the check', () => {
    holds(copies, (all) => {
      const files = withAllChosen(filesOf(all.map((copy) => ({ ...copy, requests: [] }))));
      const own = unsettled(roundIn(files)).filter(
        ({ source, kind }) => source !== 'added' && (source !== 'choice' || kind === 'unset'),
      );
      const next = draftOf(files)?.review;
      const asked = idsOf(next?.items ?? []).filter((id) => idsOf(FULL.items).includes(id));
      fc.pre(roundIn(files).allCount === true);
      const wanted = new Set(
        own.flatMap(({ id, choice }) => (choice || id === 'payout' ? ['card', 'credit'] : id.split('/')[0])),
      );
      expect(new Set(asked)).toEqual(wanted);
      if (next) expect(reportOn({ ...files, 'next.review.json': next }).gate).toBe('pass');
    });
  });

  test('their order makes no difference', () => {
    const resultOf = (files) => {
      const round = roundIn(withAllChosen(files));
      const nameOf = (letter) => round.copies.find((copy) => copy.letter === letter).digest;
      const lists = ['gaps', 'open', 'settled', 'requests', 'added', 'marks', 'approvals', 'overruled', 'conflicts'];
      const entries = lists.map((list) =>
        (round[list] ?? [])
          .map(({ id, kind, label, note, copies = [] }) =>
            JSON.stringify([id, kind, label, note, copies.map(nameOf).sort()]),
          )
          .sort(),
      );
      return [round.state, round.answered, entries, draftOf(withAllChosen(files))?.review];
    };
    holds(copies, (all) => expect(resultOf(filesOf(all, [...'cba']))).toEqual(resultOf(filesOf(all))));
  });

  test('one copy alone gives the same report, whether or not all copies were to count', () => {
    holds(answersTo(FULL), (copy) => {
      const files = filesOf([copy]);
      const { reviews } = reportOn(files);
      expect(reportOn(files, { chosen: ['all'], chooseWhen: 'conflict' }).reviews).toEqual(reviews);
      expect(JSON.stringify(reviews)).not.toMatch(/"(said|allCount|allCode|conflicts|answeredBy|waitingFor)"/);
    });
  });

  test('a copy that says nothing changes no standing', () => {
    const standings = (round) =>
      ['gaps', 'open', 'settled', 'approvals'].map((list) => round[list].map(({ id, kind }) => `${id} ${kind}`).sort());
    holds(answersTo(FULL), (copy) => {
      const beside = withAllChosen(filesOf([copy, answersBy('', {}, FULL)]));
      expect(standings(roundIn(beside))).toEqual(standings(roundIn(filesOf([copy]))));
    });
  });
});
