import axe from 'axe-core';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { formFile } from '../../src/form/pack.js';
import { edited, item, review } from '../support/builders.js';
import { emptyForm, everyKindOfQuestion, fragmentWith, PULL, plainReview } from '../support/form.js';
import { hostileText } from '../support/generators.js';
import { codesOf, folderWith, reportOn } from '../support/harness.js';
import { asShown } from '../support/hostile.js';
import { actionsIn, formRig } from './form-tab.js';

const { host, openPhone, linkTo } = await formRig();

async function opened(asked = everyKindOfQuestion(), options = {}) {
  const phone = await openPhone(options);
  await phone.open(linkTo(asked));
  return phone;
}

describe('answering', () => {
  test('opens with what is asked, shows each kind of question, and preselects nothing', async () => {
    const { text, pressed, question } = await opened();
    expect(await text()).toMatch(
      /^7 questions\s+Refund rules\s+Are these the rules.*Do refunds go to the card\?.*not drawn here/s,
    );
    expect(await question(1).locator('pre').innerText()).toBe('| Paid | Left |\n| 50 | 30 |');
    expect(await question(2).innerText()).toMatch(/Expected\s+No refund over 500/);
    expect(await question(5).innerText()).toMatch(/About card\s+Recommended.*It is expected\..*About credit/s);
    expect(await question(6).innerText()).toContain('“Agree” means that the concern is real');
    expect(await question(7).innerText()).toMatch(
      /Delete the test orders.*Staging only.*Medium.*Expires.*January 2099|December 2098/s,
    );
    expect([await pressed(), await text()]).toEqual([[], expect.stringContaining('0 of 7 answered')]);
  });

  test('twelve questions take twelve taps whatever the verdicts, and two more copy the block', async () => {
    const { tab, answer, press, copy, requests } = await opened(plainReview(12));
    await tab.evaluate('taps = 0; addEventListener("pointerdown", () => taps++)');
    const verdicts = Array.from({ length: 12 }, (_, n) => ['Agree', 'Disagree', 'Partly agree'][n % 3]);
    for (const [n, verdict] of verdicts.entries()) await answer(n + 1, verdict);
    await press('Finish');
    expect((await copy()).split('\n').slice(1)).toEqual(verdicts.map((verdict, n) => `${n + 1} ${verdict}`));
    expect([await tab.evaluate('taps'), requests]).toEqual([14, [PULL.url]]);
  });

  test('the block states only what was answered or taken back, and taking back keeps a note', async () => {
    const { answer, press, note, lines, button, text } = await opened();
    await press('Finish');
    expect([await button(/^Copy/).isDisabled(), await text()]).toEqual([
      true,
      expect.stringContaining('nothing to send'),
    ]);
    await press('Back');
    for (const number of [1, 2, 3]) await answer(number, 'Agree');
    await answer(2, 'Agree');
    await note(3, 'Only on the PDF.');
    await press('Clear, question 3');
    await press('Add a note, question 4');
    expect(await lines()).toEqual(['1 Agree', '2 unset', '3: Only on the PDF.']);
    await note(3, '');
    await answer(3, 'Agree');
    expect((await lines()).at(-1)).toBe('3 Agree:');
  });

  test('says how to be rid of a point that was copied, and then renamed or removed', async () => {
    const { tab, press, copy, text, reload } = await opened();
    const lastScreen = async () => {
      await press('Finish');
      const shown = await text();
      await press('Back');
      return shown;
    };
    await press('Add a point of your own');
    await tab.getByLabel('In a few words').fill('Gift cards');
    await press('Finish');
    await copy();
    await press('Back');
    await tab.getByLabel('More about it').fill('Nobody mentions them.');
    expect(await lastScreen()).not.toContain('/rounds withdraw');
    await tab.getByLabel('In a few words').fill('Vouchers');
    expect(await lastScreen()).toMatch(/“Gift cards”.*\/rounds withdraw/);
    tab.once('dialog', (dialog) => dialog.accept());
    await press('Remove your point 1');
    await reload();
    expect(await lastScreen()).toMatch(/“Gift cards”.*\/rounds withdraw/);
  });

  test('shows a table in a body as a table', async () => {
    const body = '| Amount | Who |\n| :-- | --- |\n| Over 500 | <b>Sam</b> \\| Noor |\n| | Nobody |';
    const { tab } = await opened(review('refunds', [item('limit', { body })]));
    expect([await tab.locator('th').allInnerTexts(), await tab.locator('td').allInnerTexts()]).toEqual([
      ['Amount', 'Who'],
      ['Over 500', '<b>Sam</b> | Noor', '', 'Nobody'],
    ]);
  });

  test('reads the answers back gaps first, and leads from each to its question', async () => {
    const { tab, answer, press, note, text, button } = await opened();
    await answer(1, 'Agree');
    await answer(2, 'Not sure');
    await answer(4, 'Disagree');
    await note(4, 'Too high.');
    await answer(5, /About credit/);
    await answer(6, 'Agree');
    await press('Finish');
    expect((await text()).replace(/\s+/g, ' ')).toMatch(
      /Skipping is not agreeing.*Problems \(2\) 4 About fee Disagree Too high\. 6 About fraud Agree: the concern is real Not answered \(2\) 3 .* 7 .*Left open \(1\) 2 .*Settled \(2\) 1 .*About credit \(not the recommended one\)/,
    );
    await press(/About purge/);
    await button('Finish').waitFor();
    expect(await tab.evaluate('document.activeElement.id')).toBe('question-7');
    await press('Finish');
    await tab.goBack();
    await button('Finish').waitFor();
  });

  test('"Next" skips to each unanswered question in turn, and round to the first', async () => {
    const { tab, answer, press } = await opened(plainReview(12));
    for (const number of [2, 3, 4, 6, 7, 8, 9, 10]) await answer(number, 'Agree');
    await tab.evaluate('scrollTo(0, 0)');
    const visited = [];
    while (visited.length < 5) {
      await press('Next unanswered question');
      visited.push(await tab.evaluate('document.activeElement.id'));
    }
    expect(visited).toEqual([1, 5, 11, 12, 1].map((number) => `question-${number}`));
  });

  test('can be answered and copied by keyboard alone', async () => {
    const { tab, context } = await opened();
    const use = async (name, key = 'Enter') => {
      for (let presses = 0; ; presses++) {
        expect(presses, `Tab never reaches ${name}`).toBeLessThan(60);
        await tab.keyboard.press('Tab');
        const focused = await tab.evaluate('document.activeElement.ariaLabel ?? document.activeElement.innerText');
        if (focused.includes(name) && (await tab.evaluate('document.activeElement.tagName')) === 'BUTTON') break;
      }
      await tab.keyboard.press(key);
    };
    await use('Agree', 'Space');
    await use('Add a note, question 1');
    await tab.keyboard.type('Yes, gladly.');
    await use('Disagree');
    await use('Clear, question 2');
    await use('Partly agree');
    await use('Ask the author, question 3');
    await tab.keyboard.press('Enter');
    await use('About credit');
    await use('Decline');
    await use('Add a point of your own');
    await tab.keyboard.type('Gift cards');
    await use('Finish');
    const pullRequest = context.waitForEvent('page');
    await use('Copy and open the pull request');
    await (await pullRequest).close();
    expect((await tab.evaluate('navigator.clipboard.readText()')).split('\n').slice(1)).toEqual([
      '1 Agree: Yes, gladly.',
      '2 Partly agree',
      '3 explain',
      '5 b',
      '7 decline',
      '+ Gift cards',
    ]);
  });

  test('an approval that has expired cannot be given, and one given before is not sent', async () => {
    const { tab, open, answer, reload, button, question, lines } = await openPhone();
    await tab.clock.setFixedTime('2030-01-01T00:00:00Z');
    await open(linkTo(everyKindOfQuestion('2030-01-02T00:00:00Z')));
    await answer(7, 'Approve');
    await tab.clock.setFixedTime('2030-01-03T00:00:00Z');
    await reload();
    expect(await button('Approve').isDisabled()).toBe(true);
    expect(await question(7).innerText()).toContain('expired since you approved it');
    expect(await lines()).toEqual(['7 unset']);
  });

  test.each([
    ['is too long', 'a'.repeat(4001), 'Shorten it'],
    ['holds a secret', `ghp_${'a'.repeat(36)}`, 'a GitHub token'],
  ])('a note that %s is kept whole, and must be mended before anything is sent', async (_, words, message) => {
    const { note, press, question, button, text } = await opened();
    await note(2, words);
    expect(await question(2).innerText()).toContain(message);
    await press('Finish');
    expect([await button(/^Copy/).isDisabled(), await text()]).toEqual([true, expect.stringContaining(message)]);
    await press('Question 2');
    expect(await question(2).getByRole('textbox').inputValue()).toBe(words);
  });

  test('answers that are too long for a comment are offered as a file', async () => {
    const { note, press, text, download, button } = await opened(plainReview(17));
    for (let number = 1; number <= 17; number++) await note(number, 'word '.repeat(799));
    await press('Finish');
    expect([await text(), await button(/^Copy/).count()]).toEqual([
      expect.stringContaining('too long for one comment'),
      0,
    ]);
    expect(JSON.parse((await download('Ada')).text).responses[16].note).toHaveLength(3994);
  });

  test('where the clipboard is refused, the text is selected and the pull request waits behind a link', async () => {
    const { tab, answer, press, requests } = await opened(plainReview(20), { permissions: [] });
    await tab.evaluate(
      'navigator.clipboard.writeText = () => Promise.reject(new DOMException("", "NotAllowedError")); 0',
    );
    await answer(1, 'Agree');
    await press('Finish');
    await press('Copy and open the pull request');
    await tab.getByText('did not allow copying').waitFor();
    expect(await tab.evaluate('getSelection().toString()')).toMatch(/^\/rounds answer [0-9a-f]{16}\n1 Agree$/);
    const { y, height } = await tab.getByLabel('The text to paste').boundingBox();
    expect([y > 0, y + height < (await tab.locator('footer').boundingBox()).y, requests]).toEqual([true, true, []]);
    expect(await tab.getByRole('link', { name: 'the pull request on github.example' }).getAttribute('href')).toBe(
      PULL.url,
    );
  });
});

describe('what the browser keeps', () => {
  test('survives a closed tab, follows another tab, and belongs to one pull request', async () => {
    const first = await opened();
    const second = actionsIn(await first.context.newPage());
    await second.open(linkTo(everyKindOfQuestion()));
    await first.answer(1, 'Agree');
    await second.tab.getByText('1 of 7').waitFor();
    await second.answer(2, 'Disagree');
    await second.tab.close();
    await first.open(linkTo(everyKindOfQuestion()));
    expect([await first.pressed(), await first.tab.evaluate('document.activeElement.id')]).toEqual([
      ['Agree', 'Disagree'],
      'question-3',
    ]);
    await first.open(linkTo(everyKindOfQuestion(), { pull: { ...PULL, url: `${PULL.url}0` } }));
    expect(await first.pressed()).toEqual([]);
  });

  test('is not written over by a tab that slept through the changes of another', async () => {
    const asleep = await openPhone();
    await asleep.tab.addInitScript('addEventListener("storage", (event) => event.stopImmediatePropagation())');
    await asleep.open(linkTo(plainReview(2)));
    const awake = actionsIn(await asleep.context.newPage());
    await awake.open(linkTo(plainReview(2)));
    await awake.note(1, 'Keep this.');
    await asleep.tab.waitForFunction('localStorage.length > 0');
    await asleep.answer(2, 'Agree');
    expect(await asleep.lines()).toEqual(['1: Keep this.', '2 Agree']);
  });

  test('after an edit, unchanged questions keep their answers, changed ones their notes, and no word is lost', async () => {
    const { tab, answer, note, question, lines, press, text } = await opened(plainReview(3));
    for (const number of [1, 2, 3]) {
      await answer(number, 'Agree');
      await note(number, `On rule ${number}.`);
    }
    const [first, second] = plainReview(3).items;
    // Only the fragment differs, as when the newer link is pasted into this tab.
    await tab.goto(linkTo(review('refunds', [item('new'), { ...second, summary: 'Something else.' }, first])));
    await tab.getByText('About new').waitFor();
    expect(await question(2).innerText()).toContain('has changed since you answered');
    expect(await lines()).toEqual(['2: On rule 2.', '3 Agree: On rule 1.']);
    await press('Finish');
    expect(await text()).toMatch(/is not sent.*About rule-3\s+On rule 3\./s);
  });

  test('with storage switched off, the form says so and still works', async () => {
    const { tab, open, answer, lines, text, trouble } = await openPhone();
    await tab.addInitScript(
      'Object.defineProperty(window, "localStorage", { get() { throw new DOMException("", "SecurityError") } })',
    );
    await open(linkTo(plainReview(2)));
    await answer(1, 'Agree');
    expect(await text()).toContain('not keeping your answers');
    expect([await lines(), trouble]).toEqual([['1 Agree'], []]);
  });
});

describe('a form in a file', () => {
  test('works from a disk, asks for a name, and gives feedback that fits the review', async () => {
    const asked = everyKindOfQuestion();
    const folder = folderWith({ 'form.html': formFile(emptyForm(), { review: asked, carried: [] }) });
    const { tab, open, answer, press, download, trouble } = await openPhone();
    await open(`file://${folder}/form.html`);
    await answer(1, 'Disagree');
    const saved = await tab.content();
    await press('Finish');
    await press('Download feedback.json');
    expect(await tab.evaluate('document.activeElement.matches("input:invalid")')).toBe(true);
    const { name, text } = await download('Ada');
    expect([name, JSON.parse(text).respondent, trouble]).toEqual(['feedback.json', { name: 'Ada' }, []]);
    const report = reportOn({ 'refunds.review.json': asked, [name]: text, 'saved.review.html': saved });
    expect([codesOf(report).filter((code) => !code.startsWith('warning')), report.reviews[0].copies.length]).toEqual([
      [],
      1,
    ]);
  });

  test('offers only the comment where a title had a secret, since the file would not fit', async () => {
    const { answer, press, text, button } = await opened(
      review('keys', [item('key', { title: `Use ghp_${'a'.repeat(36)}` })]),
    );
    await answer(1, 'Agree');
    await press('Finish');
    expect(await text()).toMatch(/Use \[masked\].*no file to download/s);
    expect([await button(/^Download/).count(), await button(/^Copy/).isEnabled()]).toEqual([0, true]);
  });
});

/** The form's links to a review in which every text is `text`, with what was said in the round before. */
function linkWith(text) {
  const asked = edited(everyKindOfQuestion(), (whole) => {
    const examples = [{ name: text, what: text, shows: text, source: text }];
    const brief = { question: text, explains: text, recommendation: text, risks: [text], examples };
    Object.assign(whole, { title: text, subtitle: text, ask: text, intro: text, afterwards: text, brief });
    whole.fields[0].label = text;
    for (const option of whole.verdictSet.options) Object.assign(option, { label: text, hint: text });
    for (const section of whole.sections) Object.assign(section, { label: text, description: text });
    whole.sections[0].recommended.why = text;
    for (const each of whole.items)
      Object.assign(each, {
        ...{ title: text, summary: text, body: text, ref: text, reply: text, fields: { expect: text }, examples },
        step: { goal: text, outcomes: [{ label: text, effect: text, because: text, canNow: text }] },
        affects: [{ decision: { review: 'a', itemId: 'b', title: text, verdict: text }, effect: 'extends', why: text }],
        approval: each.approval && { ...each.approval, action: text, scope: text, preview: text },
      });
  });
  const said = [{ round: 1, copy: 'A', respondent: text, label: text, note: text }];
  return linkTo(asked, { carried: [{ id: 'voucher', earlier: said[0], said }] });
}

/** Calls `look` on the questions, with everything opened and answered, and then on the last screen. */
async function onEachScreen({ tab, open, question, press, note }, text, look) {
  await open(linkWith(text));
  await tab.$$eval('details', (folds) => folds.map((fold) => fold.toggleAttribute('open', true)));
  for (const [number, nth] of [
    [1, 0],
    [2, 1],
    [3, 2],
    [5, 0],
    [7, 0],
  ])
    await question(number).locator('[aria-pressed]').nth(nth).tap();
  await note(2, text);
  await press('Ask the author, question 3');
  await press('Explain this');
  await press('Add a point of your own');
  await tab.getByLabel('In a few words').fill(text);
  await look();
  await press('Finish');
  await look();
  await tab.evaluate('localStorage.clear()');
}

describe('on every screen', () => {
  test.each([
    ['light', 360],
    ['dark', 360],
    ['light', 1200],
  ])('axe finds no violation in %s at %i px', async (colorScheme, width) => {
    const phone = await openPhone({ colorScheme, width });
    const look = async () => {
      await phone.tab.evaluate(axe.source);
      const { violations, passes } = await phone.tab.evaluate('axe.run({ preload: false })');
      expect(violations).toEqual([]);
      expect(passes.map(({ id }) => id)).toContain('color-contrast');
    };
    await onEachScreen(phone, 'Plain', look);
    await phone.open(`${host.url}#1.cut`);
    await look();
  });

  test('nothing overflows at 360 px, even a word of 40 wide letters, and each button is large enough for a thumb', async () => {
    const phone = await openPhone();
    await onEachScreen(phone, 'W'.repeat(40), async () => {
      expect(await phone.tab.evaluate('document.documentElement.scrollWidth')).toBe(360);
      const heights = await phone.tab.$$eval('button', (all) => all.map(({ offsetHeight }) => offsetHeight));
      expect(Math.min(...heights)).toBeGreaterThanOrEqual(44);
    });
  });

  test('hostile text in every field stays text, and no request leaves the page', async () => {
    const phone = await openPhone();
    const read = async (text) => {
      const screens = [];
      await onEachScreen(phone, text, async () => {
        const elements = await phone.tab.$$eval('body *', (all) =>
          all.map((each) => `${each.tagName} ${each.getAttributeNames().sort()}`),
        );
        screens.push([...new Set(elements)].filter((each) => !/^(DETAILS|SUMMARY)/.test(each)).sort());
        expect((await phone.text()).replace(/\s+/g, ' ')).toContain(asShown(text));
      });
      return screens;
    };
    const plain = await read('Plain');
    host.requests.length = 0;
    const markup = ['"><img src=x onerror=alert(1)>', '</title></script><script>a()</script>', 'javascript:alert(1)'];
    const texts = [...markup, ...fc.sample(hostileText, { seed: 8, numRuns: 4 })];
    for (const text of texts) expect(await read(text)).toEqual(plain);
    expect([phone.trouble, phone.requests, host.requests]).toEqual([[], [], texts.map(() => '/form')]);
  });

  test('the policy would stop a request or a script that got into the page', async () => {
    const { tab } = await opened();
    host.requests.length = 0;
    expect(await tab.evaluate('fetch("/form?leak").catch(() => "stopped")')).toBe('stopped');
    await tab.evaluate(
      'document.body.append(Object.assign(document.createElement("script"), { text: "document.title = 1" }))',
    );
    expect([await tab.title(), host.requests]).toEqual(['Refund rules', []]);
  });

  test('links go only to the pull request and to files in its repository', async () => {
    const refs = ['docs/plan.md#L12-L30@3fa9c2d1', '../../../x/y.md#L1-L2@3fa9c2d1', 'https://elsewhere.example/'];
    const { tab } = await opened(
      review(
        'refunds',
        refs.map((ref, n) => item(`rule-${n}`, { ref })),
      ),
    );
    expect(await tab.$$eval('a', (links) => links.map(({ href }) => href))).toEqual([
      `https://github.example/acme/shop/blob/${PULL.head}/docs/plan.md?plain=1#L12-L30`,
    ]);
  });
});

test.each([
  ['no fragment', () => host.url, 'has no questions'],
  ['its end cut off', () => linkTo(plainReview(3)).slice(0, -9), 'cut short or damaged'],
  ['a later version', () => linkTo(plainReview(3)).replace('#1.', '#2.'), 'needs a newer form'],
  ['200 MiB inside', () => `${host.url}#${fragmentWith(' '.repeat(200 * 2 ** 20))}`, 'holds too much'],
])('a link with %s gets a plain message', async (_, link, message) => {
  const { open, text, trouble } = await openPhone();
  await open(link());
  expect([await text(), trouble]).toEqual([expect.stringContaining(message), []]);
});
