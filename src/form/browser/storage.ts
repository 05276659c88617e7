import { useCallback, useEffect, useRef, useState } from 'preact/hooks';
import * as v from 'valibot';
import type { Contents } from '../contents.js';
import { ANSWERS_VERSION, type Answers, answersSchema, NO_ANSWERS, type Update } from './answers.js';

/** The version is in the key too, so that an older form never writes over what a later one kept. */
function storageKey({ pull, review }: Contents): string {
  return `review-rounds form ${ANSWERS_VERSION} ${pull?.url ?? 'file'} ${review.id}`;
}

function load(key: string): Answers | undefined {
  try {
    return v.parse(answersSchema, JSON.parse(localStorage.getItem(key) ?? ''));
  } catch {
    return undefined;
  }
}

/** False where storage is switched off or full. */
function save(key: string, answers: Answers): boolean {
  try {
    localStorage.setItem(key, JSON.stringify(answers));
    return true;
  } catch {
    return false;
  }
}

/** The answers, written to the browser's storage at each change, and in step with any other tab that has this form. */
export function useKeptAnswers(contents: Contents): { answers: Answers; update: Update; isKept: boolean } {
  const key = storageKey(contents);
  const [state, setState] = useState(() => ({ answers: load(key) ?? NO_ANSWERS, isKept: true }));
  const latest = useRef(state.answers);

  const update = useCallback<Update>(
    (change) => {
      latest.current = change(latest.current);
      setState({ answers: latest.current, isKept: save(key, latest.current) });
    },
    [key],
  );

  useEffect(() => {
    const follow = (event: StorageEvent): void => {
      const answers = event.key === key && load(key);
      if (!answers) return;
      latest.current = answers;
      setState({ answers, isKept: true });
    };
    addEventListener('storage', follow);
    return () => removeEventListener('storage', follow);
  }, [key]);

  useEffect(() => {
    if (state.isKept) return;
    const askFirst = (event: Event): void => event.preventDefault();
    addEventListener('beforeunload', askFirst);
    return () => removeEventListener('beforeunload', askFirst);
  }, [state.isKept]);

  return { ...state, update };
}
