import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, vi } from 'vitest';
import { createBot } from '../../src/bot/bot.js';
import { taskForEvent } from '../../src/bot/events.js';
import { inspectPull } from '../../src/bot/inspect-pull.js';
import { runTask } from '../../src/bot/run-task.js';
import { createSetUp } from '../../src/bot/set-up.js';
import { filesToCommit } from '../../src/draft/files-to-commit.js';
import { openForge } from '../../src/forge/open.js';
import { scopeOf } from '../../src/gate/scope.js';
import { assess } from '../../src/library.js';
import { settingsFrom } from '../../src/settings/settings.js';
import { deliver, webhookOf } from '../fake-github/app.js';
import { bytesOf } from '../fake-github/git.js';
import { FakeGitHub } from '../fake-github/server.js';
import { REPOSITORY, WEB } from '../fake-github/world.js';
import { launchApp } from './app.js';
import { writeFiles } from './checkout.js';

export const NOW = new Date('2026-12-10T12:00:00Z');

export async function startGitHub(options = {}) {
  const github = await FakeGitHub.start(options);
  onTestFinished(() => github.stop());
  return github;
}

/** A folder with these files, removed when the test ends. */
export function folderWith(files) {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'rounds-')));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return writeFiles(folder, files);
}

export function forgeOn(github, token = 'actions-token', timeoutMs = 20_000) {
  const retryPolicy = { timeoutMs, retryDelayMs: 0 };
  return openForge({ where: { owner: 'acme', repo: 'shop' }, token, apiUrl: github.apiUrl, retryPolicy });
}

/** Handles an event in this process, as the Action and the App do. */
export async function runBot(
  github,
  { name, payload },
  { token = 'actions-token', timeoutMs = 20_000, ...inputs } = {},
) {
  const options = {
    forge: forgeOn(github, token, timeoutMs),
    repositoryUrl: `${WEB}/${REPOSITORY}`,
    now: NOW.getTime(),
  };
  const setUp = createSetUp(options, (setting) => inputs[setting] || undefined);
  const results = [];
  for await (const result of runTask(setUp, taskForEvent(name, payload))) results.push(result);
  return results[0];
}

/** The report on files given by path. */
export function reportOn(files, options = {}) {
  return assess(
    Object.entries(files).map(([path, content]) => ({ path, content: bytesOf(content) })),
    { now: NOW, ...options },
  );
}

/** A report's findings as codes, with warnings marked. */
export function codesOf({ findings }) {
  return findings.map(({ code, severity }) => (severity === 'error' ? code : `warning ${code}`));
}

export const idsOf = (entries) => entries.map(({ id }) => id);

/** Waits for something that happens in its own time. The limit only stops a test that has failed. */
export const until = (assertion) => vi.waitFor(assertion, { timeout: 40_000, interval: 20 });

/** The built App, killed when the test ends. `handle` delivers an event or a webhook, and waits for one run to end. */
export async function startApp(host, env = {}) {
  const app = await launchApp(host, env);
  onTestFinished(() => app.stop('SIGKILL'));
  const checked = () => app.logs.filter(({ msg }) => msg === 'checked').length;
  const handle = async (event) => {
    const before = checked();
    expect(await deliver(host, event.guid ? event : webhookOf(event))).toBe(202);
    await until(() => expect(checked()).toBeGreaterThan(before));
  };
  return { app, handle };
}

/** What `sync` would write for a pull request, in the form that `push` takes. */
export async function filesToSync(github, pull, inputs = {}) {
  const settings = settingsFrom((setting) => inputs[setting]);
  const bot = createBot({
    forge: forgeOn(github),
    settings,
    repositoryUrl: `${WEB}/${REPOSITORY}`,
    now: NOW.getTime(),
  });
  const { files, conversation } = await inspectPull(bot, await bot.forge.readPull(pull.number));
  return Object.fromEntries(filesToCommit(scopeOf(files, conversation)).map(({ path, content }) => [path, content]));
}
