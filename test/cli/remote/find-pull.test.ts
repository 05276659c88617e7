import { describe, expect, test } from 'vitest';
import { repositoryAt } from '../../../src/cli/remote/remotes.js';
import { guessOrigin, serverFor } from '../../../src/cli/remote/server.js';
import { git, hasGit } from '../../support/checkout.js';
import { chosenCheckout } from '../../support/chosen-checkout.js';
import { startGitHub } from '../../support/harness.js';
import { ROOT } from '../../support/process.js';

test.each([
  ['https://github.com/acme/shop', 'https://github.com'],
  ['https://maya:secret@www.GitHub.com/acme/shop.git/', 'https://github.com'],
  ['git@github.com:acme/shop.git', 'https://github.com'],
  ['ssh://git@ssh.github.com:443/acme/shop.git', 'https://github.com'],
  ['work:acme/shop', 'https://github.com'],
  ['ssh://git@git.example:2222/acme/shop', 'https://git.example'],
  ['https://git.example:8443/gitea/acme/shop.git', 'https://git.example:8443'],
  ['../acme/shop', undefined],
  ['C:/acme/shop', undefined],
  ['file:///acme/shop', undefined],
])('the remote %s is on %s', (address, origin) => {
  const resolveAlias = (host) => (host === 'work' ? 'github.com' : host);
  expect(repositoryAt(address, resolveAlias)).toEqual(origin && { origin, owner: 'acme', repo: 'shop' });
});

test.each([
  ['https://github.com', { GH_TOKEN: 'a', GH_ENTERPRISE_TOKEN: 'b' }, 'https://api.github.com', 'a'],
  [
    'https://github.com',
    { LOGGED_IN_TO: 'github.com', GH_ENTERPRISE_TOKEN: 'b' },
    'https://api.github.com',
    'maya-token',
  ],
  [
    'http://git.example',
    { GH_HOST: 'git.example', GH_TOKEN: 'a', GH_ENTERPRISE_TOKEN: 'b' },
    'https://git.example/api/v3',
    'b',
  ],
  ['https://github.com', { GITHUB_TOKEN: 'b', GH_TOKEN: 'a' }, 'https://api.github.com', 'a'],
  ['https://acme.ghe.com', { GITHUB_TOKEN: 'b', GH_TOKEN: 'a' }, 'https://api.acme.ghe.com', 'a'],
  [
    'https://git.example',
    { GITHUB_API_URL: 'https://git.example/api/v3', GITHUB_TOKEN: 'a', GH_ENTERPRISE_TOKEN: 'b' },
    'https://git.example/api/v3',
    'b',
  ],
  ['https://acme.ghe.com', { LOGGED_IN_TO: 'acme.ghe.com' }, 'https://api.acme.ghe.com', 'maya-token'],
  [
    'https://other.example',
    { GITHUB_API_URL: 'https://git.example/api/v1', GH_TOKEN: 'a' },
    'https://git.example/api/v1',
    'a',
  ],
])('the server for %s with %j', (origin, env, apiUrl, token) => {
  expect(serverFor(origin, { PATH: `${ROOT}test/support/bin`, ...env })).toMatchObject({ apiUrl, token });
});

describe.each([
  ['GH_HOST', { GH_HOST: 'Acme.ghe.com' }, []],
  ['GITHUB_SERVER_URL', { GITHUB_SERVER_URL: 'https://acme.ghe.com/' }, []],
  ['a remote', {}, [repositoryAt('https://acme.ghe.com/acme/other')]],
])('where %s is on ghe.com', (_, named, remotes) => {
  const env = { PATH: `${ROOT}test/support/bin`, GH_TOKEN: 'for-ghe', ...named };

  test('a bare pull request is asked of that host', () => {
    const origin = guessOrigin({ owner: 'acme', repo: 'shop' }, env, remotes);
    expect(serverFor(origin, env, remotes)).toMatchObject({ apiUrl: 'https://api.acme.ghe.com', token: 'for-ghe' });
  });

  test("github.com gets gh's login and not that token, unless GH_HOST names it", () => {
    const tokenWith = (more) => serverFor('https://github.com', { ...env, ...more }, remotes).token;
    expect(() => tokenWith({})).toThrow('taken to be for "https://acme.ghe.com"');
    expect(tokenWith({ LOGGED_IN_TO: 'github.com' })).toBe('maya-token');
    expect(tokenWith({ GH_HOST: 'github.com' })).toBe('for-ghe');
  });
});

describe.skipIf(!hasGit)('--pr without a value', () => {
  const rename = ['branch', '--move', 'mine'];
  const tracking = (remote, ref) => [
    rename,
    ['config', 'branch.mine.remote', remote],
    ['config', 'branch.mine.merge', ref],
  ];

  test.each([
    ['a branch with another name than its upstream', 'acme', () => tracking('origin', 'refs/heads/topic-1')],
    ['a branch that tracks the pull request', 'acme', () => tracking('origin', 'refs/pull/1/head')],
    [
      'a branch that tracks a fork by its URL',
      'outsider',
      (at) => [
        ['remote', 'set-url', 'origin', `${at}/acme/shop`],
        ...tracking(`${at}/outsider/shop.git`, 'refs/heads/topic-1'),
      ],
    ],
    ['a fork with an upstream', 'outsider', (at) => [['remote', 'add', 'upstream', `${at}/acme/shop`]]],
    [
      'a branch that was started from main',
      'acme',
      () => [
        ['config', 'branch.topic-1.remote', 'origin'],
        ['config', 'branch.topic-1.merge', 'refs/heads/main'],
      ],
    ],
    [
      'a remote that insteadOf spells out',
      'acme',
      (at) => [
        ['config', `url.${at}/.insteadOf`, 'short:'],
        ['remote', 'set-url', 'origin', 'short:acme/shop'],
      ],
    ],
  ])('finds the pull request of %s', async (_, owner, commandsFor) => {
    const { github, cwd, run } = await chosenCheckout({ owner });
    github.openPull({ 'feedback.json': '{' }, { owner: 'stranger' }).branch = 'topic-1';
    for (const command of commandsFor(github.origin)) git(cwd, ...command);
    expect(await run(['check', '--pr'])).toEqual({ code: 0, stdout: expect.stringContaining('maya'), stderr: '' });
  });

  test('asks GITHUB_API_URL about an ssh remote, and does not guess between two pull requests', async () => {
    const { github, cwd, run } = await chosenCheckout();
    git(cwd, 'remote', 'set-url', 'origin', 'git@work:acme/shop.git');
    expect((await run(['check', '--pr'])).stderr).toContain('no token for "localhost"');
    const env = { GITHUB_API_URL: github.apiUrl, GH_TOKEN: 'maya-token' };
    expect((await run(['check', '--pr'], { env })).code).toBe(0);
    github.openPull({ 'other.txt': 'x' }).branch = 'topic-1';
    expect((await run(['check', '--pr'], { env })).stderr).toContain('"acme/shop#1", "acme/shop#2"');
  });

  test("sends no other host's token to one that a remote or a link names", async () => {
    const { github, run } = await chosenCheckout();
    const other = await startGitHub();
    const tokens = { GH_TOKEN: 'maya-token', GITHUB_TOKEN: 'maya-token', GH_ENTERPRISE_TOKEN: 'maya-token' };
    github.forgetRequests();
    for (const link of [[], [`${github.origin}/acme/shop/pull/1`]]) {
      expect((await run(['check', '--pr', ...link], { env: tokens })).stderr).toContain('no token');
      await run(['check', '--pr', ...link], { env: { ...tokens, GITHUB_API_URL: other.apiUrl } });
    }
    expect(github.requests).toEqual([]);
    const env = { GH_HOST: new URL(github.origin).host, GH_ENTERPRISE_TOKEN: 'maya-token' };
    expect((await run(['check', '--pr'], { env })).code).toBe(0);
  });
});
