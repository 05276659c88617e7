// What a heading, or the opening of a list entry, says about its part. Shapes hold in any language; names are English.

const ORNAMENT = /^[^\p{L}\p{N}]+/u;
const NUMBER = String.raw`\d+(?:\.\d+)*[a-z]?`;
const SEPARATOR = String.raw`(?:\s*[.:：)、–—-](?!\d)\s*|\s+|$)`;
const WORDS = String.raw`\p{L}+(?: \p{L}+){0,2}?`;

/** `3.`, `Task 3`, `Option B`, `Phase IV`, `FR-001`, or `Requirement:` with a name after it. */
const LABELS = [
  new RegExp(`^()${NUMBER}${SEPARATOR}`, 'u'),
  new RegExp(
    String.raw`^(\p{L}+(?:-\p{L}+)*|${WORDS})[ #-]{0,2}${NUMBER}(?:-\d+)*(?:\p{Lo}|(?=[^\p{L}\d]|$))${SEPARATOR}`,
    'u',
  ),
  new RegExp(String.raw`^(${WORDS}) (?:[A-Z]|[IVX]{2,4})(?:\s*[.:：)]\s*|\s+[–—-]\s+|\s+(?=\()|$)`, 'u'),
  new RegExp(String.raw`^(${WORDS}) ?(?::\s+|：\s*)(?=\S)`, 'u'),
];

export interface Label {
  /** What its siblings share, such as "task". Empty for a bare number. */
  kind: string;
  /** Such as "Task 3". */
  text: string;
  /** The rest of the heading. */
  rest: string;
}

export function readLabel(title: string): Label | undefined {
  const plain = title.replace(ORNAMENT, '');
  for (const pattern of LABELS) {
    const [whole, kind] = pattern.exec(plain) ?? [];
    if (whole === undefined || kind === undefined) continue;
    return { kind: kind.toLowerCase(), text: whole.replace(/[^\p{L}\p{N}]+$/u, ''), rest: plain.slice(whole.length) };
  }
  return undefined;
}

/** An id that the document gives, such as `FR-001` or `T12`, and what its siblings share. */
export function readKey(title: string): { key: string; prefix: string } | undefined {
  const [, key, prefix] =
    /^\[?(([A-Z]{1,8}(?:[-_][A-Z]{1,12}){0,3})[-_]?\d{1,6}(?:[.-]\d{1,4}){0,3}[a-z]?)(?![\w-])/.exec(title) ?? [];
  return key && prefix ? { key: key.toLowerCase(), prefix } : undefined;
}

/** In lower case, without punctuation, so that two spellings of a name are equal. */
export function comparable(text: string): string {
  return (text.toLowerCase().match(/[\p{L}\p{M}\p{N}][\p{L}\p{M}\p{N}+#]*/gu) ?? []).join(' ');
}

const SECTION_MARK = / ?\((choose[ -]one|doubts)\)$/i;

export function readSectionMark(title: string): { label: string; mark?: 'choose one' | 'doubts' } {
  const typed = SECTION_MARK.exec(title)?.[1];
  if (!typed) return { label: title };
  return { label: title.replace(SECTION_MARK, ''), mark: /^doubts$/i.test(typed) ? 'doubts' : 'choose one' };
}

function anyOf(...names: string[]): RegExp {
  return new RegExp(`^(?:${names.join('|')})$`);
}

const WEIGHED = '(?:considered|evaluated|possible|proposed|available|candidate|design|solution|decision|the)';

const ROLES = {
  options: anyOf(
    `(?:${WEIGHED} )?(?:options|choices)(?: ${WEIGHED})?`,
    '(?:considered|possible|candidate) (?:solutions|approaches)',
  ),
  /** Usually what was turned down, so not all that there is to choose from. */
  alternatives: anyOf(
    `(?:${WEIGHED} |other |rejected )?alternatives?(?: solutions| approaches| options)?(?: ${WEIGHED})?`,
  ),
  decision: anyOf(
    '(?:the |final |proposed )?(?:decision|recommendation)(?: outcome| made)?',
    'outcome',
    '(?:chosen|selected|recommended) \\w+',
  ),
  'open questions': anyOf(
    '(?:\\w+ ){0,3}(?:open|unresolved|outstanding|remaining) (?:\\w+ )?(?:questions?|issues|points|decisions)(?: .*)?',
    'questions',
  ),
  /** Gives no question. */
  informs: anyOf(
    'status|date|authors?|deciders|stakeholders|metadata|(?:background|context)(?: (?:and )?(?:background|context|problem statement))?',
    'introduction|problem statement|decision drivers|(?:table of )?contents|toc|glossary|terminology|definitions',
    'references?|links|see also|related(?: \\w+)?|(?:more|further|additional) (?:information|reading)|sources|footnotes',
    '(?:revision|change|version|document) (?:history|log)|changelog|acknowledge?ments|copyright',
  ),
  /** Is judged as a whole: what it numbers are reasons, or other sections' parts. */
  explains: anyOf('(?:motivation|rationale|why|drawbacks|dependencies)(?: .*)?'),
};

export type Role = keyof typeof ROLES;

const ROLE_NAMES = Object.keys(ROLES).filter((name): name is Role => name in ROLES);

/** By the whole heading, without its number or a closing remark in brackets. */
export function readRole(title: string): Role | undefined {
  const name = comparable(title.replace(/\([^()]*\)$/, '')).replace(/^(?:\d+ )+/, '');
  return ROLE_NAMES.find((role) => ROLES[role].test(name));
}
