import { expect, test } from 'vitest';
import { gitBlobId } from '../../../src/support/git-blob.js';
import { forgeOn, startGitHub } from '../../support/harness.js';

async function read(bytes, intercept) {
  const github = Object.assign(await startGitHub(), { intercept });
  github.pushTo('main', { 'large.json': bytes });
  const blob = gitBlobId(bytes);
  const blobs = await forgeOn(github).readBlobs([{ blob, size: bytes.length }]);
  return [bytes.equals(blobs.get(blob)), github.requests.filter(({ route }) => route.includes('/blobs/')).length];
}

const large = (start) => Buffer.concat([Buffer.from(start), Buffer.alloc(600_000, ' ')]);
const isRaw = ({ headers }) => headers.accept.includes('raw');

test.each([
  ['is not UTF-8', Buffer.from([0xff, 0xfe, 0x80, 0])],
  ['reads like a rate limit', '{"errors": [{"type": "RATE_LIMITED"}]}'],
  ['reads like a blob in base64', '{"content": "e30="}'],
])('a large file that %s comes as it is, in one request', async (_, start) => {
  expect(await read(large(start))).toEqual([true, 1]);
});

test('raw bytes that were changed on the way are read again as base64', async () => {
  expect(await read(large('{}'), (request) => (isRaw(request) ? { raw: '{}' } : undefined))).toEqual([true, 2]);
});

test('20 MB that come as base64 are read whole', async () => {
  const bytes = Buffer.alloc(20_000_000, ' ');
  expect(await read(bytes, (request) => (isRaw(request) ? { raw: '{}' } : undefined))).toEqual([true, 2]);
});

test('a reply without end is cut off', async () => {
  await expect(read(large('{}'), () => ({ raw: Buffer.alloc(65 * 1024 * 1024) }))).rejects.toThrow('over 64 MiB');
});

test('a refusal of raw bytes is told in its own words', async () => {
  const refusal = { status: 403, body: { message: 'Not accessible' } };
  await expect(read(large('{}'), (request) => (isRaw(request) ? refusal : undefined))).rejects.toThrow(
    '403 (Not accessible)',
  );
});
