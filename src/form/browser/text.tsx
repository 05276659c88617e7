import type { ComponentChildren, VNode } from 'preact';
import { useId } from 'preact/hooks';
import { faultInText } from '../../draft/answers/answers.js';
import { maskSecrets } from '../../support/secrets.js';
import { visible } from '../../support/text.js';

/** Someone else's text with its lines, and with no character that hides or that reorders its neighbours. */
export function shown(text: string): string {
  return maskSecrets(text)
    .replace(/^\s*\n/, '')
    .trimEnd()
    .split(/\r\n?|\n/)
    .map((line) => visible(line.replaceAll('\t', '    ')))
    .join('\n');
}

export function Text({ children, class: name }: { children: string | undefined; class?: string }): VNode | null {
  return children?.trim() ? <p class={name}>{shown(children)}</p> : null;
}

const LIST_ENTRY = / {0,16}(?:[-*+]|\d{1,3}\.) /;
const BEFORE_PARAGRAPH = new RegExp(`\\n\\s*\\n|\\n(?=${LIST_ENTRY.source})`);

/** Running text with its paragraphs, and each entry of a list, set apart. Its characters stay as they are. */
export function Prose({
  children,
  format = (text) => text,
}: {
  children: string;
  format?: (text: string) => ComponentChildren;
}): VNode {
  const paragraphs = shown(children).split(BEFORE_PARAGRAPH).filter(Boolean);
  return (
    <>
      {paragraphs.map((text) => (
        <p class={text.search(LIST_ENTRY) === 0 ? 'prose entry' : 'prose'}>{format(text)}</p>
      ))}
    </>
  );
}

/** Text whose layout matters. It scrolls sideways, which takes the keyboard's focus. */
export function Code({ children }: { children: string }): VNode {
  // biome-ignore lint/a11y/noNoninteractiveTabindex: see above
  return <pre tabIndex={0}>{shown(children)}</pre>;
}

const RULE_UNDER_HEAD = /^ *(?:\| *:?-+:? *)+\| *$/;

function cellsIn(row: string): string[] {
  const cells = row
    .trim()
    .replace(/^\||\|$/g, '')
    .split(/(?<!\\)\|/);
  return cells.map((cell) => cell.trim().replaceAll('\\|', '|'));
}

/** A table in Markdown's form is drawn as one, with text in its cells. Anything else keeps its layout. */
export function TableOrCode({ children }: { children: string }): VNode {
  const [head = '', rule = '', ...rows] = shown(children).split('\n');
  if (!RULE_UNDER_HEAD.test(rule)) return <Code>{children}</Code>;
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls sideways too
    <table tabIndex={0}>
      <thead>
        <tr>{cellsIn(head).map((cell) => (cell ? <th>{cell}</th> : <td />))}</tr>
      </thead>
      <tbody>
        {rows.map((row) => (
          <tr>
            {cellsIn(row).map((cell) => (
              <td>{cell}</td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

export function Fact({ label, children }: { label: string; children: ComponentChildren }): VNode {
  return (
    <div class="fact">
      <p class="label">{shown(label)}</p>
      {children}
    </div>
  );
}

export function TextFact({ label, children }: { label: string; children: string | undefined }): VNode | null {
  return children?.trim() ? (
    <Fact label={label}>
      <Text>{children}</Text>
    </Fact>
  ) : null;
}

interface FieldProps {
  label: string;
  /** What it belongs to, for those who do not see where it stands. */
  about: string;
  value: string;
  limit: 'note' | 'title';
  onInput: (value: string) => void;
  onFocus?: () => void;
  id?: string;
}

/** A box that grows with its text. It takes more than the limit, since cutting a paste short would lose words. */
export function Field({ label, about, value, limit, onInput, onFocus, id }: FieldProps): VNode {
  const faultId = useId();
  const fault = faultInText(value.trim(), limit);
  return (
    <div class="field">
      <label>
        <span class="label">
          {label}
          <span class="unseen">, {about}</span>
        </span>
        <textarea
          id={id}
          class={limit}
          dir="auto"
          placeholder={limit === 'note' ? 'Optional' : undefined}
          rows={Math.max(limit === 'note' ? 2 : 1, value.split('\n').length)}
          value={value}
          aria-invalid={fault !== undefined}
          aria-describedby={fault && faultId}
          onInput={(event) => onInput(event.currentTarget.value)}
          onFocus={onFocus}
        />
      </label>
      {fault && (
        <p id={faultId} class="fault">
          {fault}
        </p>
      )}
    </div>
  );
}
