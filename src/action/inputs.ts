import { getInput } from '@actions/core';
import { taskForEvent } from '../bot/events.js';
import { createSetUp, type SetUp } from '../bot/set-up.js';
import type { Task } from '../bot/task.js';
import { readRetryPolicy } from '../forge/github/transport.js';
import { openForge, parseBaseUrl } from '../forge/open.js';
import { messageOf, Refusal } from '../support/refusal.js';
import { quote } from '../support/text.js';

function parsePullNumber(input: string): number | undefined {
  if (input === '') return undefined;
  if (/^#?[1-9]\d{0,8}$/.test(input)) return Number(input.replace('#', ''));
  throw new Refusal(`pull-request: ${quote(input)} is not allowed. Give the number of a pull request, such as 12.`);
}

/** Turns the inputs and the runner's environment into what the bot needs, or refuses before any request is made. */
export async function readInputs(env: NodeJS.ProcessEnv): Promise<{ setUp: SetUp; task: Task }> {
  const number = parsePullNumber(getInput('pull-request'));
  const token = getInput('token');
  if (!/^[\x21-\x7e]+$/.test(token))
    throw new Refusal(
      "token: it is empty or not one word. Leave the input out to use the workflow's token, or check that the secret exists.",
    );
  if (!/^[^/\s]+\/[^/\s]+$/.test(env.GITHUB_REPOSITORY ?? '')) {
    throw new Refusal(
      'GITHUB_REPOSITORY is not set to owner/name. This is the Action: in a terminal, run "review-rounds check".',
    );
  }
  const apiUrl = parseBaseUrl('GITHUB_API_URL', env.GITHUB_API_URL ?? 'https://api.github.com');
  // The package reads the event as it loads.
  const { context, getOctokit } = await import('@actions/github').catch((thrown: unknown) => {
    throw new Refusal(`The runner's event cannot be read: ${messageOf(thrown)}. Check GITHUB_EVENT_PATH.`);
  });
  const task = taskForEvent(context.eventName ?? '', context.payload, number);

  const where = context.repo;
  // The context's own default for this is github.com's, whatever the API's host.
  const graphqlUrl = env.GITHUB_GRAPHQL_URL;
  const forge = openForge({ where, token, apiUrl, graphqlUrl, retryPolicy: readRetryPolicy(env), getOctokit });
  const repositoryUrl = `${parseBaseUrl('GITHUB_SERVER_URL', context.serverUrl)}/${where.owner}/${where.repo}`;
  const runUrl = context.runId ? `${repositoryUrl}/actions/runs/${context.runId}` : undefined;
  const fullReport = { label: 'the job summary', url: runUrl };
  // action.yml gives the settings no defaults, so an input that is not empty was given.
  const setUp = createSetUp(
    { forge, repositoryUrl, now: Date.now(), fullReport },
    (name) => getInput(name) || undefined,
  );
  return { task, setUp };
}
