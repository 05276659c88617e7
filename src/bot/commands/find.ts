import type { Command } from './command.js';

/** A command counts only at the start of a comment, so that quoting one does nothing. */
export function findCommand(body: string): Command | undefined {
  const [start, word = 'help'] = /^\/rounds(?:\s+(\S+)|\s*$)/i.exec(body.trim()) ?? [];
  return start === undefined
    ? undefined
    : { verb: word.toLowerCase(), argument: body.trim().slice(start.length).trim() };
}
