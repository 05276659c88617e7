import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { splitCode } from '../../bot/commands/command.js';
import type { Answering, Answers } from '../../draft/answers/answer-by-lines.js';
import { answerByLines, feedbackOf, saysNothing } from '../../draft/answers/answer-by-lines.js';
import type { LineFault } from '../../draft/answers/read-lines.js';
import { isLateApproval } from '../../draft/answers/words.js';
import { answerCodeOf } from '../../protocol/questions.js';
import type { Feedback } from '../../protocol/schemas/feedback.js';
import type { Review } from '../../protocol/schemas/review.js';
import { decode } from '../../support/decode.js';
import { explain, Refusal } from '../../support/refusal.js';
import { maskSecrets } from '../../support/secrets.js';
import { quote } from '../../support/text.js';
import { isSameFile } from '../disk/disk.js';
import { readNamedFile } from '../disk/files.js';
import type { OutOptions } from '../disk/write.js';
import { deliver, refuseUnwritable } from '../disk/write.js';
import { EXIT, tell, tellFindings } from '../output.js';
import { askAll } from './answer-questions.js';

export interface AnswerOptions extends OutOptions {
  name: string;
  role?: string;
}

const LONGEST_NAME = 80;
const COMMAND_LINE = /^[ \t]*\/rounds[ \t]+answer\b(.*)$/gim;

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
  tell('Nothing was written.');
  process.exitCode = EXIT.blocked;
}

/** A block from a pull request may be given whole. Its code must then be this review's. */
function withoutCommand(text: string, review: Review): string {
  return text.replace(COMMAND_LINE, (_, argument: string) => {
    const { given, rest } = splitCode(argument.trim());
    if (given.toLowerCase() === answerCodeOf(review)) return rest;
    throw new Refusal(
      `The code ${quote(given)} is not that of this review, which is ${answerCodeOf(review)}. The answers may be to another version, whose numbers differ. Check them against the questions, then correct or remove that line.`,
    );
  });
}

async function answerFromInput(review: Review, options: AnswerOptions): Promise<void> {
  if (process.stdin.isTTY) tell('Type your answers, one on each line, as in "1 agree". End with Ctrl+D.');
  const { text, fault } = decode(await buffer(process.stdin));
  if (fault) throw new Refusal(`Standard input cannot be read. ${fault.cause}`);
  const answered = answerByLines(review, withoutCommand(text, review), answeringNow(options));
  if ('faults' in answered) return tellFaults(answered.faults);
  if (answered.hasOtherTalk) tell('Text that belongs to no answer was not recorded.');
  save(answered.feedback, options);
}

/** One that expired while the person was answering would make the whole file invalid. Its note stays. */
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
    const built = feedbackOf(review, answers, answering);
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
  else tellFaults([]);
}

/** Beside the review, so that the file is found with it. */
function defaultPath(reviewPath: string, { id }: Review, name: string): string {
  const words = name.toLowerCase().match(/[\p{L}\p{M}\p{N}]+/gu) ?? ['answers'];
  return join(dirname(reviewPath), `${id}.${[...words.join('-')].slice(0, 40).join('')}.feedback.json`);
}

export async function answer(path: string, options: AnswerOptions): Promise<void> {
  refuseBadNames(options);
  const document = readNamedFile(path);
  if (document?.kind === 'faulty') {
    tellFindings(document.findings);
    return tellFaults([]);
  }
  if (document?.kind !== 'review')
    throw new Refusal(`${quote(path)} is not a review. Name the file with the questions.`);

  const { review } = document;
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
