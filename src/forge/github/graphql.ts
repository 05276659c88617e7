import * as v from 'valibot';
import { valueAt } from '../../support/json.js';
import { failedWith } from '../failure.js';
import { type Client, MissingObject, parseReply } from './client.js';
import type { Shape } from './shapes.js';

const PartialReply = v.object({
  data: v.unknown(),
  errors: v.array(v.object({ type: v.literal('FORBIDDEN'), path: v.array(v.union([v.string(), v.number()])) })),
});

/**
 * Among a commit's or a branch's pull requests, one that the token may not see is a null node with an error. Any other
 * error stays a failure: a missing comment could turn a status green.
 */
function skipHiddenPulls(thrown: unknown): unknown {
  if (!v.is(PartialReply, thrown)) throw thrown;
  const isHiddenPull = (path: (string | number)[]): boolean => {
    const list = path.indexOf('associatedPullRequests');
    return list >= 0 && path[list + 1] === 'nodes' && valueAt(thrown.data, path.slice(0, list + 3)) === null;
  };
  if (!thrown.errors.every(({ path }) => isHiddenPull(path))) throw thrown;
  return thrown.data;
}

/** Undefined where the server has no GraphQL: the caller then asks through REST. */
export async function graphql<T>(
  client: Client,
  what: string,
  shape: Shape<T>,
  query: string,
  variables: object = {},
): Promise<T | undefined> {
  const { graphqlUrl: url, octokit, where } = client;
  if (!url) return undefined;
  try {
    const request = octokit.graphql({ url, query, owner: where.owner, name: where.repo, ...variables });
    return await parseReply(what, shape, request.catch(skipHiddenPulls));
  } catch (thrown) {
    if (thrown instanceof MissingObject || !failedWith(thrown, 404, 405)) throw thrown;
    client.graphqlUrl = undefined;
    return undefined;
  }
}

/** Asks for some fields of a pull request. In a list, `$after` stands for the cursor. Undefined without GraphQL. */
export async function queryPull<T>(
  client: Client,
  what: string,
  shape: Shape<T>,
  fields: string,
  variables: { number: number; after?: string | null },
): Promise<T | undefined> {
  const cursor = fields.includes('$after') ? ', $after: String' : '';
  const query = `query ($owner: String!, $name: String!, $number: Int!${cursor}) {
    repository(owner: $owner, name: $name) { pullRequest(number: $number) { ${fields} } }
  }`;
  const Reply = v.object({ repository: v.object({ pullRequest: shape }) });
  return (await graphql(client, what, Reply, query, variables))?.repository.pullRequest;
}

/**
 * Looks up files or folders by `revision:path`, and gives them in that order, with null for one that is absent.
 * `fragment` names their type and fields, as in `Blob { text }`. Undefined without GraphQL.
 */
export async function queryObjects<T>(
  client: Client,
  what: string,
  shape: Shape<T>,
  fragment: string,
  expressions: readonly string[],
): Promise<(T | null | undefined)[] | undefined> {
  const declared = expressions.map((_, n) => `$f${n}: String!`).join(', ');
  const fields = expressions.map((_, n) => `f${n}: object(expression: $f${n}) { ...Wanted }`).join(' ');
  const query = `query ($owner: String!, $name: String!, ${declared}) { repository(owner: $owner, name: $name) { ${fields} } }
    fragment Wanted on ${fragment}`;
  const variables = Object.fromEntries(expressions.map((expression, n) => [`f${n}`, expression]));
  const Reply = v.object({ repository: v.record(v.string(), v.nullable(shape)) });
  const reply = await graphql(client, what, Reply, query, variables);
  return reply && expressions.map((_, n) => reply.repository[`f${n}`]);
}
