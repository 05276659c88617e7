import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { APP_ID, appKeys, WEBHOOK_SECRET } from '../fake-github/app.js';
import { ROOT } from './process.js';

export const appEnv = ({ apiUrl }) => ({
  APP_ID: String(APP_ID),
  PRIVATE_KEY: appKeys().privateKey,
  WEBHOOK_SECRET,
  PORT: '0',
  GITHUB_API_URL: apiUrl,
  REVIEW_ROUNDS_RETRY_DELAY_MS: '2',
});

/** Starts the built `review-rounds serve` on loopback, and points the host's webhooks at it. */
export async function launchApp(host, env = {}, nodeOptions = []) {
  const child = spawn(process.execPath, [...nodeOptions, `${ROOT}dist/cli.js`, 'serve'], {
    env: { ...appEnv(host), ...env },
    stdio: ['ignore', 'pipe', 'pipe'],
  });
  const closed = once(child, 'close');
  const app = {
    url: '',
    pid: child.pid,
    logs: [],
    stderr: '',
    /** Resolves to the exit code. After SIGTERM, all that was queued has been done. */
    stop: async (signal = 'SIGTERM') => {
      child.kill(signal);
      return (await closed)[0];
    },
  };
  child.stderr.on('data', (data) => {
    app.stderr += data;
  });
  const { port } = await new Promise((resolve, reject) => {
    createInterface(child.stdout).on('line', (line) => {
      app.logs.push(JSON.parse(line));
      if (app.logs.at(-1).msg === 'listening') resolve(app.logs.at(-1).address);
    });
    void closed.then(() => reject(new Error(`The App did not start: ${app.stderr}`)));
  });
  app.url = `http://127.0.0.1:${port}`;
  host.webhookUrl = app.url;
  return app;
}
