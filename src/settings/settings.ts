import { Refusal } from '../support/refusal.js';
import { hasInvisible, quote } from '../support/text.js';
import { DEFAULT_EXCLUDE, DEFAULT_INCLUDE } from './default-globs.js';
import { parseExclude, parseInclude } from './globs.js';
import { FAIL_ON, oneOf, parseFailOn, parseThreshold, wordsIn } from './parsers.js';
import type { Role } from './roles.js';
import { ROLES } from './roles.js';

export interface Setting<T> {
  description: string;
  /** What an empty or missing value stands for. */
  default: string;
  parse: (name: string, text: string) => T;
  /** Present if `review-rounds check` has a flag of the same name. A flag without a `value` is a switch. */
  flag?: { value?: string; isList?: boolean; needsPr?: boolean };
}

function parseLogins(name: string, list: string, forATeam: string): string[] {
  return wordsIn(list).map((word) => {
    const login = word.replace(/^@/, '').toLowerCase();
    if (/^\w[\w.-]*$/.test(login)) return login;
    throw new Refusal(
      `${name}: ${quote(word)} is not a person's login. List logins, separated by commas or lines. ${forATeam}`,
    );
  });
}

function parseNotify(name: string, list: string): ('request' | 'label')[] {
  const words = wordsIn(list).filter((word) => word.toLowerCase() !== 'none');
  return words.map((word) => oneOf(name, word, ['request', 'label']));
}

function parseStatusContext(name: string, text: string): string {
  if (text.length <= 100 && !hasInvisible(text)) return text;
  throw new Refusal(`${name}: ${quote(text)} is not allowed. Use one line of at most 100 characters.`);
}

function parseSwitch(name: string, text: string): boolean {
  return oneOf(name, text, ['true', 'false']) === 'true';
}

/** Each is an input in action.yml, which the build writes from these, and a key of the App's settings file. */
export const SETTINGS = {
  include: {
    description: 'The files to look at, one glob a line. Dot folders match, and so does any letter case.',
    default: DEFAULT_INCLUDE.join('\n'),
    parse: parseInclude,
    flag: { value: 'glob', isList: true },
  },
  exclude: {
    description: 'The files to leave out, one glob a line. It replaces the default.',
    default: DEFAULT_EXCLUDE.join('\n'),
    parse: parseExclude,
    flag: { value: 'glob', isList: true },
  },
  'fail-on': {
    description: `Also block on any of these in the newest round of a review: ${FAIL_ON.join(', ')}.`,
    default: '',
    parse: parseFailOn,
    flag: { value: 'list', isList: true },
  },
  'choose-role': {
    description: 'The lowest role that may choose a copy: write, maintain or admin.',
    default: 'maintain',
    parse: (name, text): Role => oneOf(name, text, ['write', 'maintain', 'admin']),
  },
  maintainers: {
    description: 'Logins that may choose whatever their role. Separate them with commas or lines.',
    default: '',
    parse: (name, text) => parseLogins(name, text, 'For a team, give it the role.'),
  },
  reviewers: {
    description: 'The logins that are asked to answer. The comment names them. Separate them with commas or lines.',
    default: '',
    parse: (name, text) => parseLogins(name, text, 'For a team, list its members.'),
  },
  notify: {
    description: 'How to tell people that it is their turn: request (a review), label, or both, separated by a comma.',
    default: '',
    parse: parseNotify,
  },
  'answer-role': {
    description:
      'The lowest role that may answer by comment, besides those in reviewers: none, read, triage, write, maintain or admin. By default none where reviewers is set, and otherwise read in a private repository and triage in a public one.',
    default: '',
    parse: (name, text): Role | undefined => (text ? oneOf(name, text, ROLES) : undefined),
  },
  'status-context': {
    description: 'The name of the commit status. Each name has its own comment, so two set-ups can share a repository.',
    default: 'review-rounds',
    parse: parseStatusContext,
    flag: { value: 'name', needsPr: true },
  },
  commit: {
    description: "Whether to commit choice files to the pull request's branch. It needs contents: write.",
    default: 'false',
    parse: parseSwitch,
  },
  'test-gaps': {
    description: 'Whether to scan the diff for new and changed symbols that no test names.',
    default: 'false',
    parse: parseSwitch,
    flag: { needsPr: true },
  },
  'test-gap-threshold': {
    description: 'Block on test gaps of this severity and above: blocking, important or suggestion.',
    default: '',
    parse: parseThreshold,
    flag: { value: 'severity' },
  },
} satisfies Record<string, Setting<unknown>>;

export type SettingName = keyof typeof SETTINGS;

export const SETTING_NAMES = Object.keys(SETTINGS).filter((name): name is SettingName => name in SETTINGS);

/** Gives a setting's value by its name, as in `settings('fail-on')`. */
export type Settings = <Name extends SettingName>(name: Name) => Values[Name];

type Values = { [Name in SettingName]: ReturnType<(typeof SETTINGS)[Name]['parse']> };

/** `given` has each setting as it was written. A bad one is refused at once. */
export function settingsFrom(given: (name: SettingName) => string | undefined): Settings {
  const definitions: { [Name in SettingName]: Setting<Values[Name]> } = SETTINGS;
  const settings: Settings = (name) => definitions[name].parse(name, given(name)?.trim() || definitions[name].default);
  for (const name of SETTING_NAMES) settings(name);
  return settings;
}
