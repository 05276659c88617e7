import { expect, test } from 'vitest';
import { TWO_COPIES } from '../../support/builders.js';
import { folderWith } from '../../support/harness.js';
import { cli } from '../../support/process.js';

test('tells the rounds of the example, oldest first, and ends with the recommendations', async () => {
  const { code, stdout } = await cli(['log', 'examples/two-rounds']);
  expect(code).toBe(0);
  expect(stdout).toMatch(
    /author's turn.*Round 1.*by Support on 2026-12-03 09:30 UTC.*Round 2.*Gaps \(1\).*since round 1, 2026-12-03/s,
  );
  expect(stdout).toMatch(/Recommendations: 0 followed, 1 overruled.\n$/);
});

test.each(['text', 'markdown', 'json'])('in %s, names a faulty file, tells the rest and exits 0', async (format) => {
  const cwd = folderWith({ ...TWO_COPIES, 'cut.feedback.json': '{"protocol": "letmeshowyousomething/feedback",' });
  const { code, stdout } = await cli(['log', '--format', format], { cwd });
  expect(code).toBe(0);
  for (const words of ['cut.feedback.json', 'Refund rules', 'maintainer']) expect(stdout).toContain(words);
});

test('says so where there is nothing to tell', async () => {
  const cwd = folderWith({});
  expect(await cli(['log'], { cwd })).toMatchObject({ code: 0, stdout: 'Review log: no rounds were found\n' });
  expect(JSON.parse((await cli(['log', '--format', 'json'], { cwd })).stdout)).toEqual({
    version: 1,
    chains: [],
    otherChoices: [],
    faults: [],
    recommendations: { followed: 0, overruled: 0 },
  });
});

test('exits 2 on a path that does not exist', async () => {
  expect(await cli(['log', 'nowhere'])).toMatchObject({
    code: 2,
    stdout: '',
    stderr: expect.stringContaining('nowhere'),
  });
});
