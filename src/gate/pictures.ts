import type { Answer } from '../protocol/answers.js';
import { answersOf } from '../protocol/answers.js';
import type { FeedbackDocument } from '../protocol/document.js';
import { bareBase64, picturesArePictures } from '../protocol/rules/pictures.js';
import type { Picture } from '../protocol/schemas/feedback.js';
import type { CopyReport, Report } from '../report/schema.js';
import { copyOf } from '../rounds/copies.js';
import { indexBy, indexById } from '../support/collections.js';
import { type Files, replacedFilesOf } from './files.js';

/** A picture in one of a report's copies. The report itself holds only its id, because the data is large. */
export interface AttachedPicture {
  review: string;
  /** The letter of its copy. */
  copy: string;
  respondent?: string;
  on: Pick<Answer, 'kind' | 'id' | 'title'>;
  type: Picture['type'];
  base64: string;
}

const TAKES_PICTURES: readonly Answer['kind'][] = ['response', 'added', 'layer', 'comment'];

/** What was salvaged from a faulty file may not have been held to the picture rule yet. */
function hasValidPictures({ feedback }: FeedbackDocument): boolean {
  return Boolean(feedback.pictures?.length) && [...picturesArePictures(feedback)].length === 0;
}

function picturesOfCopy(
  { reviewId, feedback }: FeedbackDocument,
  { letter, respondent }: CopyReport,
): AttachedPicture[] {
  const answers = indexById(answersOf(feedback).filter(({ kind }) => TAKES_PICTURES.includes(kind)));
  return (feedback.pictures ?? []).flatMap(({ on, type, data }) => {
    const answer = answers.get(on);
    return answer ? { review: reviewId, copy: letter, respondent, on: answer, type, base64: bareBase64(data) } : [];
  });
}

/** The pictures of every copy in a report, in the report's order. */
export function picturesOf(report: Report, files: Files): AttachedPicture[] {
  const present = files.documents.filter((document) => document.kind === 'feedback');
  const replaced = replacedFilesOf(files).flatMap((file) => ('document' in file ? file.document : []));
  const withPictures = indexBy(
    [...replaced, ...present].filter(hasValidPictures),
    (file) => `${file.reviewId} ${copyOf(file).digest}`,
  );
  return report.reviews.flatMap(({ id, copies }) =>
    copies.flatMap((copy) => {
      const file = withPictures.get(`${id} ${copy.digest}`);
      return file ? picturesOfCopy(file, copy) : [];
    }),
  );
}
