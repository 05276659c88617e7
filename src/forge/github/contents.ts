import * as v from 'valibot';
import { unlessStatus } from '../failure.js';
import { type Client, rest } from './client.js';

/** One small file, at a commit or else on the default branch. Undefined where there is none. */
export async function readSmallFile(
  client: Client,
  path: string,
  ref?: string,
): Promise<Uint8Array | 'not-a-small-file' | undefined> {
  const reply = await unlessStatus(
    rest(
      `read ${path}`,
      v.union([v.array(v.unknown()), v.looseObject({ type: v.string() })]),
      client.octokit.request('GET /repos/{owner}/{repo}/contents/{path}', { ...client.where, path, ref }),
    ),
    404,
  );
  if (reply === undefined) return undefined;
  // A folder comes as a list, and a file over 1 MB without its content.
  const file = v.safeParse(
    v.object({ type: v.literal('file'), encoding: v.literal('base64'), content: v.string() }),
    reply,
  );
  return file.success ? Buffer.from(file.output.content, 'base64') : 'not-a-small-file';
}
