// The first release marked its paragraph on the copies only by its words. This is the one place that reads such text.
// The wording here is what that release wrote: it must not follow changes to today's messages.

/** An item's body without the paragraph on the copies, which a version 1 draft did not mark. */
export function withoutFirstReleaseParagraph(body: string): string {
  const closing = 'So it is asked again.';
  const start = body.indexOf('The copies of the earlier answers differ here.');
  const end = body.lastIndexOf(closing);
  return start === -1 || end < start ? body : (body.slice(0, start) + body.slice(end + closing.length)).trim();
}
