import { lstatSync } from 'node:fs';
import { join } from 'node:path';
import { Refusal } from '../../support/refusal.js';
import { quote } from '../../support/text.js';
import { onDisk } from './disk.js';
import { repositoryRootOf } from './walk.js';

/** Names that lead elsewhere on some system. Windows and macOS each have other spellings of `.git`. */
function isUnsafe(name: string): boolean {
  const plain = name.replace(/\p{Cf}/gu, '');
  return /^(\.git|git~\d+)?[. ]*(:|$)|[\\\0]/i.test(plain) || (process.platform === 'win32' && name.includes(':'));
}

/** The place on disk of a path that a server gave. It is refused unless it stays in the checkout's own working tree. */
export function pathInside(root: string, path: string): string {
  const refusal = (why: string): Refusal => new Refusal(`Nothing was written: ${quote(path)} ${why}`);
  const names = path.split('/');
  if (names.some(isUnsafe)) throw refusal('leads out of the working tree. Move the files of its review, and push.');
  let place = root;
  for (const name of names) {
    place = join(place, name);
    const stats = onDisk(place, (at) => lstatSync(at, { throwIfNoEntry: false }));
    if (stats?.isSymbolicLink()) throw refusal('leads through a link. Put a real file or folder in its place.');
    if (stats?.isDirectory() && repositoryRootOf(place) === place)
      throw refusal('lies in another repository. Move that away.');
  }
  return place;
}
