import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { type Answering, answerByReading, buildFeedback } from '../../draft/answers/answer-by-lines.js';
import {
  type Answers,
  isLateApproval,
  type LineFault,
  questionsWithoutVerdict,
  saysNothing,
} from '../../draft/answers/answers.js';
import { type Remarks, readAnswers } from '../../draft/answers/read.js';
import { MIB } from '../../protocol/limits.js';
import { answerCodeOf } from '../../protocol/questions.js';
import type { Feedback } from '../../protocol/schemas/feedback.js';
import type { Review } from '../../protocol/schemas/review.js';
import { decode } from '../../support/decode.js';
import { splitLines } from '../../support/markdown-lines.js';
import { explain, Refusal } from '../../support/refusal.js';
import { maskSecrets } from '../../support/secrets.js';
import { quote, quoteAll } from '../../support/text.js';
import { isSameFile } from '../disk/disk.js';
import { readNamedReview } from '../disk/files.js';
import type { OutOptions } from '../disk/write.js';
import { deliver, refuseUnwritable } from '../disk/write.js';
import { EXIT, endWithNothingWritten, tell } from '../output.js';
import { askAll } from './answer-questions.js';

interface AnswerOptions extends OutOptions {
  name: string;
  role?: string;
}

const LONGEST_NAME = 80;
/** Room for as many notes as one file may have. */
const LONGEST_INPUT = 4 * MIB;

function refuseBadNames({ name, role = '' }: AnswerOptions): void {
  if (name.trim() === '') throw new Refusal('--name is empty. Say who is answering.');
  for (const [flag, value] of Object.entries({ name, role }))
    if ([...value.trim()].length > LONGEST_NAME)
      throw new Refusal(`--${flag} may have ${LONGEST_NAME} characters. Shorten it.`);
}

function answeringNow({ name, role }: AnswerOptions): Answering {
  return { name, role, at: new Date().toISOString() };
}

/** Answers that cannot be written are printed, so that nobody has to give them twice. */
function save(feedback: Feedback, options: OutOptions): void {
  try {
    deliver(feedback, options);
  } catch (thrown) {
    deliver(feedback, {});
    tell(`review-rounds: ${explain(thrown)}`);
    tell('Your answers were printed to standard output instead. Save them as a .feedback.json file.');
    process.exitCode = EXIT.error;
  }
}

function tellFaults(faults: readonly LineFault[]): void {
  for (const { text, message } of faults)
    tell(text === undefined ? message : `${quote(maskSecrets(text))}: ${message}`);
  endWithNothingWritten();
}

/** A block from a pull request may be given whole. Its code must then be this review's. */
function refuseOtherCode(codes: readonly string[], review: Review): void {
  const other = codes.find((code) => code !== answerCodeOf(review));
  if (other !== undefined)
    throw new Refusal(
      `The code ${quote(other)} is not that of this review, which is ${answerCodeOf(review)}. The answers may be to another version, whose numbers differ. Check them against the questions, then correct or remove that line.`,
    );
}

async function readInput(): Promise<string> {
  const chunks: Buffer[] = [];
  let length = 0;
  for await (const chunk of process.stdin) {
    length += chunk.length;
    if (length > LONGEST_INPUT)
      throw new Refusal(
        `Standard input has more than ${LONGEST_INPUT / MIB} MiB, which no answers need. Give it only the answers, one on each line, as in "1 agree".`,
      );
    chunks.push(chunk);
  }
  const { text, fault } = decode(Buffer.concat(chunks));
  if (fault) throw new Refusal(`Standard input cannot be read. ${fault.cause}`);
  return text;
}

function tellLines(text: string): void {
  for (const line of splitLines(maskSecrets(text))) tell(`  ${line}`);
}

/** Says what a receipt would, of all that was not recorded just as it was written. */
function tellRemarks(review: Review, feedback: Feedback, remarks: Remarks): void {
  const { proposed, takenAsVerdicts, hasMailText, unrecorded } = remarks;
  for (const { number, kind } of questionsWithoutVerdict(review, feedback)) {
    const verdict = proposed.get(number);
    const remedy = verdict
      ? ` To give the one that you seem to mean, write ${quote(`${number} ${verdict}:`)} before your words.`
      : '';
    tell(
      `Question ${number} has a note but no ${kind === 'choice' ? 'pick' : 'verdict'}, which leaves a gap.${remedy}`,
    );
  }
  if (takenAsVerdicts.length) tell(`Read as verdicts: ${quoteAll(takenAsVerdicts, takenAsVerdicts.length)}.`);
  if (hasMailText) tell("A mail's signature or quoted message was left out.");
  if (unrecorded === '') return;
  tell('This belongs to no question, and was not recorded:');
  tellLines(unrecorded);
}

async function answerFromInput(review: Review, options: AnswerOptions): Promise<void> {
  if (process.stdin.isTTY) tell('Type your answers, one on each line, as in "1 agree". End with Ctrl+D.');
  const text = await readInput();
  const answering = answeringNow(options);
  const reading = readAnswers(review, text, Date.parse(answering.at), answering.name);
  refuseOtherCode(reading.codes, review);
  const answered = answerByReading(review, reading, answering);
  if ('faults' in answered) {
    tellFaults(answered.faults);
    if (answered.renumbered === undefined) return;
    tell('With the numbers that Markdown shows, it is:');
    return tellLines(answered.renumbered.trim());
  }
  tellRemarks(review, answered.feedback, answered.remarks);
  save(answered.feedback, options);
}

/** An approval that expired while the person was answering would make the whole file invalid. Its note stays. */
function unsetExpiredApprovals({ said }: Answers, now: number): void {
  for (const each of [...said.values()].flat()) {
    const { act } = each;
    if (act.kind !== 'verdict' || !isLateApproval(act, now)) continue;
    each.act = { kind: 'note', item: act.item };
    tell(`${quote(act.item.title)} has expired meanwhile, so it stays unanswered.`);
  }
}

async function answerInTerminal(review: Review, options: AnswerOptions): Promise<void> {
  const answers: Answers = { said: new Map(), added: [] };
  const saveAnswers = (): void => {
    const answering = answeringNow(options);
    unsetExpiredApprovals(answers, Date.parse(answering.at));
    const built = buildFeedback(review, answers, answering);
    if (saysNothing(answers, false)) tellFaults([{ message: 'No question was answered.' }]);
    else if ('faults' in built) tellFaults(built.faults);
    else save(built.feedback, options);
  };
  // Where the terminal is closed or the program is stopped, nobody can be asked whether to save.
  process.once('exit', saveAnswers);
  for (const signal of ['SIGHUP', 'SIGTERM']) process.once(signal, () => process.exit(EXIT.error));
  const ending = await askAll(review, answers);
  process.off('exit', saveAnswers);
  if (ending === 'save') saveAnswers();
  else endWithNothingWritten();
}

/** Beside the review, so that the file is found with it. */
function defaultPath(reviewPath: string, { id }: Review, name: string): string {
  const words = name.toLowerCase().match(/[\p{L}\p{M}\p{N}]+/gu) ?? ['answers'];
  return join(dirname(reviewPath), `${id}.${[...words.join('-')].slice(0, 40).join('')}.feedback.json`);
}

export async function answer(path: string, options: AnswerOptions): Promise<void> {
  refuseBadNames(options);
  const review = readNamedReview(path)?.review;
  if (!review) return;

  const canAsk = process.stdin.isTTY && process.stderr.isTTY && process.env.TERM !== 'dumb';
  const out = options.out ?? (canAsk && process.stdout.isTTY ? defaultPath(path, review, options.name) : undefined);
  if (out !== undefined) {
    if (isSameFile(path, out)) throw new Refusal(`${quote(out)} is the review. Give the answers a file of their own.`);
    if (options.out === undefined && !options.force && existsSync(out))
      throw new Refusal(`${quote(out)} already exists. Name another file with --out.`);
    refuseUnwritable(out, options.force);
  }
  await (canAsk ? answerInTerminal : answerFromInput)(review, { ...options, out });
}
