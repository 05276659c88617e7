// Which question a quotation is from.
import type { Question } from '../../protocol/questions.js';
import { groupBy, memoiseWeakly } from '../../support/collections.js';
import { splitWords } from '../../support/text.js';
import type { QuestionIndex } from './names.js';

interface Title {
  question: Question;
  /** With a space around each. */
  words: string;
}

/** Words that more titles share than this tell none apart. The bound keeps the time linear. */
const MOST_CANDIDATES = 200;
const NUMBER = /^[\s>*_#-]*(\d{1,9})\\?[.)]/;

const spaced = (words: readonly string[]): string => ` ${words.join(' ')} `;

const titlesOf = memoiseWeakly(({ questions }: QuestionIndex) => {
  const titles = questions.map((question) => {
    const words = splitWords(question.kind === 'item' ? question.item.title : question.section.label);
    return { question, words: spaced(words), each: new Set(words) };
  });
  const uses = titles.flatMap((title) => [...title.each].map((word) => ({ word, title })));
  return { whole: groupBy(titles, ({ words }) => words), byWord: groupBy(uses, ({ word }) => word) };
});

function titlesWith(text: string, index: QuestionIndex): Title[] {
  const words = splitWords(text);
  if (words.length === 0) return [];
  const { whole, byWord } = titlesOf(index);
  const quoted = spaced(words);
  const rarest = words.map((word) => byWord.get(word) ?? []).reduce((a, b) => (b.length < a.length ? b : a));
  const candidates = rarest.length > MOST_CANDIDATES ? [] : rarest.map(({ title }) => title);
  return whole.get(quoted) ?? candidates.filter((title) => title.words.includes(quoted));
}

/** A number before the words counts only among titles that share them, since quoting may renumber a list. */
function questionWith(text: string, index: QuestionIndex): Question | undefined {
  // The comment puts more after a title, with a dot between.
  const [title = ''] = text.replace(NUMBER, '').split(' · ', 1);
  const titles = titlesWith(title, index);
  if (titles.length === 1) return titles[0]?.question;
  const numbered = index.questions[Number(NUMBER.exec(text)?.[1]) - 1];
  return titles.slice(0, MOST_CANDIDATES).find(({ question }) => question === numbered)?.question;
}

/** The one question whose title these lines quote, in whole or in part, with or without the details below it. */
export function quotedQuestion(quotation: readonly string[], index: QuestionIndex): Question | undefined {
  const [first = '', ...others] = quotation.filter((line) => splitWords(line).length > 0);
  const wrapped = questionWith([first, ...others].join(' '), index);
  if (wrapped) return wrapped;
  const question = questionWith(first, index);
  return others.every((line) => (questionWith(line, index) ?? question) === question) ? question : undefined;
}
