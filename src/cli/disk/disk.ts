import { isUtf8 } from 'node:buffer';
import { type Dirent, existsSync, lstatSync, readdirSync, readFileSync, type Stats, statSync } from 'node:fs';
import { parse, resolve, sep } from 'node:path';
import { messageOf, Refusal } from '../../support/refusal.js';
import { quote } from '../../support/text.js';

export function codeOf(thrown: unknown): unknown {
  return thrown instanceof Error && 'code' in thrown ? thrown.code : undefined;
}

/** A name that is not UTF-8 is spelt with escapes, as in "caf%E9", so that it can be told from others and typed. */
function spellName(name: Buffer): string {
  if (isUtf8(name)) return name.toString();
  return name.toString('latin1').replace(/[\x80-\xff]/g, (byte) => `%${byte.charCodeAt(0).toString(16).toUpperCase()}`);
}

/** Our own escapes, and what Node makes of such a name in an argument or in the working folder. */
const RESPELT = /%[89A-F][0-9A-F]|\ufffd/;

function bytesOfName(folder: Buffer, name: string): Buffer {
  const asTyped = Buffer.from(name);
  if (!RESPELT.test(name) || existsSync(Buffer.concat([folder, asTyped]))) return asTyped;
  const matches = readdirSync(folder, 'buffer').filter((each) => spellName(each) === name || each.toString() === name);
  if (matches.length > 1)
    throw new Refusal(`${quote(name)} could mean several names that are not UTF-8. Rename them, or name their folder.`);
  return matches[0] ?? asTyped;
}

/** A path as the file system knows it. Node reaches a name that is not UTF-8 only by its bytes. */
export function diskPath(path: string): string | Buffer {
  if (!RESPELT.test(path)) return path;
  const full = resolve(path);
  const { root } = parse(full);
  let bytes = Buffer.from(root);
  for (const name of full.slice(root.length).split(sep))
    bytes = Buffer.concat([bytes, bytesOfName(bytes, name), Buffer.from(sep)]);
  return bytes.subarray(0, -1);
}

export interface FolderEntry {
  name: string;
  type: Pick<Dirent, 'isDirectory' | 'isFile' | 'isSymbolicLink'>;
}

export function listFolder(folder: string): FolderEntry[] {
  const entries = readdirSync(diskPath(folder), { withFileTypes: true, encoding: 'buffer' });
  return entries.map((type) => ({ name: spellName(type.name), type }));
}

/** Reads from a path, and turns a failure into a refusal that names it. */
export function onDisk<T>(path: string, read: (path: string | Buffer) => T): T {
  try {
    return read(diskPath(path));
  } catch (thrown) {
    if (thrown instanceof Refusal) throw thrown;
    if (codeOf(thrown) === 'ENOENT') throw new Refusal(`${quote(path)} does not exist. Check the path.`);
    throw new Refusal(`${quote(path)} cannot be read: ${messageOf(thrown)}. Check the path and its permissions.`);
  }
}

export function readBytes(path: string): Buffer {
  return onDisk(path, (at) => readFileSync(at));
}

export function statIfPresent(path: string): Stats | undefined {
  return onDisk(path, (at) => statSync(at, { throwIfNoEntry: false }));
}

/** Does not follow a link. */
export function lstatIfPresent(path: string): Stats | undefined {
  return onDisk(path, (at) => lstatSync(at, { throwIfNoEntry: false }));
}

/** Whether two paths lead to one file, through links or in another letter case. */
export function isSameFile(one: string, other: string): boolean {
  const [a, b] = [one, other].map((path) =>
    onDisk(path, (at) => statSync(at, { bigint: true, throwIfNoEntry: false })),
  );
  return a !== undefined && a.dev === b?.dev && a.ino === b.ino;
}
