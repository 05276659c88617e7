import { parseRef } from '../documents/ref.js';
import { UNSET } from '../protocol/answers.js';
import { USER_FLOW } from '../protocol/diagrams.js';
import { hasExpired } from '../protocol/questions.js';
import type { Review } from '../protocol/schemas/review.js';
import type { AnswerToCarry } from '../rounds/answers-to-carry.js';
import { findCarriers } from '../rounds/carrying.js';
import type { Round } from '../rounds/chain.js';
import { copiedWords } from '../rounds/item-text.js';
import { valueAt } from '../support/json.js';
import { quote } from '../support/text.js';
import type { Drafted } from './items.js';
import { MOST_FIELDS } from './needed-parts.js';

// What a draft leaves to its author. Done as it is told here, each task is also accepted by the protocol's own checker.

/** The reviewer's requests, which only the author's own words can meet. */
export function requiredTasks(review: Review, round: Round, toCarry: readonly AnswerToCarry[]): string[] {
  const { isCarried, carriersOf } = findCarriers(review, round);
  const tasks = toCarry
    .filter((answer) => answer.request && !isCarried(answer))
    .map((answer) => {
      const missing =
        answer.request === 'example'
          ? '"examples", each with "name" and "what"'
          : 'a "summary" or "body" in other words';
      const note = answer.note ? ` (${quote(copiedWords(answer.note))})` : '';
      return `${carriersOf(answer)[0]?.id ?? answer.id}: ${missing}, since the reviewer ${answer.label}${note}`;
    });
  return [...new Set(tasks)];
}

/** A `reply` may stand only on a response or an added item that counts: `repliable` has their ids. */
function replyTask({ item, carries }: Drafted, round: Round, repliable: ReadonlySet<string>): string | undefined {
  const answered = carries.filter(
    ({ kind, verdict, standing }) =>
      kind === 'added' || (kind !== 'pick' && (verdict !== UNSET || standing === 'open')),
  );
  if (answered.length === 0) return undefined;
  return repliable.has(item.id) && answered.some((answer) => answer.round === round)
    ? 'a "reply" that says what was done about the answer'
    : 'what was done about the answer, in its "summary" or added to its "body"';
}

/** An outcome is compared with the diagram, so without that the bare id stays. */
function outcomeTasks({ carries }: Drafted, { continues, diagrams = [], flow }: Review): string[] {
  const isShown = (diagram: string | undefined): boolean =>
    diagrams.some(({ id }) => id === diagram) || (diagram === USER_FLOW && flow !== undefined);
  return carries
    .filter(({ code, round, diagram }) => code === 'proposals-answered' && round.id === continues && isShown(diagram))
    .map(
      ({ id }) =>
        `the outcome of ${id}: in "answers", replace the id with {"review": "${continues}", "id": "${id}", "outcome": …, "why": …}. The outcome is "drawn", "drawn-differently", "not-drawn" or "question"`,
    );
}

function reviewTasks(review: Review, drafted: readonly Drafted[]): string[] {
  // A document's opening words were not written for one round.
  const isFromDocument = drafted.some(({ item }) => parseRef(item.ref));
  const reread = ['ask', 'afterwards'].filter((key) => !isFromDocument && valueAt(review, [key]) !== undefined);
  const withMermaid = new Set(drafted.flatMap(({ section }) => (section && 'diagram' in section ? [section.id] : [])));
  const tasks = [...withMermaid].map(
    (id) => `${id}: an entry in "diagrams" in place of the section's Mermaid "diagram", which the protocol refuses`,
  );
  if (reread.length)
    tasks.unshift(`${reread.map((key) => `"${key}"`).join(' and ')}: reread what the round before said there`);
  if (Array.isArray(review.fields) && review.fields.length > MOST_FIELDS)
    tasks.push(`"fields": at most ${MOST_FIELDS}, so move what the items say under the others to their bodies`);
  return tasks;
}

/** What the reviewer will expect of `review`, which continues `round`. */
export function expectedTasks(review: Review, drafted: readonly Drafted[], round: Round, now: number): string[] {
  const { answers } = round.comparison();
  const repliable = new Set(answers.flatMap(({ kind, id }) => (kind === 'response' || kind === 'added' ? id : [])));
  const itemTasks = drafted.flatMap((entry) =>
    [
      replyTask(entry, round, repliable),
      ...outcomeTasks(entry, review),
      hasExpired(entry.item, now) && 'a later "expiresAt", since its approval has expired',
    ].flatMap((task) => (task ? [`${entry.item.id}: ${task}`] : [])),
  );
  return [...reviewTasks(review, drafted), ...itemTasks];
}
