// The form uses this file too, so it imports nothing.

/** A stretch of an item's body. It is text either way, and never Markdown to be rendered. */
interface BodyBlock {
  text: string;
  /** Code or a table, which needs letters of one width. */
  isPreformatted: boolean;
}

/** Fenced code, which a cut body may leave open, or two or more lines of a table. */
const PREFORMATTED = /^ *(`{3,})[^`\n]*\n([\s\S]*?)(?:^ *\1 *$|$(?![\s\S]))|(?:^ *\|.*(?:\n|$)){2,}/gm;

/** Splits a body into its running text, and the code and tables between. */
export function splitBody(body: string): BodyBlock[] {
  const blocks: BodyBlock[] = [];
  const add = (text: string, isPreformatted: boolean): void => {
    if (text.trim()) blocks.push({ text: text.replace(/^\n+/, '').trimEnd(), isPreformatted });
  };
  let done = 0;
  for (const { 0: whole, 2: code, index } of body.matchAll(PREFORMATTED)) {
    add(body.slice(done, index), false);
    add(code ?? whole, true);
    done = index + whole.length;
  }
  add(body.slice(done), false);
  return blocks;
}
