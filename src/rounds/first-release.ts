// The first release kept two facts only in the text that people read. This is the one place that reads such text.
// The wording here is what that release wrote: it must not follow changes to today's messages.

/** An item's body without the paragraph on the copies, which a version 1 draft did not mark. */
export function withoutFirstReleaseParagraph(body: string): string {
  const closing = 'So it is asked again.';
  const start = body.indexOf('The copies of the earlier answers differ here.');
  const end = body.lastIndexOf(closing);
  return start === -1 || end < start ? body : (body.slice(0, start) + body.slice(end + closing.length)).trim();
}

/** The codes that a report comment offers to choose from. Its marker did not list them. */
export function codesInFirstReleaseComment(body: string): string[] {
  return [...new Set(body.match(/(?<=\/rounds choose )[0-9a-f]{16}(?=\r?\n)/g))];
}
