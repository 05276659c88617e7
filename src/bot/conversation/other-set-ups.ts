import * as v from 'valibot';
import { parse } from 'yaml';
import type { Tree } from '../../forge/tree.js';
import { nearbyTest, pathTestsFor } from '../../settings/candidates.js';
import type { Settings } from '../../settings/settings.js';
import { settingsFrom } from '../../settings/settings.js';
import { decode } from '../../support/decode.js';
import { MIB } from '../../support/sizes.js';
import type { Bot } from '../bot.js';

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
export async function readOtherSetUps({ forge, settings }: Bot, tree: Tree): Promise<(path: string) => boolean> {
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
