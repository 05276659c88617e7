import { type Static, type TSchema, Type } from '@sinclair/typebox';
import { approval, count, list, oneOf, optional, text, textOrNull } from '../protocol/schemas/parts.js';
import { section as testGapSection } from '../protocol/schemas/test-gaps.js';

// The one definition of the JSON report: its types, and the published schemas/report.v1.schema.json.
// Objects are open, because a later release may add fields to version 1.
const object = Type.Object;

function about<T extends TSchema>(description: string, shape: T): T {
  return { ...shape, description };
}

const ordinal = Type.Integer({ minimum: 1 });
const code = Type.String({ pattern: '^[0-9a-f]{16}$' });
const commit = optional(about('In a pull request: a commit at which the file can be viewed.', text()));
const place = { path: text(), line: ordinal, commit };
const letters = list(text());
const inCopies = optional(
  about('While copies are undecided, or all count: the letters of those that say so.', letters),
);
const standing = oneOf('negative', 'concern', 'unset', 'open', 'approval', 'settled');

const finding = object({
  code: about('Listed in docs/findings.md. A later release may add codes.', text()),
  severity: about('Any error blocks.', oneOf('error', 'warning')),
  ...place,
  column: ordinal,
  message: about('What is wrong and what to do, in one line.', text()),
  review: optional(about('The id of the review that it belongs to, where that is known.', text())),
});

const section = optional(
  about('The label of its section, where there are several and its title is unclear alone.', text()),
);

const saying = object({
  copy: about('The letter of the copy that says so.', text()),
  label: text(),
  kind: optional(standing),
  note: textOrNull(),
  body: optional(text()),
});

const entryFields = {
  id: text(),
  title: text(),
  section,
  diagram: optional(about('The id of the diagram that a mark is on.', text())),
  source: oneOf('response', 'added', 'layer', 'choice', 'comment', 'proposal'),
  verdict: optional(text()),
  label: about("What was answered, in the review's own words.", text()),
  note: about(
    'Word for word. Null if there is none, or if undecided copies have different notes: see differences. Where all copies count, said has every note.',
    textOrNull(),
  ),
  body: optional(text()),
  ref: optional(text()),
  ...place,
  since: optional(about('The round since which it has been open, if that is an earlier one.', ordinal)),
  reworded: optional(
    about('Its question has changed since. If it settled that, it is now a gap of the kind unset.', Type.Boolean()),
  ),
  choice: optional(
    about(
      'The choose-one section without a pick that this unset option belongs to.',
      object({ sectionId: text(), title: text() }),
    ),
  ),
  requests: optional(list(object({ kind: oneOf('example', 'explain'), note: textOrNull(), copies: inCopies }))),
  pictures: optional(about('The ids of the pictures attached to it.', list(text()))),
  approval: optional(object(approval.properties)),
  copies: inCopies,
  said: optional(about('Where all copies count: what each says on it. The entry is the worst of these.', list(saying))),
};

const entry = object({ ...entryFields, kind: standing });
const gap = object({ ...entryFields, kind: oneOf('negative', 'concern', 'unset') });

const speaker = {
  copy: about('The letter of the copy that says so.', text()),
  respondent: optional(about('A label from the file, not an identity.', text())),
};
const dissent = object({ ...entryFields, kind: standing, ...speaker });

const overruled = object({
  sectionId: text(),
  title: text(),
  picked: text(),
  recommended: text(),
  ...place,
  copies: inCopies,
});

const carried = object({
  id: text(),
  title: text(),
  section,
  kind: optional(about('The worst of the earlier answers that it takes up. Missing if they were settled.', standing)),
  fate: oneOf('raised', 'still-open', 'changed', 'asked-again'),
  earlier: object({ round: ordinal, label: text(), note: textOrNull() }),
  said: optional(
    about(
      'Where it takes up dissent, or all copies counted: what each reviewer had said on that point.',
      list(object({ round: ordinal, ...speaker, chosen: Type.Boolean(), label: text(), note: textOrNull() })),
    ),
  ),
  reply: textOrNull(),
  since: optional(about('The round since which it has been open. Missing if it was settled.', ordinal)),
  ...place,
});

const dropped = object({
  id: text(),
  title: text(),
  round: ordinal,
  code: text(),
  optional: optional(
    about(
      "It never blocks: a losing copy's comment or proposal, or dissent that is leaving the repository.",
      Type.Boolean(),
    ),
  ),
  label: text(),
  note: textOrNull(),
  ...place,
});

const copy = object({
  letter: text(),
  code: about('The argument of "/rounds choose".', code),
  digest: Type.String({ pattern: '^[0-9a-f]{64}$' }),
  paths: about('The files that hold it. For a replaced copy, where it was.', list(text(), { minItems: 1 })),
  chosen: about('It counts, and is not the only copy.', Type.Boolean()),
  dropped: about('It is overwritten or removed by this pull request.', Type.Boolean()),
  choosable: about('False where its content is gone, or the review has too many copies.', Type.Boolean()),
  commit,
  blob: optional(text()),
  respondent: optional(about('A label from the file, not an identity.', text())),
  name: optional(about("The respondent's name alone, or else their role.", text())),
  people: optional(about('Where several people gave these same answers: their names.', list(text()))),
  respondedAt: optional(text()),
  tally: optional(
    about('How many items got each verdict. Unanswered ones come last.', list(object({ label: text(), count }))),
  ),
  unansweredQuestions: optional(
    about('It comes with tally, in which a skipped pick counts once for each option.', count),
  ),
  completes: optional(about('The letters of the copies to which it only adds answers.', letters)),
  restore: optional(about('The shell command that brings a replaced copy back, where another copy stays.', text())),
  keep: optional(
    about('For a replaced copy that was not chosen: the shell command that keeps it beside the others.', text()),
  ),
});

const side = object({
  copies: letters,
  label: text(),
  kind: optional(standing),
  note: textOrNull(),
  body: optional(text()),
  absent: optional(about('These copies do not mention it.', Type.Boolean())),
});
const difference = object({
  id: text(),
  title: text(),
  about: oneOf('verdicts', 'response', 'added', 'layer', 'choice', 'request', 'comment', 'proposal', 'picture'),
  conflict: about(
    'Copies give different verdicts, or pick different options. Leaving it unanswered is no conflict.',
    Type.Boolean(),
  ),
  ...place,
  sides: list(side),
});

const questionFields = {
  id: about('For a choose-one section, its id.', text()),
  title: text(),
  number: optional(about('Missing for an added item, or without the review.', ordinal)),
};
const conflict = object({ ...questionFields, ...place, said: list(saying) });
const questionChoice = object({
  ...questionFields,
  copy: about('The letter of the copy whose answer counts.', text()),
  by: text(),
  reason: text(),
});

const drawn = {
  label: optional(text()),
  marks: about(
    "The ids of the marks on it. Where all copies count, each follows its first copy's letter and a space.",
    list(text()),
  ),
};
const markedDiagram = object({
  id: text(),
  title: text(),
  boxes: list(object({ id: text(), kind: text(), ...drawn })),
  arrows: list(object({ from: text(), to: text(), ...drawn })),
});

const receipt = { by: optional(text()), url: optional(text()) };

const blockingAnswer = object({
  failOn: about('The word in fail-on that names it.', text()),
  id: text(),
  title: text(),
  key: about('Stands for this answer, word for word, in the receipt of a deferral.', text()),
  ...place,
});
const deferral = object({
  by: text(),
  reason: text(),
  at: text(),
  url: optional(text()),
  answers: list(blockingAnswer),
});

const wording = {
  id: text(),
  title: text(),
  summary: optional(text()),
  details: optional(about('Its body, fields and examples, a text for each.', list(text()))),
  ref: optional(about('Where it comes from. A ref to a document has the lines on which its text now stands.', text())),
  approval: optional(object(approval.properties)),
};
const option = object({
  letter: text(),
  ...wording,
  recommended: optional(about('It is the recommended option.', object({ why: optional(text()) }))),
});
const question = object({
  number: about('What a line of "/rounds answer" starts with.', ordinal),
  ...wording,
  sectionId: optional(text()),
  options: optional(about('For a choose-one section, whose id and label the question has.', list(option))),
});
const questionnaire = object({
  ...place,
  ask: optional(text()),
  intro: optional(text()),
  afterwards: optional(text()),
  brief: optional(about("The review's brief, a text for each part.", list(text()))),
  verdicts: list(object({ value: text(), label: text(), tone: text() })),
  allowAddedItems: Type.Boolean(),
  hasDrawings: about('The review has screens or diagrams, which only its page shows.', Type.Boolean()),
  sections: list(object({ id: text(), label: text(), description: optional(text()), doubts: Type.Boolean() })),
  questions: list(question),
});

const historyRound = object({
  id: text(),
  title: text(),
  round: ordinal,
  total: count,
  answered: count,
  respondent: speaker.respondent,
  respondedAt: optional(text()),
  ...place,
  gaps: list(gap),
  overruled: list(overruled),
  open: list(entry),
  requests: list(entry),
  added: list(entry),
  marks: list(entry),
  approvals: list(entry),
  settled: list(entry),
});

const review = object({
  id: text(),
  title: text(),
  round: ordinal,
  state: oneOf('awaiting', 'invalid', 'undecided', 'open', 'settled'),
  turn: about('Who must act next on this round.', oneOf('author', 'maintainer', 'reviewer', 'nobody')),
  continues: optional(text()),
  newest: about('No round continues it. fail-on and the totals look at these rounds alone.', Type.Boolean()),
  total: about('The number of items asked.', count),
  answered: about('Those that are not left unset. A pick answers all the options of its section.', count),
  questionCount: optional(about('The number of questions. A choose-one section is one.', count)),
  doubts: optional(about('The ids of the items that are doubts of the author.', list(text()))),
  gaps: about('Negative answers, then real concerns, then unanswered items.', list(gap)),
  overruled: list(overruled),
  open: about('Answers that are no gap and settle nothing. Each entry is in one list only.', list(entry)),
  requests: about('Otherwise settled items on which the reviewer asks for an example or an explanation.', list(entry)),
  added: about('Added items that are neither gaps nor open.', list(entry)),
  marks: about('Comments and proposals on diagrams.', list(entry)),
  diagrams: optional(about('The diagrams that have marks, as the review draws them.', list(markedDiagram))),
  approvals: about('Approved or declined. Never permission.', list(entry)),
  settled: list(entry),
  dissent: about('What the copies that were not chosen say and the chosen one does not. Gaps first.', list(dissent)),
  carried: about('The items that take up something from an earlier round. Any other item is new.', list(carried)),
  dropped: about('On a newest round: what earlier rounds left open and no later one has carried.', list(dropped)),
  history: optional(
    about(
      "On a newest round: the earlier rounds whose answers are only in a page's HISTORY, latest first. They decide nothing.",
      list(historyRound),
    ),
  ),
  blocking: optional(about('The answers that fail-on blocks on.', list(blockingAnswer))),
  deferrable: optional(about('What a maintainer may defer whatever fail-on says.', list(blockingAnswer))),
  deferred: optional(
    about('Those that would block, had a maintainer not deferred them. They stay in their lists.', list(deferral)),
  ),
  answerCode: optional(about('The argument of "/rounds answer". Missing once a later round continues it.', code)),
  questionnaire: optional(about('What a reviewer is asked. It comes with answerCode.', questionnaire)),
  copies: list(copy),
  differences: list(difference),
  conflicts: optional(about('Unless one copy counts alone: the conflicts that nobody has chosen on.', list(conflict))),
  allCount: optional(about('All copies count, by a choice or by choose-when.', Type.Boolean())),
  allCode: optional(about('A code for "/rounds choose all". Missing where that would be refused.', code)),
  questionChoices: optional(about('The choices by question, even while conflicts are left.', list(questionChoice))),
  answeredBy: optional(about('Who has answered, where several people have or are asked to.', list(text()))),
  waitingFor: optional(
    about('While it waits for people: the logins in "reviewers" that have not answered.', list(text())),
  ),
  peopleMissing: optional(about('With waitingFor: how many more people must answer.', ordinal)),
  filesByOthers: optional(about('With waitingFor: the files that name nobody in "reviewers".', list(text()))),
  choice: optional(
    about('The choice that stands.', object({ ...receipt, at: optional(text()), reason: optional(text()) })),
  ),
  lapsed: optional(
    about(
      'Why an earlier choice does not.',
      object({ ...receipt, why: oneOf('new-answers', 'chosen-copy-gone', 'reopened', 'edited') }),
    ),
  ),
});

export const schema = object(
  {
    version: Type.Literal(1),
    gate: oneOf('pass', 'blocked', 'error'),
    error: optional(about('With the gate "error": why the run could not judge.', text())),
    findings: about('Errors first.', list(finding)),
    reviews: about('Every round of the chains in scope, each chain from its newest round back.', list(review)),
    uncommitted: optional(
      about(
        'Answers by comment whose file is not in the branch. `url` is their receipt.',
        list(
          object({
            review: text(),
            by: text(),
            path: text(),
            url: optional(text()),
            state: oneOf('uncommitted', 'receipt-lost', 'review-changed', 'holds-secret'),
          }),
        ),
      ),
    ),
    deferCode: optional(
      about(
        'In a pull request that fail-on blocks, or that waits for more people: the argument of "/rounds defer".',
        text(),
      ),
    ),
    testGaps: optional(
      about(
        'One entry for each test-gap report read and each stack scanned. Missing where neither is in use.',
        list(testGapSection),
      ),
    ),
  },
  { $schema: 'http://json-schema.org/draft-07/schema#', title: 'review-rounds report, version 1' },
);

export type Report = Static<typeof schema>;
export type ReportFinding = Static<typeof finding>;
export type ReviewReport = Static<typeof review>;
/** A turn depends on the findings, some of which are worked out from this. */
export type ReviewWithoutTurn = Omit<ReviewReport, 'turn'>;
export type Questionnaire = Static<typeof questionnaire>;
export type QuestionReport = Static<typeof question>;
export type OptionReport = Static<typeof option>;
export type Wording = Pick<QuestionReport, keyof typeof wording>;
export type HistoryRound = Static<typeof historyRound>;
export type Entry = Static<typeof entry>;
export type BlockingAnswer = Static<typeof blockingAnswer>;
export type MarkedDiagram = Static<typeof markedDiagram>;
export type Gap = Static<typeof gap>;
export type DissentEntry = Static<typeof dissent>;
export type Overruled = Static<typeof overruled>;
export type CarriedEntry = Static<typeof carried>;
export type EarlierAnswer = NonNullable<CarriedEntry['said']>[number];
export type DroppedEntry = Static<typeof dropped>;
export type CopyReport = Static<typeof copy>;
export type DifferenceReport = Static<typeof difference>;
export type SideReport = Static<typeof side>;
export type Saying = Static<typeof saying>;
export type ConflictReport = Static<typeof conflict>;
export type QuestionChoiceReport = Static<typeof questionChoice>;
export type Place = Pick<Entry, keyof typeof place>;
