import type { Conversation, Deferral, GivenAnswers } from '../../gate/conversation.js';
import { isSamePerson } from '../../gate/conversation.js';
import type { ChoiceFile } from '../../protocol/schemas/choice.js';
import { choiceFileOf } from '../../rounds/choice-file.js';
import { ALL, type Decision, losersOf } from '../../rounds/competing-copies.js';
import type { SeenCopy } from '../../rounds/copies.js';
import { formatDateTime } from '../../support/date-time.js';
import type { Receipt } from './markers.js';

export interface PostedReceipt {
  /** The id of its command. */
  command: string;
  /** Receipts count in the order of their commands, however late one was answered. */
  order: number;
  receipt: Receipt | 'damaged';
  edited: boolean;
  url?: string;
  pull: number;
  /** Who gave the command, as the host shows them now. Missing where its comment is gone. */
  author?: { login: string; account?: number };
  /** When it was posted. A receipt of the first release has no other time. */
  postedAt?: number;
  /** For a merged pull request: the later ones that it has been told of, because they change a choice made in it. */
  laterPulls?: number[];
}

export function isChoice(receipt: Receipt): receipt is Extract<Receipt, { kind: 'choose' | 'choose-all' }> {
  return receipt.kind === 'choose' || receipt.kind === 'choose-all';
}

/** The reviews whose choice it makes or takes back. */
export function reviewsOf(receipt: Receipt): string[] {
  if (isChoice(receipt)) return [receipt.review];
  return receipt.kind === 'reopen' ? receipt.reviews : [];
}

/** The latest receipt for each review. One that cannot be read may have been about any review, so it undoes all before it. */
export function latestReceipts(
  receipts: readonly PostedReceipt[],
  before: ReadonlyMap<string, PostedReceipt> = new Map(),
): Map<string, PostedReceipt> {
  const latest = new Map(before);
  for (const posted of receipts.toSorted((a, b) => a.order - b.order || Number(a.edited) - Number(b.edited))) {
    for (const review of posted.receipt === 'damaged' ? [...latest.keys()] : reviewsOf(posted.receipt))
      latest.set(review, posted);
  }
  return latest;
}

function decisionOf({ receipt, edited, url, postedAt }: PostedReceipt): Decision {
  if (edited || receipt === 'damaged') return { kind: 'edited', url };
  const { by, at = postedAt === undefined ? undefined : formatDateTime(postedAt) } = receipt;
  if (!isChoice(receipt)) return { kind: 'reopened', by, url, at };
  const choice = { kind: 'chosen' as const, reason: receipt.reason, by, url, at };
  if (receipt.kind === 'choose') return { ...choice, chosen: receipt.chosen, seen: receipt.seen };
  const { copies, questions, isPartial } = receipt;
  return { ...choice, chosen: ALL, seen: copies.map(({ digest }) => digest), questions, isPartial };
}

/** What a choice file may say: each valid receipt of a choice, even one that has been overruled since. */
function receiptedChoices(receipts: readonly PostedReceipt[]): ChoiceFile[] {
  return receipts.flatMap((posted) => {
    const [{ receipt }, decision] = [posted, decisionOf(posted)];
    if (receipt === 'damaged' || !isChoice(receipt) || decision.kind !== 'chosen') return [];
    return choiceFileOf(receipt.review, decision) ?? [];
  });
}

/** A pull request's own receipts come before those of others. */
function decisionsOf(own: readonly PostedReceipt[], earlier: readonly PostedReceipt[]): Map<string, Decision> {
  const latest = [...latestReceipts(own, latestReceipts(earlier))];
  const isOwn = new Set(own);
  return new Map(
    latest.map(([review, posted]) => [review, { ...decisionOf(posted), isInherited: !isOwn.has(posted) }]),
  );
}

/** The copies that the receipts choose. They are remembered even if the report comment is deleted. */
export function chosenCopies(receipts: readonly PostedReceipt[]): SeenCopy[] {
  return [...latestReceipts(receipts).values()].flatMap(({ receipt, edited }) => {
    if (edited || receipt === 'damaged' || !isChoice(receipt)) return [];
    if (receipt.kind === 'choose-all') return receipt.copies.map((copy) => ({ review: receipt.review, ...copy }));
    const { review, chosen: digest, path, blob, commit } = receipt;
    return [{ review, digest, path, blob, commit }];
  });
}

/** A reopen takes back the deferrals before it in its pull request. So does a receipt that may have been one. */
function deferralsIn(receipts: readonly PostedReceipt[]): Deferral[] {
  const reopens = receipts.filter(({ receipt }) => receipt === 'damaged' || receipt.kind === 'reopen');
  return receipts.flatMap(({ receipt, edited, url, order, pull }) => {
    if (edited || receipt === 'damaged' || receipt.kind !== 'defer') return [];
    return reopens.some((reopen) => reopen.pull === pull && reopen.order > order) ? [] : [{ ...receipt, url }];
  });
}

type Given = GivenAnswers & { pull: number };

function addAnswers(
  all: Given[],
  receipt: Extract<Receipt, { kind: 'answer' }>,
  { edited, url, pull, author }: PostedReceipt,
): void {
  const { review, by, at, code, digest, file, asked, changed = [], hasChanged = false } = receipt;
  const login = author?.login.toLowerCase() ?? by;
  const person = { account: receipt.account ?? author?.account, logins: [by, login] };
  const before = all.find((given) => given.pull === pull && given.review === review && isSamePerson(given, person));
  const amends = before?.isWithdrawn ? undefined : before?.latest;
  const latest = { at, code, digest, amends, ...(!edited && { file, asked }) };
  const given: Given = {
    account: person.account ?? before?.account,
    logins: [...new Set([...(before?.logins ?? []), ...person.logins])],
    pull,
    review,
    by,
    login,
    url,
    latest,
    versions: [...(before?.versions ?? []), latest],
    changed: edited ? [] : changed,
    hasLostChanged: edited && hasChanged,
    isWithdrawn: false,
  };
  if (before) Object.assign(before, given);
  else all.push(given);
}

function withdraw(
  all: readonly Given[],
  { whose, account, review, kept = [] }: Extract<Receipt, { kind: 'withdraw' }>,
  pull: number,
): void {
  const isNamed = (given: Given): boolean => (review ? given.review === review : !kept.includes(given.review));
  for (const given of all)
    if (given.pull === pull && isNamed(given) && isSamePerson(given, { account, logins: [whose] }))
      given.isWithdrawn = true;
}

/** Each person's latest answers to each review. In a merge group, a receipt amends and withdraws within its own pull request. */
function givenAnswersIn(receipts: readonly PostedReceipt[]): GivenAnswers[] {
  const all: Given[] = [];
  for (const posted of receipts.toSorted((a, b) => a.order - b.order || Number(b.edited) - Number(a.edited))) {
    const { receipt, edited, pull } = posted;
    if (receipt === 'damaged') continue;
    if (receipt.kind === 'answer') addAnswers(all, receipt, posted);
    if (receipt.kind === 'withdraw' && !edited) withdraw(all, receipt, pull);
  }
  return all;
}

/** The receipts of the other pull requests that were read for this one. */
export interface OtherReceipts {
  /** Those of merged ones, and of those below in a stack. Their choices count. */
  earlier: readonly PostedReceipt[];
  /** Those of unmerged ones from the same branch. Their answers and withdrawals count. */
  fromBranch: readonly PostedReceipt[];
}

function settledIn({ earlier, fromBranch }: OtherReceipts): Set<string> {
  const decisions = [earlier, fromBranch].flatMap((receipts) => [...decisionsOf(receipts, []).values()]);
  return new Set([
    ...decisions.flatMap((decision) => (decision.kind === 'chosen' ? losersOf(decision) : [])),
    // Of these, the ones that were neither amended nor withdrawn are on the base branch.
    ...givenAnswersIn(earlier).flatMap(({ versions }) => versions.map(({ digest }) => digest)),
  ]);
}

/** What stands after a pull request's own receipts, and those of others. */
export function replayReceipts(own: readonly PostedReceipt[], others: OtherReceipts): Conversation {
  const { earlier, fromBranch } = others;
  return {
    decisions: decisionsOf(own, earlier),
    receiptedChoices: receiptedChoices([...own, ...earlier]),
    deferrals: deferralsIn(own),
    settledElsewhere: settledIn(others),
    answers: givenAnswersIn([...own, ...fromBranch]),
    unrecorded: [],
  };
}
