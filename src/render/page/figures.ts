import type { Element } from 'hast';
import { h } from 'hastscript';
import type { AttachedPicture } from '../../gate/pictures.js';
import { MIB } from '../../protocol/limits.js';
import { groupBy } from '../../support/collections.js';
import { normalise, plural, shorten, visible } from '../../support/text.js';
import type { ShownAnswer } from '../nodes.js';

/** A file may hold 5 MiB of pictures, and a report any number of files. */
const MOST_BASE64 = 64 * MIB;

function isOn({ review, copy, on }: AttachedPicture, answer: ShownAnswer): boolean {
  if (review !== answer.review || (answer.copies && !answer.copies.includes(copy))) return false;
  if (on.kind === 'response') return on.id === answer.id;
  // Each copy numbers its added items for itself, so only the title tells which is which.
  return (on.kind === 'added' || on.id === answer.id) && normalise(on.title) === normalise(answer.title);
}

function toFigure({ respondent, on, type, base64 }: AttachedPicture): Element {
  const subject = visible(shorten(on.title, 200));
  const from = respondent ? `, from ${visible(shorten(respondent, 100))}` : '';
  return h('figure', [
    h('img', { src: `data:${type};base64,${base64}`, alt: `Picture on “${subject}”` }),
    h('figcaption', `On “${subject}”${from}`),
  ]);
}

/** Hands out each picture once: to the first row that shows its answer, or else to the end of the page. */
export class Figures {
  private readonly waiting = new Set<AttachedPicture>();
  private readonly byAnswer: Map<string, { picture: AttachedPicture; position: number }[]>;
  private leftOut = 0;

  constructor(pictures: readonly AttachedPicture[]) {
    let size = 0;
    for (const picture of pictures) {
      size += picture.base64.length;
      if (size <= MOST_BASE64) this.waiting.add(picture);
      else this.leftOut++;
    }
    this.byAnswer = groupBy(
      pictures.map((picture, position) => ({ picture, position })),
      ({ picture: { review, on } }) =>
        on.kind === 'added' ? `${review} title ${normalise(on.title)}` : `${review} id ${on.id}`,
    );
  }

  takeFor(answer: ShownAnswer): Element[] {
    if (this.waiting.size === 0) return [];
    const { review, id, title } = answer;
    const taken = [`${review} id ${id}`, `${review} title ${normalise(title)}`]
      .flatMap((key) => this.byAnswer.get(key) ?? [])
      .sort((a, b) => a.position - b.position)
      .map(({ picture }) => picture)
      .filter((picture) => this.waiting.has(picture) && isOn(picture, answer));
    for (const picture of taken) this.waiting.delete(picture);
    return taken.map(toFigure);
  }

  /** Those that no row has taken, such as the pictures of an earlier round. */
  rest(): Element[] {
    const blocks: Element[] = [];
    for (const [review, pictures] of groupBy(this.waiting, (picture) => picture.review)) {
      blocks.push(h('h2', ['Other pictures in ', h('code', visible(review))]), h('.gallery', pictures.map(toFigure)));
    }
    if (this.leftOut > 0) {
      const remedy = [h('code', 'review-rounds pictures'), ' saves those of a file.'];
      blocks.push(h('p', [`${plural(this.leftOut, 'picture')} left out to fit. `, ...remedy]));
    }
    return blocks;
  }
}
