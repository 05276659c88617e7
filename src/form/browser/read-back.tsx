import type { VNode } from 'preact';
import type { Added } from '../../draft/answers/answers.js';
import { groupBy } from '../../support/collections.js';
import { figure } from '../../support/text.js';
import type { FormReview } from '../contents.js';
import { ADDED_ID } from './added-items.js';
import type { AnsweredQuestion, ItemAnswer } from './answers.js';
import { questionId } from './focus.js';
import { LAPSES } from './question.js';
import { REQUESTS } from './remarks.js';
import { shown, Text } from './text.js';
import { colourOf, verdictsOn } from './verdicts.js';

/** Gaps first. */
const GROUPS = [
  { group: 'gap', title: 'Problems' },
  { group: 'skipped', title: 'Not answered' },
  { group: 'open', title: 'Left open' },
  { group: 'good', title: 'Settled' },
] as const;

interface Reading extends AnsweredQuestion {
  group: (typeof GROUPS)[number]['group'];
  label?: string;
}

function readingOf(review: FormReview, { question, answer }: AnsweredQuestion): Pick<Reading, 'group' | 'label'> {
  const { decided, items, lapsed, isTouched } = answer;
  const item = question.items.find(({ id }) => id === decided?.id);
  if (!item) {
    const isTakenBack = isTouched && [...items.values()].every((own) => !own.note.trim() && own.requests.length === 0);
    return { group: 'skipped', label: lapsed ? LAPSES[lapsed] : isTakenBack ? 'Taken back' : undefined };
  }
  const settled = [...items.values()].some(({ requests }) => requests.length > 0) ? 'open' : 'good';
  const verdict = verdictsOn(review, item, question.section).find(({ value }) => value === decided?.verdict);
  if (!verdict) {
    const isOverruling = item.id !== (question.section?.recommended?.itemId ?? item.id);
    return { group: settled, label: `${item.title}${isOverruling ? ' (not the recommended one)' : ''}` };
  }
  const colour = colourOf(verdict);
  const label = verdict.standing === 'concern' ? `${verdict.label}: the concern is real` : verdict.label;
  return { group: colour === 'good' ? settled : colour, label };
}

function OwnWords({ answer, option }: { answer: ItemAnswer; option?: string }): VNode {
  const asked = REQUESTS.filter(({ kind }) => answer.requests.includes(kind)).map(({ label }) => label);
  const hasWords = answer.note.trim() !== '' || asked.length > 0;
  return (
    <>
      <Text class="label">{hasWords && option ? `On “${option}”` : undefined}</Text>
      <Text class="own">{answer.note}</Text>
      <Text class="label">{asked.length ? `You ask: ${asked.join(', ')}` : undefined}</Text>
      <Text class="own">{asked.length ? answer.requestNote : undefined}</Text>
    </>
  );
}

function Row({ reading, onChange }: { reading: Reading; onChange: (id: string) => void }): VNode {
  const { question, answer, group, label } = reading;
  const { number, kind } = question.question;
  return (
    <li>
      <button type="button" class="change" onClick={() => onChange(questionId(number))}>
        <span class="number">{number}</span> <span>{shown(question.title)}</span>
      </button>
      <Text class={`said ${group}`}>{label}</Text>
      {[...answer.items.values()].map((own) => (
        <OwnWords answer={own} option={kind === 'choice' && own !== answer.decided ? own.title : undefined} />
      ))}
    </li>
  );
}

interface Props {
  review: FormReview;
  all: readonly AnsweredQuestion[];
  added: readonly Added[];
  /** Goes back to the heading with this id. */
  onChange: (id: string) => void;
}

export function ReadBack({ review, all, added, onChange }: Props): VNode {
  const readings = groupBy(
    all.map((each): Reading => ({ ...each, ...readingOf(review, each) })),
    ({ group }) => group,
  );
  const sections = GROUPS.map(({ group, title }) => {
    const own = readings.get(group);
    return (
      own && (
        <>
          <h2>{`${title} (${figure(own.length)})`}</h2>
          <ul class="card read-back">
            {own.map((reading) => (
              <Row reading={reading} onChange={onChange} />
            ))}
          </ul>
        </>
      )
    );
  });
  return (
    <>
      {sections.slice(0, -1)}
      {added.length > 0 && (
        <>
          <h2>{`Your own points (${figure(added.length)})`}</h2>
          <ul class="card read-back">
            {added.map(({ title, body }) => (
              <li>
                <button type="button" class="change" onClick={() => onChange(ADDED_ID)}>
                  <span class="number">+</span> <span>{shown(title)}</span>
                </button>
                <Text class="own">{body}</Text>
              </li>
            ))}
          </ul>
        </>
      )}
      {sections.at(-1)}
    </>
  );
}

/** Words that have no place in the review as it is now. */
export function LeftOver({ words }: { words: readonly Added[] }): VNode | null {
  if (words.length === 0) return null;
  return (
    <div class="notice">
      <p>
        The review has changed, and has no place for this any more, so it is not sent. Copy what still matters into a
        note.
      </p>
      {words.map(({ title, body }) => (
        <>
          <Text class="label">{title}</Text>
          <Text class="own">{body}</Text>
        </>
      ))}
    </div>
  );
}

/** No line of a comment removes an added item, so the reviewer is told what does. */
export function LeftStanding({ titles }: { titles: readonly string[] }): VNode | null {
  if (titles.length === 0) return null;
  return (
    <p class="notice">
      If you have already posted {titles.map((title) => `“${shown(title)}”`).join(' or ')}, it still stands. To remove
      it, first post a comment with only <code>/rounds withdraw</code>, which takes back all your answers. Then post
      these.
    </p>
  );
}
