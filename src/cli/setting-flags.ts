import { type Command, Option } from 'commander';
import type { Setting, SettingName } from '../settings/settings.js';
import { SETTING_NAMES, SETTINGS } from '../settings/settings.js';
import { valueAt } from '../support/json.js';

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
  }
  return command;
}

/** A setting as its flag gave it, in the form of an Action's input. */
export function flagText(options: object, name: SettingName): string | undefined {
  const value = valueAt(options, [new Option(`--${name}`).attributeName()]);
  return value === undefined ? undefined : [value].flat().join('\n');
}
