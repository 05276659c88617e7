import { LONGEST } from '../protocol/limits.js';
import { reportDifference } from '../report/differences.js';
import type { DifferenceReport } from '../report/schema.js';
import { type AnswerToCarry, labelOf } from '../rounds/answers-to-carry.js';
import type { Round } from '../rounds/chain.js';
import type { CountedAnswer } from '../rounds/combine.js';
import { type Copy, namesIn } from '../rounds/copies.js';
import { copiedWords, PARAGRAPH_MARK } from '../rounds/item-text.js';
import { questionAbout, questionKey } from '../rounds/table.js';
import { groupBy } from '../support/collections.js';
import { normalise, shorten } from '../support/text.js';

type Describer = (answer: AnswerToCarry) => string[];

/** Its people's names, or else its file's. */
export function speakerOf(copy: Copy): string {
  return namesIn(copy).join(' and ') || copy.origin.path;
}

function sentence(who: string, point: string | false, label: string, ...texts: (string | null | undefined)[]): string {
  const words = texts.flatMap((text) => (text ? `, "${text}"` : [])).join('');
  return `${who}${point ? ` on "${point}"` : ''}: ${label}${words}.`.replace(/\s*\n\s*/g, ' ');
}

/** Where all copies count: what each said on the answer's question. A mark's item has its words already. */
function describeAll({ comparison }: Round): Describer {
  const pointOf = (answer: CountedAnswer): string =>
    answer.kind === 'added' ? `added ${answer.pairedBy}` : questionKey(questionAbout(answer));
  const isTold = ({ kind, diagram }: CountedAnswer): boolean => kind !== 'picture' && diagram === undefined;
  const byPoint = groupBy(comparison().answers.filter(isTold), pointOf);
  return (answer) =>
    (isTold(answer) ? (byPoint.get(pointOf(answer)) ?? []) : [])
      .flatMap(({ said = [] }) => said)
      .map((each) => {
        const { kind, title, note, body, pick, copy } = each;
        const otherBody = kind === 'added' && body !== answer.body ? body : undefined;
        return sentence(
          speakerOf(copy),
          (kind === 'layer' || pick !== undefined) && title,
          labelOf(each),
          otherBody,
          note,
        );
      });
}

/** Where one copy was chosen: a sentence for each different answer on that point. */
function describeDifferences(round: Round): Describer {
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
          const who = copies.map((letter) => names.get(letter)).join(' and ');
          return sentence(who, (about === 'layer' || about === 'choice') && point, label, body, note);
        }),
    );
}

/** For an answer to carry: who said what about it. */
export function copiesDescriber(round: Round): Describer {
  return round.competing().allCount ? describeAll(round) : describeDifferences(round);
}

/** The body with a paragraph on the copies, shortened to fit. Undefined where there is no room for one. */
export function withCopiesParagraph(body: string, quoted: readonly string[], allCounted: boolean): string | undefined {
  const opening = `${PARAGRAPH_MARK}${allCounted ? 'This was said earlier.' : 'The copies of the earlier answers differ here.'}`;
  const closing = `So it is asked again.${PARAGRAPH_MARK}`;
  const sentences = quoted.map((text) => copiedWords(text.replaceAll(PARAGRAPH_MARK, '')));
  const lead = `${body ? `${body}\n\n` : ''}${opening}`;
  const whole = [lead, ...sentences, closing].join(' ');
  if (whole.length <= LONGEST.body) return whole;
  const share = Math.floor((LONGEST.body - lead.length - closing.length - 1) / sentences.length) - 1;
  return share < 60 ? undefined : [lead, ...sentences.map((text) => shorten(text, share)), closing].join(' ');
}
