import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { deflateSync } from 'node:zlib';
import * as v from 'valibot';
import { answerCodeOf } from '../protocol/questions.js';
import { FORM_META_NAME } from '../protocol/reading/page.js';
import { feedbackFromPage } from '../protocol/reading/page-feedback.js';
import type { Review } from '../protocol/schemas/review.js';
import { hasDrawings, withoutRepeats } from '../report/questionnaire.js';
import type { CarriedEntry, Questionnaire, Report, Wording } from '../report/schema.js';
import type { Round } from '../rounds/chain.js';
import { comparedAnswersOf, digestOf } from '../rounds/digest.js';
import { indexById } from '../support/collections.js';
import { withSecretsMasked } from '../support/secrets.js';
import { type Contents, contentsSchema, type EarlierAnswer, FRAGMENT_VERSION, type Pull } from './contents.js';

/** A round to be answered on a form. */
export interface FormRound {
  review: Review;
  carried: readonly CarriedEntry[];
  /** Its refs lead to where the text now stands in its document. */
  questionnaire?: Questionnaire;
  pull?: Pull;
}

/** The rounds of a report that can be answered, by their ids. `rounds` has their reviews, which the report does not. */
export function formRounds(report: Report, rounds: readonly Round[], pull?: Pull): Map<string, FormRound> {
  const byId = indexById(rounds);
  return new Map(
    report.reviews.flatMap(({ id, questionnaire, carried }) => {
      const review = byId.get(id)?.questions?.review;
      return questionnaire && review ? [[id, { review, carried, questionnaire, pull }]] : [];
    }),
  );
}

function earlierAnswers({ id: itemId, earlier, said = [] }: CarriedEntry): EarlierAnswer[] {
  const isAmongSaid = said.some(({ label, note }) => label === earlier.label && note === earlier.note);
  const named = said.map((each) => ({ ...each, by: each.respondent ?? `Copy ${each.copy}` }));
  return [...(isAmongSaid ? [] : [earlier]), ...named].map((each) => ({
    ...each,
    itemId,
    note: each.note ?? undefined,
  }));
}

function withPresentRefs(review: Review, questions: Questionnaire['questions'] = []): Review {
  const asked = indexById(questions.flatMap((question): Wording[] => question.options ?? [question]));
  return { ...review, items: review.items.map((item) => ({ ...item, ref: asked.get(item.id)?.ref ?? item.ref })) };
}

function digestUnanswered(review: Review): string {
  return digestOf(comparedAnswersOf(feedbackFromPage(review, {})));
}

function formContents({ review, carried, questionnaire, pull }: FormRound): Contents {
  const contents = v.parse(contentsSchema, {
    review: withPresentRefs(withoutRepeats(review, carried), questionnaire?.questions),
    code: answerCodeOf(review),
    earlier: carried.flatMap(earlierAnswers),
    pull,
    hasDrawings: hasDrawings(review),
    hasMaskedEcho: false,
  });
  const masked = withSecretsMasked(contents);
  return {
    ...masked,
    pull: contents.pull,
    hasMaskedEcho: digestUnanswered(masked.review) !== digestUnanswered(review),
  };
}

/** Plain base64, because with "-" and "_" some links would by chance look like a secret, and be masked. */
function formFragment(round: FormRound): string {
  const data = deflateSync(JSON.stringify(formContents(round)), { level: 9 }).toString('base64');
  return `${FRAGMENT_VERSION}.${data.replace(/=+$/, '')}`;
}

/** A link that opens the round on the form at `formUrl`. */
export function formLink(formUrl: string, round: FormRound): string {
  return `${formUrl}#${formFragment(round)}`;
}

/** Only for the built programs, which are CommonJS and lie beside it in dist/. */
export function readEmptyForm(): string {
  return readFileSync(join(__dirname, 'form.html'), 'utf8');
}

/** A copy of `emptyForm`, the text of form.html, with the round inside. */
export function formFile(emptyForm: string, round: FormRound): string {
  const element = (content: string): string => `<meta name="${FORM_META_NAME}" content="${content}">`;
  return emptyForm.replace(element(''), element(formFragment(round)));
}
