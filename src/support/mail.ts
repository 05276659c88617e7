// What a mail program adds to a comment that was sent as a reply to a notification.
import { lazy } from './collections.js';
import { findLine, isBlank, isQuoted } from './markdown-lines.js';

export interface MailText {
  /** `earlier-message` has headers, and may be one that the writer pasted. */
  kind: 'signature' | 'attribution' | 'earlier-message' | 'notification';
  /** The index of the first line after it. */
  end: number;
}

const DEVICE = /^(Sent from (my|Outlook|Mail for|Yahoo|Gmail|Proton)|Get Outlook for|Sent with Proton)\b[^,]{0,70}$/i;
const FOOTER = /^(— ?)?(Reply to this email directly|You are receiving this because)/;
const RULE = /^(—|_{10,})$/;
const ORIGINAL_MESSAGE = /^-{2,} ?(Original|Forwarded) Message ?-{2,}$/i;
const FIRST_HEADER = /^\*{0,2}(From|Von|De|Van) ?:/;
const NEXT_HEADER = /^\*{0,2}(Sent|Date|To|Subject|Gesendet|Envoyé|Enviado|Verzonden) ?:/;
const ATTRIBUTION = /^(On|Am|Le|El|Op) .*(wrote|schrieb.*|a écrit ?|escribió|schreef.*):$/;
const SIGN_OF_NOTIFICATION =
  /notifications@|@reply\.|\*{3}@\*{3}|\[bot\]|^From: .*\bbot\b|\[[\w.-]+\/[\w.-]+\]|\/rounds\b|Review rounds/i;

/** No line that a mail program adds is longer. The bound keeps the patterns above from being slow. */
const LONGEST_LINE = 300;

function clipped(line: string): string {
  return line.slice(0, LONGEST_LINE).trim();
}

function hasHeaders([line = '', ...after]: readonly string[]): boolean {
  if (ORIGINAL_MESSAGE.test(line)) return true;
  return FIRST_HEADER.test(line) && after.slice(0, 2).some((next) => NEXT_HEADER.test(next));
}

/** How many lines "On <date>, <someone> wrote:" takes up here. Mail programs wrap it. */
function attributionLength([line = '', next = '']: readonly string[]): number {
  if (ATTRIBUTION.test(line)) return /[\d@]/.test(line) ? 1 : 0;
  return /\d/.test(line) && !ATTRIBUTION.test(next) && ATTRIBUTION.test(`${line} ${next}`) ? 2 : 0;
}

/** What looks like a mail program's text here, whatever follows it. */
function candidateAt(lines: readonly string[], start: number): MailText | undefined {
  const ahead = lines.slice(start, start + 5).map(clipped);
  const isRuled = RULE.test(ahead[0] ?? '');
  const opening = isRuled ? ahead.slice(1).filter(Boolean) : ahead;
  const [line = ''] = opening;
  if (DEVICE.test(line)) return { kind: 'signature', end: start + 1 };
  if (line === '--') return { kind: 'signature', end: lines.length };
  if (FOOTER.test(line)) return { kind: 'notification', end: lines.length };
  if (hasHeaders(opening)) return { kind: 'earlier-message', end: lines.length };
  const length = attributionLength(ahead);
  if (length === 0) return undefined;
  // Where the earlier message is marked as a quotation, the reply may stand below it, or between its parts.
  const below = findLine(lines, start + length, (each) => !isBlank(each));
  if (isQuoted(lines[below] ?? '')) return { kind: 'attribution', end: below };
  return { kind: 'earlier-message', end: lines.length };
}

/** For each line, which comes first from there on: a sign of a notification, or a line of the writer's. */
function lookAhead(lines: readonly string[], isWritersOwn: (line: string) => boolean): (string | undefined)[] {
  let next: 'notification' | 'writer' | undefined;
  return lines
    .toReversed()
    .map((line) => {
      if (isWritersOwn(line)) next = 'writer';
      else if (SIGN_OF_NOTIFICATION.test(clipped(line)) || FOOTER.test(clipped(line))) next = 'notification';
      return next;
    })
    .reverse();
}

/** Whether it follows a colon, or has its headers right below other text, as no mail program would put them. */
function isLedUpTo(lines: readonly string[], start: number): boolean {
  const [twoAbove = '', above = '', line = ''] = [lines[start - 2], lines[start - 1], lines[start]];
  if (isBlank(above)) return twoAbove.trimEnd().endsWith(':');
  return above.trimEnd().endsWith(':') || FIRST_HEADER.test(line);
}

/**
 * Gives the mail program's text that starts at a line. People paste mails too: text is the writer's if they go on
 * below it, as `isWritersOwn` tells, or if the line above leads up to it. It takes linear time over all lines.
 */
export function mailFinder(
  lines: readonly string[],
  isWritersOwn: (line: string) => boolean = () => false,
): (start: number) => MailText | undefined {
  const ahead = lazy(() => lookAhead(lines, isWritersOwn));
  return (start) => {
    const mail = candidateAt(lines, start);
    if (!mail || (mail.kind === 'signature' && mail.end === start + 1)) return mail;
    const next = ahead()[start];
    if (next === 'writer') return undefined;
    if (mail.kind === 'signature') return mail;
    if (next === 'notification') return mail.kind === 'attribution' ? mail : { ...mail, kind: 'notification' };
    return isLedUpTo(lines, start) ? undefined : mail;
  };
}
