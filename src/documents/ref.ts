// An item's `ref` to the text that it asks about, as in `docs/plan.md#L12-L30@3fa9c2d1`. This is a stored format.
// The form uses this file too, so it imports nothing.

export interface Lines {
  first: number;
  last: number;
}

export interface DocumentRef {
  /** From the repository's root. */
  path: string;
  lines: Lines;
  hash: string;
}

/** The protocol allows a `ref` 300 characters. This leaves room for the lines and the hash. */
const LONGEST_PATH = 270;

const REF = /^(.+)#L([1-9]\d{0,6})-L([1-9]\d{0,6})@([0-9a-f]{8})$/;

/** Whether the path names a file in a repository's own tree, on every system. */
export function canBeReferredTo(path: string): boolean {
  const leadsElsewhere = (name: string): boolean => /^(\.git)?[. ]*$/i.test(name);
  return path.length <= LONGEST_PATH && !/[\\:\p{Cc}\p{Cs}]/u.test(path) && !path.split('/').some(leadsElsewhere);
}

export function formatRef({ path, lines, hash }: DocumentRef): string {
  return `${path}#L${lines.first}-L${lines.last}@${hash}`;
}

/** Undefined for any other `ref`, which is only text. */
export function parseRef(ref: string | undefined): DocumentRef | undefined {
  const [, path, first, last, hash] = REF.exec(ref ?? '') ?? [];
  if (!path || !hash || !canBeReferredTo(path)) return undefined;
  return { path, lines: { first: Number(first), last: Number(last) }, hash };
}

export function describeLines({ first, last }: Lines): string {
  return first === last ? `line ${first}` : `lines ${first}-${last}`;
}

/** GitHub shows a Markdown file's lines only with `plain=1`. */
export function linesAnchor({ first, last }: Lines): string {
  return `?plain=1#L${first}-L${last}`;
}

interface RefLink {
  text: string;
  url: string;
}

/** `filesUrl` is where the repository's files are shown, as in `https://github.com/acme/shop/blob/<commit>`. */
export function linkToRef(ref: string | undefined, filesUrl: string): RefLink | undefined {
  const parsed = parseRef(ref);
  if (!parsed) return undefined;
  const { path, lines } = parsed;
  const address = `${path.split('/').map(encodeURIComponent).join('/')}${linesAnchor(lines)}`;
  return { text: `${path}, ${describeLines(lines)}`, url: `${filesUrl}/${address}` };
}
