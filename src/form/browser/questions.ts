import { itemsOf, type Question, questionsOf } from '../../protocol/questions.js';
import { canonical, sha256 } from '../../support/canonical.js';
import { groupBy, indexById, lazy } from '../../support/collections.js';
import type { Contents, EarlierAnswer, FormItem, FormSection } from '../contents.js';

/** A question with all that the form shows of it. */
export interface FormQuestion extends Pick<Question, 'number' | 'kind'> {
  /** As the protocol has it, without what is only for display. */
  original: Question;
  title: string;
  section?: FormSection;
  /** The item, or the options of a choice. */
  items: FormItem[];
  earlier: ReadonlyMap<string, EarlierAnswer[]>;
  /** A hash of the words that an answer is given to. It stays the same if the question only moves. */
  wording: () => string;
}

/** Text that has only moved in its document is the same text, so the lines of a ref do not count. */
function withoutLines(item: FormItem): FormItem {
  return { ...item, sectionId: undefined, ref: item.ref?.replace(/#L\d+(-L\d+)?/, '') };
}

export function formQuestions({ review, earlier: earlierAnswers }: Contents): FormQuestion[] {
  const itemsById = indexById(review.items);
  const sections = indexById(review.sections);
  const earlier = groupBy(earlierAnswers, ({ itemId }) => itemId);
  return questionsOf(review).map((question) => {
    const section = sections.get(question.section?.id);
    const items = itemsOf(question).flatMap(({ id }) => itemsById.get(id) ?? []);
    const isChoice = question.kind === 'choice';
    const frame = isChoice ? section : { kind: section?.kind, verdicts: review.verdictSet.options };
    const wording = lazy(() => sha256(canonical([frame, items.map(withoutLines)])).slice(0, 16));
    return {
      number: question.number,
      kind: question.kind,
      original: question,
      title: isChoice ? question.section.label : question.item.title,
      section,
      items,
      earlier,
      wording,
    };
  });
}
