import type { Nodes } from 'mdast';
import { hashPart } from '../../documents/hash.js';
import { readSectionMark } from '../../documents/headings.js';
import { linesOf } from '../../documents/markdown.js';
import type { OptionList } from '../../documents/options.js';
import { ownBlocks, type Part, partsAbove } from '../../documents/parts.js';
import { blocksText } from '../../documents/plain-text.js';
import { formatRef } from '../../documents/ref.js';
import type { SourceDocument } from '../../documents/source-document.js';
import { LONGEST } from '../../protocol/limits.js';
import type { Item, Section } from '../../protocol/schemas/review.js';
import { groupBy } from '../../support/collections.js';
import { findTitleSection, isDoubts, type Selection } from './find-questions.js';
import { assignIds, type Named } from './ids.js';
import { cutAtWord, cutWithNotice, fullTitle, wordPart } from './wording.js';

export interface Asked {
  part: Part;
  item: Item;
  section?: Section & { description?: string };
  isCut: boolean;
}

/** Questions that stand under one heading. Those straight under the title have none. */
interface Group {
  heading?: Part;
  optionList?: OptionList;
  parts: Part[];
}

function groupByHeading({ parts, optionLists, named }: Selection, { whole }: SourceDocument): Group[] {
  const title = findTitleSection(whole);
  const listOf = new Map(optionLists.flatMap((list) => list.options.map((option) => [option, list])));
  // The place in its list, since an option's own lines may be those of a heading further down.
  const placeOf = new Map(optionLists.flatMap(({ options, listed }) => options.map((part, n) => [part, listed[n]])));
  const lineOf = (part: Part): number => (placeOf.get(part) ?? part).lines.first;
  const headingAbove = (part: Part): Part | undefined =>
    named?.has(part)
      ? part
      : partsAbove(part).find((above) => above.heading && above.title && (above !== title || isDoubts(above)));
  const ordered = parts.toSorted((a, b) => lineOf(a) - lineOf(b));
  return [...groupBy(ordered, (part) => listOf.get(part) ?? headingAbove(part))].map(([key, members]) =>
    key && 'options' in key
      ? { heading: key.section, optionList: key, parts: members }
      : { heading: key, parts: members },
  );
}

function labelOf(heading: Part): string {
  return readSectionMark(heading.title).label || heading.title;
}

/** The paragraphs that lead from a heading to its first question. */
export function leadIn(heading: Part, parts: readonly Part[]): Nodes[] {
  const start = parts.reduce((line, { lines }) => Math.min(line, lines.first), Number.POSITIVE_INFINITY);
  return ownBlocks(heading).filter((block) => block.type === 'paragraph' && linesOf(block).last < start);
}

/** The section's heading, and the one above that, which tells apart two sections with one label. */
function nameSection(heading: Part, title: Part | undefined): Named {
  const above = heading.parent;
  const outer = above?.heading && above !== title ? labelOf(above) : undefined;
  return { kind: 'section', title: labelOf(heading), section: outer };
}

/** Items for the selected parts, in the document's order. Without a `path` they have no `ref`. */
export function askAbout(selection: Selection, document: SourceDocument, path?: string): Asked[] {
  const title = findTitleSection(document.whole);
  const groups = groupByHeading(selection, document).map((group) => {
    const name = group.heading && nameSection(group.heading, title);
    const nameItem = (part: Part): Named => ({
      kind: 'item',
      title: fullTitle(part),
      key: part.key,
      section: name?.title,
    });
    return { ...group, name, itemNames: new Map(group.parts.map((part) => [part, nameItem(part)])) };
  });
  const ids = assignIds(groups.flatMap(({ name, itemNames }) => [...(name ? [name] : []), ...itemNames.values()]));
  const idOf = (named: Named | undefined): string => (named && ids.get(named)) ?? '';
  const byLabel = groupBy(groups, ({ name }) => name?.title);

  return groups.flatMap(({ heading, optionList, parts, name, itemNames }) => {
    const { recommended, listed = parts } = optionList ?? {};
    const isAmbiguous = name?.section && (byLabel.get(name.title)?.length ?? 0) > 1;
    const section: Asked['section'] = heading && {
      id: idOf(name),
      label: cutAtWord(isAmbiguous ? `${name.section}: ${name.title}` : labelOf(heading), LONGEST.label),
      description: cutWithNotice(blocksText(leadIn(heading, listed)), LONGEST.description) || undefined,
      kind: isDoubts(heading) ? 'challenge' : undefined,
      mode: optionList && 'choose-one',
      recommended: recommended && {
        itemId: idOf(itemNames.get(recommended.option)),
        why: cutWithNotice(recommended.why || 'The document recommends it.', LONGEST.why),
      },
    };
    return parts.map((part): Asked => {
      const { title, body, isCut } = wordPart(part);
      const ref = path === undefined ? undefined : formatRef({ path, lines: part.lines, hash: hashPart(part) });
      return {
        part,
        section,
        isCut,
        item: { id: idOf(itemNames.get(part)), sectionId: section?.id, title, body, ref },
      };
    });
  });
}
