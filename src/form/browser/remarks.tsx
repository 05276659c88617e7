import type { VNode } from 'preact';
import { useId, useState } from 'preact/hooks';
import type { Words } from './answers.js';
import { focusSoon } from './focus.js';
import { Field } from './text.js';

interface Props {
  about: string;
  words: Words;
  /** The verdict calls for a reason, so the note is open without a tap. */
  invitesNote: boolean;
  onChange: (words: Partial<Words>) => void;
  onTakeBack?: () => void;
}

export const REQUESTS = [
  { kind: 'explain', label: 'Explain this' },
  { kind: 'example', label: 'Give an example' },
] as const;

function Requests({ about, words, onChange, id }: Pick<Props, 'about' | 'words' | 'onChange'> & { id: string }): VNode {
  const { requests, requestNote } = words;
  return (
    <fieldset>
      <legend class="label">
        Ask the author<span class="unseen">, {about}</span>
      </legend>
      <div class="buttons">
        {REQUESTS.map(({ kind, label }, n) => {
          const others = requests.filter((each) => each !== kind);
          const isAsked = others.length < requests.length;
          return (
            <button
              type="button"
              id={n === 0 ? id : undefined}
              class="open"
              aria-pressed={isAsked}
              onClick={() => onChange({ requests: isAsked ? others : [...others, kind] })}
            >
              {label}
            </button>
          );
        })}
      </div>
      {requests.length > 0 && (
        <Field
          label="What is unclear?"
          about={about}
          limit="note"
          value={requestNote}
          onInput={(requestNote) => onChange({ requestNote })}
        />
      )}
    </fieldset>
  );
}

/** All that can be said of an item besides a verdict. It stays out of the way until it is wanted. */
export function Remarks({ about, words, invitesNote, onChange, onTakeBack }: Props): VNode {
  const [noteId, requestsId] = [useId(), useId()];
  const [isNoteOpened, setNoteOpened] = useState(false);
  const [isAskOpened, setAskOpened] = useState(false);
  const showsNote = isNoteOpened || invitesNote || words.note !== '';
  const showsRequests = isAskOpened || words.requests.length > 0;
  const action = (label: string, onClick: () => void, name = 'quiet'): VNode => (
    <button key={label} type="button" class={name} aria-label={`${label}, ${about}`} onClick={onClick}>
      {label}
    </button>
  );
  return (
    <>
      {showsNote && (
        <Field
          id={noteId}
          label="Your note"
          about={about}
          limit="note"
          value={words.note}
          onFocus={() => setNoteOpened(true)}
          onInput={(note) => onChange({ note })}
        />
      )}
      {showsRequests && (
        <Requests
          id={requestsId}
          about={about}
          words={words}
          onChange={(change) => {
            setAskOpened(true);
            onChange(change);
          }}
        />
      )}
      <div class="actions">
        {!showsNote &&
          action('Add a note', () => {
            setNoteOpened(true);
            focusSoon(noteId);
          })}
        {!showsRequests &&
          action('Ask the author', () => {
            setAskOpened(true);
            focusSoon(requestsId);
          })}
        {onTakeBack && action('Clear', onTakeBack, 'quiet last')}
      </div>
    </>
  );
}
