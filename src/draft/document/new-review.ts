import type { Nodes } from 'mdast';
import { type Hidden, linesOf } from '../../documents/markdown.js';
import { blocksText } from '../../documents/plain-text.js';
import type { SourceDocument } from '../../documents/source-document.js';
import { LONGEST } from '../../protocol/limits.js';
import type { VerdictSet } from '../../protocol/schemas/parts.js';
import type { Review } from '../../protocol/schemas/review.js';
import { groupBy, unlessEmpty } from '../../support/collections.js';
import { findSecretKinds } from '../../support/secrets.js';
import { findQuestions, findTitleSection, questionsUnder } from './find-questions.js';
import { type Asked, askAbout, leadIn } from './items.js';
import { findLeftOut, type LeftOut, startsWithin } from './left-out.js';
import { readOutline } from './outline.js';
import { cutAtWord, cutWithNotice } from './wording.js';

const VERDICTS: VerdictSet = {
  id: 'agreement',
  options: [
    { value: 'agree', label: 'Agree', tone: 'positive' },
    { value: 'partly-agree', label: 'Partly agree', tone: 'caution' },
    { value: 'disagree', label: 'Disagree', tone: 'negative' },
  ],
};

const MARK = /\((choose[ -]one\)|doubts\)|recommended ?[:)])/i;
const FRONT_MATTER_TITLE = /^title *[:=] *(["']?)(?![>|])(\S.*?)\1 *$/m;

interface DocumentProblem {
  line: number;
  severity: 'error' | 'warning';
  message: string;
}

const NO_TEXT: DocumentProblem = { line: 1, severity: 'error', message: 'The document has no text to ask about.' };

export interface NewReview {
  review: Review & { ask?: string };
  asked: Asked[];
  leftOut: LeftOut[];
  hidden: Hidden[];
  /** The review must not be written if one is an error. */
  problems: DocumentProblem[];
  isOutline: boolean;
}

interface NewReviewOptions {
  id: string;
  /** Where the repository has the document. Without it, no item gets a `ref`. */
  path?: string;
  from?: readonly string[];
}

/** Looks at the text as the review would hold it, since Markdown's escapes can hide these in the document. */
function findUnfitText(node: Nodes, isShown: (node: Nodes) => boolean): DocumentProblem[] {
  const isLeaf = ['paragraph', 'heading', 'tableCell'].includes(node.type);
  if ('children' in node && !isLeaf) return node.children.flatMap((child) => findUnfitText(child, isShown));
  const lines = isShown(node) ? blocksText([node]).split('\n') : [];
  return lines.flatMap((text, n) =>
    [
      ...(text.includes('[[fill in:') ? ['A "[[fill in:" marker is left. Write the text in its place.'] : []),
      ...findSecretKinds(text).map(
        (kind) => `This holds what looks like ${kind}. Take it out, and revoke it if it is real.`,
      ),
    ].map((message): DocumentProblem => ({ line: linesOf(node).first + n, severity: 'error', message })),
  );
}

function findIdleMarks(asked: readonly Asked[]): DocumentProblem[] {
  const message =
    'A mark in brackets has no effect here. "(choose one)" must end a heading with two or more options below it, "(doubts)" any heading, and "(recommended: why)" the title of one option.';
  return asked
    .filter(
      ({ item, part, section }) =>
        MARK.test(item.title) || (!section?.mode && /\(choose[ -]one\)$/i.test(part.parent?.title ?? '')),
    )
    .map(({ part }) => ({ line: part.lines.first, severity: 'warning', message }));
}

function hasText({ tree }: SourceDocument): boolean {
  return /\S/.test(blocksText(tree.children).replace(/^[\s>|-]+$|^\d+\.$/gm, ''));
}

export function reviewFromDocument(document: SourceDocument, { id, path, from = [] }: NewReviewOptions): NewReview {
  const { whole, tree, hidden, frontMatter = '' } = document;
  const outline = from.length ? undefined : readOutline(document);
  const selection = outline ?? (from.length ? questionsUnder(from, document) : findQuestions(document));
  const asked = askAbout(selection, document, outline ? undefined : path);

  const titleSection = findTitleSection(whole);
  const title = titleSection?.title ?? FRONT_MATTER_TITLE.exec(frontMatter)?.[2] ?? id;
  // Lines such as "Date: 2024-05-01" say nothing to a reviewer.
  const ask = leadIn(titleSection ?? whole, selection.parts).filter(
    (paragraph) => outline || /[.?!。？！]\W?$/.test(blocksText([paragraph])),
  );
  const sections = [...new Set(asked.flatMap(({ section }) => section ?? []))];

  const descriptions = [...groupBy(asked, ({ part }) => part.parent)].flatMap(([heading, members]) => {
    const parts = members.map(({ part }) => part);
    return heading && members[0].section?.description ? leadIn(heading, parts) : [];
  });
  const isShown = startsWithin([
    ...selection.parts.map(({ lines }) => lines),
    ...selection.optionLists.flatMap(({ lines }) => lines),
    ...[...ask, ...descriptions, ...(titleSection?.nodes.slice(0, 1) ?? [])].map(linesOf),
  ]);
  return {
    review: {
      protocol: 'letmeshowyousomething/review',
      schemaVersion: 1,
      id,
      title: cutAtWord(title, LONGEST.reviewTitle),
      ask: cutWithNotice(blocksText(ask), LONGEST.ask) || undefined,
      verdictSet: VERDICTS,
      sections: unlessEmpty(sections),
      items: asked.map(({ item }) => item),
    },
    asked,
    leftOut: findLeftOut(whole, isShown),
    hidden,
    problems: [
      ...(hasText(document) ? [] : [NO_TEXT]),
      ...findUnfitText(tree, (node) => isShown(node) || node.type === 'heading'),
      ...findIdleMarks(asked),
    ],
    isOutline: outline !== undefined,
  };
}
