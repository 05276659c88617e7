import { existsSync } from 'node:fs';
import { dirname, isAbsolute, join, relative, resolve, sep } from 'node:path';
import { Refusal } from '../../support/refusal.js';
import { quote } from '../../support/text.js';
import { diskPath, lstatIfPresent } from './disk.js';

export function slashed(path: string): string {
  return path.split(sep).join('/');
}

/** A path as reports show it: from the working folder if it lies inside, and in full otherwise. */
export function shownPath(path: string): string {
  const near = slashed(relative('.', path));
  return near === '..' || near.startsWith('../') || isAbsolute(near) ? slashed(resolve(path)) : near;
}

function isRepositoryRoot(folder: string): boolean {
  return existsSync(diskPath(join(folder, '.git')));
}

/** The absolute path of the repository that holds a folder. */
export function findRepositoryRoot(from = '.'): string | undefined {
  const folder = resolve(from);
  if (isRepositoryRoot(folder)) return folder;
  return dirname(folder) === folder ? undefined : findRepositoryRoot(dirname(folder));
}

/** The repository that holds a folder. Outside any, the working folder stands in for it, or else the folder itself. */
export function findRootOrStandIn(folder: string): string {
  return findRepositoryRoot(folder) ?? (isAbsolute(shownPath(folder)) ? folder : resolve('.'));
}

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
    const stats = lstatIfPresent(place);
    if (stats?.isSymbolicLink()) throw refusal('leads through a link. Put a real file or folder in its place.');
    if (stats?.isDirectory() && isRepositoryRoot(place)) throw refusal('lies in another repository. Move that away.');
  }
  return place;
}
