import type { Answer } from '../protocol/answers.js';
import { answersOf, isOverruled } from '../protocol/answers.js';
import type { Round } from '../rounds/chain.js';
import type { ComparedAnswer } from '../rounds/comparison.js';
import type { Copy } from '../rounds/copies.js';
import { letterAmong } from '../rounds/copies.js';
import type { Difference, Side } from '../rounds/differences.js';
import { differencesOf } from '../rounds/differences.js';
import { memoise } from '../support/collections.js';
import { quote } from '../support/text.js';
import { placeIn } from './entries.js';
import type { DifferenceReport, Place, SideReport } from './schema.js';

type Said = Omit<SideReport, 'copies'>;

/** How a kind of answer reads in the differences. */
interface Wording {
  /** For a copy that does not have it. */
  absent: string;
  /** The default is its label and note. */
  said?: (answer: ComparedAnswer) => Said;
  /** How a copy put the question, for the rare difference that is not in the answer. */
  asked?: (answer: ComparedAnswer['original']) => string;
}

function labelAndNote({ original, said }: ComparedAnswer): Said {
  return { label: original.label, note: said.note || null };
}

function verdictSaid({ kind, id, original: { label, standing, pick }, said }: ComparedAnswer): Said {
  const texts = { note: said.note || null, body: said.body || undefined };
  if (standing === 'nothing') return { label: pick?.itemId === id ? 'picked' : 'not picked', ...texts };
  return { label: kind === 'added' && !said.verdict ? 'raised this' : label, kind: standing, ...texts };
}

function pickSaid({ original: { label, pick }, said }: ComparedAnswer): Said {
  const against = pick && isOverruled(pick) ? ', against the recommendation' : '';
  return { label: said.verdict ? said.body + against : label, note: null };
}

function responseAsked({ approval, question }: ComparedAnswer['original']): string {
  if (approval) return `as an approval of ${Object.values(approval).map(quote).join(', ')}`;
  return question?.sectionKind ? 'as a doubt' : 'as an ordinary item';
}

const WORDING: Record<ComparedAnswer['kind'], Wording> = {
  verdicts: { absent: 'none' },
  response: { absent: 'not in this copy', said: verdictSaid, asked: responseAsked },
  choice: {
    absent: 'not in this copy',
    said: pickSaid,
    asked: ({ pick }) => `recommending ${quote(pick?.recommended?.title ?? 'nothing')}`,
  },
  added: { absent: 'did not raise this', said: verdictSaid },
  layer: { absent: 'not judged', said: verdictSaid, asked: ({ question }) => `in the layer ${question?.layer}` },
  request: { absent: 'no request' },
  comment: { absent: 'no comment' },
  proposal: { absent: 'no proposal', asked: ({ question }) => `as proposal ${Number(question?.position) + 1}` },
  picture: { absent: 'no such picture' },
};

function isConflict({ sides }: Difference): boolean {
  const given = sides.flatMap(({ answer }) =>
    answer?.said.verdict ? `${answer.original.standing} ${answer.said.verdict}` : [],
  );
  return new Set(given).size > 1;
}

/** Copies are compared without the review, which alone knows for certain that an item is an option of a pick. */
function inLightOf(answers: readonly Answer[], answer: ComparedAnswer): ComparedAnswer {
  const original = answer.kind === 'response' && answers[Number(answer.original.at[1])];
  return original ? { ...answer, original } : answer;
}

function differenceReportOf(
  difference: Difference,
  all: readonly Copy[],
  place: Place,
  answersIn: (copy: Copy) => readonly Answer[],
): DifferenceReport {
  const { subject, sides, onlyIds } = difference;
  const { absent, said = labelAndNote, asked } = WORDING[subject.kind];
  const varies = memoise(
    (part: 'title' | 'asked') => new Set(sides.flatMap(({ answer }) => answer?.[part] ?? [])).size > 1,
  );
  const sideOf = ({ copies: group, answer }: Side): SideReport => {
    const copies = group.map((copy) => letterAmong(all, copy));
    if (!answer) return { copies, label: absent, note: null, absent: true };
    const { label, ...rest } = said(inLightOf(answersIn(group[0]), answer));
    const remarks = [
      varies('title') && `worded ${quote(answer.title)}`,
      varies('asked') && asked?.(answer.original),
      onlyIds && `with the id ${answer.id}`,
    ];
    return { copies, label: [label, ...remarks.filter(Boolean)].join(', '), ...rest };
  };
  return {
    id: subject.id,
    title: subject.title || subject.original.title,
    about: subject.kind,
    conflict: isConflict(difference),
    ...place,
    sides: sides.map(sideOf),
  };
}

/** In the first copy that has the answer. */
function placeOf({ subject, sides }: Difference): Place {
  const [{ document, origin }] = (sides.find(({ answer }) => answer === subject) ?? sides[0]).copies;
  return document ? placeIn(document, subject.original.at) : { path: origin.path, line: 1, commit: origin.commit };
}

export function differenceReportsOf(round: Round): DifferenceReport[] {
  const { copies, overLimit } = round.competing();
  const answersIn = memoise(({ document }: Copy) =>
    document ? answersOf(document.feedback, round.questions?.review) : [],
  );
  return differencesOf(overLimit ? [] : copies).map((difference) =>
    differenceReportOf(difference, copies, placeOf(difference), answersIn),
  );
}
