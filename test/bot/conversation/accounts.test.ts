import { expect, test } from 'vitest';
import { readMarker, replyMarker } from '../../../src/bot/conversation/markers.js';
import { asked } from '../../support/asked.js';
import { codesOf } from '../../support/harness.js';

const fileOf = (login) => `reviews/refunds.${login}.feedback.json`;

test.each([true, false])('a renamed account amends its own answers, with GraphQL: %s', async (hasGraphql) => {
  const { github, answer, sync, toSync } = await asked({ hasGraphql });
  await answer();
  await sync();
  github.rename('tess', 'theresa');
  expect(codesOf(await answer('2 partly', 'theresa'))).toEqual(['answers-are-committed']);
  expect(await toSync()).toEqual({
    [fileOf('tess')]: null,
    [fileOf('theresa')]: expect.stringContaining('Customers lose'),
  });
  expect(await sync()).toMatchObject({ findings: [], reviews: [{ copies: [{ respondent: 'theresa' }] }] });
});

test("where a receipt has no account, its command's comment tells whose it is", async () => {
  const { github, pull, answer } = await asked();
  await answer();
  const { command, receipt } = readMarker(pull.replies[0].body);
  pull.replies[0].body = replyMarker('review-rounds', command, { ...receipt, account: undefined });
  github.rename('tess', 'theresa');
  expect((await answer('2 partly', 'theresa')).reviews[0].copies).toHaveLength(1);
});

test.each([
  ['theresa', ''],
  ['maya', 'theresa'],
  ['maya', 'tess'],
])('after a change of login, %s can post "/rounds withdraw %s"', async (who, words) => {
  const { github, pull, run, answer } = await asked();
  await answer();
  github.rename('tess', 'theresa');
  expect((await run(pull.say(who, `/rounds withdraw ${words}`))).reviews[0].copies).toEqual([]);
});

test('whoever takes over a login is another person', async () => {
  const { github, pull, run, answer, toSync } = await asked();
  await answer();
  github.rename('tess', 'theresa');
  github.roles.set('tess', 'triage');
  expect((await run(pull.say('tess', '/rounds withdraw tess'))).reviews[0].copies).toHaveLength(1);
  expect((await answer('1 agree')).reviews[0].copies).toHaveLength(2);
  expect(Object.keys(await toSync())).toHaveLength(2);
});
