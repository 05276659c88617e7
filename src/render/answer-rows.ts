import type { BlockContent, ListItem, Node, Paragraph } from 'mdast';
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
import { asQuestion, type Position, positionsIn, type Subject, sectionsThatDiffer } from '../report/subjects.js';
import { groupBy, indexBy } from '../support/collections.js';
import { figure, sameText, shorten } from '../support/text.js';
import { answerIcon, explainVerdict, FATES, ICONS, openSince, verdictText } from './answer-words.js';
import { type CopyNames, copyNamesOf } from './copy-names.js';
import { refLink } from './document-blocks.js';
import type { Layout } from './layout.js';
import { BREAK, code, dotted, type Inline, item, link, paragraph, separator, strong } from './nodes.js';
import { capitalise, shortTitle } from './words.js';

/** Something that was said of a subject. Below another row on the same subject, it is built without the title. */
export interface Row {
  subject: Subject;
  build: (title: Inline) => ListItem;
  /** It is unanswered, and has no note, request, picture or approval. */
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
    return link(this.layout.view.urlOf(subject), number && `${number}. `, shortTitle(subject.title, 600));
  }

  title(subject: Subject): Inline {
    return [strong(this.numbered(subject)), sectionName(subject)];
  }

  /** Records which answer a node shows, so that the HTML page can put that answer's pictures there. */
  private markAnswer<T extends Node>(node: T, { id, title }: Subject, copies: readonly string[] | undefined): T {
    return { ...node, data: { answer: { review: this.review.id, id, title, copies } } };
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

  /** A line for each side. A note stays on that line and is never bold, so it cannot pass for someone else's line. */
  sides(subject: Subject, sides: readonly SideReport[], hasIcons = true): Inline {
    const { layout, review, names } = this;
    const { shown, left } = layout.first(sides, Math.max(layout.detail.majorRows, 2));
    const lines = shown.map(({ copies, kind, label, body, note }): Inline => {
      const texts = [body, note].flatMap((text) => text?.trim() || []);
      const words = texts.map((text) => layout.shorten(text).replace(/[\r\n]+/g, ' ↵ ')).join(' ↵ ');
      const who = review.allCount ? names.list(copies) : names.ofAll(copies).replace(/^(both|all \d+)$/, capitalise);
      return [
        this.markAnswer(BREAK, subject, copies),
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
      reworded && 'reworded since it was answered',
      openSince(since),
      // `openSince` already says "still open", and rightly stops saying so once the item is settled.
      carried?.fate !== 'still-open' && fate,
      pictures && `attached: ${pictures.join(', ')}`,
      refLink(this.layout, ref),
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
    const line = dotted(title, isConflict && 'conflict', ...this.tags(answer));
    return paragraph(answerIcon(answer), ' ', line, this.sides(answer, sides, differ));
  }

  answer(answer: Entry, remark?: Inline): Row {
    const { kind, source, verdict, note, body, requests, pictures, approval, said } = answer;
    const build = (title: Inline): ListItem => {
      if (said) return item(this.everyonesAnswer(answer, said, title), this.details(answer));
      const whose = !title && this.chosen && `${this.names.list(this.chosen)}, chosen: `;
      const line = dotted(title, [whose, verdictText(answer, this.isDoubt(answer)), remark], ...this.tags(answer));
      const row = item(paragraph(answerIcon(answer), ' ', line), this.layout.quoted(body, note), this.details(answer));
      return this.markAnswer(row, answer, this.chosen);
    };
    const isBare =
      kind === 'unset' &&
      verdict === UNSET &&
      source === 'response' &&
      !(note?.trim() || requests || pictures || approval);
    return { subject: answer, build, isBare };
  }

  /** A choose-one section in which no pick counts: nobody picked, or the picks conflict. */
  private sectionWithoutPick(option: Gap): Row {
    const section = { ...asQuestion(option), pictures: undefined, ref: undefined };
    const conflict = this.review.allCount ? this.conflicts.get(section.id) : undefined;
    const picks = conflict?.said.map((pick) => ({ ...pick, kind: undefined }));
    const line = (title: Inline): Paragraph =>
      picks
        ? this.everyonesAnswer(section, picks, title)
        : paragraph(ICONS.unset, ' ', dotted(title, 'no option picked', openSince(option.since)));
    return { subject: section, build: (title) => item(line(title)) };
  }

  /** The unset options of a section share one row. An option stands below it only if something was said of it. */
  gaps(): Row[] {
    const bySection = groupBy(this.review.gaps, (gap): Gap | string => gap.choice?.sectionId ?? gap);
    return [...bySection.values()].flatMap((gaps) => {
      const rows = gaps.map((gap) => this.answer(gap));
      return gaps[0].choice ? [this.sectionWithoutPick(gaps[0]), ...rows.filter(({ isBare }) => !isBare)] : rows;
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
      return this.markAnswer(row, entry, [entry.copy]);
    },
  });

  /** The maintainers' choices by question, each to stand below that question's row. */
  questionChoices(): Row[] {
    const { questionChoices = [], copies } = this.review;
    const sections = sectionsThatDiffer(this.review);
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
}

function sectionName({ section, title }: Subject): Inline {
  return section && !sameText(section, title) && ` (${shorten(section.trim(), 120)})`;
}
