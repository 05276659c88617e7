import type { BlockContent, ListItem } from 'mdast';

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
    sideBySide?: boolean;
  }
}

/** On the page, this row gets the pictures that are attached to the answer. */
export function withPictures(row: ListItem, answer: ShownAnswer): ListItem {
  return { ...row, data: { ...row.data, answer } };
}

/** On the page, the rows of this list stand next to each other where there is room. */
export function sideBySide<Block extends BlockContent>(list: Block): Block {
  return { ...list, data: { ...list.data, sideBySide: true } };
}
