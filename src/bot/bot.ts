import { blobReader, type ReadBlobs } from '../forge/github/blobs.js';
import type { Repo } from '../forge/github/repo.js';
import { type Tree, treeReader } from '../forge/github/trees.js';
import { candidateTest } from '../gate/settings.js';
import { memoise } from '../support/collections.js';
import { Refusal } from '../support/refusal.js';
import type { BotSettings } from './settings.js';

export interface BotOptions {
  repo: Repo;
  settings: BotSettings;
  /** The repository's home page. */
  repositoryUrl: string;
  /** The time of the run. */
  now: number;
  /** Where a report that had to be cut can be read whole. */
  whole?: { label: string; url?: string };
  /** Why a head commit cannot be judged under these settings, if it cannot. */
  objection?: (head: string) => string | undefined;
}

/** What handles one event. Its readers remember git objects, which never change, for as long as the event lasts. */
export interface Bot extends BotOptions {
  isCandidate: (path: string) => boolean;
  readTree: (commit: string) => Promise<Tree>;
  readBlobs: ReadBlobs;
}

export function createBot(options: BotOptions): Bot {
  return {
    ...options,
    isCandidate: memoise(candidateTest(options.settings)),
    readTree: treeReader(options.repo),
    readBlobs: blobReader(options.repo),
  };
}

export function heedObjection({ objection }: Bot, head: string): void {
  const message = objection?.(head);
  if (message) throw new Refusal(message);
}
