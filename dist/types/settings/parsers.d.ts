export declare const FAIL_ON: readonly ['negative', 'unset', 'open', 'overruled', 'dropped', 'dissent', 'awaiting', 'uncommitted'];
export type FailOn = (typeof FAIL_ON)[number];
export declare function refuseValue(setting: string, value: string, remedy: string): never;
/** `none` unsets a setting, which leaving it out cannot do where the settings file has a value. */
export declare function isUnset(value: string): boolean;
export declare function oneOf<T extends string>(setting: string, value: string, allowed: readonly T[]): T;
export declare function parseList(list: string): string[];
export declare function parseFailOn(setting: string, list: string): FailOn[];
export declare const THRESHOLDS: readonly ['blocking', 'important', 'suggestion'];
export type Threshold = (typeof THRESHOLDS)[number];
export declare function parseThreshold(setting: string, value?: string): Threshold | undefined;
/** Lowest first. */
export declare const ROLES: readonly ['none', 'read', 'triage', 'write', 'maintain', 'admin'];
export type Role = (typeof ROLES)[number];
