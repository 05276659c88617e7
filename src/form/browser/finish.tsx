import type { VNode } from 'preact';
import type { Answers as ToSend } from '../../draft/answers/answers.js';
import { writeBlock } from '../../draft/answers/write.js';
import type { Contents } from '../contents.js';
import { ADDED_ID } from './added-items.js';
import { type AnsweredQuestion, type Answers, leftOver, type Update } from './answers.js';
import { Block, CopyStatus, useCopying } from './copy.js';
import { DOWNLOAD_FORM_ID, Download } from './download.js';
import { questionId } from './focus.js';
import { LeftOver, LeftStanding, ReadBack } from './read-back.js';
import { answersToSend, faultsIn, titlesLeftStanding } from './to-send.js';

export const FINISH_ID = 'finish';

/** GitHub takes no longer comment. */
const LONGEST_COMMENT = 65_536;

interface Props {
  contents: Contents;
  all: readonly AnsweredQuestion[];
  answers: Answers;
  update: Update;
  /** Goes back to the questions: to the heading with this id, or to where they were left. */
  onChange: (id?: string) => void;
}

/** A way of sending the answers. The main one has its button in the bar at the foot of the screen. */
interface Way {
  sections: VNode;
  status?: VNode;
  button: (isDisabled: boolean) => VNode;
}

/** By comment where the pull request is known and a comment can hold the answers, and otherwise by file. */
function useWay({ contents, answers, update }: Props, toSend: ToSend): Way {
  const { review, code, pull, hasMaskedEcho } = contents;
  const block = writeBlock(review, code, toSend);
  const onCopy = (): void =>
    update((kept) => ({
      ...kept,
      copiedTitles: [...titlesLeftStanding(kept.copiedTitles, toSend), ...toSend.added.map(({ title }) => title)],
    }));
  const { copying, copy } = useCopying(block, pull, onCopy);
  const isTooLong = block.length > LONGEST_COMMENT;
  const status = <CopyStatus copying={copying} pull={pull} />;
  const download = { contents, block, name: answers.name, update };
  const tooLong = isTooLong && <p class="notice">With these notes, the answers are too long for one comment.</p>;

  if (hasMaskedEcho || (pull && !isTooLong))
    return {
      status,
      sections: (
        <>
          {tooLong}
          <Block title="The comment" block={block} onCopy={onCopy} />
          {hasMaskedEcho ? (
            <p class="hint">
              There is no file to download. Something that looks like a secret is masked in these questions, so a file
              from this form would not fit the review.
            </p>
          ) : (
            <Download title="Or as a file" {...download}>
              <button type="submit">Download feedback.json</button>
            </Download>
          )}
        </>
      ),
      button: (isDisabled) => (
        <button type="button" class="primary wide" disabled={isDisabled} onClick={copy}>
          {pull ? 'Copy and open the pull request' : 'Copy the comment'}
        </button>
      ),
    };
  return {
    sections: (
      <>
        <Download title="The file" {...download} />
        {tooLong || (
          <Block title="Or as a comment" block={block} onCopy={onCopy}>
            <button type="button" onClick={copy}>
              Copy the comment
            </button>
            {status}
          </Block>
        )}
      </>
    ),
    button: (isDisabled) => (
      <button type="submit" form={DOWNLOAD_FORM_ID} class="primary wide" disabled={isDisabled}>
        Download feedback.json
      </button>
    ),
  };
}

export function Finish(props: Props): VNode {
  const { contents, all, answers, onChange } = props;
  const { review } = contents;
  const toSend = answersToSend(all, review.allowAddedItems === false ? [] : answers.added);
  const faults = faultsIn(toSend);
  const isEmpty = toSend.said.size + toSend.added.length === 0;
  const canSend = !isEmpty && faults.length === 0;
  const way = useWay(props, toSend);
  return (
    <>
      <main class="finish">
        <h1 id={FINISH_ID} tabIndex={-1}>
          Your answers
        </h1>
        <p>
          <strong>Skipping is not agreeing:</strong> what you have not answered stays open. Tap a question to change it.
        </p>
        <LeftOver words={leftOver(answers, review)} />
        <LeftStanding titles={titlesLeftStanding(answers.copiedTitles, toSend)} />
        {isEmpty && <p class="notice">You have answered nothing yet, so there is nothing to send.</p>}
        {faults.map(({ number, message }) => (
          <p class="notice">
            <button type="button" class="link" onClick={() => onChange(number ? questionId(number) : ADDED_ID)}>
              {number ? `Question ${number}` : 'Your own point'}
            </button>
            : {message}
          </p>
        ))}
        <ReadBack review={review} all={all} added={toSend.added} onChange={onChange} />
        {canSend && way.sections}
      </main>
      <footer>
        {canSend && way.status}
        <div class="row">
          <button type="button" onClick={() => onChange()}>
            Back
          </button>
          {way.button(!canSend)}
        </div>
      </footer>
    </>
  );
}
