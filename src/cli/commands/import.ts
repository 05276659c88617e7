import { Refusal } from '../../support/refusal.js';
import { quote } from '../../support/text.js';
import { readNamedFile } from '../disk/files.js';
import { deliver, type OutOptions } from '../disk/write.js';
import { EXIT, tellFindings } from '../output.js';

export function importPage(path: string, options: OutOptions): void {
  const document = readNamedFile(path);
  if (
    !document ||
    document.kind === 'review' ||
    document.kind === 'test-gaps' ||
    (document.kind === 'feedback' && !document.embedded)
  )
    throw new Refusal(`${quote(path)} is not an answered page. Name the HTML file that the reviewer sent back.`);
  tellFindings(document.findings);
  if (document.kind === 'feedback') deliver(document.feedback, options);
  else process.exitCode = EXIT.blocked;
}
