import type { Part } from '../../documents/parts.js';
import { type DocumentRef, formatRef, parseRef } from '../../documents/ref.js';
import { readSourceDocument, type SourceContent } from '../../documents/source-document.js';
import { locateProblems } from '../../protocol/document.js';
import type { Finding } from '../../protocol/finding.js';
import { placeIn } from '../../report/entries.js';
import type { Gap, ReviewWithoutTurn } from '../../report/schema.js';
import { hasAnswers, type Round } from '../../rounds/chain.js';
import { type ItemWording, latestWordings } from '../../rounds/wordings.js';
import { groupBy, memoiseWeakly, uniqueBy } from '../../support/collections.js';
import { plural, quote, shellWord } from '../../support/text.js';
import type { Files } from '../files.js';

// A reviewer agrees to the words that they read, so each question's latest wording must still be in its document.

/** A question that was made from a document, and where its words are today. */
interface Traced extends ItemWording {
  ref: DocumentRef;
  content: SourceContent;
  /** Missing where the words are gone. */
  found?: Part;
}

const readOnce = memoiseWeakly((content: Uint8Array) => readSourceDocument(content));

function readSource(content: SourceContent): ReturnType<typeof readSourceDocument> {
  return typeof content === 'string' ? readSourceDocument(content) : readOnce(content);
}

function traceQuestions(newest: Round, { sources }: Files): Traced[] {
  if (!sources?.size) return [];
  return latestWordings(newest).flatMap((wording) => {
    const ref = parseRef(wording.item.ref);
    const content = ref && sources.get(wording.questions.origin.path)?.get(ref.path);
    if (!ref || !content) return [];
    const document = readSource(content);
    const same = 'fault' in document ? [] : document.partsWithHash(ref.hash);
    return { ...wording, ref, content, found: same.find(({ lines }) => lines.first === ref.lines.first) ?? same[0] };
  });
}

/** Undefined for a document that can be read. */
function describeFault({ content }: Traced): string | undefined {
  if (content === 'absent') return 'is not in the repository. Commit it, or put it back.';
  const document = readSource(content);
  return 'fault' in document
    ? `cannot be read${document.line ? ` at line ${document.line}` : ''}. ${document.fault}`
    : undefined;
}

function describeRemedy({ round, ref }: Traced, newest: Round): string {
  if (hasAnswers(newest)) return `Run "review-rounds next ${newest.id}" to ask about it again`;
  const command = newest.earlier ? `next ${newest.earlier.id}` : `new ${shellWord(ref.path)} --id ${newest.id}`;
  const again = `Run "review-rounds ${command} --out ${shellWord(newest.questions?.origin.path ?? '')} --force"`;
  return round === newest ? `${again}, or delete that "ref"` : again;
}

function reportGone(gone: readonly Traced[], newest: Round): Finding[] {
  const severity = hasAnswers(newest) ? 'warning' : 'error';
  const at = ({ questions, index }: Traced, message: string): Finding[] =>
    locateProblems(questions, [{ code: 'document-is-unchanged', severity, at: ['items', index, 'ref'], message }]);

  return [...groupBy(gone, ({ ref }) => ref.path)].flatMap(([path, all]) => {
    const fault = describeFault(all[0]);
    if (fault) {
      const otherwise = severity === 'error' ? 'delete each "ref" to it' : `run "review-rounds next ${newest.id}"`;
      return at(
        all[0],
        `${quote(path)}, the source of ${plural(all.length, 'item')}, ${fault} If it is meant to be gone, ${otherwise}.`,
      );
    }
    return all.flatMap((each) =>
      at(
        each,
        `${quote(path)} no longer has the words of ${quote(each.item.title)} as they were asked. ${describeRemedy(each, newest)}.`,
      ),
    );
  });
}

/** What was settled, in this round or an earlier one, and has changed since. The options of a section are one question. */
function findReopened(gone: readonly Traced[], newest: Round, review: ReviewWithoutTurn): Gap[] {
  const settled = new Set([
    ...review.settled.map(({ id }) => id),
    ...review.overruled.map(({ sectionId }) => sectionId),
  ]);
  const open = new Set([...review.gaps, ...review.open, ...review.dropped].map(({ id }) => id));
  const gaps = gone.flatMap(({ item, section, round, questions, index }): Gap[] => {
    const choice = section?.mode === 'choose-one' ? section : undefined;
    const id = choice?.id ?? item.id;
    if (open.has(id) || (round === newest && !settled.has(id))) return [];
    const answer = { kind: 'unset', label: 'changed in the document since it was answered', note: null } as const;
    const place = placeIn(questions, ['items', index]);
    if (choice) return [{ id, title: choice.label, source: 'choice', ...answer, ...place }];
    return [{ id, title: item.title, section: section?.label, source: 'response', ref: item.ref, ...answer, ...place }];
  });
  return uniqueBy(gaps, ({ id }) => id);
}

function withReopened(review: ReviewWithoutTurn, reopened: readonly Gap[]): ReviewWithoutTurn {
  if (reopened.length === 0) return review;
  const before = new Map(review.settled.map((entry) => [entry.id, entry]));
  const ids = new Set(reopened.map(({ id }) => id));
  return {
    ...review,
    state: 'open',
    // The reviewer's note is kept, although it was on the old words.
    gaps: [...review.gaps, ...reopened.map((gap) => ({ ...gap, note: before.get(gap.id)?.note ?? null }))],
    settled: review.settled.filter(({ id }) => !ids.has(id)),
  };
}

/** Text that has moved is linked to where it now stands. */
function withPresentLines(review: ReviewWithoutTurn, traced: readonly Traced[]): ReviewWithoutTurn {
  const moved = new Map(
    traced.flatMap(({ item, ref, found }) => (found ? [[item.ref, formatRef({ ...ref, lines: found.lines })]] : [])),
  );
  const follow = <T extends { ref?: string }>(entry: T): T => ({ ...entry, ref: moved.get(entry.ref) ?? entry.ref });
  const { questionnaire, gaps, open, requests, settled } = review;
  const questions = questionnaire?.questions.map((question) => ({
    ...follow(question),
    options: question.options?.map(follow),
  }));
  return {
    ...review,
    gaps: gaps.map(follow),
    open: open.map(follow),
    requests: requests.map(follow),
    settled: settled.map(follow),
    questionnaire: questionnaire && questions && { ...questionnaire, questions },
  };
}

/** Compares a chain's newest round with its documents. Only a pull request reopens answers: a checkout leaves them settled. */
export function checkSourceDocuments(
  round: Round,
  review: ReviewWithoutTurn,
  files: Files,
): { review: ReviewWithoutTurn; findings: Finding[] } {
  const traced = review.newest && round.questions ? traceQuestions(round, files) : [];
  if (traced.length === 0) return { review, findings: [] };
  const gone = traced.filter(({ found }) => !found);
  const reopens = files.pull !== undefined && (review.state === 'settled' || review.state === 'open');
  return {
    review: withPresentLines(withReopened(review, reopens ? findReopened(gone, round, review) : []), traced),
    findings: reportGone(gone, round),
  };
}
