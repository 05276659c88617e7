import { checkoutFiles } from '../../gate/files.js';
import { buildLog, type Log } from '../../log/log.js';
import { withoutLogCommands } from '../../render/annotations.js';
import { logBlocks } from '../../render/log.js';
import { renderBlocks } from '../../render/markdown.js';
import { terminalTextOfBlocks } from '../../render/terminal.js';
import { FOLDER_VIEW, TERMINAL_VIEW } from '../../render/views.js';
import { withSecretsMasked } from '../../support/secrets.js';
import { chooseInCheckout, type FileOptions, readDocumentsOrWarn } from '../disk/files.js';
import { jsonText, wantsColour } from '../output.js';

interface LogOptions extends Omit<FileOptions, 'chosen'> {
  format: 'text' | 'markdown' | 'json';
}

function formatLog(log: Log, format: LogOptions['format']): string {
  switch (format) {
    case 'text':
      return terminalTextOfBlocks(logBlocks(log, TERMINAL_VIEW), wantsColour());
    case 'json':
      return jsonText(withSecretsMasked(log));
    case 'markdown':
      return withoutLogCommands(renderBlocks(logBlocks(log, FOLDER_VIEW)));
  }
}

export function printLog(paths: string[], options: LogOptions): void {
  const documents = readDocumentsOrWarn(paths, options);
  const log = buildLog(checkoutFiles(documents), chooseInCheckout(documents, paths, options));
  process.stdout.write(formatLog(log, options.format));
}
