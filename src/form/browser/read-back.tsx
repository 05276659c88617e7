import type { VNode } from 'preact';
import type { Added } from '../../draft/answers/answers.js';
import { figure } from '../../support/text.js';
import type { FormReview } from '../contents.js';
import { ADDED_ID } from './added-items.js';
import type { AnsweredQuestion, ItemAnswer } from './answers.js';
import { questionId } from './focus.js';
import { LAPSES } from './question.js';
import { REQUESTS } from './remarks.js';
import { shown, Text } from './text.js';
import { colourOf, verdictsOn } from './verdicts.js';

interface Reading extends AnsweredQuestion {
  group: 'gap' | 'skipped' | 'open' | 'good';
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
  const { number, kind } = question;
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

function Group({ title, rows }: { title: string; rows: VNode[] }): VNode | null {
  if (rows.length === 0) return null;
  return (
    <>
      <h2>{`${title} (${figure(rows.length)})`}</h2>
      <ul class="card read-back">{rows}</ul>
    </>
  );
}

/** Gaps first. */
export function ReadBack({ review, all, added, onChange }: Props): VNode {
  const readings = all.map((each): Reading => ({ ...each, ...readingOf(review, each) }));
  const rowsIn = (group: Reading['group']): VNode[] =>
    readings.filter((each) => each.group === group).map((reading) => <Row reading={reading} onChange={onChange} />);
  const addedRows = added.map(({ title, body }) => (
    <li>
      <button type="button" class="change" onClick={() => onChange(ADDED_ID)}>
        <span class="number">+</span> <span>{shown(title)}</span>
      </button>
      <Text class="own">{body}</Text>
    </li>
  ));
  return (
    <>
      <Group title="Problems" rows={rowsIn('gap')} />
      <Group title="Not answered" rows={rowsIn('skipped')} />
      <Group title="Left open" rows={rowsIn('open')} />
      <Group title="Your own points" rows={addedRows} />
      <Group title="Settled" rows={rowsIn('good')} />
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
