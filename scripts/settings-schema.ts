import { SETTINGS, type Setting } from '../src/settings/settings.js';
import { SETTINGS_PATH } from '../src/settings/settings-file.js';

/** The settings file's JSON schema, for editors. */
export function settingsSchema(): object {
  const properties = Object.entries<Setting<unknown>>(SETTINGS).map(
    ([name, { description, default: value, schema }]) => [
      name,
      { description: value ? `${description} Default: ${value.replaceAll('\n', ' ')}` : description, ...schema },
    ],
  );
  return {
    $schema: 'http://json-schema.org/draft-07/schema#',
    title: `review-rounds settings (${SETTINGS_PATH}), version 1`,
    // A file of comments alone is null.
    type: ['object', 'null'],
    properties: Object.fromEntries(properties),
    additionalProperties: false,
  };
}
