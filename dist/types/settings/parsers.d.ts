export declare const FAIL_ON: readonly ['negative', 'unset', 'open', 'overruled', 'dropped', 'dissent', 'awaiting', 'uncommitted'];
export type FailOn = (typeof FAIL_ON)[number];
export declare function oneOf<T extends string>(setting: string, value: string, allowed: readonly T[]): T;
export declare function wordsIn(list: string): string[];
export declare function parseFailOn(setting: string, list: string): FailOn[];
export declare const THRESHOLDS: readonly ['blocking', 'important', 'suggestion'];
export type Threshold = (typeof THRESHOLDS)[number];
export declare function parseThreshold(setting: string, value?: string): Threshold | undefined;
