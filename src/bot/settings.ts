import type { Role } from '../forge/github/roles.js';
import type { GateSettings } from '../gate/assess.js';
import {
  DEFAULT_EXCLUDE,
  DEFAULT_INCLUDE,
  type Globs,
  oneOf,
  parseFailOn,
  parseGlobs,
  parseThreshold,
  type Threshold,
  wordsIn,
} from '../gate/settings.js';
import { Refusal } from '../support/refusal.js';
import { quote, visible } from '../support/text.js';

export const SETTING_NAMES = [
  'include',
  'exclude',
  'fail-on',
  'choose-role',
  'maintainers',
  'status-context',
  'test-gaps',
  'test-gap-threshold',
] as const;
export type SettingName = (typeof SETTING_NAMES)[number];

export interface BotSettings extends GateSettings, Globs {
  chooseRole: Exclude<Role, 'none'>;
  /** In lower case. */
  maintainers: readonly string[];
  context: string;
  scansTestGaps: boolean;
  testGapThreshold?: Threshold;
}

const DEFAULT_CONTEXT = 'review-rounds';

function parseMaintainers(list: string): string[] {
  return wordsIn(list).map((word) => {
    const login = word.replace(/^@/, '').toLowerCase();
    if (/^\w[\w.-]*$/.test(login)) return login;
    throw new Refusal(
      `maintainers: ${quote(word)} is not a person's login. List logins, separated by commas or lines. To let a team choose, give it the role.`,
    );
  });
}

function parseContext(context: string): string {
  if (context.length <= 100 && visible(context) === context) return context || DEFAULT_CONTEXT;
  throw new Refusal(`status-context: ${quote(context)} is not allowed. Use one line of at most 100 characters.`);
}

/** `given` has each setting as it was written. One that is missing or empty has its default. */
export function settingsFrom(given: (name: SettingName) => string | undefined): BotSettings {
  const textOf = (name: SettingName): string => given(name) ?? '';
  return {
    include: parseGlobs('include', textOf('include'), DEFAULT_INCLUDE),
    exclude: parseGlobs('exclude', textOf('exclude'), DEFAULT_EXCLUDE),
    failOn: parseFailOn('fail-on', textOf('fail-on')),
    chooseRole: oneOf('choose-role', textOf('choose-role').trim() || 'maintain', ['write', 'maintain', 'admin']),
    maintainers: parseMaintainers(textOf('maintainers')),
    context: parseContext(textOf('status-context').trim()),
    scansTestGaps: oneOf('test-gaps', textOf('test-gaps').trim() || 'false', ['true', 'false']) === 'true',
    testGapThreshold: parseThreshold('test-gap-threshold', textOf('test-gap-threshold')),
  };
}
