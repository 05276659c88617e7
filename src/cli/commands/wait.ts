import { setTimeout as sleep } from 'node:timers/promises';
import { foldConversation } from '../../bot/conversation/fold.js';
import { ForgeFailure, isHostFault } from '../../forge/failure.js';
import { COMMENT_PREFIX, type PullGlance } from '../../forge/forge.js';
import { errorReport } from '../../gate/assess.js';
import { describeWait } from '../../gate/checks/fail-on.js';
import { type Turn, turnOfReport } from '../../gate/turn.js';
import { renderTerminalText } from '../../render/terminal.js';
import { terminalPullRequestView } from '../../render/views.js';
import { memoise } from '../../support/collections.js';
import { explain, Refusal } from '../../support/refusal.js';
import { withSecretsMasked } from '../../support/secrets.js';
import { plural, quote, visible } from '../../support/text.js';
import { askGit } from '../disk/git.js';
import { EXIT, jsonText, tell, wantsColour } from '../output.js';
import { findPull, type PullAddress } from '../remote/find-pull.js';
import { ForeignReport, type LivePull, type PullOptions, readLivePull } from '../remote/read-pull.js';
import { listAuthorSteps } from './wait-steps.js';

interface WaitOptions extends PullOptions {
  format: 'text' | 'json';
  interval: string;
  timeout: string;
}

/** Before anyone's turn can be told, the host must show the last push, and the bot must check it. */
type NextToAct = Turn | 'host' | 'bot';

/** Polls that may fail before the server has ever answered. By then its address is more likely wrong than down. */
const MOST_FIRST_FAILURES = 3;
const LONGEST_SECONDS = 7 * 24 * 3600;

function parseSeconds(flag: string, text: string, least: number): number {
  const seconds = /^\d*\.?\d+$/.test(text) ? Number(text) : Number.NaN;
  if (seconds >= least && seconds <= LONGEST_SECONDS) return seconds * 1000;
  throw new Refusal(
    `${flag}: ${quote(text)} is not allowed. Give a number of seconds from ${least} to ${LONGEST_SECONDS}, such as 30.`,
  );
}

/** Whether the host still gives a commit that this checkout has since pushed over. */
function isBeforeOwnPush(head: string): boolean {
  const pushed = askGit('.', 'rev-parse', '--symbolic-full-name', '@{push}');
  const [latest, ...earlier] = pushed ? askGit('.', 'rev-list', '--walk-reflogs', pushed, '--').split('\n') : [];
  return latest !== head && earlier.includes(head);
}

/** The turn that the bot's last run recorded comes first, since its workflow may have settings that are not known here. */
function findTurn({ pull, report, settings }: LivePull): NextToAct {
  if (isBeforeOwnPush(pull.head)) return 'host';
  const { lastRun } = foldConversation(pull, settings).state;
  if (!lastRun) return turnOfReport(report);
  return lastRun.head === pull.head ? lastRun.turn : 'bot';
}

/** Compares everything that can change whose turn it is. People's comments count once the bot has replied, or has changed its report. */
function hasChanged({ pull, settings }: LivePull, now: PullGlance): boolean {
  if (now.open !== pull.open || now.head !== pull.head || now.tip !== pull.tip) return true;
  const known = new Set(pull.comments.map(({ body }) => body));
  const bodies = now.comments.map(({ body }) => body).filter((body) => body.startsWith(COMMENT_PREFIX));
  const { report } = foldConversation(pull, settings);
  return bodies.some((body) => !known.has(body)) || (report !== undefined && !bodies.includes(report.body));
}

/** Whether polling again may help. A report stops being foreign once its author has set the new commit's status. */
function isWorthRetrying(thrown: unknown): boolean {
  return thrown instanceof ForeignReport || isHostFault(thrown);
}

function describeTurn(turn: NextToAct, { pull, report }: LivePull): string {
  if (turn === 'host') return 'the pull request to show your last push';
  if (turn === 'bot')
    return `the bot to check commit ${pull.head.slice(0, 7)}. If no run has started, comment "/rounds check"`;
  if (turn === 'maintainer') return 'a maintainer to choose among the answers';
  const awaited = report.reviews.filter(({ waitingFor }) => waitingFor).map(describeWait);
  return awaited.length ? [...new Set(awaited)].join(' and ') : 'a reviewer to answer';
}

/** Reads the pull request, and assesses it again only if something has changed. */
function pullWatcher(options: WaitOptions): () => Promise<LivePull> {
  let address: PullAddress | undefined;
  let live: LivePull | undefined;
  return async () => {
    address ??= await findPull(options.pr);
    if (!live || hasChanged(live, await live.forge.glanceAtPull(address.number)))
      live = await readLivePull(options, address);
    const { open, merged, number } = live.pull;
    if (!open)
      throw new Refusal(`Pull request ${number} is ${merged ? 'merged' : 'closed'}, so there is nothing to wait for.`);
    return live;
  };
}

async function waitForTurn(options: WaitOptions): Promise<{ live: LivePull; turn: NextToAct }> {
  const interval = parseSeconds('--interval', options.interval, 0.01);
  const deadline = Date.now() + parseSeconds('--timeout', options.timeout, 0);
  const poll = pullWatcher(options);
  const tellOnce = memoise(tell);
  let live: LivePull | undefined;

  for (let polls = 1; ; polls++) {
    live = await poll().catch((thrown: unknown) => {
      const isHopeless = Date.now() >= deadline || (polls >= MOST_FIRST_FAILURES && thrown instanceof ForgeFailure);
      if (!isWorthRetrying(thrown) || (!live && isHopeless)) throw thrown;
      tellOnce(`Trying again. ${explain(thrown)}`);
      return live;
    });
    if (live) {
      const turn = findTurn(live);
      if (turn === 'author' || turn === 'nobody' || Date.now() >= deadline) return { live, turn };
      tellOnce(`Waiting for ${describeTurn(turn, live)}.`);
    }
    await sleep(Math.max(0, Math.min(interval, deadline - Date.now())));
  }
}

export async function wait(options: WaitOptions): Promise<void> {
  const isJson = options.format === 'json';
  const { live, turn } = await waitForTurn(options).catch((thrown: unknown) => {
    // A program that reads the JSON gets a report even now.
    if (isJson) process.stdout.write(jsonText(errorReport(explain(thrown))));
    throw thrown;
  });
  if (isJson) process.stdout.write(jsonText(withSecretsMasked(live.report)));
  if (turn !== 'author' && turn !== 'nobody') {
    tell(
      `Time is up after ${plural(Number(options.timeout), 'second')}. Still waiting for ${describeTurn(turn, live)}.`,
    );
    process.exitCode = EXIT.timeIsUp;
    return;
  }
  const steps = listAuthorSteps(live, turn, options);
  if (isJson) for (const line of steps) tell(line);
  else {
    const view = { ...terminalPullRequestView(live.pull.head), isForAuthor: true };
    const report = renderTerminalText(live.report, view, wantsColour());
    process.stdout.write(`${report}\n${steps.map(visible).join('\n')}\n`);
  }
}
