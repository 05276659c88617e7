import { wordsIn } from '../../documents/hash.js';
import { comparable, readKey, readLabel, readSectionMark } from '../../documents/headings.js';
import type { OptionList } from '../../documents/options.js';
import { childrenOfKind, ownBlocks, type Part, partsAbove, partsBelow } from '../../documents/parts.js';
import { blocksText } from '../../documents/plain-text.js';
import type { SourceDocument } from '../../documents/source-document.js';
import { groupBy, memoiseWeakly } from '../../support/collections.js';
import { Refusal } from '../../support/refusal.js';
import { quote, quoteAll } from '../../support/text.js';

/** The parts to ask about. The options of `optionLists` are among them. */
export interface Selection {
  parts: Part[];
  optionLists: OptionList[];
  /** The sections that `--from` named. One that is itself a question stands under its own heading. */
  named?: ReadonlySet<Part>;
}

const SAYS_NOTHING = /^(none|n a|tbd|no open questions)( (yet|so far|currently|at this time))?$/;

function sizeOf(parts: readonly Part[]): number {
  return parts.reduce((sum, { nodes, kind }) => sum + wordsIn(kind === 'row' ? nodes.slice(1) : nodes).length, 0);
}

function hasBody({ body }: Part): boolean {
  return body.some((block) => blocksText([block]));
}

export function isDoubts({ kind, title }: Part): boolean {
  return kind === 'section' && readSectionMark(title).mark === 'doubts';
}

/**
 * The section whose heading is the document's title. Among several `#` headings, the first is that only if it holds
 * most of the document, or nothing but lines such as "Status: draft".
 */
export const findTitleSection = memoiseWeakly((whole: Part): Part | undefined => {
  const [first, ...others] = childrenOfKind(whole, 'section');
  if (first?.heading?.depth !== 1 || !first.title) return undefined;
  if (others.length === 0) return first;
  if (first.role || labelledSections([first, ...others]).includes(first)) return undefined;
  if (childrenOfKind(first, 'section').length) return sizeOf([first]) > 2 * sizeOf(others) ? first : undefined;
  return /^(?!.{1,30}:).+/m.test(blocksText(first.body)) ? undefined : first;
});

/** Below the title, and below any heading that holds all the others. */
function topSections(whole: Part): Part[] {
  const title = findTitleSection(whole);
  let sections = childrenOfKind(whole, 'section').flatMap((each) =>
    each === title ? childrenOfKind(each, 'section') : each,
  );
  while (sections[0] && sections.length === 1 && !sections[0].role && childrenOfKind(sections[0], 'section').length > 1)
    sections = childrenOfKind(sections[0], 'section');
  return sections;
}

/** What a heading lists: its entries and rows and its subheadings, or else its paragraphs. */
function listedUnder(section: Part): Part[] {
  const listed = section.children.filter(({ kind, title }) => kind !== 'paragraph' && title);
  return listed.length ? listed : childrenOfKind(section, 'paragraph');
}

/** The parts that form a series: at least two of one kind, with different ids or titles. */
function findSeries(parts: readonly Part[], kindOf: (part: Part) => string | undefined): Part[] {
  const groups = groupBy(parts, kindOf);
  groups.delete(undefined);
  const isSeries = (group: readonly Part[]): boolean => new Set(group.map(({ key, title }) => key ?? title)).size > 1;
  return [...groups.values()].filter(isSeries).flat();
}

function labelledSections(open: readonly Part[]): Part[] {
  const labelled = findSeries(open, ({ heading, title }) => {
    const label = heading && readLabel(title);
    return label && `${heading.depth} ${label.kind}`;
  });
  const outermost = labelled.reduce((depth, { heading }) => Math.min(depth, heading?.depth ?? depth), 6);
  return labelled.filter(({ heading }) => heading?.depth === outermost);
}

function entriesAndRowsWithIds(open: readonly Part[]): Part[] {
  const entries = findSeries(open, ({ kind, title }) => (kind === 'entry' ? readKey(title)?.prefix : undefined));
  const rows = open.filter(({ isNumbered }) => isNumbered);
  return outermostOf([...entries, ...(rows.length > 1 ? rows : [])]);
}

function outermostOf(parts: readonly Part[]): Part[] {
  const all = new Set(parts);
  return [...all].filter((part) => !partsAbove(part).some((above) => all.has(above)));
}

function openQuestionsUnder(section: Part): Part[] {
  const asks = (part: Part): boolean =>
    part.kind === 'paragraph' ? /[?？؟]/.test(part.title) : !SAYS_NOTHING.test(comparable(part.title));
  return section.children.filter((part) => part.title && asks(part));
}

class QuestionFinder {
  private readonly found = new Set<Part>();
  private readonly top: Part[];
  private readonly sections: Part[];
  /** The sections that went into options, or that a rule of their own reads. */
  private readonly reserved: Set<Part>;

  constructor(private readonly document: SourceDocument) {
    const { whole, optionLists } = document;
    this.top = topSections(whole);
    const title = findTitleSection(whole);
    this.sections = partsBelow(whole).filter((part) => part.kind === 'section' && part !== title);
    const usedLines = new Set(optionLists.flatMap(({ lines }) => lines.map(({ first }) => first)));
    const isUsed = (part: Part): boolean =>
      usedLines.has(part.lines.first) || (part.role === 'decision' && part.children.some(isUsed));
    this.reserved = new Set([
      ...optionLists.flatMap(({ section, listed }) => [section, ...listed]),
      ...this.sections.filter((part) => isUsed(part) || isDoubts(part) || part.role === 'open questions'),
    ]);
  }

  find(): Part[] {
    const { whole, optionLists } = this.document;
    this.add(optionLists.flatMap(({ options }) => options));
    this.add(this.sections.filter(isDoubts).flatMap(listedUnder));

    const labelled = labelledSections(this.openParts());
    this.add(labelled.filter((part) => this.canBeAsked(part)));
    this.add(entriesAndRowsWithIds(this.openParts().filter((part) => !this.found.has(part))));
    if (!labelled.length && !optionLists.length) this.addTasksOrRows();

    const isAboutOptions = optionLists.some(({ section }) => section.role && this.top.includes(section));
    const coversLittle = !isAboutOptions && sizeOf([...this.found]) * 2 < sizeOf([whole]);
    if (coversLittle) this.dropMinorParts(labelled);
    this.addSections(this.top.filter(({ role }) => coversLittle || role === 'decision'));
    if (this.found.size === 0 && this.top.length === 0) this.add(this.withoutSections());

    this.add(this.sections.filter(({ role }) => role === 'open questions').flatMap(openQuestionsUnder));
    if (this.found.size === 0) this.add(this.top.filter(({ title }) => title));
    return this.found.size ? [...this.found] : [findTitleSection(whole) ?? whole];
  }

  private add(parts: readonly Part[]): void {
    for (const part of parts) this.found.add(part);
  }

  private canBeAsked(section: Part): boolean {
    return section.role !== 'informs' && !this.reserved.has(section);
  }

  /** The parts that the rules look at: none inside a question, or inside a section that is not to be split. */
  private openParts(): Part[] {
    const title = findTitleSection(this.document.whole);
    const isWhole = (part: Part): boolean =>
      part !== title && (!this.canBeAsked(part) || part.role === 'explains' || part.role === 'alternatives');
    const open = partsBelow(this.document.whole, (part) => this.found.has(part) || isWhole(part));
    return open.filter((part) => part !== title && (part.kind === 'section' || !this.reserved.has(part)));
  }

  private addTasksOrRows(): void {
    const open = this.openParts();
    const candidates = outermostOf([...this.found, ...open.filter(({ isTask, kind }) => isTask || kind === 'row')]);
    const informing = outermostOf(this.sections.filter(({ role }) => role === 'informs'));
    const isMost = sizeOf(candidates) * 2 > sizeOf([this.document.whole]) - sizeOf(informing);
    if (!isMost) return;
    this.found.clear();
    this.add(candidates);
  }

  /** Drops labelled parts that are under half of their section, such as two user stories in a long proposal. It is then asked whole. */
  private dropMinorParts(labelled: readonly Part[]): void {
    const [top, isLabelled] = [new Set(this.top), new Set(labelled)];
    for (const [section, parts] of groupBy([...this.found], (part) => partsAbove(part).find((each) => top.has(each)))) {
      const isMinor = section && parts.every((part) => isLabelled.has(part)) && sizeOf(parts) * 2 < sizeOf([section]);
      if (isMinor) for (const part of parts) this.found.delete(part);
    }
  }

  private addSections(sections: readonly Part[]): void {
    const holders = new Set([...this.found].flatMap((part) => [part, ...partsAbove(part)]));
    this.add(sections.filter((section) => this.canBeAsked(section) && !holders.has(section) && hasBody(section)));
  }

  /** A document with no sections is asked by its list, or else as a whole. */
  private withoutSections(): Part[] {
    const { whole } = this.document;
    const body = findTitleSection(whole) ?? whole;
    const entries = childrenOfKind(body, 'entry');
    return entries.length > 1 && sizeOf(entries) * 2 > wordsIn(ownBlocks(body)).length ? entries : [];
  }
}

export function findQuestions(document: SourceDocument): Selection {
  return { parts: new QuestionFinder(document).find(), optionLists: document.optionLists };
}

function sectionsNamed(name: string, sections: readonly Part[]): Part[] {
  const wanted = comparable(name);
  const spellings = ({ title }: Part): string[] => {
    const { label } = readSectionMark(title);
    const { rest = '', text = '' } = readLabel(label) ?? {};
    return [title, label, rest, text].map(comparable).filter(Boolean);
  };
  const named = sections.filter((section) => section.title === name || spellings(section).includes(wanted));
  if (named.length) return named;
  const remedy = sections.length
    ? `Its headings are ${quoteAll([...new Set(sections.map(({ title }) => title))], 200)}.`
    : 'It has no headings, so leave --from out.';
  throw new Refusal(`--from: the document has no heading ${quote(name)}. ${remedy}`);
}

/** `--from`: what stands under those headings, whatever the rules would take. */
export function questionsUnder(headings: readonly string[], document: SourceDocument): Selection {
  const sections = partsBelow(document.whole).filter(({ kind, title }) => kind === 'section' && title);
  const named = new Set(headings.flatMap((name) => sectionsNamed(name, sections)));
  const listOf = new Map(document.optionLists.map((list) => [list.section, list]));
  const under = (section: Part): Part[] => {
    const subsections = childrenOfKind(section, 'section');
    const listed = section.role === 'open questions' || isDoubts(section) ? listedUnder(section) : [];
    const others = section.children.filter(({ kind }) => kind === 'entry' || kind === 'row');
    return listOf.get(section)?.options ?? [listed, subsections, others].find(({ length }) => length) ?? [section];
  };
  // An option stays what it is, with its hash, by whichever heading it is reached.
  const parts = [...named].flatMap(under).flatMap((part) => listOf.get(part)?.options ?? part);
  const taken = new Set(parts);
  const optionLists = document.optionLists.filter(({ options }) => options.some((option) => taken.has(option)));
  return { parts: [...taken], optionLists, named };
}
