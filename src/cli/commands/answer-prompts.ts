// The prompts of `answer`. They draw on standard error, and show every text as text.
import { emitKeypressEvents, type Key } from 'node:readline';
import { PassThrough } from 'node:stream';
import { TextPrompt } from '@clack/core';
import { log, S_BAR, select, symbol, updateSettings } from '@clack/prompts';
import { faultInText } from '../../draft/answers/answers.js';
import { maskSecrets } from '../../support/secrets.js';
import { normalise, visible } from '../../support/text.js';

/** The person pressed Ctrl+C, Ctrl+D or Escape. */
export class Interrupt extends Error {}

export interface MenuEntry<T> {
  label: string;
  hint?: string;
  value: T;
}

const output = process.stderr;

// Ctrl+D would otherwise close the input and leave the prompt waiting.
updateSettings({ aliases: { '\u0004': 'cancel' } });

/** Ctrl+C is a key while a prompt is open, but can come as a signal too. */
async function unlessInterrupted<T>(prompt: (signal: AbortSignal) => Promise<T | symbol>): Promise<T> {
  const controller = new AbortController();
  const abort = (): void => controller.abort();
  process.on('SIGINT', abort);
  const result = await prompt(controller.signal).finally(() => process.off('SIGINT', abort));
  if (typeof result === 'symbol') throw new Interrupt();
  return result;
}

function oneLine(text: string): string {
  return visible(maskSecrets(text));
}

export function show(paragraphs: readonly string[]): void {
  if (paragraphs.length)
    log.message(paragraphs.flatMap((each) => maskSecrets(normalise(each)).split('\n')).map(visible), { output });
}

/** The cursor starts on the entry at `start`, or on the first if that is -1. */
export async function askMenu<T>(message: string, entries: readonly MenuEntry<T>[], start = 0): Promise<T> {
  const options = entries.map(({ label, hint }, value) => ({
    value,
    label: oneLine(label),
    hint: hint && oneLine(hint),
  }));
  const index = await unlessInterrupted<number>((signal) =>
    select({ message: oneLine(message), options, initialValue: start, output, signal }),
  );
  const entry = entries[index];
  if (!entry) throw new Interrupt();
  return entry.value;
}

/** Terminals mark the start and the end of a paste between these two. */
const MARK_PASTES = { on: '\u001b[?2004h', off: '\u001b[?2004l' };

/** The keyboard, with a paste's line ends as spaces: each would otherwise be Enter, and the rest would be lost. */
function keyboard(): { input: PassThrough; release: () => void } {
  const { stdin } = process;
  const input = new PassThrough();
  let isPasting = false;
  const forward = (_: unknown, { name, sequence = '' }: Key): void => {
    if (name === 'paste-start' || name === 'paste-end') isPasting = name === 'paste-start';
    else input.write(isPasting ? sequence.replace(/\p{Cc}/gu, ' ') : sequence);
  };
  emitKeypressEvents(stdin);
  stdin.setRawMode(true).on('keypress', forward).resume();
  output.write(MARK_PASTES.on);
  const release = (): void => {
    output.write(MARK_PASTES.off);
    stdin.off('keypress', forward).setRawMode(false).pause();
  };
  return { input, release };
}

/** `keep` is given the text as it is typed, so that an interrupt does not lose it. */
export async function askText(
  message: string,
  what: 'note' | 'title',
  initialValue: string,
  keep: (typed: string) => void,
): Promise<void> {
  const validate = (typed = ''): string | undefined => faultInText(typed.trim(), what);
  const { input, release } = keyboard();
  await unlessInterrupted((signal) => {
    const prompt = new TextPrompt({
      initialValue,
      validate,
      input,
      output,
      signal,
      render() {
        const isOpen = this.state !== 'submit' && this.state !== 'cancel';
        const fault = this.state === 'error' ? `\n${S_BAR}  ${this.error}` : '';
        return `${symbol(this.state)}  ${message}\n${S_BAR}  ${isOpen ? this.userInputWithCursor : (this.value ?? '')}${fault}`;
      },
    });
    prompt.on('userInput', (typed) => {
      // Otherwise an interrupt would save all of a secret but its last character.
      const text = maskSecrets(typed.trim());
      if (!validate(text)) keep(text);
    });
    return prompt.prompt();
  }).finally(release);
}
