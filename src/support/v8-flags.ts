// Hints for V8 in a process that does one job and ends. They change no result.

function setFlag(flag: string): void {
  // Loaded only here, since most runs of `check` need no flag. Node 21 and the first of Node 22 cannot, and do without.
  process.getBuiltinModule?.('node:v8').setFlagsFromString(flag);
}

/** Judging a long review is over before V8 has optimised it. Its compiler gets to more functions if it inlines none. */
export function optimiseSooner(): void {
  setFlag('--no-turbo-inlining');
}

/** Otherwise V8 lets its heap grow to four times what is in use. */
export function collectGarbageSooner(): void {
  setFlag('--heap-growing-percent=30');
}
