import type { Break, ListItem } from 'mdast';

/** The answer that a row shows. Without `copies`, the row stands for every copy. */
export interface ShownAnswer {
  review: string;
  id: string;
  title: string;
  copies?: readonly string[];
}

// What the page needs to know about the report's tree. Markdown and the terminal ignore it.
declare module 'mdast' {
  interface Data {
    answer?: ShownAnswer;
  }
}

/** On the page, this row gets the pictures that are attached to the answer. */
export function withPictures({ type, spread, children }: ListItem, answer: ShownAnswer): ListItem {
  return { type, spread, children, data: { answer } };
}

/** The line break before what some copies say. On the page it starts a column, which gets their pictures. */
export function sideBreak(answer: ShownAnswer): Break {
  return { type: 'break', data: { answer } };
}
