import { createHash } from 'node:crypto';

const sha1 = (...parts) => parts.reduce((hash, part) => hash.update(part), createHash('sha1')).digest('hex');

export const symlinkTo = (target) => ({ mode: '120000', content: target });
export const submodule = () => ({ mode: '160000', content: 'a commit elsewhere' });

export function bytesOf(content) {
  if (content instanceof Uint8Array) return Buffer.from(content);
  return Buffer.from(typeof content === 'string' ? content : `${JSON.stringify(content, null, 2)}\n`);
}

/** Commits, trees and blobs in memory. Blob ids are git's own; the others only need to be unique. */
export class Git {
  blobs = new Map();
  commits = new Map();
  trees = new Map();

  /** `changes` maps a path to its content, or to null to remove it. */
  commit(parent, changes, { merged = undefined, pull = undefined, message = 'Work' } = {}) {
    const files = new Map(this.commits.get(parent)?.files);
    for (const [path, change] of Object.entries(changes)) {
      if (change === null) files.delete(path);
      else files.set(path, change.sha && change.mode ? change : this.#store(change));
    }
    const sha = sha1(`commit ${this.commits.size} ${parent}`);
    this.commits.set(sha, {
      sha,
      parents: [parent, merged].filter(Boolean),
      files,
      pull,
      message,
      index: this.commits.size,
    });
    return sha;
  }

  #store(change) {
    const bytes = bytesOf(change.mode ? change.content : change);
    const sha = sha1(`blob ${bytes.length}\0`, bytes);
    this.blobs.set(sha, bytes);
    return { sha, mode: change.mode ?? '100644', size: bytes.length };
  }

  files(sha) {
    return this.commits.get(sha).files;
  }

  ancestors(sha) {
    const found = new Set([sha]);
    for (const commit of found) for (const parent of this.commits.get(commit).parents) found.add(parent);
    return found;
  }

  mergeBase(a, b) {
    const ofA = this.ancestors(a);
    return [...this.ancestors(b)]
      .filter((sha) => ofA.has(sha))
      .sort((x, y) => this.commits.get(y).index - this.commits.get(x).index)[0];
  }

  /** What `head` changes since it left `base`, in the form that `commit` takes. */
  changes(base, head) {
    const [before, after] = [this.files(this.mergeBase(base, head)), this.files(head)];
    const paths = [...new Set([...before.keys(), ...after.keys()])].filter(
      (path) => before.get(path)?.sha !== after.get(path)?.sha,
    );
    return Object.fromEntries(paths.sort().map((path) => [path, after.get(path) ?? null]));
  }

  /** The same as GitHub lists it: a file that moved unchanged is one rename. */
  diff(base, head) {
    const before = this.files(this.mergeBase(base, head));
    const changes = Object.entries(this.changes(base, head));
    const removed = new Map(changes.filter(([, file]) => !file).map(([path]) => [path, before.get(path).sha]));
    const present = changes
      .filter(([, file]) => file)
      .map(([filename, { sha }]) => {
        const [source] = before.has(filename) ? [] : ([...removed].find(([, blob]) => blob === sha) ?? []);
        removed.delete(source);
        return {
          filename,
          sha,
          status: source ? 'renamed' : before.has(filename) ? 'modified' : 'added',
          previous_filename: source,
        };
      });
    return [...present, ...[...removed].map(([filename, sha]) => ({ filename, sha, status: 'removed' }))];
  }

  /** The newest commit on the first-parent line that changed a path. */
  lastChange(sha, path) {
    for (let commit = this.commits.get(sha); commit; commit = this.commits.get(commit.parents[0])) {
      if (commit.files.get(path)?.sha !== this.commits.get(commit.parents[0])?.files.get(path)?.sha) return commit;
    }
    return undefined;
  }

  #tree(files) {
    const folders = new Map();
    const entries = [];
    for (const [path, file] of files) {
      const [name, ...rest] = path.split('/');
      if (rest.length) folders.set(name, (folders.get(name) ?? new Map()).set(rest.join('/'), file));
      else
        entries.push(
          file.mode === '160000'
            ? { path, mode: file.mode, type: 'commit', sha: file.sha }
            : { path, type: 'blob', ...file },
        );
    }
    for (const [path, inside] of folders) entries.push({ path, mode: '040000', type: 'tree', sha: this.#tree(inside) });
    entries.sort((a, b) => (a.path < b.path ? -1 : 1));
    const sha = sha1(JSON.stringify(entries));
    this.trees.set(sha, entries);
    return sha;
  }

  listTree(sha, recursive) {
    if (!this.trees.has(sha) && this.commits.has(sha)) this.trees.set(sha, this.trees.get(this.#tree(this.files(sha))));
    const below = (entry) =>
      this.listTree(entry.sha, true).map((inner) => ({ ...inner, path: `${entry.path}/${inner.path}` }));
    return this.trees
      .get(sha)
      ?.flatMap((entry) => (recursive && entry.type === 'tree' ? [entry, ...below(entry)] : [entry]));
  }
}
