import { readSectionMark } from '../../documents/headings.js';
import { restoreBoxes } from '../../documents/markdown.js';
import {
  DECIDING_LEAD,
  type OptionList,
  readRecommendedMark,
  withoutRecommendedMark,
} from '../../documents/options.js';
import { childrenOfKind, ownBlocks, type Part, partsBelow } from '../../documents/parts.js';
import { inlineText, oneLine } from '../../documents/plain-text.js';
import type { SourceDocument } from '../../documents/source-document.js';
import type { Selection } from './find-questions.js';

/** Paragraphs, then lists, and nothing after them. */
function isTextThenLists(section: Part): boolean {
  const blocks = ownBlocks(section);
  const endOfText = blocks.findIndex(({ type }) => type !== 'paragraph');
  return endOfText === -1 || blocks.slice(endOfText).every(({ type }) => type === 'list');
}

/** An outline's titles keep the addresses of their links, since no `ref` leads to them. It has no tasks, so `[x]` is text. */
function withFullTitle(part: Part): Part {
  const [node] = part.nodes;
  const opening = node?.type === 'listItem' ? node.children[0] : node;
  const hasText = opening?.type === 'paragraph' || opening?.type === 'heading';
  if (!hasText) return part;
  const title = oneLine(inlineText(restoreBoxes(opening).children));
  return { ...part, title, body: part.body.map(restoreBoxes), key: undefined };
}

function readChoice(section: Part, listed: Part[]): OptionList | undefined {
  if (readSectionMark(section.title).mark !== 'choose one' || listed.length < 2) return undefined;
  const reasons = listed.map(({ title }) => readRecommendedMark(title));
  const position = reasons.findIndex((why) => why !== undefined);
  const options = listed.map((entry, n) =>
    n === position ? { ...entry, title: withoutRecommendedMark(entry.title) } : entry,
  );
  const option = options[position];
  return { section, listed, options, recommended: option && { option, why: reasons[position] ?? '' }, lines: [] };
}

/** It has options, and a paragraph such as "Chosen option: …" that settles on one. Its sections may still all end in lists. */
function isDecisionRecord({ parts, optionLists }: SourceDocument): boolean {
  return (
    optionLists.some(({ section, recommended }) => recommended && !readSectionMark(section.title).mark) &&
    parts.some(({ kind, title }) => kind === 'paragraph' && DECIDING_LEAD.test(title))
  );
}

/** A plain outline is written for the review alone: a `#` title, `##` sections, and a list entry for each question. */
export function readOutline(document: SourceDocument): Selection | undefined {
  const [top, ...others] = document.whole.children;
  if (top?.heading?.depth !== 1 || others.length || isDecisionRecord(document)) return undefined;
  const sections = childrenOfKind(top, 'section');
  const isFlatList = (section: Part): boolean =>
    section.heading?.depth === 2 && section.children.at(-1)?.kind === 'entry';
  const isOutline =
    sections.every(isFlatList) &&
    [top, ...sections].every(isTextThenLists) &&
    !partsBelow(top).some(({ isTask }) => isTask);
  if (!isOutline) return undefined;

  const lists = [top, ...sections].map((original) => {
    const section = original === top ? top : withFullTitle(original);
    const entries = childrenOfKind(section, 'entry').map((entry) => ({ ...withFullTitle(entry), parent: section }));
    return { entries, choice: readChoice(section, entries) };
  });
  const parts = lists.flatMap(({ entries, choice }) => choice?.options ?? entries);
  return parts.length ? { parts, optionLists: lists.flatMap(({ choice }) => choice ?? []) } : undefined;
}
