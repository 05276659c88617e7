import { unlessStatus } from '../../forge/failure.js';
import type { Status, StoredStatus } from '../../forge/forge.js';
import { statusDescriptionOf } from '../../render/headline.js';
import type { Report } from '../../report/schema.js';
import { normalise } from '../../support/text.js';
import type { Bot } from '../bot.js';

/** A link to the run that wrote something is no reason to write it again. */
export function saysTheSame(a: string, b: string): boolean {
  const gist = (body: string): string => normalise(body).replace(/\/actions\/runs\/\d+/g, '');
  return gist(a) === gist(b);
}

const STATES: Record<Report['gate'], Status['state']> = { pass: 'success', blocked: 'failure', error: 'error' };

/** Undefined where the status that is there says the same. */
export function planStatus(report: Report, url: string | undefined, present?: StoredStatus): Status | undefined {
  const status = { state: STATES[report.gate], description: statusDescriptionOf(report), url };
  const isCurrent =
    present?.state === status.state &&
    present.description === status.description &&
    saysTheSame(present.url ?? '', url ?? '');
  return isCurrent ? undefined : status;
}

export async function writeStatus(
  { forge, settings }: Bot<'writeStatus'>,
  commit: string,
  status: Status | undefined,
  context = settings('status-context'),
): Promise<'written' | 'unchanged' | 'read-only'> {
  if (!status) return 'unchanged';
  // GitHub hides a private repository's statuses from a token that may not write them.
  const written = forge.writeStatus(commit, context, status).then(() => 'written' as const);
  return (await unlessStatus(written, 403, 404)) ?? 'read-only';
}
