import { Refusal } from '../support/refusal.js';
import { quote } from '../support/text.js';

export const FAIL_ON = [
  'negative',
  'unset',
  'open',
  'overruled',
  'dropped',
  'dissent',
  'awaiting',
  'uncommitted',
] as const;
export type FailOn = (typeof FAIL_ON)[number];

export function refuseValue(setting: string, value: string, remedy: string): never {
  throw new Refusal(`${setting}: ${quote(value)} is not allowed. ${remedy}`);
}

/** `none` unsets a setting, which leaving it out cannot do where the settings file has a value. */
export function isUnset(value: string): boolean {
  return /^(none)?$/i.test(value.trim());
}

export function oneOf<T extends string>(setting: string, value: string, allowed: readonly T[]): T {
  const known = allowed.find((candidate) => candidate === value.trim().toLowerCase());
  return known ?? refuseValue(setting, value, `Use one of: ${allowed.join(', ')}.`);
}

export function parseList(list: string): string[] {
  return list.split(/[\s,]+/).filter((word) => !isUnset(word));
}

export function parseFailOn(setting: string, list: string): FailOn[] {
  return [...new Set(parseList(list).map((word) => oneOf(setting, word, FAIL_ON)))];
}

export const THRESHOLDS = ['blocking', 'important', 'suggestion'] as const;
export type Threshold = (typeof THRESHOLDS)[number];

export function parseThreshold(setting: string, value = ''): Threshold | undefined {
  return isUnset(value) ? undefined : oneOf(setting, value, THRESHOLDS);
}

/** Lowest first. */
export const ROLES = ['none', 'read', 'triage', 'write', 'maintain', 'admin'] as const;
export type Role = (typeof ROLES)[number];
