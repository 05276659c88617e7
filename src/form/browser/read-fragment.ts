import * as v from 'valibot';
import { isError } from '../../protocol/finding.js';
import { LIMITS } from '../../protocol/limits.js';
import { exceedsLimits } from '../../protocol/reading/json.js';
import { REVIEW_RULES } from '../../protocol/rules/review.js';
import { type Contents, contentsSchema, FRAGMENT_VERSION } from '../contents.js';

export type FragmentFault = 'missing' | 'damaged' | 'later-version' | 'too-large';

/** A browser inflates a whole piece before it hands any of it on, and a piece can grow a thousandfold. */
const PIECE_BYTES = 4096;

/** Undefined as soon as the text is past the limit. It throws where the data is cut short or fails its checksum. */
async function inflate(base64: string): Promise<string | undefined> {
  const bytes = Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
  const reader = new ReadableStream<BufferSource>({
    start(stream) {
      for (let at = 0; at < bytes.length; at += PIECE_BYTES) stream.enqueue(bytes.subarray(at, at + PIECE_BYTES));
      stream.close();
    },
  })
    .pipeThrough(new DecompressionStream('deflate'))
    .getReader();
  const parts: BlobPart[] = [];
  let size = 0;
  for (let part = await reader.read(); !part.done; part = await reader.read()) {
    size += part.value.length;
    if (size > LIMITS.jsonBytes) return undefined;
    parts.push(part.value);
  }
  return new Blob(parts).text();
}

function parseContents(json: string): Contents | FragmentFault {
  if (exceedsLimits(json)) return 'too-large';
  const contents = v.parse(contentsSchema, JSON.parse(json), { abortEarly: true });
  if (contents.review.items.length > LIMITS.entries) return 'too-large';
  return REVIEW_RULES.some(({ check }) => [...check(contents.review)].some(isError)) ? 'damaged' : contents;
}

/** Anyone can write a link, so nothing in its fragment is believed before it is parsed. */
export async function readFragment(fragment: string): Promise<Contents | FragmentFault> {
  if (fragment === '') return 'missing';
  const [, version, data = ''] = /^(\d+)\.(.*)$/.exec(fragment) ?? [];
  if (Number(version) > FRAGMENT_VERSION) return 'later-version';
  if (Number(version) !== FRAGMENT_VERSION) return 'damaged';
  try {
    const json = await inflate(decodeURIComponent(data));
    return json === undefined ? 'too-large' : parseContents(json);
  } catch {
    return 'damaged';
  }
}
