import { buffer } from 'node:stream/consumers';
import * as v from 'valibot';
import { LIMITS, MIB } from '../../protocol/limits.js';
import { uniqueBy } from '../../support/collections.js';
import { gitBlobId } from '../../support/git-blob.js';
import { ForgeFailure, unlessStatus } from '../failure.js';
import type { Forge, WantedBlob } from '../forge.js';
import { type Client, parseReply } from './client.js';
import { graphql } from './graphql.js';
import { askInBatches } from './lists.js';

const BATCH = { blobs: 100, blobsAfterTimeout: 10, bytes: 4 * MIB, largest: MIB / 2 };

const SPARE_BYTES = 8 * MIB;

const ACCEPT = { raw: 'application/vnd.github.raw+json', json: 'application/vnd.github+json' };

type Blobs = Map<string, Uint8Array | undefined>;

function isBlob(id: string, bytes: Uint8Array): boolean {
  return gitBlobId(bytes, id.length) === id;
}

const reading = (blob: string): string => `read the file with the blob id ${blob}`;

/** The reply's own bytes: Octokit's JSON parser overflows the stack on a large blob. */
async function download({ octokit, where }: Client, file_sha: string, format: 'raw' | 'json'): Promise<Buffer> {
  const options = { headers: { accept: ACCEPT[format] }, request: { parseSuccessResponseBody: false } };
  const { data }: { data: unknown } = await octokit.rest.git.getBlob({ ...where, file_sha, ...options });
  return data instanceof ReadableStream ? buffer(data) : Buffer.alloc(0);
}

const Base64Blob = v.pipe(v.string(), v.parseJson(), v.object({ content: v.nullable(v.string(), '') }));

async function readThroughRest(client: Client, { blob, size }: WantedBlob): Promise<Uint8Array | undefined> {
  const request = parseReply(reading(blob), Base64Blob, download(client, blob, 'json').then(String));
  const reply = await (size === undefined ? unlessStatus(request, 400, 404, 422) : request);
  if (!reply) return undefined;
  const bytes = Buffer.from(reply.content, 'base64');
  if (!isBlob(blob, bytes)) throw new ForgeFailure(reading(blob), 'the content that came does not match that id');
  return bytes;
}

/** Base64 is a third larger, so it is used only where the bytes do not come as they are. */
async function readLarge(client: Client, wanted: WantedBlob): Promise<Uint8Array | undefined> {
  if (!client.host.hasRawBlobs) return readThroughRest(client, wanted);
  const bytes = await parseReply(reading(wanted.blob), v.instance(Buffer), download(client, wanted.blob, 'raw'));
  return isBlob(wanted.blob, bytes) ? bytes : readThroughRest(client, wanted);
}

const BlobText = v.nullable(v.object({ text: v.nullish(v.string()), byteSize: v.optional(v.number()) }));
type BlobText = v.InferOutput<typeof BlobText>;

async function readTexts(client: Client, batch: WantedBlob[]): Promise<(BlobText | undefined)[] | undefined> {
  const fields = batch.map(({ blob }, n) => `b${n}: object(oid: "${blob}") { ... on Blob { text byteSize } }`);
  const query = `query ($owner: String!, $name: String!) { repository(owner: $owner, name: $name) { ${fields.join(' ')} } }`;
  const reply = await graphql(
    client,
    'read the files',
    v.object({ repository: v.record(v.string(), BlobText) }),
    query,
  );
  return reply && batch.map((_, n) => reply.repository[`b${n}`]);
}

/** GraphQL's text may be cut or re-encoded. It counts only if it hashes to the blob's id, with or without a byte order mark. */
async function useTextOrRest(client: Client, wanted: WantedBlob, found?: BlobText): Promise<Uint8Array | undefined> {
  if (wanted.size === undefined && (found === null || (found?.byteSize ?? 0) > LIMITS.pageBytes)) return undefined;
  const texts = typeof found?.text === 'string' ? [found.text, `\ufeff${found.text}`] : [];
  const exact = texts.find((text) => isBlob(wanted.blob, Buffer.from(text)));
  return exact === undefined ? readThroughRest(client, wanted) : Buffer.from(exact);
}

async function readBatch(client: Client, blobs: WantedBlob[], into: Blobs): Promise<void> {
  const answered = await askInBatches(blobs, BATCH.blobsAfterTimeout, (batch) => readTexts(client, batch));
  const reads = answered.flatMap(({ batch, reply }) =>
    batch.map(async (wanted, n) => into.set(wanted.blob, await useTextOrRest(client, wanted, reply?.[n]))),
  );
  await Promise.all(reads);
}

function splitIntoBatches(wanted: WantedBlob[]): WantedBlob[][] {
  const batches: WantedBlob[][] = [];
  let bytes = Infinity;
  for (const next of wanted) {
    bytes += next.size ?? 0;
    if (bytes > BATCH.bytes || batches.at(-1)?.length === BATCH.blobs) {
      batches.push([]);
      bytes = next.size ?? 0;
    }
    batches.at(-1)?.push(next);
  }
  return batches;
}

async function readInto(client: Client, wanted: WantedBlob[], into: Blobs): Promise<void> {
  const isLarge = ({ size = 0 }: WantedBlob): boolean => size > BATCH.largest;
  await Promise.all([
    ...splitIntoBatches(wanted.filter((blob) => !isLarge(blob))).map((batch) => readBatch(client, batch, into)),
    ...wanted.filter(isLarge).map(async (large) => into.set(large.blob, await readLarge(client, large))),
  ]);
}

function countBytes(blobs: Blobs): number {
  return [...blobs.values()].reduce((bytes, content) => bytes + (content?.length ?? 0), 0);
}

function forgetOldest(blobs: Blobs, mostBytes: number): void {
  let bytes = countBytes(blobs);
  for (const [blob, content] of blobs) {
    if (bytes <= mostBytes) return;
    blobs.delete(blob);
    bytes -= content?.length ?? 0;
  }
}

/**
 * Reads blobs in bulk, and checks every one against its id. It keeps the latest, as many bytes as its largest call needed
 * and a little more, so the base branch's files are read once for many pull requests, whose own files do not pile up.
 */
export function blobReader(client: Client): Forge['readBlobs'] {
  /** The one that was last asked for comes last. */
  const kept: Blobs = new Map();
  let largestCall = 0;
  return async (wanted) => {
    const blobs: Blobs = new Map();
    const missing: WantedBlob[] = [];
    for (const each of uniqueBy(wanted, ({ blob }) => blob)) {
      const isKept = each.size === undefined ? kept.has(each.blob) : kept.get(each.blob) !== undefined;
      if (isKept) blobs.set(each.blob, kept.get(each.blob));
      else missing.push(each);
    }
    await readInto(client, missing, blobs);
    for (const [blob, content] of blobs) {
      kept.delete(blob);
      kept.set(blob, content);
    }
    largestCall = Math.max(largestCall, countBytes(blobs));
    forgetOldest(kept, largestCall + SPARE_BYTES);
    return blobs;
  };
}
