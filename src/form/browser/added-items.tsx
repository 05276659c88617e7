import type { VNode } from 'preact';
import type { AddedItem, Update } from './answers.js';
import { focusSoon } from './focus.js';
import { Field } from './text.js';

export const ADDED_ID = 'added';

export function AddedItems({ added, update }: { added: AddedItem[]; update: Update }): VNode {
  const set = (change: (added: AddedItem[]) => AddedItem[]): void =>
    update((answers) => ({ ...answers, added: change(answers.added) }));
  const edit = (key: number, words: Partial<AddedItem>): void =>
    set((all) => all.map((each) => (each.key === key ? { ...each, ...words } : each)));
  const add = (): void => {
    const key = (added.at(-1)?.key ?? 0) + 1;
    set((all) => [...all, { key, title: '', body: '' }]);
    focusSoon(`${ADDED_ID}-${key}`);
  };
  const remove = ({ key, title, body }: AddedItem): void => {
    if (`${title}${body}`.trim() && !confirm('Remove this point?')) return;
    set((all) => all.filter((each) => each.key !== key));
    focusSoon(ADDED_ID);
  };
  return (
    <>
      <div class="section">
        <h2 id={ADDED_ID} tabIndex={-1}>
          Anything missing?
        </h2>
      </div>
      {added.map((item, n) => (
        <div key={item.key} class="card added">
          <Field
            id={`${ADDED_ID}-${item.key}`}
            label="In a few words"
            about={`your point ${n + 1}`}
            limit="title"
            value={item.title}
            onInput={(title) => edit(item.key, { title: title.replace(/[\r\n]+/g, ' ') })}
          />
          <Field
            label="More about it"
            about={`your point ${n + 1}`}
            limit="note"
            value={item.body}
            onInput={(body) => edit(item.key, { body })}
          />
          <div class="actions">
            <button
              type="button"
              class="quiet last"
              aria-label={`Remove your point ${n + 1}`}
              onClick={() => remove(item)}
            >
              Remove
            </button>
          </div>
        </div>
      ))}
      <button type="button" class="add" onClick={add}>
        Add a point of your own
      </button>
    </>
  );
}
