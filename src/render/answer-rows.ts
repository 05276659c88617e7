import type { ListItem } from 'mdast';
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
import { code, dotted, type Inline, icon, inline, item, link, list, paragraph, separator, strong } from './nodes.js';
import { withPictures } from './page/hints.js';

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

type Placed = Place & Pick<Entry, 'section'>;

function titleLink(layout: Layout, place: Place, title: string): Inline {
  return link(layout.view.urlOf(place), shorten(title.trim(), 600) || '(untitled)');
}

function sectionOf({ section }: Placed): Inline {
  return section && ` (${shorten(section.trim(), 120)})`;
}

export function titled(layout: Layout, place: Placed, title: string): Inline {
  return [strong(titleLink(layout, place, title)), sectionOf(place)];
}

function refLink(layout: Layout, ref: string | undefined): Inline {
  if (!ref?.trim()) return undefined;
  const [, path, line] = /^(?:\.\/)?([^\s:/][^:]{0,299}):([1-9]\d{0,7})(?:[-:]\d+)?$/.exec(ref.trim()) ?? [];
  const url = path && !path.split('/').includes('..') ? layout.view.urlOf({ path, line: Number(line) }) : undefined;
  return link(url, code(shorten(ref.trim(), 300)));
}

export function lettersOf(letters: readonly string[]): string {
  return letters.length > 1 ? `${letters.slice(0, -1).join(', ')} and ${letters.at(-1)}` : letters.join('');
}

/** The letter is added only where the name does not tell the copies apart. */
function speakerOf({ copy, respondent, round }: EarlierAnswer, all: readonly EarlierAnswer[]): string {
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
    ...said.map((each) => row(`Round ${each.round}, ${speakerOf(each, said)}${each.chosen ? ', chosen' : ''}`, each)),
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

export function saidIn({ source, verdict, label, kind }: Entry): Inline {
  if (source === 'added') return dotted(verdict !== 'unset' && label, 'raised by the reviewer');
  return kind === 'concern' ? `${label}: the concern is real` : label;
}

export function iconOf({ source, kind, requests }: Entry): Inline {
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

export interface Rows {
  answer: (answer: Entry) => ListItem;
  /** Whether there is no more to say of it than that it is unanswered. */
  isBare: (gap: Gap) => boolean;
  unanswered: (gaps: Gap[]) => ListItem;
  unpicked: (options: [Gap, ...Gap[]]) => ListItem;
  overruled: (pick: Overruled) => ListItem;
  /** With the number of a question that is shown, it leaves the earlier answers to that question. */
  carried: (carried: CarriedEntry, question?: string) => ListItem;
  dropped: (dropped: DroppedEntry) => ListItem;
}

/** Builds the rows of one round. */
export function rowsOf(layout: Layout, review: ReviewReport): Rows {
  const carriedById = indexBy(review.carried, ({ id }) => id);
  const chosen = review.choice && review.copies.filter((copy) => copy.chosen).map(({ letter }) => letter);
  const since = (round: number | undefined): Inline => round !== undefined && `open since round ${round}`;
  const nested = (rows: ListItem[]): ReturnType<typeof list> | undefined => (rows.length ? list(rows) : undefined);

  return {
    answer(answer: Entry): ListItem {
      const { id, title, source, pictures } = answer;
      const carried = source === 'response' ? carriedById.get(id) : undefined;
      const fate = carried ? FATES[carried.fate] : source === 'response' && review.carried.length > 0 && 'new';
      const line = dotted(
        titled(layout, answer, title),
        saidIn(answer),
        since(answer.since),
        !(answer.since && carried?.fate === 'still-open') && fate,
        pictures && `attached: ${pictures.join(', ')}`,
        refLink(layout, answer.ref),
      );
      const row = item(
        paragraph(iconOf(answer), ' ', line),
        layout.quoted(answer.body, answer.note),
        nested([...detailRows(layout, answer), ...historyRows(layout, carried)]),
      );
      return withPictures(row, { review: review.id, id, title, copies: chosen });
    },

    isBare({ id, kind, source, choice, note, requests, pictures, approval }: Gap): boolean {
      if (kind !== 'unset' || source !== 'response') return false;
      const carried = carriedById.get(id);
      const hasHistory = carried && (carried.reply || carried.said || carried.earlier.note || carried.kind !== 'unset');
      return !(choice || note?.trim() || requests || pictures || approval || hasHistory);
    },

    unanswered(gaps: Gap[]): ListItem {
      const { nodes, left } = layout.take(gaps, layout.detail.majorRows, (gap) => {
        const lead = separator(gap === gaps[0] ? ' ' : ' · ');
        return inline(
          lead,
          titleLink(layout, gap, gap.title),
          sectionOf(gap),
          gap.since !== undefined && [' (', since(gap.since), ')'],
        );
      });
      return item(paragraph(ICONS.unset, ' Not answered:', nodes, left > 0 && ` · ${figure(left)} more left out`));
    },

    /** One line for a choose-one section without a pick. An option appears under it only if there is more to say about it. */
    unpicked([first, ...others]: [Gap, ...Gap[]]): ListItem {
      const options = [first, ...others];
      const line = dotted(
        strong(titleLink(layout, first, first.choice?.title ?? first.title)),
        `no option picked, ${plural(options.length, 'option')} not answered`,
        since(first.since),
      );
      const remarked = options.filter(
        ({ id, note, requests, pictures }) => note || requests || pictures || carriedById.get(id)?.reply,
      );
      return item(
        paragraph(ICONS.unset, ' ', line),
        remarked.length ? layout.rows(remarked, layout.detail.minorRows, this.answer) : undefined,
      );
    },

    overruled(pick: Overruled): ListItem {
      const picks: Inline = [
        titled(layout, pick, pick.title),
        ': picked ',
        strong(shorten(pick.picked.trim(), 300)),
        ', not the recommended ',
        strong(shorten(pick.recommended.trim(), 300)),
      ];
      return item(paragraph(picks));
    },

    carried(carried: CarriedEntry, question?: string): ListItem {
      if (question) {
        const line = dotted(titled(layout, carried, carried.title), since(carried.since), `question ${question}`);
        return item(paragraph(carriedIcon(carried), ' ', line));
      }
      return item(
        paragraph(
          carriedIcon(carried),
          ' ',
          dotted(
            titled(layout, carried, carried.title),
            !(carried.since && carried.fate === 'still-open') && FATES[carried.fate],
            since(carried.since),
          ),
        ),
        list(historyRows(layout, carried)),
      );
    },

    dropped(dropped: DroppedEntry): ListItem {
      const source = dropped.code === 'differences-asked-again' ? ', in a copy that was not chosen' : '';
      return item(
        paragraph(dotted(titled(layout, dropped, dropped.title), `round ${dropped.round}${source}: ${dropped.label}`)),
        layout.quoted(dropped.note),
      );
    },
  };
}

export function findingRow(layout: Layout, finding: ReportFinding): ListItem {
  const place = link(
    layout.view.urlOf(finding),
    code(`${shorten(finding.path, 300)}:${finding.line}:${finding.column}`),
  );
  return item(paragraph(place, ' ', shorten(finding.message, 2000), ' ', code(finding.code)));
}
