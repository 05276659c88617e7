import { getInput } from '@actions/core';
import { type Bot, createBot } from '../bot/bot.js';
import { taskOf } from '../bot/events.js';
import { settingsFrom } from '../bot/settings.js';
import type { Task } from '../bot/task.js';
import { octokitOptions } from '../forge/github/client.js';
import { retryPolicyFrom } from '../forge/github/transport.js';
import { openForge } from '../forge/open.js';
import { baseUrlOf } from '../forge/urls.js';
import { messageOf, Refusal } from '../support/refusal.js';
import { quote } from '../support/text.js';

function pullNumberFrom(input: string): number | undefined {
  if (input === '') return undefined;
  if (/^#?[1-9]\d{0,8}$/.test(input)) return Number(input.replace('#', ''));
  throw new Refusal(`pull-request: ${quote(input)} is not allowed. Give the number of a pull request, such as 12.`);
}

/** Turns the inputs and the runner's environment into what the bot needs, or refuses before any request is made. */
export async function readInputs(): Promise<{ bot: Bot; task: Task }> {
  const settings = settingsFrom((name) => getInput(name));
  const number = pullNumberFrom(getInput('pull-request'));
  const token = getInput('token');
  if (!/^[\x21-\x7e]+$/.test(token))
    throw new Refusal(
      "token: it is empty or not one word. Leave the input out to use the workflow's token, or check that the secret exists.",
    );
  if (!/^[^/\s]+\/[^/\s]+$/.test(process.env.GITHUB_REPOSITORY ?? '')) {
    throw new Refusal(
      'GITHUB_REPOSITORY is not set to owner/name. This is the Action: in a terminal, run "review-rounds check".',
    );
  }
  const apiUrl = baseUrlOf('GITHUB_API_URL', process.env.GITHUB_API_URL ?? 'https://api.github.com');
  // The package reads the event's file as it loads, so a damaged file fails here.
  const { context, getOctokit } = await import('@actions/github').catch((thrown: unknown) => {
    throw new Refusal(
      `The runner's event or proxy settings cannot be read: ${messageOf(thrown)}. Check GITHUB_EVENT_PATH and https_proxy.`,
    );
  });
  const task = taskOf(context.eventName ?? '', context.payload, number);

  // `context.graphqlUrl` falls back to github.com, where an Enterprise Server's token must never go.
  const retryPolicy = retryPolicyFrom(process.env);
  const octokit = getOctokit(token, octokitOptions({ apiUrl, retryPolicy }));
  const forge = openForge({
    where: context.repo,
    octokit,
    apiUrl,
    retryPolicy,
    graphqlUrl: process.env.GITHUB_GRAPHQL_URL,
  });
  const repositoryUrl = `${baseUrlOf('GITHUB_SERVER_URL', context.serverUrl)}/${context.repo.owner}/${context.repo.repo}`;
  const fullReport = {
    label: 'the job summary',
    url: context.runId ? `${repositoryUrl}/actions/runs/${context.runId}` : undefined,
  };
  return { task, bot: createBot({ forge, settings, repositoryUrl, now: Date.now(), fullReport }) };
}
