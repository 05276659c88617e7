import * as v from 'valibot';
import { gitBlobId } from '../../support/git-blob.js';
import { unlessFailed, unlessStatus } from '../failure.js';
import type { FileAt, Forge } from '../forge.js';
import { Oid } from '../ids.js';
import { type Client, rest } from './client.js';
import { queryObjects } from './graphql.js';
import { askInBatches } from './lists.js';

/** A folder comes as a list, and a file over 1 MB without its content. */
const SmallFile = v.object({ type: v.literal('file'), encoding: v.literal('base64'), content: v.string() });

export async function readSmallFile(client: Client, path: string, ref?: string): ReturnType<Forge['readSmallFile']> {
  const Content = v.union([v.array(v.unknown()), v.looseObject({ type: v.string() })]);
  const request = client.octokit.rest.repos.getContent({ ...client.where, path, ref });
  const reply = await unlessStatus(rest(`read ${path}`, Content, request), 404);
  return reply && (v.is(SmallFile, reply) ? Buffer.from(reply.content, 'base64') : 'not-a-small-file');
}

const FILES_AFTER_TIMEOUT = 10;

const Found = v.object({ oid: v.optional(Oid), text: v.nullish(v.string()) });

function checkContent(found: v.InferOutput<typeof Found> | null | undefined): Uint8Array | 'absent' | 'unknown' {
  if (found === null) return 'absent';
  if (!found?.oid || typeof found.text !== 'string') return 'unknown';
  const bytes = Buffer.from(found.text);
  return gitBlobId(bytes, found.oid.length) === found.oid ? bytes : 'unknown';
}

/** In one request, without a tree. */
export async function peekAtFiles(client: Client, files: FileAt[]): ReturnType<Forge['peekAtFiles']> {
  const expressions = files.map(({ revision, path }) => `${revision}:${path}`);
  const answered = await unlessFailed(
    askInBatches(expressions, FILES_AFTER_TIMEOUT, (batch) =>
      queryObjects(client, 'read the files', Found, 'Blob { oid text }', batch),
    ),
  );
  if (!answered) return files.map(() => 'unknown');
  return answered.flatMap(({ batch, reply }) => batch.map((_, n) => checkContent(reply?.[n])));
}
