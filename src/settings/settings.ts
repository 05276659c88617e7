import { LIMITS } from '../protocol/limits.js';
import { CHOOSE_WHEN, type ChooseWhen } from '../rounds/competing-copies.js';
import { Refusal } from '../support/refusal.js';
import { hasInvisible, plural, quote } from '../support/text.js';
import { DEFAULT_EXCLUDE, DEFAULT_INCLUDE, parseExclude, parseInclude } from './globs.js';
import {
  FAIL_ON,
  isUnset,
  oneOf,
  parseFailOn,
  parseList,
  parseThreshold,
  ROLES,
  type Role,
  refuseValue,
  THRESHOLDS,
} from './parsers.js';

export interface Setting<T> {
  description: string;
  /** What an empty or missing value stands for. */
  default: string;
  parse: (name: string, text: string) => T;
  /** What an editor offers for it in the settings file. `parse` alone decides what is valid. */
  schema?: object;
  /** Present if `review-rounds check` has a flag of the same name. A flag without a `value` is a switch. */
  flag?: { value?: string; isList?: boolean; needsPr?: boolean };
}

/** A list may also be written as one text. */
function listSchema(values?: readonly string[]): object {
  return { type: ['array', 'string', 'null'], items: values ? { enum: [...values, 'none'] } : { type: 'string' } };
}

function choiceSchema(values: readonly string[]): object {
  return { enum: [...values, null] };
}

const SWITCH_SCHEMA = { enum: [true, false, 'true', 'false', null] };
const CHOOSE_ROLES = ['write', 'maintain', 'admin'] as const;
const NOTIFY = ['request', 'label'] as const;

function parseLogins(name: string, list: string, forATeam: string): string[] {
  return parseList(list).map((word) => {
    const login = word.replace(/^@/, '').toLowerCase();
    if (/^\w[\w.-]*$/.test(login)) return login;
    throw new Refusal(
      `${name}: ${quote(word)} is not a person's login. List logins, separated by commas or lines. ${forATeam}`,
    );
  });
}

function parseStatusContext(name: string, text: string): string {
  if (text.length <= 100 && !hasInvisible(text)) return text;
  return refuseValue(name, text, 'Use one line of at most 100 characters.');
}

function parseFormUrl(name: string, text: string): string | undefined {
  if (isUnset(text)) return undefined;
  const url = URL.canParse(text) ? new URL(text) : undefined;
  if (url && /^https?:$/.test(url.protocol) && !url.username && !url.password && !text.includes('#')) return url.href;
  return refuseValue(name, text, 'Give the http or https address of form.html, without a password or a #.');
}

function parseQuorum(name: string, text: string): number | undefined {
  if (isUnset(text)) return undefined;
  if (/^[1-9]\d*$/.test(text) && Number(text) <= LIMITS.copies) return Number(text);
  return refuseValue(
    name,
    text,
    `Give a number of people from 1 to ${LIMITS.copies}, the most copies that a review may have.`,
  );
}

function refuseUnreachableQuorum(settings: Settings): void {
  const [quorum = 0, { size }] = [settings('quorum'), new Set(settings('reviewers'))];
  if (size > 0 && quorum > size)
    throw new Refusal(
      `quorum: ${quorum} can never be met, since "reviewers" lists ${plural(size, 'person', 'people')}. Use at most ${size}, or list more.`,
    );
}

function parseCommitMessage(name: string, text: string): string {
  const lines = text.split(/\r?\n/).map((line) => line.trimEnd());
  if (text.length <= 2000 && !lines.some(hasInvisible)) return lines.join('\n');
  return refuseValue(name, text, 'Use plain text of at most 2,000 characters.');
}

function parseSwitch(name: string, text: string): boolean {
  return oneOf(name, text, ['true', 'false']) === 'true';
}

/** Each is a key of the settings file and an input of the Action. The build writes its schema and action.yml from these. */
export const SETTINGS = {
  include: {
    description: 'The files to look at, one glob a line. Dot folders match, and so does any letter case.',
    default: DEFAULT_INCLUDE.join('\n'),
    parse: parseInclude,
    schema: listSchema(),
    flag: { value: 'glob', isList: true },
  },
  exclude: {
    description: 'The files to leave out, one glob a line. It replaces the default.',
    default: DEFAULT_EXCLUDE.join('\n'),
    parse: parseExclude,
    schema: listSchema(),
    flag: { value: 'glob', isList: true },
  },
  'fail-on': {
    description: `Also block on any of these in the newest round of a review: ${FAIL_ON.join(', ')}.`,
    default: '',
    parse: parseFailOn,
    schema: listSchema(FAIL_ON),
    flag: { value: 'list', isList: true },
  },
  'choose-role': {
    description: 'The lowest role that may choose a copy: write, maintain or admin.',
    default: 'maintain',
    parse: (name, text): Role => oneOf(name, text, CHOOSE_ROLES),
    schema: choiceSchema(CHOOSE_ROLES),
  },
  'choose-when': {
    description:
      "When copies need a maintainer's choice: different, or conflict. With conflict, copies by different named people all count as long as no verdicts or picks differ.",
    default: 'different',
    parse: (name, text): ChooseWhen => oneOf(name, text, CHOOSE_WHEN),
    schema: choiceSchema(CHOOSE_WHEN),
    flag: { value: 'when' },
  },
  maintainers: {
    description: 'Logins that may choose whatever their role. Separate them with commas or lines.',
    default: '',
    parse: (name, text) => parseLogins(name, text, 'For a team, give it the role.'),
    schema: listSchema(),
  },
  reviewers: {
    description:
      'The logins that are asked to answer. A pull request waits for all of them but its author. Separate them with commas or lines.',
    default: '',
    parse: (name, text) => parseLogins(name, text, 'For a team, list its members.'),
    schema: listSchema(),
  },
  quorum: {
    description: 'How many people a pull request waits for: of reviewers where that is set, and otherwise anyone.',
    default: '',
    parse: parseQuorum,
    schema: { type: ['integer', 'string', 'null'], minimum: 1, maximum: LIMITS.copies },
  },
  notify: {
    description: 'How to tell people that it is their turn: request (a review), label, or both, separated by a comma.',
    default: '',
    parse: (name, text) => parseList(text).map((word) => oneOf(name, word, NOTIFY)),
    schema: listSchema(NOTIFY),
  },
  'answer-role': {
    description:
      'The lowest role that may answer by comment, besides those in reviewers: none, read, triage, write, maintain or admin. By default none where reviewers is set, and otherwise read in a private repository and triage in a public one.',
    default: '',
    parse: (name, text): Role | undefined => (text ? oneOf(name, text, ROLES) : undefined),
    schema: choiceSchema(ROLES),
  },
  'form-url': {
    description:
      'Where the form is hosted. The comment then leads with a link on which reviewers tap their answers. Whoever hosts it can read the questions. The App defaults to its own, given PUBLIC_URL; none turns that off.',
    default: '',
    parse: parseFormUrl,
    schema: { type: ['string', 'null'] },
  },
  'status-context': {
    description: 'The name of the commit status. Each name has its own comment, so two set-ups can share a repository.',
    default: 'review-rounds',
    parse: parseStatusContext,
    schema: { type: ['string', 'null'], maxLength: 100 },
    flag: { value: 'name', needsPr: true },
  },
  commit: {
    description:
      "Whether to commit answers and choices to the pull request's branch. It needs contents: write, and its commit may dismiss approvals.",
    default: 'false',
    parse: parseSwitch,
    schema: SWITCH_SCHEMA,
  },
  'commit-message': {
    description:
      "The message of the bot's commit, with any trailers such as Signed-off-by. Review-Rounds: is always added.",
    default: 'chore: record the answers and choices of the review',
    parse: parseCommitMessage,
    schema: { type: ['string', 'null'], maxLength: 2000 },
  },
  'test-gaps': {
    description: 'Whether to scan the diff for new and changed symbols that no test names.',
    default: 'false',
    parse: parseSwitch,
    schema: SWITCH_SCHEMA,
    flag: { needsPr: true },
  },
  'test-gap-threshold': {
    description: 'Block on test gaps of this severity and above: blocking, important or suggestion.',
    default: '',
    parse: parseThreshold,
    schema: choiceSchema([...THRESHOLDS, 'none']),
    flag: { value: 'severity' },
  },
} satisfies Record<string, Setting<unknown>>;

export type SettingName = keyof typeof SETTINGS;

export const SETTING_NAMES = Object.keys(SETTINGS).filter((name): name is SettingName => name in SETTINGS);

/** Gives a setting's value by its name, as in `settings('fail-on')`. */
export type Settings = <Name extends SettingName>(name: Name) => Values[Name];

type Values = { [Name in SettingName]: ReturnType<(typeof SETTINGS)[Name]['parse']> };

/** Each setting as it was written, or undefined where it was not. */
export type GivenSettings = (name: SettingName) => string | undefined;

/** One setting on its own. A message calls it `label`. */
export function parseSetting<Name extends SettingName>(name: Name, text = '', label: string = name): Values[Name] {
  const definitions: { [Name in SettingName]: Setting<Values[Name]> } = SETTINGS;
  return definitions[name].parse(label, text.trim() || definitions[name].default);
}

/** The first source that gives a setting wins, and then comes the default. A bad value is refused at once. */
export function settingsFrom(...sources: GivenSettings[]): Settings {
  const settings: Settings = (name) =>
    parseSetting(
      name,
      sources.map((given) => given(name)).find((text) => text !== undefined),
    );
  for (const name of SETTING_NAMES) settings(name);
  refuseUnreachableQuorum(settings);
  return settings;
}
