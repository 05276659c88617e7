import { lstatSync, readFileSync, statSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { type Command, Option } from 'commander';
import {
  type GivenSettings,
  parseSetting,
  SETTING_NAMES,
  SETTINGS,
  type Setting,
  type SettingName,
  type Settings,
  settingsFrom,
} from '../settings/settings.js';
import { readSettingsFile, SETTINGS_PATH, type SettingsFile } from '../settings/settings-file.js';
import { valueAt } from '../support/json.js';
import { Refusal } from '../support/refusal.js';
import { onDisk, statIfPresent } from './disk/disk.js';
import { findRootOrStandIn } from './disk/paths.js';

export function collect(value: string, earlier: string[] = []): string[] {
  return [...earlier, value];
}

/** Gives a command a flag for each of these settings that has one. */
export function withSettingFlags(command: Command, names: readonly SettingName[] = SETTING_NAMES): Command {
  for (const name of names) {
    const { flag, description }: Setting<unknown> = SETTINGS[name];
    if (!flag) continue;
    const help = `${flag.needsPr ? 'With --pr. ' : ''}${description}${flag.isList ? ' Repeatable.' : ''}`;
    const option = new Option(`--${name}${flag.value ? ` <${flag.value}>` : ''}`, help);
    command.addOption(flag.isList ? option.argParser(collect) : option);
    if (!flag.value) command.option(`--no-${name}`, `Turns --${name} off, where the settings file has it on.`);
  }
  return command;
}

/** The settings that a command's flags give, in the form of an Action's inputs. A bad one is refused under its flag's name. */
export function parseSettingFlags(options: object): GivenSettings {
  const given: GivenSettings = (name) => {
    const value = valueAt(options, [new Option(`--${name}`).attributeName()]);
    return value === undefined ? undefined : [value].flat().join('\n');
  };
  for (const name of SETTING_NAMES) parseSetting(name, given(name), `--${name}`);
  return given;
}

/** The most that a host gives of a file by its path. */
const LARGEST_FILE = 1_000_000;

/** The settings file in a checkout's working tree. */
export function readLocalSettingsFile(root: string): SettingsFile {
  const content = onDisk(join(root, SETTINGS_PATH), (path) => {
    if (!lstatSync(path, { throwIfNoEntry: false })) return undefined;
    const stats = statSync(path, { throwIfNoEntry: false });
    return stats?.isFile() && stats.size <= LARGEST_FILE ? readFileSync(path) : 'not-a-small-file';
  });
  return readSettingsFile(content);
}

/** A checkout's settings: a flag wins over its settings file. */
export interface LocalSettings {
  root: string;
  settings: Settings;
  isFromFile: (name: SettingName) => boolean;
}

/** The settings of the checkout that holds the first of these paths, or else the working folder. */
export function readSettingsFor([path = '.']: readonly string[], options: object): LocalSettings {
  const root = findRootOrStandIn(statIfPresent(path)?.isDirectory() ? resolve(path) : dirname(resolve(path)));
  const flags = parseSettingFlags(options);
  const { valid, fault } = readLocalSettingsFile(root);
  if (fault) throw new Refusal(fault);
  return {
    root,
    settings: settingsFrom(flags, valid),
    isFromFile: (name) => flags(name) === undefined && !!valid(name),
  };
}
