import * as v from 'valibot';
import type { PullGlance } from '../forge.js';
import { Oid } from '../ids.js';
import { type Client, graphql } from './client.js';
import { readPull } from './pulls.js';

const GLANCE = `query ($owner: String!, $name: String!, $number: Int!) {
  repository(owner: $owner, name: $name) {
    pullRequest(number: $number) {
      state headRefOid baseRef { target { oid } }
      oldest: comments(first: 100) { nodes { body } }
      newest: comments(last: 100) { nodes { body } }
    }
  }
}`;

const Bodies = v.object({ nodes: v.array(v.object({ body: v.string() })) });

const GlanceReply = v.object({
  repository: v.object({
    pullRequest: v.object({
      state: v.string(),
      headRefOid: Oid,
      baseRef: v.nullable(v.object({ target: v.object({ oid: Oid }) })),
      oldest: Bodies,
      newest: Bodies,
    }),
  }),
});

export async function glanceAtPull(client: Client, number: number): Promise<PullGlance> {
  const reply = await graphql(client, `read pull request ${number}`, GlanceReply, GLANCE, { number });
  if (!reply) return readPull(client, number);
  const { state, headRefOid, baseRef, oldest, newest } = reply.repository.pullRequest;
  const comments = [...oldest.nodes, ...newest.nodes];
  return { open: state === 'OPEN', head: headRefOid, tip: baseRef?.target.oid, comments };
}
