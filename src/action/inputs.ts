import { existsSync, readFileSync } from 'node:fs';
import { getInput } from '@actions/core';
import { Octokit } from '@octokit/core';
import { type Bot, createBot } from '../bot/bot.js';
import { taskOf } from '../bot/events.js';
import type { Task } from '../bot/task.js';
import { octokitOptions } from '../forge/github/client.js';
import { retryPolicyFrom } from '../forge/github/transport.js';
import { openForge } from '../forge/open.js';
import { baseUrlOf } from '../forge/urls.js';
import { settingsFrom } from '../settings/settings.js';
import { messageOf, Refusal } from '../support/refusal.js';
import { quote } from '../support/text.js';

function pullNumberFrom(input: string): number | undefined {
  if (input === '') return undefined;
  if (/^#?[1-9]\d{0,8}$/.test(input)) return Number(input.replace('#', ''));
  throw new Refusal(`pull-request: ${quote(input)} is not allowed. Give the number of a pull request, such as 12.`);
}

function readEvent(path: string | undefined): unknown {
  try {
    return path && existsSync(path) ? JSON.parse(readFileSync(path, 'utf8')) : {};
  } catch (thrown) {
    throw new Refusal(`The runner's event cannot be read: ${messageOf(thrown)}. Check GITHUB_EVENT_PATH.`);
  }
}

/** Turns the inputs and the runner's environment into what the bot needs, or refuses before any request is made. */
export function readInputs(env: NodeJS.ProcessEnv): { bot: Bot; task: Task } {
  const settings = settingsFrom((name) => getInput(name));
  const number = pullNumberFrom(getInput('pull-request'));
  const token = getInput('token');
  if (!/^[\x21-\x7e]+$/.test(token))
    throw new Refusal(
      "token: it is empty or not one word. Leave the input out to use the workflow's token, or check that the secret exists.",
    );
  const [, owner, repo] = /^([^/\s]+)\/([^/\s]+)$/.exec(env.GITHUB_REPOSITORY ?? '') ?? [];
  if (!owner || !repo) {
    throw new Refusal(
      'GITHUB_REPOSITORY is not set to owner/name. This is the Action: in a terminal, run "review-rounds check".',
    );
  }
  const apiUrl = baseUrlOf('GITHUB_API_URL', env.GITHUB_API_URL ?? 'https://api.github.com');
  const task = taskOf(env.GITHUB_EVENT_NAME ?? '', readEvent(env.GITHUB_EVENT_PATH), number);

  const retryPolicy = retryPolicyFrom(env);
  const octokit = new Octokit({ ...octokitOptions({ apiUrl, retryPolicy }), auth: token });
  const forge = openForge({
    where: { owner, repo },
    octokit,
    apiUrl,
    retryPolicy,
    graphqlUrl: env.GITHUB_GRAPHQL_URL,
  });
  const repositoryUrl = `${baseUrlOf('GITHUB_SERVER_URL', env.GITHUB_SERVER_URL ?? 'https://github.com')}/${owner}/${repo}`;
  const runId = Number.parseInt(env.GITHUB_RUN_ID ?? '', 10);
  const fullReport = {
    label: 'the job summary',
    url: runId ? `${repositoryUrl}/actions/runs/${runId}` : undefined,
  };
  return { task, bot: createBot({ forge, settings, repositoryUrl, now: Date.now(), fullReport }) };
}
