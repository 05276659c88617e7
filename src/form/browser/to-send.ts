import type { Added, Said, Answers as ToSend } from '../../draft/answers/answers.js';
import { amend, faultInText, toSeed } from '../../draft/answers/answers.js';
import { readAnswers } from '../../draft/answers/read.js';
import { itemsOf } from '../../protocol/questions.js';
import { feedbackFromPage } from '../../protocol/reading/page-feedback.js';
import { formatDateTime } from '../../support/date-time.js';
import { fileText } from '../../support/json.js';
import { shorten } from '../../support/text.js';
import type { Contents } from '../contents.js';
import type { AddedItem, AnsweredQuestion } from './answers.js';

function saidOn({ question, answer }: AnsweredQuestion): Said[] {
  const said = itemsOf(question.original).flatMap((item): Said[] => {
    const own = answer.items.get(item.id);
    if (!own) return [];
    const note = own.note.trim();
    // A file has one note for both requests.
    const requests = own.requests.map(
      (request): Said => ({ act: { kind: 'request', item, request }, note: own.requestNote.trim() }),
    );
    if (own !== answer.decided) return note ? [{ act: { kind: 'note', item }, note }, ...requests] : requests;
    const { verdict, hadNote: dropsNote } = own;
    return [
      { act: verdict ? { kind: 'verdict', item, verdict } : { kind: 'pick', item }, note, dropsNote },
      ...requests,
    ];
  });
  return said.length === 0 && answer.isTouched ? [{ act: { kind: 'unset' }, note: '' }] : said;
}

/** A point without a title takes one from its first words. */
function addedToSend({ title, body }: AddedItem): Added[] {
  const text = body.trim();
  const heading = title.trim() || shorten(text.split('\n', 1)[0] ?? '', 80);
  return heading ? [{ title: heading, body: text && text !== heading ? text : undefined }] : [];
}

/** Only what was answered or taken back on this form, so that it erases nothing that was sent from another. */
export function answersToSend(all: readonly AnsweredQuestion[], added: readonly AddedItem[]): ToSend {
  const said = all.map((each) => [each.question.original, saidOn(each)] as const);
  return { said: new Map(said.filter(([, { length }]) => length > 0)), added: added.flatMap(addedToSend) };
}

/** The added items that were copied earlier, and that would still stand after these answers are posted. */
export function titlesLeftStanding(copiedTitles: readonly string[], toSend: ToSend): string[] {
  const { added } = amend({ said: new Map(), added: copiedTitles.map((title) => ({ title })) }, toSend);
  return added.filter((each) => !toSend.added.includes(each)).map(({ title }) => title);
}

/** What the bot would refuse. A fault without a number is in an added item. */
export function faultsIn({ said, added }: ToSend): { number?: number; message: string }[] {
  const inNotes = [...said].flatMap(([{ number }, all]) =>
    [...new Set(all.flatMap(({ note }) => faultInText(note, 'note') ?? []))].map((message) => ({ number, message })),
  );
  const inAdded = added.flatMap(
    ({ title, body = '' }) => faultInText(title, 'title') ?? faultInText(body, 'note') ?? [],
  );
  return [...inNotes, ...inAdded.map((message) => ({ message }))];
}

/** The block, read as the bot will read it, so that the file and the comment cannot say different things. */
export function feedbackFile({ review }: Contents, block: string, name: string): { text: string } | { fault: string } {
  const now = Date.now();
  const read = readAnswers(review, block, now);
  if (read.faults.length) return { fault: read.faults.map(({ message }) => message).join(' ') };
  const feedback = feedbackFromPage(review, { ...toSeed(read), respondent: { name }, exportedAt: formatDateTime(now) });
  return { text: fileText(feedback) };
}
