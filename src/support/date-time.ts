import formats from 'ajv-formats/dist/formats.js';

/** The protocol lets a date-time leave out its seconds; RFC 3339 does not. */
function withSeconds(text: string): string {
  return text.replace(/^(.{11}\d\d:\d\d)(?=[z+-])/i, '$1:00');
}

export function isDateTime(text: string): boolean {
  const format = formats.fullFormats['date-time'];
  const validate: unknown = typeof format === 'object' && 'validate' in format ? format.validate : undefined;
  return typeof validate === 'function' && validate(withSeconds(text)) === true;
}

/** Milliseconds since the epoch, for every spelling that `isDateTime` accepts. */
export function parseDateTime(dateTime: string): number {
  const full = withSeconds(dateTime).toUpperCase();
  const time = full
    .slice(11)
    .replace(/^(\d\d:\d\d):60/, '$1:59')
    .replace(/([+-]\d\d):?(\d\d)?$/, (_, hours: string, minutes = '00') => `${hours}:${minutes}`);
  return Date.parse(`${full.slice(0, 10)}T${time}`);
}

/** In UTC, to the second. */
export function formatDateTime(time: number): string {
  return new Date(time).toISOString().replace(/\.\d+/, '');
}
