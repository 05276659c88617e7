import { orFailure } from '../../forge/failure.js';
import type { Quota, Status } from '../../forge/forge.js';
import { figure, plural } from '../../support/text.js';
import type { Bot } from '../bot.js';
import { writeStatus } from '../publish/status.js';
import type { Recheck } from './find.js';

/** About what one check takes of either quota. */
const CHECK_COST = 12;

/** For a check that costs more, and for whoever comments next. */
const SPARE = 40;

const MOST_NAMED = 50;

const NOT_RECHECKED =
  'The base branch changed, and the rate limit left no room to check again. Comment "/rounds check" once it has reset.';

/** How many of these can be checked, so that a request is still left for each stale green among the others. */
export function countAffordable({ rest, graphql }: Quota, rechecks: readonly Recheck[]): number {
  let greens = rechecks.filter(({ isStaleGreen }) => isStaleGreen).length;
  for (const [n, { isStaleGreen }] of rechecks.entries()) {
    if (isStaleGreen) greens--;
    const needed = (n + 1) * CHECK_COST + SPARE;
    if (needed + greens > rest || needed > graphql) return n;
  }
  return rechecks.length;
}

function named(rechecks: readonly Recheck[]): string {
  const numbers = rechecks
    .slice(0, MOST_NAMED)
    .map(({ task }) => task.number)
    .join(', ');
  return rechecks.length > MOST_NAMED ? `${numbers} and ${figure(rechecks.length - MOST_NAMED)} more` : numbers;
}

/** Gives the stale greens among these an error status, and says what is left. */
export async function leaveUnchecked(bot: Bot<'quota' | 'writeStatus'>, left: readonly Recheck[]): Promise<string> {
  const greens = left.filter(({ isStaleGreen }) => isStaleGreen);
  const status: Status = { state: 'error', description: NOT_RECHECKED, url: bot.fullReport?.url };
  const stillGreen: Recheck[] = [];
  for (const green of greens) {
    const written = bot.forge.quota().rest > 0 && (await orFailure(writeStatus(bot, green.task.head, status)));
    if (written !== 'written') stillGreen.push(green);
  }
  const turned = greens.length - stillGreen.length;
  return [
    `GitHub's rate limit is nearly used up, which leaves ${plural(left.length, 'pull request')} unchecked: ${named(left)}.`,
    turned > 0 && `Set an error status on ${figure(turned)} that had a green one.`,
    stillGreen.length > 0 && `Still green, and not to be merged before a check: ${named(stillGreen)}.`,
  ]
    .filter(Boolean)
    .join(' ');
}
