import { readFileSync, writeFileSync } from 'node:fs';
import { parseDocument } from 'yaml';
import { SETTINGS } from '../src/settings/settings.js';

/** Gives action.yml an input for each setting. */
export function writeActionInputs(): void {
  const action = parseDocument(readFileSync('action.yml', 'utf8'));
  for (const [name, { description, default: value }] of Object.entries(SETTINGS))
    action.setIn(['inputs', name], { description, default: value });
  writeFileSync('action.yml', action.toString({ lineWidth: 0 }));
}
