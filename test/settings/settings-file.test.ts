import { expect, test } from 'vitest';
import { settingsFrom } from '../../src/settings/settings.js';
import { readSettingsFile } from '../../src/settings/settings-file.js';

const TEXT = '# Ours\nfail-on:\n  - negative\n  - unset\n';

test.each([
  ['CRLF', Buffer.from(TEXT.replaceAll('\n', '\r\n'))],
  ['CR alone', Buffer.from(TEXT.replaceAll('\n', '\r'))],
  ['UTF-16', Buffer.from(`\ufeff${TEXT}`, 'utf16le')],
])('a file saved with %s keeps its settings', (_, content) => {
  const { valid, fault } = readSettingsFile(content);
  expect([settingsFrom(valid)('fail-on'), fault]).toEqual([['negative', 'unset'], undefined]);
});

test.each(['fail-on: !negative', 'fail-on:\n\t- negative', 'fail-on: [negative'])(
  '%j is a fault that names its key, and the other keys stay',
  (text) => {
    const { valid, fault } = readSettingsFile(Buffer.from(`${text}\nchoose-role: admin\n`));
    expect([fault, valid('choose-role')]).toEqual([expect.stringContaining('yml: fail-on: '), 'admin']);
  },
);
