import type { ListItem, Paragraph } from 'mdast';
import { REQUEST_LABELS } from '../protocol/answers.js';
import type {
  CarriedEntry,
  DroppedEntry,
  EarlierAnswer,
  Entry,
  Gap,
  Overruled,
  Place,
  ReportFinding,
  ReviewReport,
} from '../report/schema.js';
import { indexBy } from '../support/collections.js';
import { figure, plural, sameText, shorten } from '../support/text.js';
import type { Layout } from './layout.js';
import { code, dotted, type Inline, icon, item, link, list, paragraph, separator, strong } from './nodes.js';

export const ICONS: Record<Entry['kind'], Inline> = {
  negative: icon('❌', '✗', 'red'),
  concern: icon('❗', '!', 'red'),
  unset: icon('⬜', '○', 'yellow'),
  open: icon('⚠️', '~', 'yellow'),
  approval: icon('📝', '•'),
  settled: icon('✅', '✓', 'green'),
};
export const SPEECH = icon('💬', '»', 'yellow');

export const FATES: Record<CarriedEntry['fate'], string> = {
  raised: 'raised by the reviewer',
  'still-open': 'still open',
  changed: 'changed',
  'asked-again': 'asked again',
};

type Titled = Place & Pick<Entry, 'title' | 'section'>;

function titleLink(layout: Layout, entry: Titled): Inline {
  return link(layout.view.urlOf(entry), shorten(entry.title.trim(), 600) || '(untitled)');
}

function sectionName({ section }: Titled): Inline {
  return section && ` (${shorten(section.trim(), 120)})`;
}

export function titled(layout: Layout, entry: Titled): Inline {
  return [strong(titleLink(layout, entry)), sectionName(entry)];
}

function refLink(layout: Layout, ref: string | undefined): Inline {
  if (!ref?.trim()) return undefined;
  const [, path, line] = /^(?:\.\/)?([^\s:/][^:]{0,299}):([1-9]\d{0,7})(?:[-:]\d+)?$/.exec(ref.trim()) ?? [];
  const url = path && !path.split('/').includes('..') ? layout.view.urlOf({ path, line: Number(line) }) : undefined;
  return link(url, code(shorten(ref.trim(), 300)));
}

/** The letter is added only where the name does not tell the copies apart. */
function speakerName({ copy, respondent, round }: EarlierAnswer, all: readonly EarlierAnswer[]): string {
  if (!respondent) return `copy ${copy}`;
  const isShared = all.some(
    (other) => other.round === round && other.copy !== copy && sameText(other.respondent, respondent),
  );
  return `${shorten(respondent, 100)}${isShared ? ` (copy ${copy})` : ''}`;
}

export function historyRows(layout: Layout, carried: CarriedEntry | undefined): ListItem[] {
  if (!carried) return [];
  const { earlier, said = [], reply } = carried;
  const row = (lead: string, { label, note }: CarriedEntry['earlier']): ListItem =>
    item(paragraph(`${lead}: ${label}`), layout.quoted(note));
  const isAmongSaid = said.some(({ label, note }) => label === earlier.label && note === earlier.note);
  return [
    ...(isAmongSaid ? [] : [row(`Round ${earlier.round}`, earlier)]),
    ...said.map((each) => row(`Round ${each.round}, ${speakerName(each, said)}${each.chosen ? ', chosen' : ''}`, each)),
    ...(reply?.trim() ? [item(paragraph('Reply:'), layout.quoted(reply))] : []),
  ];
}

function detailRows(layout: Layout, { requests = [], approval }: Entry): ListItem[] {
  const asked = requests
    .slice(0, 4)
    .map(({ kind, note }) => item(paragraph(`The reviewer ${REQUEST_LABELS[kind]}`), layout.quoted(note)));
  if (!approval) return asked;
  return [
    item(
      paragraph(dotted(approval.action, `${approval.risk} risk`, `expires ${approval.expiresAt}`)),
      layout.quoted(approval.scope),
    ),
    ...asked,
  ];
}

export function verdictText({ source, verdict, label, kind }: Entry): Inline {
  if (source === 'added') return dotted(verdict !== 'unset' && label, 'raised by the reviewer');
  return kind === 'concern' ? `${label}: the concern is real` : label;
}

export function answerIcon({ source, kind, requests }: Entry): Inline {
  const isTalk =
    source === 'comment' ||
    source === 'proposal' ||
    (kind === 'settled' && requests) ||
    (source === 'added' && kind === 'unset');
  return isTalk ? SPEECH : ICONS[kind];
}

function carriedIcon({ kind, fate, since }: CarriedEntry): Inline {
  if (!since) return ICONS.settled;
  return !kind || (fate === 'raised' && kind !== 'negative') ? SPEECH : ICONS[kind];
}

export function openSince(round: number | undefined): Inline {
  return round !== undefined && `open since round ${round}`;
}

/** Builds the rows of one round. */
export class Rows {
  private readonly carriedById: Map<string, CarriedEntry>;
  private readonly chosen: string[] | undefined;

  constructor(
    private readonly layout: Layout,
    private readonly review: ReviewReport,
  ) {
    this.carriedById = indexBy(review.carried, ({ id }) => id);
    this.chosen = review.choice && review.copies.filter(({ chosen }) => chosen).map(({ letter }) => letter);
  }

  answer = (answer: Entry): ListItem => {
    const { layout, review } = this;
    const { id, title, source, pictures } = answer;
    const carried = source === 'response' ? this.carriedById.get(id) : undefined;
    const fate = carried ? FATES[carried.fate] : source === 'response' && review.carried.length > 0 && 'new';
    const line = dotted(
      titled(layout, answer),
      verdictText(answer),
      openSince(answer.since),
      !(answer.since && carried?.fate === 'still-open') && fate,
      pictures && `attached: ${pictures.join(', ')}`,
      refLink(layout, answer.ref),
    );
    const below = [...detailRows(layout, answer), ...historyRows(layout, carried)];
    const row = item(
      paragraph(answerIcon(answer), ' ', line),
      layout.quoted(answer.body, answer.note),
      below.length > 0 && list(below),
    );
    return { ...row, data: { answer: { review: review.id, id, title, copies: this.chosen } } };
  };

  /** Whether there is no more to say of it than that it is unanswered. */
  isBare = ({ id, kind, source, choice, note, requests, pictures, approval }: Gap): boolean => {
    if (kind !== 'unset' || source !== 'response') return false;
    const carried = this.carriedById.get(id);
    const hasHistory = carried && (carried.reply || carried.said || carried.earlier.note || carried.kind !== 'unset');
    return !(choice || note?.trim() || requests || pictures || approval || hasHistory);
  };

  unanswered(gaps: Gap[]): ListItem {
    const remark = (gap: Gap): Inline => [
      sectionName(gap),
      gap.since !== undefined && [' (', openSince(gap.since), ')'],
    ];
    return item(notAnswered(this.layout, gaps, remark));
  }

  /** One line for a choose-one section without a pick. An option appears under it only if there is more to say about it. */
  unpicked(options: [Gap, ...Gap[]]): ListItem {
    const [first] = options;
    const line = dotted(
      strong(titleLink(this.layout, { ...first, title: first.choice?.title ?? first.title })),
      `no option picked, ${plural(options.length, 'option')} not answered`,
      openSince(first.since),
    );
    const remarked = options.filter(
      ({ id, note, requests, pictures }) => note || requests || pictures || this.carriedById.get(id)?.reply,
    );
    return item(
      paragraph(ICONS.unset, ' ', line),
      remarked.length > 0 && this.layout.rows(remarked, this.layout.detail.minorRows, this.answer),
    );
  }

  overruled = (pick: Overruled): ListItem => {
    const [picked, recommended] = [pick.picked, pick.recommended].map((title) => strong(shorten(title.trim(), 300)));
    return item(paragraph(titled(this.layout, pick), ': picked ', picked, ', not the recommended ', recommended));
  };

  /** With the number of a question that is shown, it leaves the earlier answers to that question. */
  carried = (carried: CarriedEntry, question?: string): ListItem => {
    const fate = !question && !(carried.since && carried.fate === 'still-open') && FATES[carried.fate];
    const line = dotted(
      titled(this.layout, carried),
      fate,
      openSince(carried.since),
      question && `question ${question}`,
    );
    return item(paragraph(carriedIcon(carried), ' ', line), !question && list(historyRows(this.layout, carried)));
  };

  dropped = (dropped: DroppedEntry): ListItem => {
    const source = dropped.code === 'differences-asked-again' ? ', in a copy that was not chosen' : '';
    return item(
      paragraph(dotted(titled(this.layout, dropped), `round ${dropped.round}${source}: ${dropped.label}`)),
      this.layout.quoted(dropped.note),
    );
  };
}

/** Items of which nothing was said share one line. */
export function notAnswered<T extends Titled>(layout: Layout, gaps: T[], remark: (gap: T) => Inline): Paragraph {
  const { shown, left } = layout.first(gaps, layout.detail.majorRows);
  const titles = shown.map((gap, n) => [separator(n ? ' · ' : ' '), titleLink(layout, gap), remark(gap)]);
  return paragraph(
    ICONS.unset,
    ' Not answered:',
    titles,
    left > 0 && [shown.length > 0 && ' ·', ` ${figure(left)} left out`],
  );
}

export function findingRow(layout: Layout, finding: ReportFinding): ListItem {
  const place = link(
    layout.view.urlOf(finding),
    code(`${shorten(finding.path, 300)}:${finding.line}:${finding.column}`),
  );
  return item(paragraph(place, ' ', shorten(finding.message, 2000), ' ', code(finding.code)));
}
