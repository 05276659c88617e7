import type { ComponentChildren, TargetedSubmitEvent, VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Contents } from '../contents.js';
import type { Update } from './answers.js';
import { feedbackFile } from './to-send.js';

export const DOWNLOAD_FORM_ID = 'download';

/** What a feedback file takes. */
const LONGEST_NAME = 80;

function saveFile(text: string): void {
  const href = URL.createObjectURL(new Blob([text], { type: 'application/json' }));
  Object.assign(document.createElement('a'), { href, download: 'feedback.json' }).click();
}

interface Props {
  title: string;
  contents: Contents;
  block: string;
  name: string;
  update: Update;
  children?: ComponentChildren;
}

export function Download({ title, contents, block, name, update, children }: Props): VNode {
  const [result, setResult] = useState<{ fault?: string }>();
  const download = (event: TargetedSubmitEvent<HTMLFormElement>): void => {
    event.preventDefault();
    const file = feedbackFile(contents, block, name.trim());
    if ('text' in file) saveFile(file.text);
    setResult('fault' in file ? file : {});
    event.currentTarget.scrollIntoView({ block: 'center' });
  };
  return (
    <>
      <h2>{title}</h2>
      <form id={DOWNLOAD_FORM_ID} class="card way" onSubmit={download}>
        <label class="field">
          <span class="label">Your name, to put in the file</span>
          <input
            type="text"
            dir="auto"
            autocomplete="name"
            required
            maxLength={LONGEST_NAME}
            pattern=".*\S.*"
            value={name}
            onInput={({ currentTarget: { value } }) => update((answers) => ({ ...answers, name: value }))}
          />
        </label>
        {children}
        <p role="status" class={result?.fault ? 'fault' : 'said good'}>
          {result && (result.fault ?? 'Downloaded. Now send feedback.json to whoever asked you.')}
        </p>
      </form>
    </>
  );
}
