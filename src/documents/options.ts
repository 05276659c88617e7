import type { Nodes } from 'mdast';
import { groupBy } from '../support/collections.js';
import { comparable, isTranslated, readLabel, readSectionMark } from './headings.js';
import { linesOf } from './markdown.js';
import { childrenOfKind, ownBlocks, type Part, partsAbove, partsBelow } from './parts.js';
import { blocksText, sentencesIn } from './plain-text.js';
import type { Lines } from './ref.js';

// An option's hash covers what is found here. A change to these rules must keep the stored refs of test/samples valid.

/** A section of which the reviewer picks one option. */
export interface OptionList {
  section: Part;
  /** Each with the headings that repeat it, and with the text that decides on it. */
  options: Part[];
  /** The same options as they are listed. */
  listed: Part[];
  /** `why` is empty where the document gives no reason. */
  recommended?: { option: Part; why: string };
  /** All that went into the options. */
  lines: Lines[];
}

const RECOMMENDED_MARK = / ?\(recommended ?(?::(.*))?\)$/i;
const CHOSEN = '(?:chosen|selected|preferred|recommended|accepted)';
/** As in "(Selected) Redis", "Redis [chosen]" and "Redis - preferred". */
const CHOSEN_MARK = new RegExp(
  String.raw`^[([]${CHOSEN}[)\]] |(?: ?[([][^\p{L}()[\]]{0,4}| [^\p{L}\p{N}()[\]]{1,6})${CHOSEN}[^\p{L}\p{N}]{0,4}$`,
  'iu',
);
export const DECIDING_LEAD =
  /^\W*(?:(?:chosen|selected|recommended) (?:option|alternative|solution|approach)|decision) ?:/i;
const DECIDES =
  /\b(?:chose|chosen|choose|select(?:ed)?|decided?|recommend(?:ed)?|adopt|pick(?:ed)?|go(?:ing)? with|will use)\b/;
const REASON = /\b(?:because|since|over|instead of|rather than|not|unlike|with a fallback)\b/;
const DENIES = /\b(?:not|no|never|neither|t|reject(?:ed)?|against|drop(?:ped)?|from|replace)\b/;

/** Past this many options, names are not looked for in the deciding text. */
const MOST_SEARCHED = 100;

/** Undefined without the mark, and empty where it gives no reason. */
export function readRecommendedMark(title: string): string | undefined {
  const found = RECOMMENDED_MARK.exec(title);
  return found ? (found[1]?.trim() ?? '') : undefined;
}

export function withoutRecommendedMark(title: string): string {
  return title.replace(RECOMMENDED_MARK, '') || title;
}

/** What the rest of the document may call it: "Option 2: Lunr.js - a library" is also "Option 2" and "Lunr.js". */
function listNames({ title }: Part): string[] {
  const whole = title.replace(RECOMMENDED_MARK, '').replace(CHOSEN_MARK, '');
  const label = readLabel(whole);
  const isCounted = label && (label.kind === '' || /^(option|alternative|solution|approach)$/.test(label.kind));
  const name = isCounted ? label.rest : whole;
  const [short = ''] = name.split(/ [–—-] |: |：| \(/);
  const numbered = isCounted && (label.kind ? label.text : `option ${label.text}`);
  return [whole, name, short, short.replace(/^use /i, ''), numbered || ''].map(comparable).filter(Boolean);
}

/** Finds the option that a name means. A name that fits two means neither. */
function indexByName(options: readonly Part[]): Map<string, Part> {
  const named = options.flatMap((option) => [...new Set(listNames(option))].map((name) => ({ name, option })));
  const groups = [...groupBy(named, ({ name }) => name).values()];
  return new Map(groups.flatMap(([{ name, option }, other]) => (other ? [] : [[name, option]])));
}

function listedOptions(section: Part, isMarked: boolean): Part[] {
  const [entries, subsections] = [childrenOfKind(section, 'entry'), childrenOfKind(section, 'section')];
  const byName = indexByName(entries);
  if (subsections.length > 1 && !subsections.some((each) => listNames(each).some((name) => byName.has(name)))) {
    const labelled = subsections.filter(({ title }) => readLabel(title));
    return labelled.length > 1 ? labelled : subsections;
  }
  // Several lists are the pros and cons of options that stand between them.
  if (entries.length)
    return isMarked || entries.every(({ container }) => container === entries[0]?.container) ? entries : [];
  // A table may as well have its options in its columns.
  const rows = childrenOfKind(section, 'row');
  return isMarked || /^\W*(option|alternative)s?\b(?! \w\b)/i.test(blocksText(rows[0]?.nodes.slice(0, 1) ?? []))
    ? rows
    : [];
}

interface DecidingText {
  blocks: Nodes[];
  /** It opens with words such as "Chosen option:". */
  isExplicit: boolean;
}

/** The blocks that may say which option was chosen: from a line such as "Chosen option:", or under "Decision". */
function findDecidingText(nearby: readonly Part[]): DecidingText {
  const lead = nearby.find(({ kind, title }) => kind !== 'section' && DECIDING_LEAD.test(title));
  const section = lead && partsAbove(lead).find(({ kind }) => kind === 'section');
  if (lead && section) {
    const blocks = ownBlocks(section).filter((block) => linesOf(block).last >= lead.lines.first);
    return { blocks, isExplicit: true };
  }
  const decision = nearby.find(({ role }) => role === 'decision');
  const own = decision ? ownBlocks(decision) : [];
  const blocks = own.length ? own : (decision?.body ?? []);
  // A denial is known only in English. In other languages, only a line such as "Gewählte Option: …" is safe to read.
  const isReadable = !isTranslated(decision?.title ?? '') || /^[^:：]{1,30}[:：]./.test(sentencesIn(blocks)[0] ?? '');
  return { blocks: isReadable ? blocks : [], isExplicit: false };
}

/** A wrong recommendation is worse than none, so a sentence counts only if it names one option and denies nothing. */
function findChosen(blocks: readonly Nodes[], byName: ReadonlyMap<string, Part>): Part | undefined {
  const longestFirst = [...byName].sort(([a], [b]) => b.length - a.length);
  for (const [position, sentence] of sentencesIn(blocks).entries()) {
    let words = ` ${comparable(sentence)} `;
    for (const [n, [name]] of longestFirst.entries()) words = words.replaceAll(` ${name} `, ` @${n}@ `);
    const [claim = ''] = words.split(REASON);
    const named = new Set([...claim.matchAll(/@(\d+)@/g)].map(([, n]) => longestFirst[Number(n)]?.[1]));
    const [before = ''] = claim.split('@');
    if (named.size === 0 || (position > 0 && !DECIDES.test(claim))) continue;
    const isDenied = DENIES.test(before) || /@ (?:is|was) (?:$|rejected)/.test(claim);
    if (!isDenied) return named.size === 1 ? [...named][0] : undefined;
  }
  return undefined;
}

/** "Chosen option:" often quotes it loosely. Then it is the one option that has most of those words, and at least half. */
function findLooselyQuoted(blocks: readonly Nodes[], options: readonly Part[]): Part | undefined {
  const [, quoted = ''] = /: ["“'‘](.+?)["”'’](?!\p{L})/u.exec(sentencesIn(blocks)[0] ?? '') ?? [];
  const words = comparable(quoted).split(' ');
  const counts = options.map(({ title }) => {
    const own = new Set(comparable(title).split(' '));
    return words.filter((word) => own.has(word)).length;
  });
  const most = Math.max(...counts);
  const isClear = most * 2 >= words.length && counts.indexOf(most) === counts.lastIndexOf(most);
  return isClear ? options[counts.indexOf(most)] : undefined;
}

function findDecided(
  { blocks, isExplicit }: DecidingText,
  listed: readonly Part[],
  byName: ReadonlyMap<string, Part>,
): Part | undefined {
  if (listed.length > MOST_SEARCHED) return undefined;
  return findChosen(blocks, byName) ?? (isExplicit ? findLooselyQuoted(blocks, listed) : undefined);
}

function readOptionList(section: Part, around: Part): OptionList | undefined {
  const isMarked = kindOfList(section) === 'choose one';
  const listed = listedOptions(section, isMarked).filter(({ title, role }) => title && role !== 'decision');
  if (listed.length < 2) return undefined;

  const byName = indexByName(listed);
  const isListed = new Set(listed);
  const nearby = partsBelow(around, (part) => isListed.has(part)).filter((part) => !isListed.has(part));
  const repeats = groupBy(
    nearby.filter(({ kind }) => kind === 'section'),
    (each) => listNames(each).flatMap((name) => byName.get(name) ?? [])[0],
  );
  const deciding = findDecidingText(nearby);
  const marked = listed.find(({ title }) => RECOMMENDED_MARK.test(title) || CHOSEN_MARK.test(title));
  const named = findDecided(deciding, listed, byName);
  const chosen = marked ?? named;
  if (!isMarked && section.role === 'alternatives' && !marked && !(named && deciding.isExplicit)) return undefined;

  const decidingBlocks = named && named === chosen ? deciding.blocks : [];
  const options = listed.map((option): Part => {
    const described = repeats.get(option) ?? [];
    return {
      ...option,
      title: option === chosen ? withoutRecommendedMark(option.title) : option.title,
      body: [...option.body, ...described.flatMap(({ body }) => body)],
      nodes: [
        ...option.nodes,
        ...described.flatMap(({ nodes }) => nodes),
        ...(option === chosen ? decidingBlocks : []),
      ],
      lines: described[0]?.lines ?? option.lines,
    };
  });
  const option = chosen && options[listed.indexOf(chosen)];
  const why = [readRecommendedMark(chosen?.title ?? ''), blocksText(decidingBlocks)].filter(Boolean).join('\n\n');
  const used = listed.flatMap((each) => [each, ...(repeats.get(each) ?? [])]);
  return {
    section,
    options,
    listed,
    recommended: option && { option, why },
    lines: [...used.map(({ lines }) => lines), ...decidingBlocks.map(linesOf)],
  };
}

/** Where a list's options may be described and decided on: as far around it as no other list of its kind is. */
function surroundings(section: Part, listsBelow: ReadonlyMap<Part, readonly Part[]>): Part {
  return partsAbove(section).findLast((around) => listsBelow.get(around)?.length === 1) ?? section;
}

function kindOfList({ kind, title, role }: Part): string | undefined {
  const { mark } = readSectionMark(title);
  if (kind !== 'section' || mark === 'doubts') return undefined;
  return mark ?? (role === 'options' || role === 'alternatives' ? role : undefined);
}

export function findOptionLists(whole: Part): OptionList[] {
  const byKind = groupBy(partsBelow(whole).filter(kindOfList), kindOfList);
  return [...byKind.values()].flatMap((sections) => {
    const listsBelow = groupBy(sections.flatMap(partsAbove), (around) => around);
    return sections.flatMap((section) => readOptionList(section, surroundings(section, listsBelow)) ?? []);
  });
}
