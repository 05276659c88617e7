import type { ComponentChildren, VNode } from 'preact';
import { plural } from '../../support/text.js';
import type { Contents } from '../contents.js';
import { exampleFacts } from './details.js';
import { Fact, Prose, shown, Text, TextFact } from './text.js';

/** `intro` is the one text that the protocol calls Markdown. Its bold words are shown so, and the rest as it is. */
function withBold(text: string): ComponentChildren {
  return text.split(/\*\*(\S[^*\n]*)\*\*/).map((part, n) => (n % 2 ? <strong>{part}</strong> : part));
}

function Brief({ brief }: Pick<Contents['review'], 'brief'>): VNode | null {
  const { question, explains, recommendation, examples = [], risks = [] } = brief ?? {};
  if (!question && !explains && !recommendation && examples.length + risks.length === 0) return null;
  return (
    <div class="card">
      <Text class="lead">{question}</Text>
      <Text>{explains}</Text>
      <TextFact label="The author recommends">{recommendation}</TextFact>
      {risks.length > 0 && (
        <Fact label="Risks">
          <ul>{risks.map((risk) => risk && <li>{shown(risk)}</li>)}</ul>
        </Fact>
      )}
      {examples.length > 0 && (
        <details>
          <summary>{plural(examples.length, 'example')}</summary>
          {exampleFacts(examples).map(([label, text]) => (
            <TextFact label={label}>{text}</TextFact>
          ))}
        </details>
      )}
    </div>
  );
}

export function Intro({ contents: { review, hasDrawings }, count }: { contents: Contents; count: number }): VNode {
  return (
    <header>
      <p class="label">{plural(count, 'question')}</p>
      <h1>{shown(review.title)}</h1>
      <Text class="dim">{review.subtitle}</Text>
      <Text class="ask">{review.ask}</Text>
      <Prose format={withBold}>{review.intro ?? ''}</Prose>
      <Brief brief={review.brief} />
      <TextFact label="What happens afterwards">{review.afterwards}</TextFact>
      {hasDrawings && (
        <p class="hint">
          This review has screens or diagrams, which are not drawn here. To see them, ask the author for its page.
        </p>
      )}
      <p class="how">Tap your answers, and skip any that you like. Nothing is sent until you send it.</p>
    </header>
  );
}
