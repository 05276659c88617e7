import * as v from 'valibot';
import { parse } from 'yaml';
import type { Tree } from '../../forge/tree.js';
import { choiceDocumentsIn } from '../../gate/files.js';
import type { Document } from '../../protocol/document.js';
import { FILE_START } from '../../protocol/finding.js';
import { MIB } from '../../protocol/limits.js';
import { readDocument } from '../../protocol/read.js';
import { hasChatFileName, isChatFile } from '../../protocol/reading/ownership.js';
import { asJsonPath, nearbyTest, pathTestsFor, withinNearbyLimits } from '../../settings/candidates.js';
import { type Settings, settingsFrom } from '../../settings/settings.js';
import { decode } from '../../support/decode.js';
import type { Bot, PlanContext } from '../bot.js';
import type { ListedFile } from './listed-files.js';

const NOT_INCLUDED =
  'This file holds answers, but "include" does not match it, so they are not checked. Widen "include", or add the file to "exclude" if that is meant.';

/** Whether the default settings would look at a path, be it only as a page in a folder of reviews. */
export function countsByDefault({ isDefaultCandidate, mayBeNearby }: PlanContext, path: string): boolean {
  return isDefaultCandidate(path) || (mayBeNearby(path) && isDefaultCandidate(asJsonPath(path)));
}

export function isChatFileOutsideInclude({ isCandidate }: PlanContext, path: string): boolean {
  return hasChatFileName(path) && !isCandidate(path);
}

/** Answers by comment count whatever `include` says, unless their review is not among ours: another set-up has it. */
export function ownAnswersTest(bot: PlanContext, documents: readonly Document[]): (document: Document) => boolean {
  const isOutside = ({ origin }: Document): boolean => isChatFileOutsideInclude(bot, origin.path);
  const reviews = new Set(documents.filter((document) => !isOutside(document)).map(({ reviewId }) => reviewId));
  return (document) => !isOutside(document) || reviews.has(document.reviewId);
}

const Step = v.object({ uses: v.optional(v.string(), ''), with: v.optional(v.record(v.string(), v.string()), {}) });
const Workflow = v.object({ jobs: v.record(v.string(), v.object({ steps: v.optional(v.array(Step), []) })) });

/** The settings of each step that runs this Action. A workflow that cannot be read has none. */
function setUpsIn(workflow: Uint8Array | undefined): Settings[] {
  if (!workflow) return [];
  try {
    const { jobs } = v.parse(Workflow, parse(decode(workflow).text, { schema: 'failsafe', logLevel: 'error' }));
    return Object.values(jobs)
      .flatMap(({ steps }) => steps)
      .filter((step) => /review-rounds/i.test(step.uses) || 'status-context' in step.with)
      .map((step) =>
        settingsFrom((name) => (['include', 'exclude', 'status-context'].includes(name) ? step.with[name] : undefined)),
      );
  } catch {
    return [];
  }
}

/** Whether a workflow in this tree checks a path under another status than ours. */
async function readOtherSetUps({ forge, settings }: Bot<'readBlobs'>, tree: Tree): Promise<(path: string) => boolean> {
  const workflows = [...tree].flatMap(([path, file]) =>
    /^\.github\/workflows\/[^/]+\.ya?ml$/.test(path) && file.size <= MIB ? [file] : [],
  );
  const blobs = await forge.readBlobs(workflows);
  const tests = workflows
    .flatMap(({ blob }) => setUpsIn(blobs.get(blob)))
    .filter((other) => other('status-context') !== settings('status-context'))
    .map((other) => pathTestsFor({ include: other('include'), exclude: other('exclude') }));
  const counts = tests.map((each) => ({ ...each, isNearby: nearbyTest(each, [...tree.keys()]) }));
  return (path) => counts.some(({ isCandidate, isNearby }) => isCandidate(path) || isNearby(path));
}

function holdsFeedback(document: Document | undefined): boolean {
  return document?.kind === 'feedback' || (document?.kind === 'faulty' && document.role === 'feedback');
}

/**
 * A warning for each of these files that holds answers, unless another set-up in `baseTree` checks it. A choice
 * file among them is taken as it is, since a checkout would count it.
 */
export async function readAnswersOutsideInclude(
  bot: Bot<'readBlobs'>,
  files: readonly ListedFile[],
  baseTree: Tree,
): Promise<Document[]> {
  const wanted = withinNearbyLimits(files.filter(({ symlink }) => !symlink));
  if (wanted.length === 0) return [];
  const blobs = await bot.forge.readBlobs(wanted);
  const read = wanted.flatMap(({ path, blob, commit }) => {
    const content = blobs.get(blob);
    return (content && readDocument({ path, blob, commit, content }, bot.now)) ?? [];
  });
  const choices = choiceDocumentsIn(read);
  const answers = read
    .filter((document) => holdsFeedback(document) && !isChatFile(document))
    .map(({ origin }) => origin);
  if (answers.length === 0) return choices;
  const isTheirs = await readOtherSetUps(bot, baseTree);
  const warnings = answers
    .filter(({ path }) => !isTheirs(path))
    .map(
      ({ path, blob, commit }): Document => ({
        kind: 'faulty',
        origin: { path, blob, commit },
        findings: [
          { code: 'answers-are-included', severity: 'warning', path, ...FILE_START, commit, message: NOT_INCLUDED },
        ],
      }),
    );
  return [...choices, ...warnings];
}
