import type { Finding } from '../../protocol/finding.js';
import { findingOn } from '../finding.js';
import type { Scope } from '../scope.js';

const MOST_NAMED = 20;

/** A command counts only from its receipt on, so until then a merge could pass over what it says. */
export function unrecordedCommandFindings({ conversation, shown, files }: Scope): Finding[] {
  const origin = shown.flatMap(({ documents }) => documents)[0]?.origin ?? { path: '.', commit: files.pull?.head };
  return conversation.unrecorded.slice(0, MOST_NAMED).map(({ verb, by, failure }) => {
    const what = `The command "/rounds ${verb}" from ${by} is not recorded yet`;
    if (!failure) {
      const message = `${what}: there were too many commands for one run. Comment "/rounds check" to go on.`;
      return findingOn(origin, 'no-command-waits', 'error', message);
    }
    const message = `${what}, since its receipt could not be posted: ${failure}. Unlock the conversation if it is locked, and comment "/rounds check".`;
    return findingOn(origin, 'receipts-are-posted', 'error', message);
  });
}
