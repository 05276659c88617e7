import { reportDifference } from '../report/differences.js';
import type { DifferenceReport } from '../report/schema.js';
import type { AnswerToCarry } from '../rounds/answers-to-carry.js';
import { copiedWords, PARAGRAPH_MARK } from '../rounds/carrying.js';
import type { Round } from '../rounds/chain.js';
import { groupBy } from '../support/collections.js';
import { normalise, shorten } from '../support/text.js';

const LONGEST_BODY = 4000;

/** For an answer to carry: what the round's copies say on that point, in one sentence for each different answer. */
export function copiesDescriber(round: Round): (answer: AnswerToCarry) => string[] {
  const { copies, chosen } = round.competing();
  const names = new Map(
    copies.map((copy) => [copy.letter, `${copy.origin.path}${copy === chosen ? ' (chosen)' : ''}`]),
  );
  const keyOf = ({ about, id, title }: DifferenceReport): string =>
    about === 'added' ? `added ${title}` : `${about === 'choice' ? 'pick' : 'item'} ${id}`;
  const differences = groupBy(
    round
      .comparison()
      .differences.map(reportDifference)
      .filter(({ about }) => ['response', 'added', 'layer', 'choice', 'request'].includes(about)),
    keyOf,
  );
  return ({ subject, id, title }) =>
    (differences.get(subject.type === 'added' ? `added ${normalise(title)}` : `${subject.type} ${id}`) ?? []).flatMap(
      ({ about, title: point, sides }) =>
        sides.map(({ copies, label, body, note }) => {
          const words = [body, note].flatMap((text) => (text ? [`, "${text}"`] : [])).join('');
          const on = about === 'layer' || about === 'choice' ? ` on "${point}"` : '';
          return `${copies.map((letter) => names.get(letter)).join(' and ')}${on}: ${label}${words}.`.replace(
            /\s*\n\s*/g,
            ' ',
          );
        }),
    );
}

/** The body with a paragraph on the copies, shortened to fit. Undefined where there is no room for one. */
export function withCopiesParagraph(body: string, quoted: readonly string[]): string | undefined {
  const opening = `${PARAGRAPH_MARK}The copies of the earlier answers differ here.`;
  const closing = `So it is asked again.${PARAGRAPH_MARK}`;
  const sentences = quoted.map((sentence) => copiedWords(sentence.replaceAll(PARAGRAPH_MARK, '')));
  const lead = `${body ? `${body}\n\n` : ''}${opening}`;
  const whole = [lead, ...sentences, closing].join(' ');
  if (whole.length <= LONGEST_BODY) return whole;
  const share = Math.floor((LONGEST_BODY - lead.length - closing.length - 1) / sentences.length) - 1;
  return share < 60 ? undefined : [lead, ...sentences.map((sentence) => shorten(sentence, share)), closing].join(' ');
}
