// What a heading, or the opening of a list entry, says about its part. Shapes hold in any language.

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

interface Label {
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
    '(?:revision|change|version|document|implementation) (?:history|log)|changelog|acknowledge?ments|copyright',
  ),
  /** Is judged as a whole: what it numbers are reasons, or other sections' parts. */
  explains: anyOf('(?:motivation|rationale|why|drawbacks|dependencies)(?: .*)?'),
};

export type Role = keyof typeof ROLES;

const ROLE_NAMES = Object.keys(ROLES).filter((name): name is Role => name in ROLES);

/** The usual headings in German, French, Spanish, Portuguese, Italian, Russian, Chinese, Japanese and Korean. */
const TRANSLATED: Partial<Record<Role, RegExp>> = {
  options: anyOf(
    '(?:betrachtete )?optionen|options (?:envisagées|considérées)|(?:opciones|opções)(?: consideradas)?',
    'opzioni(?: considerate)?|(?:рассмотренные )?варианты|(?:候选|可选)方案|(?:検討した)?選択肢|(?:고려한 )?선택지',
  ),
  decision: anyOf(
    '(?:ergebnis der )?entscheidung|(?:résultat de la )?décision|(?:resultado de la )?decisión|(?:resultado da )?decisão',
    'decisione|решение|决策|决定|決定(?:事項)?|결정',
  ),
  'open questions': anyOf(
    'offene (?:fragen|punkte)|questions ouvertes|preguntas abiertas|(?:questões|perguntas) em aberto|domande aperte',
    'открытые вопросы|(?:待定|待解决|开放)问题|未解決の(?:問題|課題)|未決事項|미해결 (?:질문|문제)',
  ),
  informs: anyOf(
    'statut|estado|stato|статус|状态|ステータス|상태',
    'kontext(?: und problemstellung)?|hintergrund|contexte(?: et (?:énoncé du )?problème)?|contexto|contesto|контекст',
    '背景|上下文|コンテキスト|배경|맥락|entscheidungsfaktoren',
    'referenzen|verweise|références|liens|referencias|enlaces|referências|riferimenti|ссылки|参考(?:资料|資料|文献)?|참고 자료',
  ),
};

/** The whole heading, without its number or a closing remark in brackets. */
function nameOf(title: string): string {
  return comparable(title.replace(/\([^()]*\)$/, '')).replace(/^(?:\d+ )+/, '');
}

export function readRole(title: string): Role | undefined {
  const name = nameOf(title);
  return ROLE_NAMES.find((role) => ROLES[role].test(name) || TRANSLATED[role]?.test(name));
}

export function isTranslated(title: string): boolean {
  return Object.values(TRANSLATED).some((names) => names.test(nameOf(title)));
}
