import type { Forge } from '../forge/forge.js';
import { type PathTests, pathTestsFor } from '../settings/candidates.js';
import { DEFAULT_EXCLUDE, DEFAULT_INCLUDE } from '../settings/globs.js';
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

/** What planning may know of the bot. It has no way to the host. */
export interface PlanContext extends Omit<BotOptions, 'forge'>, PathTests {
  /** The default `include` matches it, and `exclude` does not. */
  isDefaultCandidate: (path: string) => boolean;
}

/** What handles one event. A function names the calls to the host that it makes, as in `Bot<'readTree'>`. */
export type Bot<Calls extends keyof Forge = keyof Forge> = PlanContext & { forge: Pick<Forge, Calls> };

export function createBot(options: BotOptions): Bot {
  const globs = { include: options.settings('include'), exclude: options.settings('exclude') };
  const byDefault = pathTestsFor({ include: DEFAULT_INCLUDE, exclude: [...DEFAULT_EXCLUDE, ...globs.exclude] });
  return { ...options, ...pathTestsFor(globs), isDefaultCandidate: byDefault.isCandidate };
}

export function refuseFaultySettings({ settingsFaultAt }: PlanContext, head: string): void {
  const fault = settingsFaultAt?.(head);
  if (fault) throw new Refusal(fault);
}
