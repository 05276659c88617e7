import { type Answer, type AnswerKind, answersOf, UNSET } from '../protocol/answers.js';
import { tonesOf } from '../protocol/rules/fit.js';
import type { Feedback } from '../protocol/schemas/feedback.js';
import { canonical, sha256 } from '../support/canonical.js';
import { groupBy } from '../support/collections.js';
import { byText, normalise } from '../support/text.js';

/** An answer in the form in which copies are compared. Digests, differences and "completes" are all read from these. */
export interface ComparedAnswer {
  /** As digests and reports name it: a pick is a `choice` there. `verdicts` is the set of verdicts on offer. */
  kind: Exclude<AnswerKind, 'pick'> | 'choice' | 'verdicts';
  /** Equal for the answers of two copies that are about the same thing. */
  key: string;
  id: string;
  title: string;
  /** The rest of the question, in canonical form. */
  asked: string;
  /** The reviewer's part. A field that they left alone is empty. */
  said: { verdict: string; note: string; body: string };
}

function compared(answer: Answer): ComparedAnswer {
  const { kind, id, title, comparedTitle = title, pairedBy = id, question, verdict, note, body } = answer;
  // A picked option may have the id "unset".
  const leftAlone = verdict === UNSET && kind !== 'pick';
  return {
    kind: kind === 'pick' ? 'choice' : kind,
    key: `${kind} ${pairedBy}`,
    id,
    title: normalise(comparedTitle),
    asked: question ? canonical(question) : '{}',
    said: { verdict: leftAlone ? '' : verdict, note: normalise(note), body: normalise(body) },
  };
}

/** No answer, but it gives the answers their meaning, so copies differ when it does. */
function verdictsOnOffer({ verdictSet }: Feedback): ComparedAnswer {
  const id = 'verdictSet';
  const said = { verdict: '', note: '', body: '' };
  return { kind: 'verdicts', key: id, id, title: '', asked: canonical(tonesOf(verdictSet)), said };
}

/** The verdicts on offer, then the answers in the order of `answersOf`. */
export function comparedAnswersOf(feedback: Feedback): ComparedAnswer[] {
  const answers = [verdictsOnOffer(feedback), ...answersOf(feedback).map(compared)];
  // Several answers about one thing, such as two comments on a box, pair by their ids and not by their order in the file.
  // An item has only one response.
  const others = answers.filter(({ kind }) => kind !== 'response');
  for (const same of groupBy(others, ({ key }) => key).values()) {
    same.sort((a, b) => a.id.length - b.id.length || byText(a.id + contentOf(a), b.id + contentOf(b)));
    same.forEach((answer, n) => {
      answer.key = `${n} ${answer.key}`;
    });
  }
  return answers;
}

/** All of an answer but its id. */
export function contentOf({ title, asked, said }: ComparedAnswer): string {
  return JSON.stringify([title, asked, said.verdict, said.note, said.body]);
}

/** Receipts store digests, so this form is a stored format: version 1, pinned by a test vector. Never change it in place. */
export function digestOf(answers: readonly ComparedAnswer[]): string {
  const lines = answers.map((answer) => `${answer.kind} ${answer.id} ${contentOf(answer)}`);
  return sha256(['review-rounds copy 1', ...lines.sort()].join('\n'));
}
