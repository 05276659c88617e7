import { hashPart } from '../../documents/hash.js';
import { type Part, partsAbove } from '../../documents/parts.js';
import { blocksText } from '../../documents/plain-text.js';
import { parseRef } from '../../documents/ref.js';
import type { SourceDocument } from '../../documents/source-document.js';
import { LONGEST } from '../../protocol/limits.js';
import type { Item, Section } from '../../protocol/schemas/review.js';
import type { Round } from '../../rounds/chain.js';
import { latestWordings, wordingsUpTo } from '../../rounds/wordings.js';
import { groupBy, indexBy } from '../../support/collections.js';
import { askedAgain, type Drafted, freeId, listUsedIds } from '../items.js';
import { findQuestions } from './find-questions.js';
import { type Asked, askAbout } from './items.js';
import { findNewSiblings, matchParts } from './match-parts.js';
import { cutAtWord, cutWithNotice, wordPart } from './wording.js';

const REMOVED: Section = { id: 'removed-from-the-document', label: 'Removed from the document' };

/** How a question differs from what the reviewers last read. */
export interface DocumentChange {
  kind: 'changed' | 'new' | 'removed';
  id: string;
  title: string;
}

export interface Reread {
  drafted: Drafted[];
  changes: DocumentChange[];
  /** What `new` would ask today, and the chain does not. */
  unasked: { path: string; part: Part }[];
}

export interface ChainDocument {
  today: SourceDocument;
  /** As it was when the last round was asked, if that is known. */
  earlier?: SourceDocument;
}

/** A question of the chain that was made from a document. */
interface Known {
  entry: Drafted;
  /** Its last wording that had a `ref`. Since then it may have been asked as removed, or had its `ref` deleted. */
  withRef: Item;
  path: string;
  isCarried: boolean;
}

function findKnown(round: Round, carried: readonly Drafted[]): Known[] {
  const wordings = wordingsUpTo(round).filter(({ item }) => parseRef(item.ref));
  const lastWithRef = indexBy(wordings, ({ item }) => item.id);
  const carriedIds = new Set(carried.map(({ item }) => item.id));
  const settled = latestWordings(round)
    .filter(({ item }) => !carriedIds.has(item.id))
    .map(({ item, section, questions }) => ({
      item: askedAgain(item, item.id),
      section,
      source: questions.review,
      carries: [],
    }));
  return [...carried, ...settled].flatMap((entry) => {
    const withRef = parseRef(entry.item.ref) ? entry.item : lastWithRef.get(entry.item.id)?.item;
    const path = parseRef(withRef?.ref)?.path;
    return withRef && path ? { entry, withRef, path, isCarried: carriedIds.has(entry.item.id) } : [];
  });
}

function asRemoved({ entry, path }: Known): Drafted {
  const { title, body } = entry.item;
  const lead = `This is no longer in ${path}. Do you agree to leave it out?`;
  const item = {
    ...entry.item,
    sectionId: REMOVED.id,
    title: cutAtWord(`Removed: ${title}`, LONGEST.title),
    body: cutWithNotice(body ? `${lead} It said:\n\n${body}` : lead, LONGEST.body),
    ref: undefined,
  };
  return { ...entry, item, section: REMOVED };
}

/** One document, held against the questions that were made from it. */
class Rereading {
  /** The question that each part was, and the reverse. */
  private readonly knownAs = new Map<Part, Known>();
  private readonly partOf = new Map<Known, Part>();
  private readonly byRules: Set<Part>;
  private readonly options: Set<Part>;

  constructor(
    private readonly known: readonly [Known, ...Known[]],
    private readonly document: SourceDocument,
    private readonly takenIds: Set<string>,
    /** The titles of the items whose `ref` their author deleted before anyone saw it. */
    private readonly detached: ReadonlySet<string>,
    private readonly earlier: SourceDocument | undefined,
  ) {
    this.byRules = new Set(findQuestions(document).parts.filter(({ nodes }) => blocksText(nodes)));
    this.options = new Set(document.optionLists.flatMap(({ options }) => options));
    const matches = matchParts(
      known.map(({ withRef }) => withRef),
      document,
      this.byRules,
    );
    const isStillChoice = new Set(
      known.flatMap(({ withRef, entry }) => (this.isOption(matches.get(withRef)) ? [entry.section?.id] : [])),
    );
    for (const each of known) {
      const part = matches.get(each.withRef);
      const { section } = each.entry;
      // An option that was struck from its list is gone, even if a heading still describes it.
      const hasLeftItsList = section?.mode === 'choose-one' && isStillChoice.has(section.id) && !this.isOption(part);
      const staysRemoved = section?.id === REMOVED.id && part && (this.knownAs.has(part) || !this.isBack(each, part));
      if (!part || hasLeftItsList || staysRemoved) continue;
      this.partOf.set(each, part);
      if (!this.knownAs.has(part)) this.knownAs.set(part, each);
    }
  }

  reread(): Reread {
    const { known, document, knownAs, partOf } = this;
    const { path } = known[0];
    const gone = known.filter((each) => !partOf.has(each) && each.entry.item.ref !== undefined);
    const added = this.findAdded(gone);
    const parts = new Set([...knownAs.keys(), ...added]);
    const optionLists = document.optionLists.filter(({ options }) => options.some((option) => parts.has(option)));
    const today = askAbout({ parts: [...parts], optionLists }, document, path);

    const changes = gone.map(
      ({ entry: { item } }): DocumentChange => ({ kind: 'removed', id: item.id, title: item.title }),
    );
    const lostFrom = new Set(gone.map(({ entry }) => entry.section?.id));
    const drafted = [...groupBy(today, ({ section }) => section).values()].flatMap((group) =>
      this.draftGroup(group, lostFrom, changes),
    );
    const holders = new Set([...parts].flatMap(partsAbove));
    const isUnasked = (part: Part): boolean =>
      !holders.has(part) && ![part, ...partsAbove(part)].some((each) => parts.has(each));
    return {
      drafted: [...drafted, ...gone.map(asRemoved)],
      changes,
      unasked: [...this.byRules].filter(isUnasked).map((part) => ({ path, part })),
    };
  }

  private isOption(part: Part | undefined): boolean {
    return part !== undefined && this.options.has(part);
  }

  /** A removed part may come back. What only resembles it, somewhere that is not asked about, is something else. */
  private isBack({ withRef }: Known, part: Part): boolean {
    return this.byRules.has(part) || hashPart(part) === parseRef(withRef.ref)?.hash;
  }

  private findAdded(gone: readonly Known[]): Part[] {
    const { document, knownAs, byRules } = this;
    // A section that `--from` named has its own title as its label. Its siblings were not asked, and are not now.
    const oneOfSeveral = [...knownAs].flatMap(([part, { entry, withRef }]) =>
      [withRef.title, part.title].includes(entry.section?.label ?? '') ? [] : part,
    );
    const siblings = findNewSiblings(new Set(oneOfSeveral), document.parts, byRules);
    const ofKnownLists = document.optionLists.flatMap(({ options }) =>
      options.some((each) => knownAs.has(each)) ? options : [],
    );
    // Where every question under a heading was replaced, the new parts have no known sibling, so they are found by the heading.
    const emptied = new Set(gone.map(({ entry }) => entry.section?.label));
    const successors = askAbout({ parts: [...byRules], optionLists: document.optionLists }, document).flatMap(
      ({ part, section }) =>
        emptied.has(section?.label) && !partsAbove(part).some((above) => knownAs.has(above)) ? part : [],
    );
    const holders = new Set([...knownAs.keys()].flatMap(partsAbove));
    return [...siblings, ...ofKnownLists, ...successors].filter(
      (part) => !knownAs.has(part) && !holders.has(part) && (this.isOption(part) || !this.wasPassedOver(part)),
    );
  }

  /** Whether the part was in the document before, and the author deleted its `ref` or its whole item. */
  private wasPassedOver(part: Part): boolean {
    return this.detached.has(wordPart(part).title) || Boolean(this.earlier?.partsWithHash(hashPart(part)).length);
  }

  private changeOf(part: Part): DocumentChange['kind'] | undefined {
    const known = this.knownAs.get(part);
    if (!known || known.entry.section?.id === REMOVED.id) return 'new';
    const hash = parseRef(known.entry.item.ref)?.hash;
    return hash === undefined || hash === hashPart(part) ? undefined : 'changed';
  }

  /** The questions under one heading. If one option has changed, the pick was among other options, and is asked again. */
  private draftGroup(
    group: readonly [Asked, ...Asked[]],
    lostFrom: ReadonlySet<unknown>,
    changes: DocumentChange[],
  ): Drafted[] {
    const before = group
      .flatMap(({ part }) => this.knownAs.get(part)?.entry ?? [])
      .filter(({ section }) => section?.id !== REMOVED.id);
    const ids = new Map(
      group.map(({ part, item }) => [item.id, this.knownAs.get(part)?.entry.item.id ?? this.newId(item.id)]),
    );
    const { section: today } = group[0];
    const asksPick =
      today?.mode === 'choose-one' &&
      (group.some(({ part }) => this.changeOf(part)) || before.some(({ section }) => lostFrom.has(section?.id)));
    const recommended = today?.recommended && { ...today.recommended, itemId: ids.get(today.recommended.itemId) ?? '' };
    const choice = asksPick ? { ...today, id: before[0]?.section?.id ?? today.id, recommended } : undefined;
    const ofSiblings = before[0] && before[0].section?.mode !== 'choose-one' ? before[0].section : today;

    return group.flatMap(({ part, item: { id: slug, title, body, ref } }): Drafted[] => {
      const [known, kind, id] = [this.knownAs.get(part), this.changeOf(part), ids.get(slug) ?? slug];
      if (kind) changes.push({ kind, id, title });
      if (!kind && !asksPick && !known?.isCarried) return [];
      const entry = known?.entry ?? { item: { id, title }, source: this.known[0].entry.source, carries: [] };
      const section = choice ?? (kind === 'new' ? ofSiblings : known?.entry.section);
      const wording = kind ? { title, body, ref } : { ref: entry.item.ref && ref };
      return [{ ...entry, item: { ...entry.item, sectionId: section?.id, ...wording }, section, asksPick }];
    });
  }

  private newId(slug: string): string {
    const id = freeId(slug, this.takenIds);
    this.takenIds.add(id);
    return id;
  }
}

/**
 * Brings what the round after `round` must carry up to date with its documents, and adds what has changed in them.
 * The questions of a document that is not given stay as they are.
 */
export function rereadDocuments(
  round: Round,
  carried: readonly Drafted[],
  documents: ReadonlyMap<string, ChainDocument>,
): Reread {
  const takenIds = new Set([...listUsedIds(round), ...carried.map(({ item }) => item.id)]);
  const isDetached = ({ id, ref }: Item): boolean => ref === undefined && !/^(added-|raised)/.test(id);
  const detached = new Set(wordingsUpTo(round).flatMap(({ item }) => (isDetached(item) ? item.title : [])));
  const rereads = [...groupBy(documents.size ? findKnown(round, carried) : [], ({ path }) => path)].flatMap(
    ([path, known]) => {
      const { today, earlier } = documents.get(path) ?? {};
      return today ? new Rereading(known, today, takenIds, detached, earlier).reread() : [];
    },
  );
  const drafted = rereads.flatMap((each) => each.drafted);
  const done = new Set(drafted.map(({ item }) => item.id));
  return {
    drafted: [...drafted, ...carried.filter(({ item }) => !done.has(item.id))],
    changes: rereads.flatMap(({ changes }) => changes),
    unasked: rereads.flatMap(({ unasked }) => unasked),
  };
}
