import type { Forge } from '../forge/forge.js';
import type { PathTests } from '../settings/candidates.js';
import { pathTestsFor } from '../settings/candidates.js';
import { DEFAULT_EXCLUDE, DEFAULT_INCLUDE } from '../settings/default-globs.js';
import type { Settings } from '../settings/settings.js';
import { Refusal } from '../support/refusal.js';

export interface BotOptions {
  forge: Forge;
  settings: Settings;
  /** The repository's home page. */
  repositoryUrl: string;
  /** The time of the run. */
  now: number;
  /** Where a report that had to be cut can be read whole. */
  fullReport?: { label: string; url?: string };
  /** What is wrong with the settings, if this head commit cannot be judged under them. */
  settingsFaultAt?: (head: string) => string | undefined;
}

/** What handles one event. */
export interface Bot extends BotOptions, PathTests {
  /** The default `include` matches it, and `exclude` does not. */
  isDefaultCandidate: (path: string) => boolean;
}

/** What planning may know of the bot. It has no way to the host. */
export type PlanContext = Omit<Bot, 'forge'>;

export function createBot(options: BotOptions): Bot {
  const globs = { include: options.settings('include'), exclude: options.settings('exclude') };
  const byDefault = pathTestsFor({ include: DEFAULT_INCLUDE, exclude: [...DEFAULT_EXCLUDE, ...globs.exclude] });
  return { ...options, ...pathTestsFor(globs), isDefaultCandidate: byDefault.isCandidate };
}

export function refuseFaultySettings({ settingsFaultAt }: Bot, head: string): void {
  const fault = settingsFaultAt?.(head);
  if (fault) throw new Refusal(fault);
}
