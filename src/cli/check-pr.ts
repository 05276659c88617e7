import { Octokit } from '@octokit/rest';
import { createBot } from '../bot/bot.js';
import { authorOfForeignReport, inspectPull } from '../bot/inspect-pull.js';
import { settingsFrom } from '../bot/settings.js';
import { readSettingsFile, SETTINGS_PATH } from '../bot/settings-file.js';
import { octokitOptions } from '../forge/github/client.js';
import { retryPolicyFrom } from '../forge/github/transport.js';
import { openForge } from '../forge/open.js';
import { baseUrlOf, serverUrlBeside } from '../forge/urls.js';
import { pullRequestView, terminalPullRequestView } from '../report/views.js';
import { Refusal } from '../support/refusal.js';
import { plural, quote } from '../support/text.js';
import type { Checked, CheckOptions } from './check-options.js';
import { tell } from './output.js';
import { flagText } from './setting-flags.js';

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

  const token = (env.GITHUB_TOKEN || env.GH_TOKEN)?.trim();
  if (!token)
    throw new Refusal(
      '--pr needs a token that can read the repository. Set GITHUB_TOKEN or GH_TOKEN, for example to "$(gh auth token)".',
    );
  const octokit = new Octokit({ ...octokitOptions({ apiUrl, retryPolicy: retryPolicyFrom(env) }), auth: token });
  const host = { where: { owner, repo: name }, octokit, apiUrl, graphqlUrl: env.GITHUB_GRAPHQL_URL };
  // The App's settings apply where a repository has them. An Action's inputs are in its workflow, and must be repeated as options.
  const file = readSettingsFile(await openForge(host).readSmallFile(SETTINGS_PATH));
  if (file.fault) throw new Refusal(file.fault);
  const settings = settingsFrom((setting) => flagText(options, setting) ?? file.valid.get(setting));
  const repositoryUrl = `${serverUrl}/${owner}/${name}`;

  // The token's owner is not the bot here.
  const account = options.bot ? { login: options.bot } : { setterOfStatus: settings('status-context') };
  const bot = createBot({ forge: openForge({ ...host, account }), settings, repositoryUrl, now: Date.now() });
  const pull = await bot.forge.readPull(number);
  const { head } = pull;
  const foreign = !options.bot && authorOfForeignReport(bot, pull);
  if (foreign)
    throw new Refusal(
      `The report on this pull request is by ${foreign}, not by ${pull.botLogin}. Say whose receipts count, with --bot <login>.`,
    );
  const { report, pending } = await inspectPull(bot, pull);
  if (pending) tell(`Not counted: ${plural(pending, 'command')} that no run has answered yet.`);
  return { report, views: { terminal: terminalPullRequestView(head), markdown: pullRequestView(repositoryUrl, head) } };
}
