import { unlessStatus } from '../../forge/failure.js';
import type { Forge, Status, StoredStatus } from '../../forge/forge.js';
import { statusDescriptionOf } from '../../render/headline.js';
import type { Report } from '../../report/schema.js';
import { normalise } from '../../support/text.js';
import type { Bot } from '../bot.js';

/** A link to the run that wrote something is no reason to write it again. */
export function saysTheSame(a: string, b: string): boolean {
  const gist = (body: string): string => normalise(body).replace(/\/actions\/runs\/\d+/g, '');
  return gist(a) === gist(b);
}

function isSameStatus(a: StoredStatus, b: Status): boolean {
  return a.state === b.state && a.description === b.description && saysTheSame(a.url ?? '', b.url ?? '');
}

const STATES: Record<Report['gate'], Status['state']> = { pass: 'success', blocked: 'failure', error: 'error' };

export function describeStatus(report: Report, url: string | undefined): Status {
  return { state: STATES[report.gate], description: statusDescriptionOf(report), url };
}

/** `present` is the status that is there. It stays if it says the same. */
export async function writeStatus(
  { forge, settings }: Bot<'writeStatus'>,
  commit: string,
  status: Status,
  { present, context = settings('status-context') }: { present?: StoredStatus; context?: string } = {},
): Promise<'written' | 'unchanged' | 'read-only'> {
  if (present && isSameStatus(present, status)) return 'unchanged';
  // GitHub hides a private repository's statuses from a token that may not write them.
  const written = forge.writeStatus(commit, context, status).then(() => 'written' as const);
  return (await unlessStatus(written, 403, 404)) ?? 'read-only';
}

/**
 * The same bot, which notices when another run writes a status: that is any but the one that it found at first and its
 * own. Overlapping runs often write the same words, so it goes by ids.
 */
export function watchStatuses(given: Bot): { bot: Bot; isWrittenByAnother: (head: string) => Promise<boolean> } {
  const { forge, settings } = given;
  const known = new Set<string>();
  const writtenByOthers = new Set<string>();
  const watched: Forge = {
    ...forge,
    async readStatus(commit, context) {
      const status = await forge.readStatus(commit, context);
      const key = `${commit} ${status?.id}`;
      if (known.size === 0) known.add(key);
      if (status && !known.has(key)) writtenByOthers.add(commit);
      return status;
    },
    async writeStatus(commit, context, status) {
      const id = await forge.writeStatus(commit, context, status);
      known.add(`${commit} ${id}`);
      return id;
    },
  };
  const isWrittenByAnother = async (head: string): Promise<boolean> => {
    const present = await watched.readStatus(head, settings('status-context'));
    // A green that this run wrote over the other's is known to be out of date.
    const isOwnGreen = present?.state === 'success' && known.has(`${head} ${present.id}`);
    return writtenByOthers.has(head) && !isOwnGreen;
  };
  return { bot: { ...given, forge: watched }, isWrittenByAnother };
}
