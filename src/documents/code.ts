import type { Code } from 'mdast';

// A Markdown formatter such as Prettier also rewrites fenced code in the languages that it knows. What is left here of
// such code goes into the hash of a `ref`, so these rules are a stored format.

const FREE_FORM = /^(?:[cm]?[jt]sx?|javascript|typescript|json[c5]?|s?css|less|graphql|gql)$/i;
const YAML = /^ya?ml$/i;

/** Puts each line's depth in the place of its indentation, whose width does not matter. */
function markDepths(code: string, indentation: RegExp): string {
  const widths: number[] = [];
  return code.replace(indentation, (opening) => {
    while ((widths.at(-1) ?? 0) > opening.length) widths.pop();
    if ((widths.at(-1) ?? 0) < opening.length) widths.push(opening.length);
    return `${'·'.repeat(widths.length)}${opening.trim()}`;
  });
}

/** Without spacing, semicolons, closing commas, and the brackets and quotes that a parameter or a key can do without. */
function withoutStyle(code: string): string {
  const tokens = code.replaceAll("'", '"').match(/[\p{L}\p{N}_$]+|[^\s;]/gu) ?? [];
  return tokens
    .join(' ')
    .replace(/, (?=[)\]}])/g, '')
    .replace(/\( (\w+) \)(?= = >)/g, '$1')
    .replace(/" (\w+) "(?= :)/g, '$1');
}

export function normaliseCode({ lang, value }: Code): string {
  if (FREE_FORM.test(lang ?? '')) return withoutStyle(value);
  if (!YAML.test(lang ?? '')) return markDepths(value, /^[ \t]*(?=\S)/gm);
  // A list's dashes may stand at the depth of its key, or below it.
  const marked = markDepths(value, /^ *(?:- +)?(?=\S)/gm);
  return marked.replaceAll("'", '"').replace(/[[\]{},]/g, ' $& ');
}
