import type { VerdictSet } from '../../protocol/schemas/parts.js';
import type { Item, Review, Section } from '../../protocol/schemas/review.js';
import { groupBy } from '../../support/collections.js';
import { secretKindsIn } from '../../support/secrets.js';
import { figure } from '../../support/text.js';
import { idsAmong, type Named } from './ids.js';
import { type Entry, errorAt, type OutlineProblem, type Part, type Passage, readOutline } from './read-outline.js';

const VERDICTS: VerdictSet = {
  id: 'agreement',
  options: [
    { value: 'agree', label: 'Agree', tone: 'positive' },
    { value: 'partly-agree', label: 'Partly agree', tone: 'caution' },
    { value: 'disagree', label: 'Disagree', tone: 'negative' },
  ],
};

/** The protocol's limits, in characters. */
const FIELDS = {
  title: { name: 'The title', most: 200, remedy: 'Move the rest below it.' },
  ask: { name: 'The text below the title', most: 600, remedy: 'Move the rest into a section or an item.' },
  label: { name: "The section's name", most: 120, remedy: 'Move the rest below it.' },
  description: { name: 'The text below the heading', most: 600, remedy: 'Move the rest into an item.' },
  item: { name: "The item's title", most: 300, remedy: 'Move the rest to an indented paragraph, after a blank line.' },
  body: { name: "The item's body", most: 4000, remedy: 'Shorten it, or split the item.' },
  why: { name: 'The reason', most: 600, remedy: "Move the rest into the item's body." },
};

const SECTION_MARK = / ?\((choose[ -]one|doubts)\)$/i;
const RECOMMENDATION = / ?\(recommended ?(?::(.*))?\)$/i;
const STRAY_MARK = /\((choose[ -]one\)|doubts\)|recommended ?[:)])/i;

function labelOf({ title }: Part): string {
  return title.text.replace(SECTION_MARK, '');
}

function sectionName(part: Part): Named {
  return { kind: 'section', title: labelOf(part) };
}

function itemName({ title }: Entry, section?: Part): Named {
  return { kind: 'item', title: title.text.replace(RECOMMENDATION, ''), section: section && labelOf(section) };
}

class ReviewBuilder {
  readonly problems: OutlineProblem[] = [];
  private readonly idOf: (named: Named) => string;
  private readonly idLines: Passage[] = [];

  constructor(
    private readonly top: Part,
    private readonly parts: readonly Part[],
  ) {
    this.idOf = idsAmong([
      ...top.entries.map((entry) => itemName(entry)),
      ...parts.flatMap((part) => [sectionName(part), ...part.entries.map((entry) => itemName(entry, part))]),
    ]);
  }

  review(id: string): Review & { ask?: string } {
    const { top, parts } = this;
    const sections = parts.map((part) => this.section(part));
    const items = [
      ...top.entries.map((entry) => this.item(entry)),
      ...parts.flatMap((part) => part.entries.map((entry) => this.item(entry, part))),
    ];
    if (!items.length && !parts.length)
      this.refuse(
        top.title,
        'The outline has no items. Write each as a list entry, such as "- Refund within 30 days".',
      );
    this.recommendation(top, false);
    this.refuseRepeats();
    return {
      protocol: 'letmeshowyousomething/review',
      schemaVersion: 1,
      id,
      title: this.name('title', top.title, top.title.text),
      ask: this.paragraphs('ask', top.body),
      verdictSet: VERDICTS,
      sections: sections.length ? sections : undefined,
      items,
    };
  }

  private section(part: Part): Section & { description?: string } {
    const mark = SECTION_MARK.exec(part.title.text)?.[1]?.toLowerCase();
    const isChoice = mark?.startsWith('choose') === true;
    if (!part.entries.length) this.refuse(part.title, 'The section has no items. Add a list below it, or remove it.');
    else if (isChoice && part.entries.length < 2)
      this.refuse(part.title, 'There is only one option to choose from. Add another, or remove "(choose one)".');
    return {
      id: this.claimId(sectionName(part), part.title),
      label: this.name('label', part.title, labelOf(part)),
      description: this.paragraphs('description', part.body),
      kind: mark === 'doubts' ? 'challenge' : undefined,
      mode: isChoice ? 'choose-one' : undefined,
      recommended: this.recommendation(part, isChoice),
    };
  }

  private item(entry: Entry, part?: Part): Item {
    const named = itemName(entry, part);
    return {
      id: this.claimId(named, entry.title),
      sectionId: part && this.idOf(sectionName(part)),
      title: this.name('item', entry.title, named.title),
      body: this.paragraphs('body', entry.body),
    };
  }

  private recommendation(part: Part, isChoice: boolean): Section['recommended'] {
    const [first, ...others] = part.entries.filter(({ title }) => RECOMMENDATION.test(title.text));
    if (!first) return undefined;
    for (const { title } of others)
      this.refuse(title, `Line ${first.title.line} is recommended already. Recommend only one option.`);
    const why = RECOMMENDATION.exec(first.title.text)?.[1]?.trim() ?? '';
    if (!isChoice)
      this.refuse(
        first.title,
        'Only an option can be recommended. Put it under a "##" heading that ends in "(choose one)", or remove the mark.',
      );
    else if (!why) this.refuse(first.title, 'The recommendation gives no reason. Write "(recommended: why)".');
    return { itemId: this.idOf(itemName(first, part)), why: this.limited('why', first.title, why) };
  }

  private claimId(named: Named, { line }: Passage): string {
    const id = this.idOf(named);
    this.idLines.push({ line, text: id });
    return id;
  }

  private refuseRepeats(): void {
    for (const [first, ...repeats] of groupBy(this.idLines, ({ text }) => text).values())
      for (const repeat of repeats)
        this.refuse(repeat, `This repeats line ${first.line}. Reword or remove one of them.`);
  }

  private name(field: 'title' | 'label' | 'item', at: Passage, text: string): string {
    if (!text) this.refuse(at, `${FIELDS[field].name} is empty. Write one.`);
    if (STRAY_MARK.test(text)) {
      const message =
        'A mark in brackets is kept as text here. "(choose one)" or "(doubts)" must end a "##" heading, and "(recommended: why)" an option\'s first paragraph.';
      this.problems.push({ line: at.line, severity: 'warning', message });
    }
    return this.limited(field, at, text);
  }

  private paragraphs(field: keyof typeof FIELDS, passages: readonly Passage[]): string | undefined {
    const [first] = passages;
    return first && this.limited(field, first, passages.map(({ text }) => text).join('\n\n'));
  }

  private limited(field: keyof typeof FIELDS, at: Passage, text: string): string {
    const { name, most, remedy } = FIELDS[field];
    const { length } = [...text];
    if (length > most)
      this.refuse(at, `${name} has ${figure(length)} characters, over the limit of ${figure(most)}. ${remedy}`);
    return text;
  }

  private refuse({ line }: Passage, message: string): void {
    this.problems.push(errorAt(line, message));
  }
}

function passagesOf({ title, body }: Entry): Passage[] {
  return [title, ...body];
}

/** Looks at the text as the review would hold it, since Markdown's escapes can hide these in the outline. */
function* unfitText({ line, text }: Passage): Iterable<OutlineProblem> {
  for (const [index, words] of text.split('\n').entries()) {
    if (words.includes('[[fill in:'))
      yield errorAt(line + index, 'A "[[fill in:" marker is left. Write the text in its place.');
    for (const kind of secretKindsIn(words))
      yield errorAt(line + index, `This holds what looks like ${kind}. Take it out, and revoke it if it is real.`);
  }
}

export interface NewReview {
  /** Absent if any of the problems is an error. */
  review?: Review;
  problems: OutlineProblem[];
}

export function reviewFromOutline(markdown: string, id: string): NewReview {
  const { top, sections, problems: unplaced } = readOutline(markdown);
  const builder = top && new ReviewBuilder(top, sections);
  const review = builder?.review(id);
  const ofReview = builder?.problems ?? [
    errorAt(1, 'The outline has no title. Open it with a line such as "# Refunds".'),
  ];
  const passages = (top ? [top, ...sections] : sections).flatMap((part) => [part, ...part.entries].flatMap(passagesOf));
  const unfit = passages.flatMap((passage) => [...unfitText(passage)]);
  const problems = [...ofReview, ...unplaced, ...unfit].sort((a, b) => a.line - b.line);
  return problems.some(({ severity }) => severity === 'error') ? { problems } : { review, problems };
}
