import { parseDocument } from 'yaml';
import { decode } from '../support/decode.js';
import { isRecord } from '../support/json.js';
import { messageOf, Refusal } from '../support/refusal.js';
import { nearest } from '../support/spelling.js';
import { quote } from '../support/text.js';
import { type GivenSettings, parseSetting, SETTING_NAMES, type SettingName, settingsFrom } from './settings.js';

export const SETTINGS_PATH = '.github/review-rounds.yml';

export interface SettingsFile {
  /** The keys that are valid, as text. */
  valid: GivenSettings;
  /** What is wrong with the file. It opens with the key, because a status has room for little more. */
  fault?: string;
}

const MOST_BLOCKS = 100;

function parseMapping(yaml: string): Record<string, unknown> | undefined {
  try {
    // Every value is text, as an Action's inputs are.
    const document = parseDocument(yaml, { schema: 'failsafe' });
    // A value that starts with "!" is read as an unknown tag, with only a warning, and is lost.
    const value: unknown = document.errors.length || document.warnings.length ? undefined : document.toJS() || {};
    return isRecord(value) ? value : undefined;
  } catch {
    return undefined;
  }
}

/** Reads each key on its own: one typo must not throw away what the others ask for. */
function readKeysOneByOne(text: string, faults: string[]): [string, unknown][] {
  const keys = new Map<string, unknown>();
  for (const block of text.split(/^(?=[\w"'])/m, MOST_BLOCKS)) {
    const [, key] = /^["']?([\w-]{1,40})["']?\s*:/.exec(block) ?? [];
    const mapping = parseMapping(block);
    if (!mapping) faults.push(invalidBlockMessage(key));
    else if (key && keys.has(key)) faults.push(`${key}: it is given twice. Keep one.`);
    else for (const [name, value] of Object.entries(mapping)) keys.set(name, value);
  }
  if (faults.length === 0) faults.push('It is not valid YAML. Write one "key: value" for each setting.');
  return [...keys];
}

function invalidBlockMessage(key: string | undefined): string {
  return key
    ? `${key}: its value is not valid YAML. Check its brackets, and quote what starts with *, @ or !.`
    : 'It is not a list of "key: value" lines. Write it as one.';
}

function readKeys(content: Uint8Array | 'not-a-small-file', faults: string[]): [string, unknown][] {
  if (content === 'not-a-small-file') {
    faults.push('It is a folder, a link or over 1 MB. Make it a plain file.');
    return [];
  }
  const { text, fault } = decode(content);
  if (fault) faults.push(fault.cause);
  // The parser takes a lone CR for no line end, so a first comment would hide every key.
  const yaml = text.replace(/\r\n?/g, '\n');
  const whole = parseMapping(yaml);
  return whole ? Object.entries(whole) : readKeysOneByOne(yaml, faults);
}

function valueAsText(key: string, value: unknown): string {
  const parts: unknown[] = [value ?? ''].flat();
  if (!parts.every((part) => typeof part === 'string'))
    throw new Refusal(`${key}: it is neither text nor a list. Give it one of those.`);
  // As a glob, YAML's word for "nothing" would match no file and turn the gate off.
  return parts.filter((part) => !/^(null|~)$/i.test(part)).join('\n');
}

/** `content` is undefined where there is no such file, which is no fault. `given` has the inputs that win over it. */
export function readSettingsFile(
  content: Uint8Array | 'not-a-small-file' | undefined,
  given: GivenSettings = () => undefined,
): SettingsFile {
  const faults: string[] = [];
  const valid = new Map<SettingName, string>();
  for (const [key, value] of content === undefined ? [] : readKeys(content, faults)) {
    try {
      const name = SETTING_NAMES.find((known) => known === key);
      if (!name)
        throw new Refusal(
          `${quote(key)} is not a setting. Remove it, or rename it: the nearest is "${nearest(key, SETTING_NAMES)}".`,
        );
      const text = valueAsText(name, value);
      parseSetting(name, text);
      valid.set(name, text);
    } catch (thrown) {
      faults.push(messageOf(thrown));
    }
  }
  try {
    settingsFrom(given, (name) => valid.get(name));
  } catch (thrown) {
    // Each is valid alone, so the quorum is above the number of reviewers.
    faults.push(messageOf(thrown));
    valid.delete(given('quorum') === undefined ? 'quorum' : 'reviewers');
  }
  const fault = faults.length ? `${SETTINGS_PATH}: ${faults.slice(0, 5).join(' ')}` : undefined;
  return { valid: (name) => valid.get(name), fault };
}
