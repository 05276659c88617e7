import { basename } from 'node:path';
import type { Document } from '../document.js';

/** `<review id>.<login>`. A login never leads out of the review's folder, whatever a host allows in one. */
export function chatFileStem(review: string, login: string): string {
  return `${review}.${login.toLowerCase().replace(/[^a-z0-9._-]/g, '_')}`;
}

/** Whether a file is named as answers by comment are. Only its content can tell that it holds them. */
export function hasChatFileName(path: string): boolean {
  return (
    path.endsWith('.feedback.json') &&
    /^[a-z0-9][a-z0-9._-]*$/.test(basename(path)) &&
    basename(path).split('.').length > 3
  );
}

/** Whether it holds answers by comment, under the name that `sync` gives them. */
export function isChatFile(document: Document | undefined): boolean {
  if (document?.kind !== 'feedback' || document.feedback.via !== 'chat') return false;
  const stem = chatFileStem(document.reviewId, document.feedback.respondent?.name ?? '');
  return basename(document.origin.path).startsWith(`${stem}.`);
}
