import { readFileSync, statSync } from 'node:fs';
import { reviewFromOutline } from '../../draft/outline/review-from-outline.js';
import { positionFinder } from '../../protocol/reading/positions.js';
import { decode } from '../../support/decode.js';
import { Refusal } from '../../support/refusal.js';
import { MIB } from '../../support/sizes.js';
import { quote } from '../../support/text.js';
import { isSameFile, onDisk } from '../disk/disk.js';
import { deliver, type OutOptions } from '../disk/write.js';
import { EXIT, tell } from '../output.js';

export interface NewOptions extends OutOptions {
  id: string;
}

function readText(path: string): string {
  if (onDisk(path, (at) => statSync(at).size) > MIB)
    throw new Refusal(`${quote(path)} is over an outline's limit of 1 MiB. Split it into several reviews.`);
  const { text, fault } = decode(onDisk(path, (at) => readFileSync(at)));
  if (fault) throw new Refusal(`${quote(path)}, line ${positionFinder(text)(fault.offset).line}: ${fault.cause}`);
  return text;
}

export function newReview(path: string, options: NewOptions): void {
  if (!/^[a-z0-9][a-z0-9._-]{0,63}$/.test(options.id))
    throw new Refusal(
      `${quote(options.id)} cannot be a review's id. Use up to 64 of a-z, 0-9, ".", "_" and "-", starting with a letter or digit.`,
    );
  if (options.out !== undefined && isSameFile(path, options.out))
    throw new Refusal(`${quote(options.out)} is the outline itself. Give the review a file of its own.`);
  const { review, problems } = reviewFromOutline(readText(path), options.id);
  for (const { line, severity, message } of problems) tell(`${path}:${line} ${severity}: ${message}`);
  if (review) deliver(review, options);
  else {
    tell('No review was written. Correct the outline, and run this again.');
    process.exitCode = EXIT.blocked;
  }
}
