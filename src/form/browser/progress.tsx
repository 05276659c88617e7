import type { VNode } from 'preact';
import { useRef } from 'preact/hooks';
import { figure } from '../../support/text.js';
import type { AnsweredQuestion } from './answers.js';
import { goTo, questionId } from './focus.js';

export const FINISH_BUTTON_ID = 'to-finish';

/** A heading this near the top of the screen is the one that is being read. */
const TOP_OF_SCREEN = 80;

export function unansweredIds(all: readonly AnsweredQuestion[]): string[] {
  return all.flatMap(({ question, answer }) => (answer.decided ? [] : questionId(question.number)));
}

/**
 * The first of these headings below the one that is being read, and after the last of them the first again. Near the end
 * of the page a heading cannot come to the top, so the one that "Next" led to counts for as long as it is in sight.
 */
function nextOf(ids: readonly string[], ledTo: string | undefined): string | undefined {
  const topOf = (id = ''): number => document.getElementById(id)?.getBoundingClientRect().top ?? 0;
  const line = Math.max(TOP_OF_SCREEN, topOf(ledTo) < innerHeight ? topOf(ledTo) : 0);
  return ids.find((id) => topOf(id) > line) ?? ids[0];
}

export function Progress({ all, onFinish }: { all: readonly AnsweredQuestion[]; onFinish: () => void }): VNode {
  const answered = all.filter(({ answer }) => answer.decided).length;
  const isComplete = answered === all.length;
  const ledTo = useRef<string | undefined>(undefined);
  const goToNext = (): void => {
    ledTo.current = nextOf(unansweredIds(all), ledTo.current);
    if (ledTo.current) goTo(ledTo.current, 'auto');
  };
  return (
    <>
      <progress aria-label="Questions answered" max={all.length} value={answered} />
      <div class="row">
        <p role="status">
          <strong>
            {figure(answered)} of {figure(all.length)}
          </strong>{' '}
          answered
        </p>
        {!isComplete && (
          <button type="button" aria-label="Next unanswered question" onClick={goToNext}>
            Next
          </button>
        )}
        <button id={FINISH_BUTTON_ID} type="button" class={isComplete ? 'primary' : undefined} onClick={onFinish}>
          Finish
        </button>
      </div>
    </>
  );
}
