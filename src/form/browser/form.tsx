import type { VNode } from 'preact';
import { useEffect, useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import type { Contents } from '../contents.js';
import { AddedItems } from './added-items.js';
import { withAnswers } from './answers.js';
import { FINISH_ID, Finish } from './finish.js';
import { goTo } from './focus.js';
import { Intro } from './intro.js';
import { FINISH_BUTTON_ID, Progress, unansweredIds } from './progress.js';
import { QuestionList } from './question-list.js';
import { formQuestions } from './questions.js';
import { useKeptAnswers } from './storage.js';

interface Screens {
  isFinishing: boolean;
  finish: () => void;
  goBack: (id?: string) => void;
}

/** The last screen is an entry in the browser's history, so that a phone's Back leads to the questions. */
function useScreens(opensAt: string | undefined): Screens {
  const [isFinishing, setFinishing] = useState(history.state === FINISH_ID);
  const resumeAt = useRef<{ id?: string; top?: number }>({ id: opensAt });

  useEffect(() => {
    const follow = (): void => setFinishing(history.state === FINISH_ID);
    addEventListener('popstate', follow);
    return () => removeEventListener('popstate', follow);
  }, []);

  useLayoutEffect(() => {
    const { id, top } = isFinishing ? { id: FINISH_ID, top: undefined } : resumeAt.current;
    if (id) goTo(id);
    else if (top !== undefined) {
      document.getElementById(FINISH_BUTTON_ID)?.focus({ preventScroll: true });
      scrollTo({ top, behavior: 'instant' });
    }
  }, [isFinishing]);

  return {
    isFinishing,
    finish() {
      resumeAt.current = { top: scrollY };
      history.pushState(FINISH_ID, '');
      setFinishing(true);
    },
    goBack(id) {
      if (id) resumeAt.current = { id };
      history.back();
    },
  };
}

export function Form({ contents }: { contents: Contents }): VNode {
  const questions = useMemo(() => formQuestions(contents), [contents]);
  const { answers, update, isKept } = useKeptAnswers(contents);
  const all = withAnswers(questions, answers, Date.now());
  const unanswered = unansweredIds(all);
  // Whoever comes back half way goes on where they stopped.
  const { isFinishing, finish, goBack } = useScreens(unanswered.length < all.length ? unanswered[0] : undefined);

  if (isFinishing) {
    return <Finish contents={contents} all={all} answers={answers} update={update} onChange={goBack} />;
  }
  return (
    <>
      <main>
        <Intro contents={contents} count={all.length} />
        <QuestionList contents={contents} all={all} update={update} />
        {contents.review.allowAddedItems !== false && <AddedItems added={answers.added} update={update} />}
      </main>
      <footer>
        <p role="status" class="status warning">
          {!isKept && 'This browser is not keeping your answers. Leave this tab open until you have sent them.'}
        </p>
        <Progress all={all} onFinish={finish} />
      </footer>
    </>
  );
}
