import * as v from 'valibot';
import { quote, sameLogin } from '../../support/text.js';
import { unlessStatus } from '../failure.js';
import type { Label, PullDetails } from '../forge.js';
import { type Client, rest, write } from './client.js';
import { User } from './shapes.js';

const Labels = v.nullish(v.array(v.object({ id: v.number(), name: v.string() })), []);

const Details = v.object({
  user: v.nullish(User),
  draft: v.nullish(v.boolean(), false),
  labels: Labels,
  requested_reviewers: v.nullish(v.array(v.nullable(User)), []),
});

export async function readPullDetails({ octokit, where }: Client, number: number): Promise<PullDetails> {
  const request = octokit.rest.pulls.get({ ...where, pull_number: number });
  const pull = await rest(`read the labels and reviewers of pull request ${number}`, Details, request);
  return {
    author: pull.user?.login,
    isDraft: pull.draft,
    labels: pull.labels,
    requested: pull.requested_reviewers.flatMap((user) => user?.login ?? []),
  };
}

/** Gitea replies with a list of the new requests instead, and leaves nobody out. */
const Requested = v.object({ requested_reviewers: v.nullish(v.array(v.nullable(User))) });

/** One login at a time, since one that is refused fails the whole request. */
export async function requestReview({ octokit, where }: Client, number: number, login: string): Promise<boolean> {
  const request = octokit.rest.pulls.requestReviewers({ ...where, pull_number: number, reviewers: [login] });
  const reply = await rest(`request a review from ${login}`, Requested, request);
  return reply.requested_reviewers?.some((user) => sameLogin(user?.login, login)) ?? true;
}

/** Gives the labels that the pull request then has. */
export function addLabel({ octokit, where }: Client, number: number, name: string): Promise<Label[]> {
  const request = octokit.rest.issues.addLabels({ ...where, issue_number: number, labels: [name] });
  return rest(`add the label ${quote(name)}`, Labels, request);
}

export async function removeLabel({ octokit, where, host }: Client, number: number, label: Label): Promise<void> {
  const request = octokit.rest.issues.removeLabel({ ...where, issue_number: number, name: host.labelInPath(label) });
  await unlessStatus(write(`remove the label ${quote(label.name)}`, request), 404);
}
