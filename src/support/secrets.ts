const MASK = '[masked]';

interface SecretKind {
  name: string;
  candidates: RegExp;
  /** Which candidates are secrets, where not all are. */
  only?: RegExp;
}

// A private key is its first line and its data. What stands between them differs: line ends, "\n" in JSON, "> " in a
// quotation, and before a full line also headers or a log's time stamps.
const KEY_GAP = /(?:[^A-Za-z0-9-]|(?<=\\)[nr]){0,40}/.source;
const KEY_DATA = `${KEY_GAP}(?:MI[A-Z]|[A-Za-z0-9][A-Za-z0-9+/=]{15})[A-Za-z0-9+/=]*`;
const KEY_LINE = /(?:(?!-----).){0,200}?(?<![A-Za-z0-9+/])(?=[a-z0-9+/]{0,59}[A-Z])[A-Za-z0-9+/]{60}[A-Za-z0-9+/=]*/
  .source;
const KEY_END = /(?:(?!-----).){0,100}-----END [A-Z0-9 ]{1,50}-----/.source;

// To take linear time, a pattern never fails after a long run in which it could start again: it takes the whole run,
// and `only` decides. A repeat is written `x{10}x*`, because `x{10,}` overflows the stack on a very long run.
const KINDS: readonly SecretKind[] = [
  {
    name: 'a private key',
    candidates: new RegExp(
      `-----BEGIN [A-Z0-9 ]{0,30}PRIVATE KEY(?: BLOCK)?-----(?:${KEY_DATA}|${KEY_LINE}){1,2000}(?:${KEY_END})?`,
      'gs',
    ),
  },
  {
    name: 'a URL with a password',
    // A port that a query follows is no password, and nor is an image's tag before its digest.
    candidates: /(?<=\w:\/\/)[^\s/:?#]*:(?!\d{1,5}[?#])[^\s/]+(?=@(?!sha\d{3}:))/g,
    // Nor is what stands in for one: ${PASSWORD}, $PASSWORD, {password}, <password> or ***.
    only: /^[^:]*:(?!(?:\$?\{.*\}|\$[A-Z_]+|<.*>|\*+)$)/,
  },
  {
    name: 'a JSON Web Token',
    // Inside a word, as in "MoneyJson", only before one of the usual headers.
    candidates: /(?:(?<![A-Za-z])eyJ|eyJ(?=hbGci|0eXAi|raWQi))[\w-]*(?:\.[\w-]{10}[\w-]*\.[\w-]{10}[\w-]*)?/g,
    only: /^[\w-]{10}[\w-]*\./,
  },
  { name: 'a GitHub token', candidates: /gh[pousr]_[A-Za-z0-9]{36}[A-Za-z0-9]*|github_pat_\w{36}\w*/g },
  // Short words, as in "xoxb-your-token-here" and "sk-SK-checkout-in-slovak", make a name.
  { name: 'a Slack token', candidates: /xox[abpr]-[A-Za-z0-9-]{10}[A-Za-z0-9-]*/g, only: /[A-Z\d]|[a-z]{10}/ },
  {
    name: 'an API key',
    candidates: /(?<![A-Za-z0-9])sk-[\w-]{20}[\w-]*/g,
    only: /[A-Za-z0-9]{16}|[a-z\d][A-Z]|[A-Z]\d/,
  },
  { name: 'an AWS key id', candidates: /(?<![A-Z]{2})AKIA[A-Z0-9]{16}/g },
];

function maskKind(text: string, { candidates, only }: SecretKind): string {
  return text.replace(candidates, (match) => (only && !only.test(match) ? match : MASK));
}

/** The text with a mask in place of whatever looks like a secret. Mask a text before cutting or splitting it. */
export function maskSecrets(text: string): string {
  return KINDS.reduce(maskKind, text);
}

/** Names the kinds of secret in a text, such as "a GitHub token". */
export function findSecretKinds(text: string): string[] {
  return KINDS.filter((kind) => maskKind(text, kind) !== text).map(({ name }) => name);
}

function maskInPlace(holder: object): void {
  for (const [key, member] of Object.entries(holder)) {
    if (typeof member === 'object' && member) maskInPlace(member);
    const shownKey = maskSecrets(key);
    const shown = typeof member === 'string' ? maskSecrets(member) : member;
    if (shownKey !== key) Reflect.deleteProperty(holder, key);
    if (shownKey !== key || shown !== member) Reflect.set(holder, shownKey, shown);
  }
}

/** A copy of plain data for others to read, with every text and key masked. */
export function withSecretsMasked<T extends object>(data: T): T {
  const copy = structuredClone(data);
  maskInPlace(copy);
  return copy;
}

/** Plain data as indented JSON for others to read. */
export function maskedJson(data: object): string {
  return JSON.stringify(withSecretsMasked(data), null, 2);
}
