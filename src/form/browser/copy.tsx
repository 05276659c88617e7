import type { ComponentChildren, VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Pull } from '../contents.js';

const BLOCK_ID = 'block';

type Copying = 'not-yet' | 'copied' | 'refused';

function selectBlock(): void {
  const box = document.querySelector<HTMLTextAreaElement>(`#${BLOCK_ID}`);
  box?.focus({ preventScroll: true });
  box?.select();
  box?.scrollIntoView({ block: 'center', behavior: 'instant' });
}

/** The pull request opens only once the text is on the clipboard. Otherwise the text is selected, to be copied by hand. */
export function useCopying(
  block: string,
  pull: Pull | undefined,
  onCopy: () => void,
): { copying: Copying; copy: () => Promise<void> } {
  const [last, setLast] = useState<{ block: string; copying: Copying }>();
  const copy = async (): Promise<void> => {
    try {
      await navigator.clipboard.writeText(block);
    } catch {
      selectBlock();
      return setLast({ block, copying: 'refused' });
    }
    onCopy();
    if (pull) open(pull.url, '_blank', 'noreferrer');
    setLast({ block, copying: 'copied' });
  };
  return { copy, copying: last?.block === block ? last.copying : 'not-yet' };
}

export function CopyStatus({ copying, pull }: { copying: Copying; pull?: Pull }): VNode {
  const place = pull ? (
    <a href={pull.url} target="_blank" rel="noreferrer">
      the pull request on {new URL(pull.url).host}
    </a>
  ) : (
    'the pull request'
  );
  return (
    <p role="status" class="status">
      {copying === 'not-yet' && <>Copy, then paste into a new comment on {place}.</>}
      {copying === 'copied' && (
        <>
          <strong>Copied.</strong> Now paste into a new comment on {place}, and post it.
        </>
      )}
      {copying === 'refused' && (
        <>
          <strong>Your browser did not allow copying.</strong> Copy the selected text yourself, then paste it into a new
          comment on {place}.
        </>
      )}
    </p>
  );
}

interface BlockProps {
  title: string;
  block: string;
  /** The text was copied by hand. */
  onCopy: () => void;
  children?: ComponentChildren;
}

export function Block({ title, block, onCopy, children }: BlockProps): VNode {
  return (
    <>
      <h2>{title}</h2>
      <div class="card way">
        <p class="hint">Your answers count once you post this as a comment on the pull request.</p>
        <textarea
          id={BLOCK_ID}
          class="block"
          aria-label="The text to paste"
          readOnly
          rows={Math.min(block.split('\n').length + 1, 14)}
          value={block}
          onCopy={onCopy}
        />
        {children}
      </div>
    </>
  );
}
