import type { VNode } from 'preact';
import { hasExpired } from '../../protocol/questions.js';
import type { Contents, FormItem } from '../contents.js';
import { type Decision, NO_WORDS, type QuestionAnswer, type Update, withDecision, withWords } from './answers.js';
import { Approval, Details, Earlier } from './details.js';
import { questionId } from './focus.js';
import type { FormQuestion } from './questions.js';
import { Remarks } from './remarks.js';
import { shown, Text, TextFact } from './text.js';
import { colourOf, leavesOpen, type Verdict, verdictsOn } from './verdicts.js';

export interface QuestionProps {
  contents: Contents;
  question: FormQuestion;
  answer: QuestionAnswer;
  update: Update;
}

type ItemProps = QuestionProps & { item: FormItem };

export const LAPSES = {
  changed: 'This question has changed since you answered it. Please answer it again.',
  expired: 'This has expired since you approved it, so your approval is not sent.',
};

function decide({ question, item, update }: ItemProps, decision: Decision): void {
  update((answers) => withDecision(answers, question, item, decision));
}

function ItemRemarks(props: ItemProps & { about: string; invitesNote: boolean }): VNode {
  const { question, item, answer, update, about, invitesNote } = props;
  const takeBack = (): void => {
    decide(props, {});
    // The button goes with the answer, and must not take the keyboard's place with it.
    document.getElementById(questionId(question.number))?.focus({ preventScroll: true });
  };
  return (
    <Remarks
      about={about}
      words={answer.items.get(item.id) ?? NO_WORDS}
      invitesNote={invitesNote}
      onChange={(words) => update((answers) => withWords(answers, question, item, words))}
      onTakeBack={answer.decided?.id === item.id ? takeBack : undefined}
    />
  );
}

/** On a doubt, agreeing is the bad news. */
function Doubt({ verdicts }: { verdicts: Verdict[] }): VNode | null {
  const confirming = verdicts.filter(({ standing }) => standing === 'concern').map(({ label }) => `“${label}”`);
  return confirming.length ? (
    <Text class="hint">{`This is the author's own doubt. ${confirming.join(' or ')} means that the concern is real.`}</Text>
  ) : null;
}

function Item(props: ItemProps): VNode {
  const { contents, question, item, answer } = props;
  const { number } = question;
  const verdicts = verdictsOn(contents.review, item, question.section);
  const given = verdicts.find(({ value }) => value === answer.decided?.verdict);
  const isExpired = hasExpired(item, Date.now());
  return (
    <>
      <Text>{item.summary}</Text>
      <Details contents={contents} item={item} />
      <Approval item={item} isExpired={isExpired} />
      <Earlier said={question.earlier.get(item.id)} reply={item.reply} />
      <Doubt verdicts={verdicts} />
      <fieldset class="buttons" aria-labelledby={questionId(number)}>
        {verdicts.map((verdict) => (
          <button
            type="button"
            class={colourOf(verdict)}
            title={verdict.hint && shown(verdict.hint)}
            aria-pressed={verdict === given}
            disabled={isExpired && verdict.value === 'approve'}
            onClick={() => decide(props, verdict === given ? {} : { verdict: verdict.value })}
          >
            {shown(verdict.label)}
          </button>
        ))}
      </fieldset>
      <Text class="hint">{given?.hint}</Text>
      <ItemRemarks {...props} about={`question ${number}`} invitesNote={given !== undefined && leavesOpen(given)} />
    </>
  );
}

function Option(props: ItemProps & { letter: string }): VNode {
  const { contents, question, item, answer, letter } = props;
  const recommended = question.section?.recommended;
  const isRecommended = recommended?.itemId === item.id;
  const isPicked = answer.decided?.id === item.id;
  return (
    <div class={isPicked ? 'option picked' : 'option'}>
      <button
        type="button"
        class="pick"
        aria-pressed={isPicked}
        onClick={() => decide(props, isPicked ? {} : { isPicked: true })}
      >
        <span class="letter">{letter}</span>
        <span>
          <span class="title">{shown(item.title)}</span>
          {isRecommended && <span class="tag">Recommended</span>}
          {item.summary?.trim() && <span class="summary">{shown(item.summary)}</span>}
        </span>
      </button>
      <div class="more">
        <TextFact label="Why it is recommended">{isRecommended ? recommended.why : undefined}</TextFact>
        <Details contents={contents} item={item} isOption />
        <Earlier said={question.earlier.get(item.id)} reply={item.reply} />
        <ItemRemarks {...props} about={`question ${question.number}, option ${letter}`} invitesNote={false} />
      </div>
    </div>
  );
}

export function QuestionCard(props: QuestionProps & { isInSection: boolean }): VNode {
  const { number, original, title, section, items } = props.question;
  const { decided, lapsed } = props.answer;
  const Heading = props.isInSection ? 'h3' : 'h2';
  const id = questionId(number);
  return (
    <div class={decided ? 'card question answered' : 'card question'}>
      <Heading id={id} tabIndex={-1}>
        <span class="number">{number}</span> <span>{shown(title)}</span>
      </Heading>
      {lapsed && <p class="notice">{LAPSES[lapsed]}</p>}
      {original.kind === 'choice' ? (
        <fieldset aria-labelledby={id}>
          <Text>{section?.description}</Text>
          <p class="hint">Pick one.</p>
          {items.map((item, n) => (
            <Option {...props} item={item} letter={original.options[n]?.letter ?? ''} />
          ))}
        </fieldset>
      ) : (
        items.map((item) => <Item {...props} item={item} />)
      )}
    </div>
  );
}
