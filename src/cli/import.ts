import { statSync } from 'node:fs';
import { Refusal } from '../support/refusal.js';
import { quote } from '../support/text.js';
import { onDisk } from './disk.js';
import { readDocuments } from './files.js';
import { EXIT, tellFindings } from './output.js';
import { deliver, type OutOptions } from './write.js';

export function importPage(path: string, options: OutOptions): void {
  const notAPage = new Refusal(
    `${quote(path)} is not an answered page. Name the HTML file that the reviewer sent back.`,
  );
  if (onDisk(path, (at) => statSync(at, { throwIfNoEntry: false }))?.isDirectory()) throw notAPage;
  const [document] = readDocuments([path], {}, Date.now());
  if (
    !document ||
    document.kind === 'review' ||
    document.kind === 'test-gaps' ||
    (document.kind === 'feedback' && !document.embedded)
  )
    throw notAPage;
  tellFindings(document.findings);
  if (document.kind === 'feedback') deliver(document.feedback, options);
  else process.exitCode = EXIT.blocked;
}
