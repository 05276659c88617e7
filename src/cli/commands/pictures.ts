import { join } from 'node:path';
import type { Picture } from '../../protocol/schemas/feedback.js';
import { Refusal } from '../../support/refusal.js';
import { quote, visible } from '../../support/text.js';
import { readNamedFile } from '../disk/files.js';
import { writeFiles } from '../disk/write.js';
import { EXIT, tell, tellFindings } from '../output.js';

const EXTENSIONS: Record<Picture['type'], string> = { 'image/png': 'png', 'image/jpeg': 'jpg', 'image/webp': 'webp' };

interface PicturesOptions {
  out: string;
  force?: boolean;
}

/** Saves each picture as a file, and prints what it is on. A file that fails any rule gives none. */
export function savePictures(path: string, { out, force }: PicturesOptions): void {
  const document = readNamedFile(path);
  if (document?.kind !== 'feedback' && document?.kind !== 'faulty')
    throw new Refusal(
      `${quote(path)} holds no answers. Name a feedback file, or the page that the reviewer sent back.`,
    );
  tellFindings(document.findings);
  if (document.kind === 'faulty') {
    process.exitCode = EXIT.blocked;
    return;
  }

  // The schema allows no id but "picture-" and a number, so no name leads out of the folder.
  const files = (document.feedback.pictures ?? []).map(({ id, type, data, on, onTitle }) => ({
    path: join(out, `${id}.${EXTENSIONS[type]}`),
    content: Buffer.from(data, 'base64'),
    about: `on ${quote(onTitle)} (${visible(on)})`,
  }));
  if (files.length === 0) tell(`${quote(path)} has no pictures.`);
  writeFiles(files, force);
  for (const file of files) process.stdout.write(`${visible(file.path)}  ${file.about}\n`);
}
