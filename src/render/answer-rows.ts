import type { BlockContent, ListItem, Paragraph } from 'mdast';
import { REQUEST_LABELS, UNSET } from '../protocol/answers.js';
import type {
  CarriedEntry,
  ConflictReport,
  DissentEntry,
  Entry,
  Gap,
  Overruled,
  ReviewReport,
  SideReport,
} from '../report/schema.js';
import { type Position, positionsIn, type Subject } from '../report/subjects.js';
import { groupBy, indexBy } from '../support/collections.js';
import { figure, shorten } from '../support/text.js';
import { answerIcon, explainVerdict, FATES, ICONS, openSince, REWORDED, verdictText } from './answer-words.js';
import { type CopyNames, copyNamesOf } from './copy-names.js';
import { documentLink } from './document-blocks.js';
import type { Layout } from './layout.js';
import { BREAK, code, dotted, type Inline, item, link, paragraph, separator, strong } from './nodes.js';

function refLink(layout: Layout, ref: string | undefined): Inline {
  if (!ref?.trim()) return undefined;
  const [, path, line] = /^(?:\.\/)?([^\s:/][^:]{0,299}):([1-9]\d{0,7})(?:[-:]\d+)?$/.exec(ref.trim()) ?? [];
  const url = path && !path.split('/').includes('..') ? layout.view.urlOf({ path, line: Number(line) }) : undefined;
  return link(url, code(shorten(ref.trim(), 300)));
}

/** Something that was said of a subject. Below another row on the same subject, it is built without the title. */
export interface Row {
  subject: Subject;
  build: (title: Inline) => ListItem;
  /** There is no more to say of it than that it is unanswered. */
  isBare?: boolean;
}

/** All the rows of one question. The first leads, and the others stand below it. */
export type Group = [Row, ...Row[]];

/** Builds the rows of one round. */
export class Rows {
  readonly names: CopyNames;
  readonly position: (subject: Subject) => Position;
  private readonly carried: Map<string, CarriedEntry>;
  private readonly doubts: Set<string>;
  private readonly conflicts: ReadonlyMap<string, ConflictReport>;
  private readonly chosen: string[] | undefined;

  constructor(
    readonly layout: Layout,
    readonly review: ReviewReport,
  ) {
    this.names = copyNamesOf(review.copies);
    this.position = positionsIn(review);
    this.carried = indexBy(review.carried, ({ id }) => id);
    this.doubts = new Set(review.doubts);
    this.conflicts = indexBy(review.conflicts, ({ id }) => id);
    this.chosen = review.choice && review.copies.filter(({ chosen }) => chosen).map(({ letter }) => letter);
  }

  /** A question is shown once: all its rows go to the first of these lists that has one. */
  arrange<Lists extends Row[][]>(...lists: Lists): { [N in keyof Lists]: Group[] };
  arrange(...lists: Row[][]): Group[][] {
    const groups = [...groupBy(lists.flat(), ({ subject }) => this.position(subject).question).values()];
    const byLeader = indexBy(groups, ([first]) => first);
    return lists.map((rows) => rows.map((row) => byLeader.get(row)).filter((group) => group !== undefined));
  }

  group = ([first, ...others]: Group): ListItem => {
    const row = first.build(this.title(first.subject));
    const { key } = this.position(first.subject);
    const below = this.layout.rows(others, Math.max(3, this.layout.detail.majorRows), ({ subject, build }) =>
      build(this.position(subject).key !== key && strong(this.numbered(subject))),
    );
    const last = row.children.at(-1);
    if (last?.type === 'list') last.children.push(...below.children);
    else if (others.length) row.children.push(below);
    return row;
  };

  alone = (row: Row): ListItem => this.group([row]);

  private numbered(subject: Subject): Inline {
    const { number } = this.position(subject);
    const title = shorten(subject.title.trim(), 600) || '(untitled)';
    return link(this.layout.view.urlOf(subject), number && `${number}. `, title);
  }

  title(subject: Subject): Inline {
    return [strong(this.numbered(subject)), sectionName(subject)];
  }

  isDoubt({ source, id }: Pick<Subject, 'source' | 'id'>): boolean {
    return source === 'response' && this.doubts.has(id);
  }

  /** Questions of which nothing was said share one line. */
  notAnswered<T extends Subject>(gaps: T[], remark: (gap: T) => Inline): Paragraph {
    const numberOf = (gap: T): number => Number.parseInt(this.position(gap).number ?? '', 10) || Number.MAX_VALUE;
    const inOrder = gaps.toSorted((a, b) => numberOf(a) - numberOf(b));
    const { shown, left } = this.layout.first(inOrder, this.layout.detail.majorRows);
    const titles = shown.map((gap, n) => [
      separator(n ? ' · ' : ' '),
      this.numbered(gap),
      sectionName(gap),
      remark(gap),
    ]);
    const more = left > 0 && [shown.length > 0 && ' ·', ` ${figure(left)} left out`];
    return paragraph(ICONS.unset, ' Not answered:', titles, more);
  }

  /** A line for what each person says. A note stays on its writer's line, and only names are bold, so no part of it can pass for another line. */
  sides(subject: Subject, sides: readonly SideReport[], hasIcons = true): Inline {
    const { layout, review, names } = this;
    const { shown, left } = layout.first(sides, Math.max(layout.detail.majorRows, 2));
    const lines = shown.map(({ copies, kind, label, body, note }): Inline => {
      const texts = [body, note].flatMap((text) => text?.trim() || []);
      const words = texts.map((text) => layout.shorten(text).replace(/[\r\n]+/g, ' ↵ ')).join(' ↵ ');
      const who = review.allCount ? names.list(copies) : names.ofAll(copies).replace(/^(both|all \d+)$/, capitalise);
      return [
        { ...BREAK, data: { answer: { review: review.id, id: subject.id, title: subject.title, copies } } },
        hasIcons && kind && [ICONS[kind], ' '],
        dotted(strong(who), explainVerdict(shorten(label.trim(), 1200), kind, this.isDoubt(subject))),
        words && `: ${words}`,
      ];
    });
    return [lines, left > 0 && [BREAK, `${figure(left)} more left out`]];
  }

  private tags({ id, source, since, reworded, pictures, ref }: Entry): Inline[] {
    const carried = source === 'response' ? this.carried.get(id) : undefined;
    const fate = carried ? FATES[carried.fate] : source === 'response' && this.carried.size > 0 && 'new';
    return [
      reworded && REWORDED,
      openSince(since),
      // That it was left unanswered before is told by `since`, and is no longer true once it is settled.
      carried?.fate !== 'still-open' && fate,
      pictures && `attached: ${pictures.join(', ')}`,
      documentLink(this.layout, ref) ?? refLink(this.layout, ref),
    ];
  }

  private details({ requests = [], approval }: Entry): BlockContent[] {
    const { layout, names } = this;
    const rows = requests.map(({ kind, note, copies }) =>
      item(paragraph(copies ? names.list(copies) : 'The reviewer', ` ${REQUEST_LABELS[kind]}`), layout.quoted(note)),
    );
    if (approval) {
      const terms = dotted(approval.action, `${approval.risk} risk`, `expires ${approval.expiresAt}`);
      rows.unshift(item(paragraph(terms), layout.quoted(approval.scope)));
    }
    return rows.length ? [layout.rows(rows, Math.max(5, layout.detail.minorRows), (row) => row)] : [];
  }

  /** Where all copies count, people who say the same share a line. */
  private everyonesAnswer(answer: Entry, said: NonNullable<Entry['said']>, title: Inline): Paragraph {
    const same = groupBy(said, ({ label, note, body }) => JSON.stringify([label, note, body]));
    const sides = [...same.values()].map((group) => ({ ...group[0], copies: group.map(({ copy }) => copy) }));
    const differ = sides.some(({ kind }) => kind !== answer.kind);
    const isConflict = this.conflicts.has(answer.id) && sides.length > 1;
    const line = dotted(title, isConflict && 'conflict', ...this.tags(answer)) || undefined;
    return paragraph(answerIcon(answer), ' ', line, this.sides(answer, sides, differ));
  }

  answer(answer: Entry, remark?: Inline): Row {
    const { id, kind, source, verdict, note, body, requests, pictures, approval, said } = answer;
    const build = (title: Inline): ListItem => {
      if (said) return item(this.everyonesAnswer(answer, said, title), this.details(answer));
      const whose = !title && this.chosen && `${this.names.list(this.chosen)}, chosen: `;
      const line = dotted(title, [whose, verdictText(answer, this.isDoubt(answer)), remark], ...this.tags(answer));
      const row = item(paragraph(answerIcon(answer), ' ', line), this.layout.quoted(body, note), this.details(answer));
      return { ...row, data: { answer: { review: this.review.id, id, title: answer.title, copies: this.chosen } } };
    };
    const isBare =
      kind === 'unset' &&
      verdict === UNSET &&
      source === 'response' &&
      !(note?.trim() || requests || pictures || approval);
    return { subject: answer, build, isBare };
  }

  /** A choose-one section without a pick has one row. An option stands below it only if there is more to say of it. */
  gaps(): Row[] {
    const bySection = groupBy(this.review.gaps, (gap): Gap | string => gap.choice?.sectionId ?? gap);
    return [...bySection.values()].flatMap((gaps) => {
      const [first] = gaps;
      if (!first.choice) return this.answer(first);
      const subject: Subject = {
        ...first,
        source: 'choice',
        id: first.choice.sectionId,
        title: first.choice.title,
        section: undefined,
      };
      const picks = this.review.allCount ? this.conflicts.get(subject.id)?.said : undefined;
      const build = (title: Inline): ListItem =>
        picks
          ? item(
              this.everyonesAnswer(
                {
                  ...first,
                  source: 'choice',
                  id: subject.id,
                  title: subject.title,
                  pictures: undefined,
                  ref: undefined,
                },
                picks.map(({ kind: _, ...pick }) => pick),
                title,
              ),
            )
          : item(paragraph(ICONS.unset, ' ', dotted(title, 'no option picked', openSince(first.since))));
      return [{ subject, build }, ...gaps.map((gap) => this.answer(gap)).filter(({ isBare }) => !isBare)];
    });
  }

  overruled = (pick: Overruled): Row => ({
    subject: { ...pick, source: 'choice', id: pick.sectionId },
    build: (title) => {
      const [picked, recommended] = [pick.picked, pick.recommended].map((text) => strong(shorten(text.trim(), 300)));
      const who = pick.copies ?? (title ? undefined : this.chosen);
      const lead = [title && [title, ': '], who && `${this.names.list(who)} `];
      return item(paragraph(lead, 'picked ', picked, ', not the recommended ', recommended));
    },
  });

  dissent = (entry: DissentEntry): Row => ({
    subject: entry,
    build: (title) => {
      const name = this.names.list([entry.copy]);
      const said =
        entry.source === 'added'
          ? dotted(entry.verdict !== UNSET && entry.label, `raised by ${name}`)
          : [name, ': ', verdictText(entry, this.isDoubt(entry))];
      const row = item(
        paragraph(answerIcon(entry), ' ', dotted(title, said)),
        this.layout.quoted(entry.body, entry.note),
      );
      return {
        ...row,
        data: { answer: { review: this.review.id, id: entry.id, title: entry.title, copies: [entry.copy] } },
      };
    },
  });

  /** The maintainers' choices by question, each to stand below that question's row. */
  questionChoices(): Row[] {
    const { questionChoices = [], differences, copies } = this.review;
    const sections = new Set(differences.flatMap(({ about, id }) => (about === 'choice' ? id : [])));
    return questionChoices.map(({ id, title, by, copy, reason }) => {
      const path = copies.find(({ letter }) => letter === copy)?.paths[0] ?? '';
      const words = [code(by), ' chose the answer of ', strong(this.names.list([copy]))];
      return {
        subject: { source: sections.has(id) ? 'choice' : 'response', id, title, path, line: 1 },
        build: (lead) => item(paragraph(dotted(lead, words)), this.layout.quoted(reason)),
      };
    });
  }

  /** Tells whether a row is on the same question as one of these. */
  sameQuestionAs(rows: readonly Row[]): (row: Pick<Row, 'subject'>) => boolean {
    const questions = new Set(rows.map(({ subject }) => this.position(subject).question));
    return ({ subject }) => questions.has(this.position(subject).question);
  }

  /** What earlier rounds left open, and no later one asks. It has no number here. */
  dropped(): BlockContent[] {
    return this.layout.section('Dropped from earlier rounds', 'majorRows', this.review.dropped, (dropped) => {
      const title = link(this.layout.view.urlOf(dropped), shorten(dropped.title.trim(), 600) || '(untitled)');
      const source = dropped.code === 'differences-asked-again' ? ', in a copy that was not chosen' : '';
      const line = dotted(strong(title), `round ${dropped.round}${source}: ${dropped.label}`);
      return item(paragraph(line), this.layout.quoted(dropped.note));
    });
  }
}

function sectionName({ section }: Subject): Inline {
  return section && ` (${shorten(section.trim(), 120)})`;
}

function capitalise(words: string): string {
  return words.charAt(0).toUpperCase() + words.slice(1);
}
