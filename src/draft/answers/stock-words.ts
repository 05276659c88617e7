// The set phrases of English replies: agreeing, refusing, hesitating, thanking and signing.

function anyOf(...patterns: RegExp[]): string {
  return `(?:${patterns.map(({ source }) => source).join('|')})`;
}

const TONE = /(?:\p{Emoji_Modifier}|\ufe0f)?/u.source;
const WORD_END = /(?![\p{L}\p{N}]|['’-]\p{L})/u.source;
const AGREEMENT = `${anyOf(
  /yes|yep|yup|yeah|sure|okay|ok|lgtm|sgtm|(?:i )?agreed?/,
  /(?:(?:that|it)(?:['’]?s| is) )?(?:fine|ok|okay)(?: (?:by|with|for) me)?/,
  /(?:sounds|looks|all) (?:good|fine|great|right)(?: to me)?|works for me|makes sense/,
  /:?\+1:?|👍|✅|✔|👌/u,
)}${TONE}${WORD_END}`;
const THANKS = `${anyOf(
  /(?:many )?(?:thanks|thank you)(?: a lot| so much| very much| again| all| everyone)?|thx|ty|cheers|please|pls/,
  /(?:(?:best|kind) )?regards|best(?: wishes)?|🙏|🙂|😊/u,
)}${TONE}${WORD_END}`;
const HESITATION = new RegExp(
  `^${anyOf(/hm+|maybe|not (?:sure|yet|really|okay|ok)|unsure|depends/, /dunno|idk|(?:i )?don['’]?t know/)}${WORD_END}`,
  'iu',
);
/** Three full stops hesitate, and a question mark asks. */
const PAUSE = /(?:[\s,;!*_–—-]|\.(?!\.))*/.source;

const OPENS_WITH_AGREEMENT = new RegExp(`^${PAUSE}${AGREEMENT}`, 'iu');
const PHRASE = new RegExp(`^${PAUSE}(?:${AGREEMENT}|${THANKS})${PAUSE}`, 'iu');
const THANKS_PHRASE = new RegExp(`^${PAUSE}${THANKS}${PAUSE}`, 'iu');
const NO = new RegExp(`^[*_]{0,2}(?:(?:nope|no|disagreed|:?-1:?)${WORD_END}|(?<sign>👎|❌)${TONE})[*_]{0,2}`, 'iu');
const BEFORE_NOTE = /^(?:[^\S\n]*(?:[,;:.!\n–—]|-\s|$))[\s,;:.!]*/;
/** No set phrase is longer. The bound keeps the patterns from being slow. */
const LONGEST = 120;

/** What is left of a text once the phrases at its start are taken off. */
function after(phrase: RegExp, text: string): string {
  const rest = text.replace(phrase, '');
  return rest === text ? text : after(phrase, rest);
}

/** "Yes", or "Sounds good, thanks", with nothing else. */
export function isStockAgreement(text: string): boolean {
  const words = text.replace(/\s+/g, ' ');
  return words.length <= LONGEST && OPENS_WITH_AGREEMENT.test(words) && after(PHRASE, words) === '';
}

export function isOnlyThanks(text: string): boolean {
  return text.length <= LONGEST && after(THANKS_PHRASE, text) === '';
}

export function opensWithAgreement(text: string): boolean {
  return OPENS_WITH_AGREEMENT.test(text.slice(0, LONGEST));
}

export function opensWithStockWord(text: string): boolean {
  const start = text.slice(0, LONGEST);
  return opensWithAgreement(start) || NO.test(start) || HESITATION.test(start);
}

/** The note after a "No" that disagrees, which may be empty. "No problem" and "No, that's fine" do not disagree. */
export function noteAfterNo(text: string): string | undefined {
  const no = NO.exec(text);
  if (!no) return undefined;
  const rest = text.slice(no[0].length);
  if (!no.groups?.sign && !BEFORE_NOTE.test(rest)) return undefined;
  const note = rest.replace(BEFORE_NOTE, '').trim();
  return opensWithAgreement(note) ? undefined : note;
}

const THANKS_FOR = /^(?:many )?(?:thanks|thank you) for(?: [\p{L}'’-]+){1,6}[.!]*$/iu;
const NAME = /^(?:[-–—~] ?)?@?\p{Lu}[\p{L}'’-]*(?: \p{Lu}[\p{L}'’-]*){0,2}\.?$/u;
const RESERVATION =
  /\b(?:but|except|not|no|never|disagree|only|unless|if|though|however|maybe|wait|wrong|too)\b|n['’]t\b|~~|👎|❌/iu;

export function hasReservation(text: string): boolean {
  return RESERVATION.test(text);
}

/** A phone gives any word a capital, so "Overkill" looks like a name. One counts after thanks or a dash, or if it is the writer's. */
function isName(line: string, followsThanks: boolean, writer: string): boolean {
  const name = line.replace(/^[-–—~@ ]+|\.$/g, '').toLowerCase();
  const isWriters = (word: string): boolean => word.length > 2 && writer.toLowerCase().includes(word);
  return (
    isWriters(name) || (NAME.test(line) && (followsThanks || /^[–—~]/.test(line) || name.split(' ').some(isWriters)))
  );
}

/** Whether the last lines of a comment are only thanks, a name, or both. */
export function isSignOff(lines: readonly string[], writer: string): boolean {
  let followsThanks = false;
  return lines.every((line) => {
    if (line.length > LONGEST || hasReservation(line)) return false;
    const rest = THANKS_FOR.test(line) ? '' : after(THANKS_PHRASE, line);
    followsThanks ||= rest !== line;
    return rest === '' || isName(rest, followsThanks, writer);
  });
}
