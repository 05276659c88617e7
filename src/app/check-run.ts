import type { PostedCommand } from '../bot/conversation/conversation.js';
import type { RunResult } from '../bot/run-result.js';
import type { Task } from '../bot/task.js';
import type { CheckRun } from '../forge/github/app.js';
import { buildAnnotations } from '../render/annotations.js';
import { copyNamesOf } from '../render/copy-names.js';
import { statusDescriptionOf } from '../render/headline.js';
import { renderMarkdown, SUMMARY_LIMIT } from '../render/markdown.js';
import { pullRequestView } from '../render/views.js';
import type { Report } from '../report/schema.js';
import { sha256 } from '../support/canonical.js';
import { narrow, shorten } from '../support/text.js';
import type { Press } from './job.js';

const MOST = { summaryBytes: 65_535, annotations: 50, buttons: 3, label: 20, description: 40 };
const CODE_LENGTH = 16;

/**
 * Buttons for all copies and for the first ones of the first review that waits for a choice. An identifier is a code and
 * the number of receipts so far: a press carries no time, and one that is delivered late must not undo a later command.
 */
function buttonsFor({ findings, reviews }: Report, receipts: number): CheckRun['actions'] {
  const undecided = findings.find(({ code }) => code === 'copies-agree')?.review;
  const { copies = [], allCode } = reviews.find(({ id }) => id === undecided) ?? {};
  const names = copyNamesOf(copies);
  const forAll = allCode
    ? [{ label: 'Let all copies count', description: 'Every answer counts, side by side', code: allCode }]
    : [];
  const forEach = copies
    .filter(({ choosable }) => choosable)
    .map(({ letter, code, dropped, paths: [path = ''] }) => ({
      label: shorten(narrow(`Choose ${names.isPerson(letter) ? names.of(letter) : letter}`), MOST.label),
      description: `${narrow(path)}${dropped ? ' (replaced)' : ''}`.slice(-MOST.description),
      code,
    }));
  return [...forAll, ...forEach]
    .slice(0, MOST.buttons)
    .map(({ code, ...button }) => ({ ...button, identifier: code + receipts.toString(36) }));
}

export function commandOf({ id, identifier, login, byBot }: Press): PostedCommand {
  return {
    id: `button-${sha256(id).slice(0, 16)}`,
    command: { verb: 'choose', argument: identifier.slice(0, CODE_LENGTH) },
    author: login,
    byBot,
    edited: false,
    receiptsSeen: Number.parseInt(identifier.slice(CODE_LENGTH), 36),
  };
}

/** `external_id` says what was checked, since GitHub names no pull request for a fork's commit. */
export function taskOfCheckRun(externalId: string, head: string): Task {
  const [, number, ref, base] =
    /^v1 \w+ (?:pull (\d+)|group ((?:refs\/heads\/)?gh-readonly-queue\/(.+)\/[^/]+))$/.exec(externalId) ?? [];
  if (number) return { kind: 'pull', number: Number(number) };
  return ref && base ? { kind: 'group', head, ref, base } : { kind: 'head', head };
}

export function buildCheckRun(
  { report, number, commentUrl, heldBy, receipts = 0 }: RunResult,
  head: string,
  task: Task,
  context: string,
  repositoryUrl: string,
): CheckRun {
  const annotations = buildAnnotations(report)
    .slice(0, MOST.annotations)
    .map(({ level, title, message, path, line }) => ({
      path,
      start_line: line,
      end_line: line,
      annotation_level: level === 'error' ? ('failure' as const) : level,
      title,
      message,
    }));
  const limit = { ...SUMMARY_LIMIT, size: MOST.summaryBytes };
  const summary = renderMarkdown(report, pullRequestView(repositoryUrl, head), limit);
  const content = {
    // A check and a status of one name would both have to pass.
    name: `${context} report`,
    head_sha: head,
    conclusion: report.gate === 'pass' && !heldBy ? ('success' as const) : ('failure' as const),
    details_url: commentUrl,
    output: { title: heldBy?.description ?? statusDescriptionOf(report), summary, annotations },
    actions: number ? buttonsFor(report, receipts) : [],
  };
  const subject = task.kind === 'group' ? `group ${task.ref}` : `pull ${number}`;
  return { ...content, external_id: `v1 ${sha256(JSON.stringify(content)).slice(0, 16)} ${subject}` };
}
