import { createBot } from '../bot/bot.js';
import { inspectPull } from '../bot/inspect-pull.js';
import { readSettingsFile, SETTINGS_PATH } from '../bot/repository-settings.js';
import { type SettingName, settingsFrom } from '../bot/settings.js';
import { readSmallFile } from '../forge/github/contents.js';
import { baseUrlOf, connect, serverUrlBeside } from '../forge/github/repo.js';
import { retryPolicyFrom } from '../forge/github/transport.js';
import { pullRequestView, terminalPullRequestView } from '../report/views.js';
import { Refusal } from '../support/refusal.js';
import { plural, quote } from '../support/text.js';
import type { Checked, CheckOptions } from './check.js';
import { tell } from './output.js';

function parseReference(reference: string): { origin?: string; owner: string; repo: string; number: number } {
  const [, origin, owner, repo, number] =
    /^()([\w.-]+)\/([\w.-]+)#([1-9]\d{0,8})$/.exec(reference) ??
    /^(https?:\/\/[^/\s]+)\/([\w.-]+)\/([\w.-]+)\/pulls?\/([1-9]\d{0,8})(?:[/?#].*)?$/.exec(reference) ??
    [];
  if (!owner || !repo)
    throw new Refusal(`--pr: ${quote(reference)} is not a pull request. Give owner/repo#12, or its URL.`);
  return { origin: origin?.toLowerCase().replace('//www.', '//') || undefined, owner, repo, number: Number(number) };
}

export async function checkPr(reference: string, paths: string[], options: CheckOptions): Promise<Checked> {
  if (paths.length) throw new Refusal('--pr reads the pull request, not this folder. Leave the paths out.');
  const { origin, owner, repo: name, number } = parseReference(reference);
  const { env } = process;
  const apiUrl = baseUrlOf('GITHUB_API_URL', env.GITHUB_API_URL || 'https://api.github.com');
  const serverUrl = baseUrlOf('GITHUB_SERVER_URL', env.GITHUB_SERVER_URL || serverUrlBeside(apiUrl));
  // The token goes only where GITHUB_API_URL says, never to a host that a pasted link names.
  if (origin && !env.GITHUB_API_URL && origin !== serverUrl)
    throw new Refusal(
      `--pr: ${quote(origin)} is not github.com. Set GITHUB_API_URL to its API, such as ${origin}/api/v3.`,
    );

  const given: Partial<Record<SettingName, string>> = {
    include: options.include?.join('\n'),
    exclude: options.exclude?.join('\n'),
    'fail-on': options.failOn?.join(),
    'status-context': options.statusContext,
    'test-gaps': options.testGaps ? 'true' : undefined,
    'test-gap-threshold': options.testGapThreshold,
  };
  const token = (env.GITHUB_TOKEN || env.GH_TOKEN)?.trim();
  if (!token)
    throw new Refusal(
      '--pr needs a token that can read the repository. Set GITHUB_TOKEN or GH_TOKEN, for example to "$(gh auth token)".',
    );
  const repo = connect(
    { owner, repo: name },
    { token, apiUrl, graphqlUrl: env.GITHUB_GRAPHQL_URL, retryPolicy: retryPolicyFrom(env) },
  );
  // The App's settings apply where a repository has them. An Action's inputs are in its workflow, and must be repeated as options.
  const file = readSettingsFile(await readSmallFile(repo, SETTINGS_PATH));
  if (file.fault) throw new Refusal(file.fault);
  const settings = settingsFrom((setting) => given[setting] ?? file.sound.get(setting));
  const repositoryUrl = `${serverUrl}/${owner}/${name}`;

  const { report, head, unanswered } = await inspectPull(
    createBot({ repo, settings, repositoryUrl, now: Date.now() }),
    number,
    options.bot,
  );
  if (unanswered) tell(`Not counted: ${plural(unanswered, 'command')} that no run has answered yet.`);
  return { report, views: { terminal: terminalPullRequestView(head), markdown: pullRequestView(repositoryUrl, head) } };
}
