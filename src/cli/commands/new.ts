import { basename, dirname, extname, resolve } from 'node:path';
import type { Hidden } from '../../documents/markdown.js';
import { describeLines, type Lines } from '../../documents/ref.js';
import { makeSlug } from '../../draft/document/ids.js';
import type { LeftOut } from '../../draft/document/left-out.js';
import { type NewReview, reviewFromDocument } from '../../draft/document/new-review.js';
import { isError } from '../../protocol/finding.js';
import { questionsOf } from '../../protocol/questions.js';
import { readDocument } from '../../protocol/read.js';
import type { Item, Review } from '../../protocol/schemas/review.js';
import { groupBy, indexBy } from '../../support/collections.js';
import { Refusal } from '../../support/refusal.js';
import { plural, quote, shorten } from '../../support/text.js';
import { isSameFile } from '../disk/disk.js';
import { placeInRepository, readNamedDocument, requireDocument } from '../disk/source-documents.js';
import { deliver, type OutOptions } from '../disk/write.js';
import { EXIT, jsonText, tell } from '../output.js';

interface NewOptions extends OutOptions {
  id?: string;
  from?: string[];
}

const ID = /^[a-z0-9][a-z0-9._-]{0,63}$/;
/** Names that say what kind of document it is. Its folder says what it is about. */
const STOCK_NAME =
  /^(spec|specification|plan|tasks|todo|design|proposal|requirements|readme|index|prd|rfc|adr|checklist)$/i;
/** Folders that say no more than such a name. */
const STOCK_FOLDER = /^(docs?|documentation|specs?|plans?|reviews?|\..*)$/i;

const HIDDEN: Record<Hidden['kind'], string> = {
  'front matter': 'Front matter',
  comment: 'HTML comments',
  'unused link': 'Link definitions that nothing uses',
};

function defaultId(path: string): string {
  const [name, folder] = [basename(path, extname(path)), basename(dirname(resolve(path)))];
  const telling = STOCK_NAME.test(name) && !STOCK_FOLDER.test(folder) ? folder : name;
  return ID.test(telling.toLowerCase()) ? telling.toLowerCase() : (makeSlug(telling) ?? 'review');
}

/** A review that `check` would refuse is not written. */
function refuseOverLimits(review: Review, path: string): void {
  const written = readDocument(
    { path: 'new.review.json', content: Buffer.from(jsonText(review)), named: true },
    Date.now(),
  );
  const fault = written?.findings.find(isError);
  if (fault)
    throw new Refusal(
      `${quote(path)} gives a review that "check" would refuse. ${fault.message} --from takes a part of the document.`,
    );
}

function listLines(lines: readonly Lines[]): string {
  const [only, other] = lines;
  return only && !other
    ? describeLines(only)
    : `lines ${lines.map((each) => describeLines(each).replace(/^\w+ /, '')).join(', ')}`;
}

function describeLeftOut({ title, lines, isPartlyAsked }: LeftOut): string {
  const name = title ? `${isPartlyAsked ? 'Other text under ' : ''}${quote(title)}` : 'Text with no heading';
  return `${name} (${listLines(lines)})`;
}

function tellWhatWasTaken({ review, asked, leftOut, hidden }: NewReview): void {
  const byId = indexBy(asked, ({ item }) => item.id);
  const describe = ({ id, title }: Item): string => {
    const { part, isCut, section } = byId.get(id) ?? {};
    const notes = [
      part && describeLines(part.lines),
      section?.recommended?.itemId === id && 'recommended',
      isCut && 'cut short',
    ];
    return `${shorten(title, 100)} (${notes.filter(Boolean).join(', ')})`;
  };
  const questions = questionsOf(review);
  tell(`${plural(questions.length, 'question')} in the review ${quote(review.id)}:`);
  for (const question of questions) {
    tell(
      `  ${question.number}. ${question.kind === 'item' ? describe(question.item) : `${question.section.label} (choose one)`}`,
    );
    if (question.kind === 'choice')
      for (const { letter, item } of question.options) tell(`     ${letter}) ${describe(item)}`);
  }

  if (leftOut.length || hidden.length) tell('Left out:');
  for (const each of leftOut) tell(`  - ${describeLeftOut(each)}`);
  for (const [kind, all] of groupBy(hidden, ({ kind }) => kind))
    tell(`  - ${HIDDEN[kind]} (${listLines(all.map(({ lines }) => lines))})`);
  if (leftOut.some(({ title }) => title))
    tell('To ask about other parts, give --from <heading> for each heading to take questions from.');
}

export function newReview(path: string, options: NewOptions): void {
  const { id = defaultId(path), from, out } = options;
  if (!ID.test(id))
    throw new Refusal(
      `${quote(id)} cannot be a review's id. Use up to 64 of a-z, 0-9, ".", "_" and "-", starting with a letter or digit.`,
    );
  if (out !== undefined && isSameFile(path, out))
    throw new Refusal(`${quote(out)} is the document itself. Give the review a file of its own.`);
  const document = requireDocument(path, readNamedDocument(path));
  const place = placeInRepository(path, out ?? 'review.json');
  const made = reviewFromDocument(document, { id, from, path: 'path' in place ? place.path : undefined });

  for (const { line, severity, message } of made.problems) tell(`${path}:${line} ${severity}: ${message}`);
  if (made.problems.some(isError)) {
    tell('No review was written. Correct the document, and run this again.');
    process.exitCode = EXIT.blocked;
    return;
  }
  refuseOverLimits(made.review, path);
  deliver(made.review, options);
  tellWhatWasTaken(made);
  const reason = made.isOutline ? 'is a plain outline' : 'reason' in place && place.reason;
  tell(
    reason
      ? `${path} ${reason}, so the questions have no "ref" to it: it need not be committed, and later edits to it are not noticed.`
      : `Commit ${path} with the review: the questions link to its lines, and are held to its words.`,
  );
}
