import { isUtf8 } from 'node:buffer';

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

const SAVE_AS_UTF8 = 'Save it as UTF-8.';

function opensWith(bytes: Buffer, ...start: number[]): boolean {
  return start.every((byte, index) => bytes[index] === byte);
}

function inAnotherEncoding(bytes: Buffer, cause: string): Decoded {
  const text = bytes
    .subarray(0, 1 << 20)
    .toString('latin1')
    .replaceAll('\0', '');
  return { text, fault: { cause: `${cause} ${SAVE_AS_UTF8}`, offset: 0 } };
}

function decodeUtf16(bytes: Buffer, bigEndian: boolean): Decoded {
  if (bytes.length % 2) return inAnotherEncoding(bytes, 'The file is UTF-16 but ends in half a character.');
  const units = bytes.subarray(2);
  return { text: (bigEndian ? Buffer.from(units).swap16() : units).toString('utf16le') };
}

/** UTF-8 with or without a byte order mark, and UTF-16 with one, give the same text. */
export function decode(content: Uint8Array): Decoded {
  const bytes = Buffer.from(content.buffer, content.byteOffset, content.byteLength);
  if (opensWith(bytes, 0xff, 0xfe, 0, 0) || opensWith(bytes, 0, 0, 0xfe, 0xff)) {
    return inAnotherEncoding(bytes, 'The file is encoded as UTF-32.');
  }
  if (opensWith(bytes, 0xff, 0xfe)) return decodeUtf16(bytes, false);
  if (opensWith(bytes, 0xfe, 0xff)) return decodeUtf16(bytes, true);
  if (bytes.subarray(0, 4).includes(0)) {
    return inAnotherEncoding(bytes, 'The file is binary, or UTF-16 without a byte order mark.');
  }
  const text = bytes.toString('utf8').replace(/^\ufeff+/, '');
  if (isUtf8(bytes)) return { text };
  const cause = `The file is not UTF-8 from here on: it may be in another encoding, such as Windows-1252. ${SAVE_AS_UTF8}`;
  return { text, fault: { cause, offset: Math.max(0, text.indexOf('\ufffd')) } };
}
