import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parse } from 'yaml';
import { REPOSITORY, WEB } from '../fake-github/world.js';
import { ROOT, runProgram } from './process.js';

export const ACTION = parse(readFileSync(`${ROOT}action.yml`, 'utf8'));

let runs = 0;

/** Lays out the files and variables that a runner gives a step. */
export function prepareStep(host, event, { inputs = {}, env = {} } = {}) {
  const folder = mkdtempSync(join(tmpdir(), 'runner-'));
  const file = (name, content) => {
    writeFileSync(join(folder, name), content);
    return join(folder, name);
  };
  const defaults = Object.fromEntries(Object.entries(ACTION.inputs).map(([name, input]) => [name, input.default]));
  const given = Object.entries({ ...defaults, token: 'actions-token', ...inputs }).map(([name, value]) => [
    `INPUT_${name.toUpperCase()}`,
    value,
  ]);
  const variables = {
    GITHUB_ACTIONS: 'true',
    GITHUB_API_URL: host.apiUrl,
    GITHUB_GRAPHQL_URL: host.graphqlUrl,
    GITHUB_SERVER_URL: WEB,
    GITHUB_REPOSITORY: REPOSITORY,
    GITHUB_RUN_ID: String(++runs),
    GITHUB_EVENT_NAME: event.name,
    GITHUB_EVENT_PATH: file('event.json', event.raw ?? JSON.stringify(event.payload)),
    GITHUB_OUTPUT: file('output', ''),
    GITHUB_STEP_SUMMARY: file('summary', ''),
    RUNNER_TEMP: folder,
    REVIEW_ROUNDS_RETRY_DELAY_MS: '1',
  };
  return { folder, env: { ...variables, ...Object.fromEntries(given), ...env } };
}

/** Starts the built Action as a runner would, in an empty folder. */
export async function runAction(host, event, options = {}) {
  const { folder, env } = prepareStep(host, event, options);
  try {
    const result = await runProgram(process.execPath, [...(options.nodeOptions ?? []), ROOT + ACTION.runs.main], {
      cwd: folder,
      env,
    });
    const read = (name) => readFileSync(join(folder, name), 'utf8');
    const outputs = Object.fromEntries(
      [...read('output').matchAll(/^([\w-]+)<<(.+)\r?\n(.*)\r?\n\2/gm)].map(([, name, , value]) => [name, value]),
    );
    return {
      ...result,
      outputs,
      summary: read('summary'),
      page: outputs.page && readFileSync(outputs.page, 'utf8'),
      form: outputs.form && readFileSync(outputs.form, 'utf8'),
      report: outputs.report && JSON.parse(readFileSync(outputs.report, 'utf8')),
    };
  } finally {
    rmSync(folder, { recursive: true });
  }
}
