import { isUtf8 } from 'node:buffer';
import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';

/** Why some text cannot be read, and the offset in it where that shows. */
export interface Unreadable {
  cause: string;
  offset: number;
}

export interface Decoded {
  /** As much as could be made out, so that a broken file can still be recognised as ours. */
  text: string;
  fault?: Unreadable;
}

const BAD_BYTES = 'The file is not UTF-8 from here on: it is binary, or in another encoding. Save it as UTF-8.';

/** UTF-8 with or without a byte order mark, and UTF-16 with one, give the same text. */
export function decode(content: Uint8Array): Decoded {
  const text = legacyHookDecode(content);
  // No text opens with a NUL. U+FFFD stands for bad bytes, except in valid UTF-8, where someone wrote it.
  const offset = text.search(isUtf8(content) ? /^.?\0/s : /^.?\0|\ufffd/s);
  return offset === -1 ? { text } : { text, fault: { cause: BAD_BYTES, offset } };
}
