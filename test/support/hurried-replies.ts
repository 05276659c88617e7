// Tells what becomes of a reply whose meaning is known.
import { findNearMiss } from '../../src/bot/commands/near-misses.js';
import { findCommand } from '../../src/bot/commands/parse.js';
import { saysNothing } from '../../src/draft/answers/answers.js';
import { looksLikeAnswers } from '../../src/draft/answers/looks-like-answers.js';
import { readAnswers } from '../../src/draft/answers/read.js';
import { APPROVAL, item, review } from './builders.js';

/** From lines such as "7. (a choice) How to pay: A. By card (recommended), B. In cash". */
export function reviewFrom(questions) {
  const sections = [];
  const items = questions.flatMap((line, n) => {
    const [, kind, title] = /^\d+\. (?:\(an? (\w+)\) )?(.*)/.exec(line);
    const sectionId = `section-${n}`;
    const [label, ...options] = title.split(/[:,] [A-Z]\. /);
    const isFirstRecommended = options[0]?.endsWith(' (recommended)');
    const recommended = isFirstRecommended ? { itemId: `item-${n}-0`, why: 'It is usual.' } : undefined;
    sections.push({
      id: sectionId,
      label,
      ...(kind === 'doubt' && { kind: 'challenge' }),
      ...(kind === 'choice' && { mode: 'choose-one', recommended }),
    });
    const approval = kind === 'approval' ? APPROVAL : undefined;
    return (options.length ? options : [title]).map((each, m) =>
      item(`item-${n}-${m}`, { title: each.replace(' (recommended)', ''), sectionId, approval }),
    );
  });
  return review('hurried', items, { sections });
}

/** Each question's verdict or letter, and its note, by number. Undefined if the reply is refused. */
export function recorded(asked, text) {
  const reading = readAnswers(asked, text, 0, 'maria');
  if (reading.faults.length || saysNothing(reading, false)) return undefined;
  const [verdicts, notes] = [{}, {}];
  for (const [{ number, options }, [{ act, note }]] of reading.said) {
    if (act.kind === 'verdict') verdicts[number] = act.verdict;
    if (act.kind === 'pick') verdicts[number] = options.find((each) => each.item === act.item).letter.toUpperCase();
    notes[number] = note;
  }
  return { verdicts, notes };
}

function settles(line, verdict) {
  return line.includes('(a doubt)') ? verdict === 'disagree' : /^(agree|approve|[A-Z])$/.test(verdict);
}

/** For the text below a command. */
export function outcomeOfAnswers(questions, { text, meant }) {
  const { verdicts, notes } = recorded(reviewFrom(questions), text) ?? {};
  if (!verdicts) return 'refused';
  const differing = Object.keys({ ...meant, ...notes }).filter(
    (number) => !(number in notes) || !(number in meant) || (verdicts[number] ?? null) !== meant[number],
  );
  if (differing.length === 0) return 'as meant';
  if (differing.some((number) => settles(questions[number - 1], verdicts[number]))) return 'settled wrongly';
  return differing.every((number) => number in meant && notes[number] && !verdicts[number]) ? 'asked about' : 'wrong';
}

export function outcomeOfComment(questions, { text, meant }) {
  const command = findCommand(text);
  if (command) return outcomeOfAnswers(questions, { text: command.written.text, meant });
  if (findNearMiss(text, []) || looksLikeAnswers(reviewFrom(questions), text)) return 'hint';
  return Object.keys(meant).length ? 'no reply' : 'as meant';
}
