import { createPrivateKey } from 'node:crypto';
import { readFileSync } from 'node:fs';
import type { AppCredentials } from '../forge/github/app.js';
import { readRetryPolicy } from '../forge/github/transport.js';
import { parseBaseUrl } from '../forge/open.js';
import { messageOf, Refusal } from '../support/refusal.js';

export interface Limits {
  /** Jobs at once in one process. */
  workers: number;
  /** How long one job may compute. Its waits do not count. */
  jobSeconds: number;
  jobMemoryMiB: number;
}

export interface AppConfig extends AppCredentials {
  limits: Limits;
  webhookSecret: string;
  host: string;
  port: number;
  redisUrl?: string;
  /** Where people reach the App's own form. */
  formUrl?: string;
}

function readPrivateKey({ PRIVATE_KEY, PRIVATE_KEY_PATH }: NodeJS.ProcessEnv): string {
  if (Boolean(PRIVATE_KEY) === Boolean(PRIVATE_KEY_PATH))
    throw new Refusal("Set one of PRIVATE_KEY and PRIVATE_KEY_PATH, for the .pem file from the App's settings.");
  let pem: string;
  try {
    // Many hosts take only one line for a variable.
    pem = PRIVATE_KEY ? PRIVATE_KEY.replaceAll('\\n', '\n') : readFileSync(PRIVATE_KEY_PATH ?? '', 'utf8');
  } catch {
    throw new Refusal('PRIVATE_KEY_PATH names no file that can be read. Check the path and its permissions.');
  }
  try {
    const key = createPrivateKey(pem);
    if (key.asymmetricKeyType === 'rsa') return key.export({ type: 'pkcs8', format: 'pem' }).toString();
  } catch {
    // Refused below, without a word of the key.
  }
  throw new Refusal(
    `${PRIVATE_KEY ? 'PRIVATE_KEY' : 'PRIVATE_KEY_PATH'} is not an RSA private key in PEM form. Generate one in the App's settings.`,
  );
}

function readLimits(env: NodeJS.ProcessEnv, faults: string[]): Limits {
  function limit(name: string, otherwise: number, least: number, most: number): number {
    const value = Number(env[name]?.trim() || otherwise);
    const kind = Number.isInteger(least) ? 'whole number' : 'number';
    if (!(value >= least && value <= most && (kind === 'number' || Number.isInteger(value))))
      faults.push(`${name} is not a ${kind} from ${least} to ${most}. Correct it, or unset it for ${otherwise}.`);
    return value;
  }
  return {
    // With one worker, one installation would hold them all.
    workers: limit('WORKERS', 4, 2, 256),
    jobSeconds: limit('JOB_SECONDS', 120, 0.001, 3600),
    jobMemoryMiB: limit('JOB_MEMORY_MIB', 1024, 32, 65_536),
  };
}

function readFormUrl({ PUBLIC_URL = '' }: NodeJS.ProcessEnv): string | undefined {
  const url = PUBLIC_URL.trim().replace(/\/+$/, '');
  if (url === '') return undefined;
  if (/^https?:\/\/[^@?#]+$/i.test(url) && URL.canParse(url)) return `${url}/form`;
  throw new Refusal('PUBLIC_URL is not an http or https URL without a password, ? or #. Correct it, or unset it.');
}

/** Names every missing or bad setting at once, and never its value, which may be a secret. */
export function readConfig(env: NodeJS.ProcessEnv): AppConfig {
  const faults: string[] = [];
  function checked<T>(read: () => T): T | undefined {
    try {
      return read();
    } catch (thrown) {
      faults.push(messageOf(thrown));
      return undefined;
    }
  }
  const { APP_ID = '', WEBHOOK_SECRET: webhookSecret = '', HOST, PORT, GITHUB_API_URL, REDIS_URL } = env;
  const port = Number(PORT || 3000);
  if (!/^[1-9]\d{0,14}$/.test(APP_ID)) faults.push("Set APP_ID to the App's number, from its settings page.");
  const privateKey = checked(() => readPrivateKey(env));
  if (!webhookSecret) faults.push("Set WEBHOOK_SECRET to the App's webhook secret.");
  if (!Number.isInteger(port) || port < 0 || port > 65_535)
    faults.push('PORT is not a number from 0 to 65535. Correct it, or unset it for 3000.');
  const apiUrl = checked(() => parseBaseUrl('GITHUB_API_URL', GITHUB_API_URL || 'https://api.github.com'));
  if (REDIS_URL && !(/^rediss?:\/\//.test(REDIS_URL) && URL.canParse(REDIS_URL)))
    faults.push('REDIS_URL is not a redis:// or rediss:// URL. Correct it, or unset it.');
  const retryPolicy = checked(() => readRetryPolicy(env));
  const formUrl = checked(() => readFormUrl(env));
  const limits = readLimits(env, faults);
  if (faults.length || !privateKey || !apiUrl || !retryPolicy) throw new Refusal(faults.join(' '));
  return {
    appId: Number(APP_ID),
    privateKey,
    webhookSecret,
    host: HOST || '127.0.0.1',
    port,
    apiUrl,
    retryPolicy,
    limits,
    redisUrl: REDIS_URL || undefined,
    formUrl,
  };
}
