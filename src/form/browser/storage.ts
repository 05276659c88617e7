import { useCallback, useEffect, useRef, useState } from 'preact/hooks';
import * as v from 'valibot';
import type { Contents } from '../contents.js';
import { ANSWERS_VERSION, type Answers, answersSchema, NO_ANSWERS, type Update } from './answers.js';

/** The version is in the key too, so that an older form never writes over what a later one kept. */
function storageKey({ pull, review }: Contents): string {
  return `review-rounds form ${ANSWERS_VERSION} ${pull?.url ?? 'file'} ${review.id}`;
}

interface Kept {
  answers: Answers;
  /** What was in storage when this tab last read or wrote it. */
  stored?: string;
  isKept: boolean;
}

/** With what another tab has stored since, unless that would replace answers that only this tab has. */
function load(key: string, kept: Kept): Kept {
  if (!kept.isKept) return kept;
  try {
    const stored = localStorage.getItem(key) ?? '';
    return stored === kept.stored
      ? kept
      : { answers: v.parse(answersSchema, JSON.parse(stored)), stored, isKept: true };
  } catch {
    return kept;
  }
}

/** Storage may be switched off, or full. */
function save(key: string, kept: Kept, answers: Answers): Kept {
  try {
    const stored = JSON.stringify(answers);
    localStorage.setItem(key, stored);
    return { answers, stored, isKept: true };
  } catch {
    return { ...kept, answers, isKept: false };
  }
}

/** The answers, written to the browser's storage at each change, and in step with any other tab that has this form. */
export function useKeptAnswers(contents: Contents): { answers: Answers; update: Update; isKept: boolean } {
  const key = storageKey(contents);
  const [kept, setKept] = useState(() => load(key, { answers: NO_ANSWERS, isKept: true }));
  const latest = useRef(kept);

  const update = useCallback<Update>(
    (change) => {
      // A tab that a phone had put to sleep has not heard of the others' changes.
      const before = load(key, latest.current);
      latest.current = save(key, before, change(before.answers));
      setKept(latest.current);
    },
    [key],
  );

  useEffect(() => {
    const follow = (): void => {
      latest.current = load(key, latest.current);
      setKept(latest.current);
    };
    addEventListener('storage', follow);
    return () => removeEventListener('storage', follow);
  }, [key]);

  useEffect(() => {
    if (kept.isKept) return;
    const askFirst = (event: Event): void => event.preventDefault();
    addEventListener('beforeunload', askFirst);
    return () => removeEventListener('beforeunload', askFirst);
  }, [kept.isKept]);

  return { answers: kept.answers, isKept: kept.isKept, update };
}
