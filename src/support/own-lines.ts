/** A line that the author of a comment wrote, as opposed to one that they quoted or their mail program added. */
export interface OwnLine {
  text: string;
  /** `shown` is displayed as code or as part of a quotation, or is hidden. `fence` opens or closes a fenced block. */
  kind: 'plain' | 'fence' | 'fenced' | 'shown';
}

const QUOTE = /^\s*>/;
const FENCE = /^\s*(`{3,}(?=[^`]*$)|~{3,})/;
const HTML_BLOCK = /^\s*<(!--|(?:blockquote|pre|code)\b)/i;

const MAIL_ENDINGS = [
  /^--$/,
  /^(Sent from (my|Outlook|Mail for|Yahoo|Gmail|Proton)|Get Outlook for|Sent with Proton)\b/i,
  /^-{2,} ?(Original|Forwarded) Message ?-{2,}$/i,
  /^(— ?)?(Reply to this email directly|You are receiving this because)/,
];
const FIRST_HEADER = /^\*{0,2}(From|Von|De|Van) ?:/;
const NEXT_HEADER = /^\*{0,2}(Sent|Date|To|Subject|Gesendet|Envoyé|Enviado|Verzonden) ?:/;
const ATTRIBUTION = /^(On|Am|Le|El|Op) .*(wrote|schrieb.*|a écrit ?|escribió|schreef.*):$/;

/** No line that a mail program adds is longer. The bound keeps the patterns above from being slow. */
const LONGEST_MAIL_LINE = 300;

/** A line and the few after it, as far as those patterns need them. */
function linesFrom(lines: readonly string[], start: number): string[] {
  return lines.slice(start, start + 5).map((line) => line.slice(0, LONGEST_MAIL_LINE).trim());
}

function startsMailEnding([line = '', ...after]: readonly string[]): boolean {
  if (/^(—|_{10,})$/.test(line)) return isSignatureOrHeader(after.filter(Boolean));
  return isSignatureOrHeader([line, ...after]);
}

function isSignatureOrHeader([line = '', ...after]: readonly string[]): boolean {
  if (FIRST_HEADER.test(line)) return NEXT_HEADER.test(after[0] ?? '') || NEXT_HEADER.test(after[1] ?? '');
  return MAIL_ENDINGS.some((ending) => ending.test(line));
}

/** How many lines "On <date>, <someone> wrote:" takes up here. Mail programs wrap it. */
function attributionLength([line = '', next = '']: readonly string[]): number {
  if (ATTRIBUTION.test(line)) return /[\d@]/.test(line) ? 1 : 0;
  return /\d/.test(line) && !ATTRIBUTION.test(next) && ATTRIBUTION.test(`${line} ${next}`) ? 2 : 0;
}

/** Where the lines go on after what a mail program put here, if it put anything. */
function afterMailText(lines: readonly string[], start: number): number | undefined {
  const ahead = linesFrom(lines, start);
  if (startsMailEnding(ahead)) return lines.length;
  const length = attributionLength(ahead);
  if (length === 0) return undefined;
  // Where the earlier message is marked as a quotation, the reply may stand below it.
  return QUOTE.test(ahead.slice(length).find(Boolean) ?? '') ? start + length : lines.length;
}

function indexFrom(lines: readonly string[], start: number, isWanted: (line: string) => boolean): number {
  let index = start;
  while (index < lines.length && !isWanted(lines[index] ?? '')) index++;
  return index;
}

/** The fenced block or the HTML block that starts here, if one does. It runs to the end if it is never closed. */
function blockAt(lines: readonly string[], start: number): OwnLine[] | undefined {
  const first = lines[start] ?? '';
  const [, fence] = FENCE.exec(first) ?? [];
  if (fence) {
    const end = indexFrom(lines, start + 1, (line) => line.trim().startsWith(fence) && /^[`~]+$/.test(line.trim()));
    return lines
      .slice(start, end + 1)
      .map((text, n) => ({ text, kind: n === 0 || start + n === end ? 'fence' : 'fenced' }));
  }
  const [, tag] = HTML_BLOCK.exec(first) ?? [];
  if (!tag) return undefined;
  const closing = tag === '!--' ? '-->' : `</${tag.toLowerCase()}>`;
  const end = indexFrom(lines, start, (line) => line.toLowerCase().includes(closing));
  return lines.slice(start, end + 1).map((text) => ({ text, kind: 'shown' }));
}

/** A comment without its quoted lines, and without a mail's signature and earlier message. It takes linear time. */
export function ownLinesOf(body: string): OwnLine[] {
  const lines = body.trim().split(/\r\n|\r|\n/);
  const own: OwnLine[] = [];
  // Markdown continues a quotation up to the next blank line, even without ">".
  let isInQuote = false;
  for (let index = 0; index < lines.length; ) {
    const text = lines[index] ?? '';
    const resume = QUOTE.test(text) ? index + 1 : afterMailText(lines, index);
    if (resume !== undefined) {
      isInQuote = /^\s*>[\s>]*[^\s>]/.test(text);
      index = resume;
      continue;
    }
    isInQuote &&= text.trim() !== '';
    const kind = isInQuote || /^( {4}| *\t)/.test(text) ? 'shown' : 'plain';
    const block = blockAt(lines, index) ?? [{ text, kind }];
    for (const line of block) own.push(line);
    index += block.length;
  }
  return own;
}
