import { randomUUID } from 'node:crypto';
import {
  accessSync,
  chmodSync,
  constants,
  linkSync,
  lstatSync,
  mkdirSync,
  readFileSync,
  readlinkSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { dirname, resolve } from 'node:path';
import { LIMITS } from '../../protocol/limits.js';
import { holdsAnswers } from '../../protocol/read.js';
import { messageOf, Refusal } from '../../support/refusal.js';
import { quote } from '../../support/text.js';
import { jsonText, tell } from '../output.js';
import { codeOf } from './disk.js';

interface NewFile {
  path: string;
  content: string | Uint8Array;
}

/** Where a path leads once links are followed, even if nothing is there yet. */
function followLinks(path: string): string {
  if (statSync(path, { throwIfNoEntry: false })) return realpathSync.native(path);
  if (!lstatSync(path, { throwIfNoEntry: false })) return path;
  return followLinks(resolve(realpathSync.native(dirname(path)), readlinkSync(path)));
}

/** Judges by the content that is there, not by the name, since one file can have many names. */
function refuseToLoseAnswers({ path, content }: NewFile, size: number): void {
  const remedy = 'Give another name, or move that file away.';
  if (size > LIMITS.pageBytes)
    throw new Refusal(`${quote(path)} is too large to look into, and might hold answers. ${remedy}`);
  const present = readFileSync(path);
  if (!present.equals(Buffer.from(content)) && holdsAnswers(followLinks(path), present))
    throw new Refusal(`${quote(path)} holds answers, which are never overwritten, even with --force. ${remedy}`);
}

/** The content appears whole or not at all. `put` gives the finished file its name. */
function writeBeside(target: string, content: NewFile['content'], put: (finished: string) => void): void {
  const temporary = `${dirname(target)}/.${randomUUID()}.tmp`;
  try {
    writeFileSync(temporary, content, { flag: 'wx', flush: true });
    put(temporary);
  } finally {
    rmSync(temporary, { force: true });
  }
}

function create(target: string, content: NewFile['content']): void {
  writeBeside(target, content, (finished) => {
    try {
      // Unlike a rename, this fails if a file has appeared there meanwhile.
      linkSync(finished, target);
    } catch (thrown) {
      if (codeOf(thrown) === 'EEXIST') throw thrown;
      // Some file systems have no hard links.
      renameSync(finished, target);
    }
  });
}

function replace(target: string, content: NewFile['content'], mode: number): void {
  writeBeside(target, content, (finished) => {
    chmodSync(finished, mode);
    renameSync(finished, target);
  });
}

/** Refuses a file that may not be written, and otherwise returns the step that writes it. */
function prepare(file: NewFile, force: boolean | undefined): () => void {
  const { path, content } = file;
  mkdirSync(dirname(path), { recursive: true });
  const present = statSync(path, { throwIfNoEntry: false });
  if (present?.isDirectory()) throw new Refusal(`${quote(path)} is a folder. Name a file.`);
  if (present?.isFile()) refuseToLoseAnswers(file, present.size);
  if (!force && lstatSync(path, { throwIfNoEntry: false }))
    throw new Refusal(`${quote(path)} already exists. Give another name, or --force to overwrite it.`);
  if (!present) return () => create(followLinks(path), content);
  // A pipe or a device holds nothing to lose, and must stay what it is.
  if (!present.isFile()) return () => writeFileSync(path, content);
  accessSync(path, constants.W_OK);
  return () => replace(followLinks(path), content, present.mode);
}

function writing<T>(path: string, step: () => T): T {
  try {
    return step();
  } catch (thrown) {
    if (thrown instanceof Refusal) throw thrown;
    throw new Refusal(`${quote(path)} cannot be written: ${messageOf(thrown)}. Check the folder and its permissions.`);
  }
}

/** If one of the files is refused, none is written. */
export function writeFiles(files: readonly NewFile[], force: boolean | undefined): void {
  const steps = files.map((file) => ({ path: file.path, write: writing(file.path, () => prepare(file, force)) }));
  for (const { path, write } of steps) writing(path, write);
}

/** Refuses now what writing a new file there would refuse later. */
export function refuseUnwritable(path: string, force: boolean | undefined): void {
  writing(path, () => {
    prepare({ path, content: '' }, force);
    if (!statSync(path, { throwIfNoEntry: false })) accessSync(dirname(followLinks(path)), constants.W_OK);
  });
}

export interface Change {
  path: string;
  /** Null removes the file. */
  content: string | null;
  /** The answers that are there have been amended or withdrawn by the person who gave them. */
  isOutdated?: boolean;
}

function prepareChange({ path, content, isOutdated }: Change): () => void {
  if (content === null) {
    if (!isOutdated) refuseToLoseAnswers({ path, content: '' }, statSync(path).size);
    return () => rmSync(path);
  }
  if (!isOutdated) return prepare({ path, content }, true);
  const { mode } = statSync(path);
  return () => replace(path, content, mode);
}

/** The step that puts a path back as it is now. */
function prepareUndo(path: string): () => void {
  const present = statSync(path, { throwIfNoEntry: false });
  if (!present) return () => rmSync(path, { force: true });
  const content = readFileSync(path);
  return () => writeFileSync(path, content, { mode: present.mode });
}

/** Writes, overwrites and removes files that hold no answers but outdated ones. If one change fails, those before it are undone. */
export function changeFiles(changes: readonly Change[]): void {
  const steps = changes.map((change) =>
    writing(change.path, () => ({ path: change.path, make: prepareChange(change), undo: prepareUndo(change.path) })),
  );
  for (const [index, { path, make }] of steps.entries()) {
    try {
      writing(path, make);
    } catch (thrown) {
      for (const done of steps.slice(0, index)) writing(done.path, done.undo);
      throw thrown;
    }
  }
}

export interface OutOptions {
  out?: string;
  force?: boolean;
}

export function deliverText(content: string, { out, force }: OutOptions): void {
  if (out === undefined) process.stdout.write(content);
  else {
    writeFiles([{ path: out, content }], force);
    tell(`Wrote ${out}.`);
  }
}

export function deliver(value: unknown, options: OutOptions): void {
  deliverText(jsonText(value), options);
}
