import { readFileSync, writeFileSync } from 'node:fs';
import { parseDocument } from 'yaml';
import { SETTINGS } from '../src/settings/settings.js';
import { SETTINGS_PATH } from '../src/settings/settings-file.js';

/** Gives action.yml an input for each setting. None has a default there: the runner would pass it off as given. */
export function writeActionInputs(): void {
  const action = parseDocument(readFileSync('action.yml', 'utf8'));
  for (const [name, { description, default: value }] of Object.entries(SETTINGS)) {
    const fallback = `Without it, ${SETTINGS_PATH} decides${value && `, and then: ${value.replaceAll('\n', ' ')}`}`;
    action.setIn(['inputs', name], { description: `${description} ${fallback}` });
  }
  writeFileSync('action.yml', action.toString({ lineWidth: 0 }));
}
