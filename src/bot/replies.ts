import type { BlockContent } from 'mdast';
import type { CopyReport, Report, ReviewReport } from '../gate/report-schema.js';
import { fileLink } from '../report/copy-blocks.js';
import { headlineOf } from '../report/headline.js';
import { EVERYTHING, Layout, type View } from '../report/layout.js';
import { code, command, type Inline, item, joined, link, list, paragraph, strong } from '../report/nodes.js';
import { shorten } from '../support/text.js';
import type { Command, Order } from './commands.js';
import type { Receipt } from './markers.js';
import type { BotSettings } from './settings.js';

export interface Reply {
  blocks: BlockContent[];
  receipt?: Receipt;
}

/** A command that is in order, if its author may choose. */
export interface Conditional {
  login: string;
  granted: Reply;
  refused: Reply;
}

export interface Situation {
  report: Report;
  view: View;
  settings: BotSettings;
  receipts: number;
}

interface Offer {
  review: ReviewReport;
  copy: CopyReport;
}

function offersIn({ reviews }: Report): Offer[] {
  return reviews.flatMap((review) => (review.copies.length > 1 ? review.copies.map((copy) => ({ review, copy })) : []));
}

function whoMayChoose({ chooseRole, maintainers }: BotSettings): string {
  return `someone with the ${chooseRole} role${chooseRole === 'admin' ? '' : ' or above'}${maintainers.length ? ', or listed under "maintainers"' : ''}`;
}

function help(settings: BotSettings, lead: Inline): Reply {
  const line = (usage: string, does: string): ReturnType<typeof item> => item(paragraph(code(usage), ` ${does}`));
  const commands = list([
    line(
      '/rounds choose <code> [reason]',
      'makes one copy of the answers the one that counts. The report gives the codes.',
    ),
    line('/rounds reopen', 'takes back the choices for the reviews in this pull request.'),
    line('/rounds check', 'checks the pull request again.'),
    line('/rounds help', 'shows this list.'),
  ]);
  return {
    blocks: [
      paragraph(lead),
      commands,
      paragraph(`Start a new comment with the command. To choose or reopen takes ${whoMayChoose(settings)}.`),
    ],
  };
}

function refusal({ url, author, receiptsSeen }: Order, why: Inline, ...more: BlockContent[]): Reply {
  return {
    blocks: [
      paragraph(
        link(url, receiptsSeen === undefined ? 'The command' : 'The button press'),
        author && [' from ', code(author)],
        ' was not accepted. ',
        why,
      ),
      ...more,
    ],
  };
}

function reasonGiven(layout: Layout, reason: string): BlockContent[] {
  const quoted = layout.quoted(shorten(reason, 1000));
  return quoted ? [quoted] : [];
}

function notOnOffer(
  order: Order,
  { argument, line }: Extract<Command, { verb: 'choose' }>,
  offers: Offer[],
  layout: Layout,
): Reply {
  const open = offers.filter(({ copy }) => copy.choosable);
  if (open.length === 0)
    return refusal(order, 'There is nothing to choose here now. The report says if anything else is needed.');
  if (/^[0-9a-f]{16}$/i.test(argument)) {
    return refusal(order, [
      'The code ',
      code(argument),
      ' is not on offer: it is mistyped, or the copies have changed since. Read the report again, and use a code from it.',
    ]);
  }
  const names = (copy: CopyReport): string[] =>
    copy.paths.flatMap((path) => [path, path.slice(path.lastIndexOf('/') + 1)]);
  const meant = open.filter(
    ({ copy }) =>
      copy.letter === argument.toUpperCase() ||
      names(copy).some((name) => line.replace(/^[`"']|^\.\//, '').startsWith(name)),
  );
  const hints = (meant.length ? meant : open)
    .slice(0, 20)
    .flatMap(({ copy }) => [
      paragraph('For ', strong(copy.letter), ', ', fileLink(layout, copy), ':'),
      command(`/rounds choose ${copy.code}`),
    ]);
  return refusal(
    order,
    "A choice takes the copy's code, which ties it to the answers that you saw. Post a new comment:",
    ...hints,
  );
}

function choice({ review, copy }: Offer, by: string, reason: string, layout: Layout): Reply {
  const {
    digest: chosen,
    paths: [path = ''],
    blob,
    commit,
  } = copy;
  if (!blob || !commit) throw new Error('A copy in a pull request has a blob and a commit.');
  const words = paragraph(
    code(by),
    ' chose ',
    fileLink(layout, copy),
    copy.dropped && ', as it was before it was overwritten or removed,',
    ' as the answer of record for ',
    strong(review.title.trim()),
    '.',
  );
  const restoring = copy.restore
    ? [
        paragraph('The pull request stays blocked until that file is restored, committed and pushed:'),
        command(copy.restore),
      ]
    : [];
  const receipt: Receipt = {
    kind: 'choose',
    review: review.id,
    path,
    blob,
    commit,
    chosen,
    seen: review.copies.map(({ digest }) => digest).sort(),
    by,
  };
  return { blocks: [words, ...reasonGiven(layout, reason), ...restoring], receipt };
}

/** The one answer to a command. A role is asked for only where nothing else settles it. */
export function replyTo(order: Order, { report, view, settings, receipts }: Situation): Reply | Conditional {
  const { command: given, author: login } = order;
  if (given.verb !== 'choose' && given.verb !== 'reopen') {
    if (given.verb === 'check')
      return {
        blocks: [paragraph('Checked again at ', code(view.commit?.slice(0, 7) ?? ''), `: ${headlineOf(report)}.`)],
      };
    return help(
      settings,
      given.verb === 'help' ? 'The commands are:' : [link(order.url, 'That'), ' is not a command. The commands are:'],
    );
  }
  if (order.byBot || !login) return refusal(order, `Only a person can ${given.verb}. Ask ${whoMayChoose(settings)}.`);
  if (order.edited)
    return refusal(
      order,
      "Its comment was edited, and any writer can edit anyone's comment. Post it again as a new comment.",
    );

  if ((order.receiptsSeen ?? receipts) !== receipts)
    return refusal(
      order,
      'A choice was made or taken back after that button was shown. Read the report, and choose again if you still mean to.',
    );

  const layout = new Layout(view, EVERYTHING);
  const refused = refusal(order, `To ${given.verb} takes ${whoMayChoose(settings)}. Ask one of them.`);
  if (given.verb === 'reopen') {
    const reviews = report.reviews.filter((review) => review.choice || review.lapsed || review.copies.length > 1);
    if (reviews.length === 0)
      return refusal(order, 'No review here has copies to choose from, so there is no choice to take back.');
    const titles = joined(reviews.slice(0, 10).map(({ title }) => strong(title.trim())));
    const words = paragraph(
      code(login),
      ' took back any choice for ',
      titles,
      reviews.length > 10 && ' and the other reviews here',
      '.',
    );
    return {
      login,
      refused,
      granted: {
        blocks: [words, ...reasonGiven(layout, given.reason)],
        receipt: { kind: 'reopen', reviews: reviews.map(({ id }) => id), by: login },
      },
    };
  }
  const offers = offersIn(report);
  const offer = offers.find(({ copy }) => copy.code === given.argument.toLowerCase());
  if (!offer) return notOnOffer(order, given, offers, layout);
  if (!offer.copy.choosable)
    return refusal(order, 'That copy cannot be chosen now. The report says why, and what can be done.');
  return { login, refused, granted: choice(offer, login, given.reason, layout) };
}
