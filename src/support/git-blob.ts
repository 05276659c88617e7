import { createHash } from 'node:crypto';

/** The id that git gives a file. A repository's ids are 40 digits long with SHA-1, and 64 with SHA-256. */
export function gitBlobId(content: Uint8Array, idLength = 40): string {
  return createHash(idLength === 64 ? 'sha256' : 'sha1')
    .update(`blob ${content.length}\0`)
    .update(content)
    .digest('hex');
}
