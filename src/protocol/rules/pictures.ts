import { quote } from '../../support/text.js';
import { error, type Problem } from '../finding.js';
import { LIMITS, MIB } from '../limits.js';
import type { Feedback, Picture } from '../schemas/feedback.js';

const SIGNATURES: Record<Picture['type'], RegExp> = {
  'image/png': /^89504e470d0a1a0a/,
  'image/jpeg': /^ffd8ff/,
  'image/webp': /^52494646.{8}57454250/,
};

/** Base64 without the line breaks and padding that differ from one writer to the next. */
export function bareBase64(data: string): string {
  return data.replace(/\s/g, '').replace(/={1,2}$/, '');
}

export function* picturesArePictures({
  pictures = [],
  responses,
  addedItems = [],
  comments = [],
  layerVerdicts = [],
}: Feedback): Iterable<Problem> {
  const targets = new Set([
    ...responses.map(({ itemId }) => itemId),
    ...[...addedItems, ...comments, ...layerVerdicts].map(({ id }) => id),
  ]);
  let total = 0;
  for (const [n, { id, on, type, data }] of pictures.entries()) {
    const fault = (key: string, message: string): Problem =>
      error('pictures-are-pictures', ['pictures', n, key], `Picture ${quote(id)} ${message}`);
    if (!targets.has(on))
      yield fault('on', `is on ${quote(on)}, which is not in this file. Name an item, added item or comment.`);
    const base64 = bareBase64(data);
    if (/[^A-Za-z0-9+/]/.test(base64) || base64.length % 4 === 1) {
      yield fault('data', 'is not base64. Give the encoded bytes alone, without a "data:" prefix.');
      continue;
    }
    if (!SIGNATURES[type].test(Buffer.from(base64.slice(0, 16), 'base64').toString('hex'))) {
      yield fault('data', `does not start like ${type}. Correct its type, or attach it again.`);
    }
    const bytes = Math.floor((base64.length * 3) / 4);
    if (bytes > LIMITS.pictureBytes)
      yield fault('data', `is over ${LIMITS.pictureBytes / MIB} MiB. Attach a smaller one.`);
    total += bytes;
  }
  if (total > LIMITS.allPicturesBytes) {
    yield error(
      'pictures-are-pictures',
      ['pictures'],
      `The pictures are over ${LIMITS.allPicturesBytes / MIB} MiB together. Attach fewer or smaller ones.`,
    );
  }
}
