import type { VNode } from 'preact';
import { splitBody } from '../../documents/body.js';
import { linkToRef } from '../../documents/ref.js';
import { parseDateTime } from '../../support/date-time.js';
import { type Contents, type EarlierAnswer, type Examples, type FormItem, PULL_REQUEST_URL } from '../contents.js';
import { Code, Fact, Prose, shown, TableOrCode, Text, TextFact } from './text.js';

interface ItemProps {
  contents: Contents;
  item: FormItem;
}

const LONGEST_UNFOLDED = 240;

const EFFECTS = { reopens: 'Reopens', extends: 'Extends', contradicts: 'Contradicts', 'depends-on': 'Depends on' };

function lines(...texts: (string | undefined)[]): string {
  return texts.filter((text) => text?.trim()).join('\n');
}

export function exampleFacts(examples: Examples = []): [string, string][] {
  return examples.map((each) => ['Example', lines(each?.name, each?.what, each?.shows, each?.source)]);
}

function stepFacts({ goal, outcomes = [] }: NonNullable<FormItem['step']>): [string, string][] {
  return [
    ['Goal', goal ?? ''],
    ...outcomes.map(({ label, effect, because, canNow }): [string, string] => [
      label ?? 'What happens',
      lines(effect, because && `Why: ${because}`, canNow && `Next: ${canNow}`),
    ]),
  ];
}

/** Each with its label. */
function factsOf({ contents, item }: ItemProps): [string, string][] {
  const values = new Map(Object.entries(item.fields ?? {}));
  const fields = values.size ? (contents.review.fields ?? []).filter((field) => field !== undefined) : [];
  return [
    ...fields.map(({ key, label }): [string, string] => [label ?? key, values.get(key) ?? '']),
    ...stepFacts(item.step ?? {}),
    ...exampleFacts(item.examples),
  ];
}

function Source({ contents: { pull }, item: { ref } }: ItemProps): VNode | null {
  if (!ref?.trim()) return null;
  const [, repositoryUrl] = PULL_REQUEST_URL.exec(pull?.url ?? '') ?? [];
  const link = linkToRef(ref, `${repositoryUrl}/blob/${pull?.head}`);
  return (
    <p class="source">
      {link && pull ? (
        <a href={link.url} target="_blank" rel="noreferrer">
          {shown(link.text)}
        </a>
      ) : (
        shown(link?.text ?? ref)
      )}
    </p>
  );
}

/** Options are compared with one another, so they are kept shorter than a question that stands alone. */
function isFolded(length: number, hasSummary: boolean, isOption: boolean): boolean {
  if (length > LONGEST_UNFOLDED) return hasSummary || isOption;
  return length > 0 && hasSummary && isOption;
}

export function Details({ contents, item, isOption = false }: ItemProps & { isOption?: boolean }): VNode {
  const { body = '', summary, affects = [] } = item;
  const facts = factsOf({ contents, item });
  const length = facts.reduce((sum, [, text]) => sum + text.length, body.length);
  const details = [
    splitBody(body).map(({ text, isPreformatted }) =>
      isPreformatted ? <TableOrCode>{text}</TableOrCode> : <Prose>{text}</Prose>,
    ),
    facts.map(([label, text]) => <TextFact label={label}>{text}</TextFact>),
  ];
  return (
    <>
      {isFolded(length, Boolean(summary?.trim()), isOption) ? (
        <details>
          <summary>Details</summary>
          {details}
        </details>
      ) : (
        details
      )}
      {affects.map(({ effect, decision, why }) => (
        <TextFact label={`${EFFECTS[effect]} an earlier decision`}>
          {lines(`“${decision.title}” (${decision.verdict})`, why)}
        </TextFact>
      ))}
      <Source contents={contents} item={item} />
    </>
  );
}

/** What was said of an item in the round before, and the author's reply. */
export function Earlier({ said = [], reply }: { said?: EarlierAnswer[]; reply?: string }): VNode | null {
  if (said.length === 0 && !reply?.trim()) return null;
  return (
    <div class="panel">
      {said.map(({ round, by, label, note }) => (
        <Fact label={`Round ${round}${by ? `, ${by}` : ''}: ${label}`}>
          <Text>{note}</Text>
        </Fact>
      ))}
      <TextFact label="The author's reply">{reply}</TextFact>
    </div>
  );
}

const DATE_TIME: Intl.DateTimeFormatOptions = {
  day: 'numeric',
  month: 'long',
  year: 'numeric',
  hour: 'numeric',
  minute: '2-digit',
  timeZoneName: 'short',
};

export function Approval({ item: { approval }, isExpired }: { item: FormItem; isExpired: boolean }): VNode | null {
  if (!approval) return null;
  const { action, scope, risk, expiresAt, preview } = approval;
  return (
    <div class="panel">
      <TextFact label="What would be done">{action}</TextFact>
      <TextFact label="What it affects">{scope}</TextFact>
      {preview?.trim() && (
        <Fact label="Preview">
          <Code>{preview}</Code>
        </Fact>
      )}
      <Fact label="Risk">
        <p class={`risk ${risk}`}>{risk}</p>
      </Fact>
      <TextFact label={isExpired ? 'Expired, so it can no longer be approved' : 'Expires'}>
        {new Date(parseDateTime(expiresAt)).toLocaleString('en-GB', DATE_TIME)}
      </TextFact>
    </div>
  );
}
