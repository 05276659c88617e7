import { expect, test } from 'vitest';
import { forgeOn, startGitHub } from '../../support/harness.js';

const MIB = 1024 * 1024;

async function counting() {
  const github = await startGitHub();
  const cost = async (read) => {
    github.forgetRequests();
    await read();
    return github.requests.length;
  };
  return { github, forge: forgeOn(github), cost };
}

test("the base's tree is read once for many pull requests, and their own trees are let go", async () => {
  const { github, forge, cost } = await counting();
  const pulls = Array.from({ length: 8 }, (_, n) => github.openPull({ 'a.txt': `Text ${n}` }));
  for (const { tip, head } of pulls)
    expect(await cost(() => Promise.all([tip, head].map(forge.readTree)))).toBe(head === pulls[0].head ? 2 : 1);
  expect(await cost(() => forge.readTree(pulls[0].head))).toBe(1);
});

test('where listings are cut, a folder that no pull request changes is read once', async () => {
  const { github, forge } = await counting();
  github.pushTo('main', { 'docs/a': 'a', 'docs/b': 'b', 'docs/c': 'c', 'src/a': 'a' });
  github.limits.treeEntries = 3;
  for (let n = 0; n < 8; n++) {
    const { tip, head } = github.openPull({ 'src/a': `Text ${n}` });
    const [, tree] = await Promise.all([tip, head].map(forge.readTree));
    expect([...tree.keys()]).toEqual(['README.md', 'docs/a', 'docs/b', 'docs/c', 'src/a']);
  }
  const { sha } = github.git.listTree(github.tipOf('main')).find(({ path }) => path === 'docs');
  expect(github.requests.filter(({ url }) => url.pathname.endsWith(sha))).toHaveLength(1);
});

test("the base's files are read once for many pull requests, and their own files are let go", async () => {
  const { github, forge, cost } = await counting();
  const [base, ...own] = Array.from({ length: 7 }, (_, n) => {
    const { head } = github.openPull({ file: Buffer.alloc(2 * MIB, n) });
    return { blob: github.git.files(head).get('file').sha, size: 2 * MIB };
  });
  await forge.readBlobs([base]);
  for (const file of own) expect(await cost(() => forge.readBlobs([base, file]))).toBe(1);
  expect(await cost(() => forge.readBlobs([own[0]]))).toBe(1);
});
