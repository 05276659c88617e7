import { checkoutFiles } from '../../gate/files.js';
import { buildLog, type Log } from '../../log/log.js';
import { withoutLogCommands } from '../../render/annotations.js';
import { logBlocks } from '../../render/log.js';
import { renderBlocks } from '../../render/markdown.js';
import { terminalTextOfBlocks } from '../../render/terminal.js';
import { FOLDER_VIEW, TERMINAL_VIEW } from '../../render/views.js';
import { withSecretsMasked } from '../../support/secrets.js';
import { chooseInCheckout, type FileOptions, readDocuments } from '../disk/files.js';
import { jsonText, tell, wantsColour } from '../output.js';

export interface LogOptions extends Omit<FileOptions, 'chosen'> {
  format: 'text' | 'markdown' | 'json';
}

function formatted(log: Log, format: LogOptions['format']): string {
  switch (format) {
    case 'text':
      return terminalTextOfBlocks(logBlocks(log, TERMINAL_VIEW), wantsColour(process.env));
    case 'json':
      return jsonText(withSecretsMasked(log));
    case 'markdown':
      return withoutLogCommands(renderBlocks(logBlocks(log, FOLDER_VIEW)));
  }
}

export function printLog(paths: string[], options: LogOptions): void {
  const documents = readDocuments(paths, options, Date.now());
  if (documents.length === 0) tell('No review or feedback file was found. Name one outright, or widen --include.');
  process.stdout.write(
    formatted(buildLog(checkoutFiles(documents), chooseInCheckout(documents, paths, options)), options.format),
  );
}
