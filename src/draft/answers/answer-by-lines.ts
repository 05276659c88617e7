import { FILE_START, isError } from '../../protocol/finding.js';
import { checkValue } from '../../protocol/reading/check-value.js';
import { feedbackFromPage } from '../../protocol/reading/page-feedback.js';
import type { Feedback } from '../../protocol/schemas/feedback.js';
import type { Review } from '../../protocol/schemas/review.js';
import { quote } from '../../support/text.js';
import {
  type Answers,
  amend,
  answersIn,
  isLateApproval,
  type LineFault,
  noAnswerFault,
  saysNothing,
  secretFault,
  toSeed,
} from './answers.js';
import { type Reading, type Remarks, readAnswers } from './read.js';

export interface Answering {
  name: string;
  role?: string;
  /** The time of the answers. */
  at: string;
  /** The same person's answers that these amend. */
  earlier?: Feedback;
}

/** Builds the file as a page would, and holds it to every rule. What was not answered is unset. */
export function buildFeedback(
  review: Review,
  answers: Answers,
  { name, role, at }: Answering,
): { feedback: Feedback } | { faults: LineFault[] } {
  const secret = secretFault(`${name}\n${role}`);
  if (secret) return { faults: [{ message: `The name or the role cannot be recorded. ${secret}` }] };
  const built = {
    ...feedbackFromPage(review, { ...toSeed(answers), respondent: { name, role }, exportedAt: at }),
    via: 'chat',
  };
  const place = { origin: { path: 'feedback.json' }, locate: () => FILE_START };
  const document = checkValue(JSON.parse(JSON.stringify(built)), 'feedback', place, Date.parse(at));
  if (document.kind === 'feedback') return { feedback: document.feedback };
  return { faults: document.findings.filter(isError).map(({ message }) => ({ message })) };
}

/** A file has one time for all its answers, so an amendment cannot keep an approval that has expired since. */
function expiredApprovalFaults({ said }: Answers, now: number): LineFault[] {
  return [...said].flatMap(([{ number }, all]) =>
    all.some(({ act }) => isLateApproval(act, now))
      ? {
          message: `Question ${number} has expired since you approved it. To change any answer now, add the line "${number} unset".`,
        }
      : [],
  );
}

/** An earlier release stored notes with secrets, and an amendment must not store them again. */
function keptSecretFaults({ said, added }: Answers): LineFault[] {
  const numbers = [...said].flatMap(([{ number }, all]) => (all.some(({ note }) => secretFault(note)) ? number : []));
  const titles = added.filter(({ title, body = '' }) => secretFault(`${title}\n${body}`)).map(({ title }) => title);
  return [
    ...numbers.map(
      (number) =>
        `Your earlier note on question ${number} holds what looks like a secret. Answer it again, with a new note or as "${number} unset".`,
    ),
    ...titles.map(
      (title) =>
        `Your added item ${quote(title)} holds what looks like a secret. Add it again under that title, or withdraw your answers and post them without it.`,
    ),
  ].map((message) => ({ message }));
}

export type Answered =
  /** `answers` is what the lines said, and `feedback` the person's whole copy. */
  { feedback: Feedback; answers: Answers; remarks: Remarks } | Pick<Reading, 'faults' | 'renumbered'>;

/** A person's whole copy from what was read, or all that is wrong with it. */
export function answerByReading(review: Review, reading: Reading, answering: Answering): Answered {
  const { faults, renumbered, remarks, said, added } = reading;
  if (faults.length) return { faults, renumbered };
  const [answers, { earlier }] = [{ said, added }, answering];
  if (saysNothing(answers, earlier !== undefined)) return { faults: [noAnswerFault(review)] };
  const whole = earlier ? amend(answersIn(review, earlier), answers) : answers;
  const inherited = [...expiredApprovalFaults(whole, Date.parse(answering.at)), ...keptSecretFaults(whole)];
  if (inherited.length) return { faults: inherited };
  const result = buildFeedback(review, whole, answering);
  return 'faults' in result ? result : { ...result, answers, remarks };
}

/** The same from a block of answers. */
export function answerByLines(review: Review, text: string, answering: Answering): Answered {
  return answerByReading(review, readAnswers(review, text, Date.parse(answering.at), answering.name), answering);
}
