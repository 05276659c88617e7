import { linesAnchor } from '../documents/ref.js';
import type { Report } from '../report/schema.js';
import type { FileRef, View } from './layout.js';

const BY_COMMENT: View['choose'] = { verb: 'comments with', command: ({ code }) => `/rounds choose ${code}` };

function encodePath(path: string): string {
  const percent = (character: string): string => `%${character.charCodeAt(0).toString(16).toUpperCase()}`;
  return encodeURIComponent(path.replace(/\p{Cs}/gu, '\ufffd'))
    .replaceAll('%2F', '/')
    .replace(/[()!*'~]/g, percent);
}

function urlPath({ path, line, lastLine }: FileRef): string {
  const lines = lastLine ? linesAnchor({ first: line ?? lastLine, last: lastLine }) : line && `#L${line}`;
  return `${encodePath(path)}${lines || ''}`;
}

/** A pull request on the web. `repositoryUrl` is the repository's home page. */
export function pullRequestView(repositoryUrl: string, head: string): View {
  return {
    urlOf: (file) => `${repositoryUrl}/blob/${encodeURIComponent(file.commit ?? head)}/${urlPath(file)}`,
    choose: BY_COMMENT,
    asksQuestions: true,
    commit: head,
  };
}

/** Markdown that is read beside the files. */
export const FOLDER_VIEW: View = { urlOf: (file) => `./${urlPath(file)}`, choose: BY_COMMENT, asksQuestions: true };

export const TERMINAL_VIEW: View = {
  urlOf: ({ path, line }) => (line ? `${path}:${line}` : undefined),
  choose: { ...BY_COMMENT, verb: 'comments on the pull request with', afterwards: 'review-rounds sync' },
};

export function terminalPullRequestView(head: string | undefined): View {
  return { ...TERMINAL_VIEW, commit: head };
}

/** Answers by comment have no file to link to until they are committed. */
export function withLinksToReceipts(view: View, { uncommitted }: Report): View {
  if (!uncommitted) return view;
  const receipts = new Map(uncommitted.map(({ path, url }) => [path, url]));
  return { ...view, urlOf: (file) => (receipts.has(file.path) ? receipts.get(file.path) : view.urlOf(file)) };
}
