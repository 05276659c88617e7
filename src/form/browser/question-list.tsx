import { Component, type VNode } from 'preact';
import type { Contents } from '../contents.js';
import type { AnsweredQuestion, Update } from './answers.js';
import { QuestionCard, type QuestionProps } from './question.js';
import { shown, Text } from './text.js';

interface RowProps extends QuestionProps {
  opensSection: boolean;
}

/** A tap or a key changes one question, so the hundreds of others are not drawn again. */
class Row extends Component<RowProps> {
  override shouldComponentUpdate({ answer: next }: RowProps): boolean {
    const { items, lapsed } = this.props.answer;
    const isSame = next.items.size === items.size && [...next.items].every(([id, each]) => each === items.get(id));
    return !isSame || next.lapsed !== lapsed;
  }

  override render({ opensSection, ...props }: RowProps): VNode {
    // A choice is a whole section, whose label is its title.
    const section = props.question.kind === 'item' ? props.question.section : undefined;
    return (
      <>
        {opensSection && (
          <div class="section">
            {section && <h2>{shown(section.label).trim() || 'Questions'}</h2>}
            <Text class="dim">{section?.description}</Text>
          </div>
        )}
        <QuestionCard {...props} isInSection={section !== undefined} />
      </>
    );
  }
}

interface ListProps {
  contents: Contents;
  all: readonly AnsweredQuestion[];
  update: Update;
}

export function QuestionList({ contents, all, update }: ListProps): VNode {
  return (
    <div>
      {all.map(({ question, answer }, n) => (
        <Row
          contents={contents}
          question={question}
          answer={answer}
          update={update}
          opensSection={question.section !== all[n - 1]?.question.section}
        />
      ))}
    </div>
  );
}
