import { execFileSync } from 'node:child_process';
import { chownSync } from 'node:fs';
import { dirname } from 'node:path';
import { vi } from 'vitest';
import { bytesOf } from '../fake-github/git.js';
import { folderWith } from '../support/harness.js';
import { runAction } from '../support/runner.js';
import { freePort, program, startServer } from './rigs.js';

const NOBODY = 65_534;
const REPO = '/repos/acme/shop';

function settingsFor(port) {
  return `[server]
HTTP_ADDR = 127.0.0.1
HTTP_PORT = ${port}
ROOT_URL = http://127.0.0.1:${port}/
OFFLINE_MODE = true
DISABLE_SSH = true
[database]
DB_TYPE = sqlite3
[security]
INSTALL_LOCK = true
[cron.update_checker]
ENABLED = false
[api]
DEFAULT_GIT_TREES_PER_PAGE = 4
MAX_RESPONSE_ITEMS = 2
`;
}

/** A Gitea on loopback with one protected repository. Its pages are tiny, so that every list has several. */
export async function startGitea() {
  const port = await freePort();
  const home = folderWith({ 'app.ini': settingsFor(port) });
  const account = process.getuid() === 0 ? { uid: NOBODY, gid: NOBODY } : {};
  if (account.uid) for (const path of [home, `${home}/app.ini`]) chownSync(path, NOBODY, NOBODY);
  const options = {
    ...account,
    cwd: home,
    env: { HOME: home, PATH: `${dirname(program('git'))}:/usr/bin:/bin` },
  };
  const common = ['--config', `${home}/app.ini`, '--work-path', home];
  const admin = (...args) => execFileSync(program('gitea'), [...common, ...args], { ...options, encoding: 'utf8' });

  admin('migrate');
  const tokens = {};
  for (const name of ['acme', 'rounds', 'maya', 'will', 'rita']) {
    const created = admin(
      'admin',
      'user',
      'create',
      '--username',
      name,
      '--email',
      `${name}@shop.example`,
      '--random-password',
      '--must-change-password=false',
      '--access-token',
      '--access-token-scopes',
      'all',
    );
    tokens[name] = /\b[0-9a-f]{40}\b/.exec(created)[0];
  }
  startServer(program('gitea'), [...common, 'web'], options);

  const origin = `http://127.0.0.1:${port}`;
  const send = (who, method, path, body = undefined) =>
    fetch(`${origin}/api/v1${path}`, {
      method,
      headers: { authorization: `token ${tokens[who]}`, 'content-type': 'application/json' },
      body: body && JSON.stringify(body),
    });
  const call = async (...request) => {
    const reply = await send(...request);
    const text = await reply.text();
    if (!reply.ok) throw new Error(`${request[1]} ${request[2]}: ${reply.status} ${text}`);
    return text && JSON.parse(text);
  };
  const patiently = (attempt) => vi.waitFor(attempt, { timeout: 60_000, interval: 200 });

  await patiently(() => call('acme', 'GET', '/version'));
  await call('acme', 'POST', '/user/repos', { name: 'shop', auto_init: true, default_branch: 'main' });
  for (const [name, permission] of [
    ['rounds', 'admin'],
    ['maya', 'admin'],
    ['will', 'write'],
    ['rita', 'read'],
  ])
    await call('acme', 'PUT', `${REPO}/collaborators/${name}`, { permission });
  await call('acme', 'POST', `${REPO}/branch_protections`, {
    rule_name: 'main',
    enable_status_check: true,
    status_check_contexts: ['review-rounds'],
  });

  let branches = 0;
  async function openPull(files, inputs = {}) {
    const branch = `topic-${++branches}`;
    const changes = Object.entries(files).map(async ([path, content]) => {
      const { sha } = await (await send('will', 'GET', `${REPO}/contents/${path}`)).json();
      return {
        path,
        sha,
        operation: content === null ? 'delete' : sha ? 'update' : 'create',
        content: content === null ? undefined : bytesOf(content).toString('base64'),
      };
    });
    await call('will', 'POST', `${REPO}/contents`, {
      branch: 'main',
      new_branch: branch,
      files: await Promise.all(changes),
    });
    return openFrom(branch, inputs);
  }
  async function openFrom(branch, inputs = {}, base = 'main') {
    const pull_request = await patiently(() =>
      call('will', 'POST', `${REPO}/pulls`, { head: branch, base, title: branch }),
    );
    const { number } = pull_request;
    const run = (event = { name: 'pull_request', payload: { pull_request } }) =>
      runAction({ apiUrl: `${origin}/api/v1`, graphqlUrl: '' }, event, {
        inputs: { token: tokens.rounds, ...inputs },
        env: { GITHUB_SERVER_URL: origin },
      });
    /** No run sees it. */
    async function commit(path, content) {
      const { sha } = await (await send('will', 'GET', `${REPO}/contents/${path}?ref=${branch}`)).json();
      const written = await call('will', sha ? 'PUT' : 'POST', `${REPO}/contents/${path}`, {
        branch,
        sha,
        content: bytesOf(content).toString('base64'),
      });
      await patiently(async () => {
        const [newest] = await call('will', 'GET', `${REPO}/pulls/${number}/commits`);
        if (newest.sha !== written.commit.sha) throw new Error('The pull request does not have the commit yet.');
      });
    }
    return {
      run,
      commit,
      async push(path, content) {
        await commit(path, content);
        return run();
      },
      close: () => call('will', 'PATCH', `${REPO}/pulls/${number}`, { state: 'closed' }),
      number,
      branch,
      comments: () => call('will', 'GET', `${REPO}/issues/${number}/comments`),
      async say(who, body) {
        await call(who, 'POST', `${REPO}/issues/${number}/comments`, { body });
        return run({ name: 'issue_comment', payload: { issue: { number, pull_request: {} } } });
      },
      async review(who, body) {
        await call(who, 'POST', `${REPO}/pulls/${number}/reviews`, { body, event: 'COMMENT' });
        return run({ name: 'pull_request_review', payload: { pull_request } });
      },
      /** Gitea also answers 405 while it is still working out whether the branch merges. */
      merge: (Do = 'merge') =>
        patiently(async () => {
          const reply = await send('will', 'POST', `${REPO}/pulls/${number}/merge`, { Do });
          const text = await reply.text();
          if (/try again later/i.test(text)) throw new Error(text);
          return { status: reply.status, text };
        }),
    };
  }
  function clone() {
    const folder = folderWith({});
    execFileSync(program('git'), ['clone', '--quiet', `${origin}/acme/shop.git`, folder], { env: { HOME: folder } });
    return folder;
  }
  return { origin, tokens, openPull, openFrom, clone, call: (...request) => call('acme', ...request) };
}
