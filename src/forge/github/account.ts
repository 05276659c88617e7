import { sameLogin } from '../../support/text.js';
import { unlessStatus } from '../failure.js';
import type { Comment, Pull } from '../forge.js';
import { COMMENT_PREFIX } from '../forge.js';
import { type Client, rest } from './client.js';
import { createComment, deleteComment } from './comments.js';
import type { HostComment } from './posts.js';
import type { HostPull } from './pulls.js';
import { User } from './shapes.js';
import { readStatusCreator } from './statuses.js';

/** Whose comments are the bot's: the token's own, a known account's, or those of whoever set a status. */
export type AccountSource = 'token' | { login: string } | { setterOfStatus: string };

const ACTIONS_BOT = 'github-actions[bot]';

const PROBE = `${COMMENT_PREFIX}probe -->\nThis comment shows review-rounds which account its token has, and is removed at once.`;

/** The one place that knows the bot's login. */
export class Account {
  private login: string | undefined;
  /** Without GraphQL, an installation's token does not say whose it is until it writes a comment. */
  private isGuess = false;

  constructor(
    private readonly client: Client,
    private readonly source: AccountSource,
  ) {
    if (typeof source === 'object' && 'login' in source) this.login = source.login;
  }

  owns(login: string | undefined): boolean {
    return sameLogin(login, this.login);
  }

  mark(comment: HostComment): Comment {
    return { ...comment, ours: this.owns(comment.author) };
  }

  /** Settles the login with the first pull request that is read, and marks our comments. */
  async markPull({ viewer, ...pull }: HostPull): Promise<Pull> {
    this.login ??= await this.findLogin(pull.head, viewer);
    if (this.isGuess && pull.open && this.mayBeAnotherBot(pull.comments)) await this.probe(pull.number);
    return { ...pull, comments: pull.comments.map((comment) => this.mark(comment)), botLogin: this.login };
  }

  /** GitHub's word on who wrote a comment of ours outranks a guess. */
  markCreated(comment: HostComment): Comment {
    if (this.isGuess && comment.author) [this.login, this.isGuess] = [comment.author, false];
    return { ...comment, ours: true };
  }

  private async findLogin(head: string, viewer: string | undefined): Promise<string> {
    const { client, source } = this;
    if (typeof source === 'object' && 'setterOfStatus' in source)
      return (await readStatusCreator(client, head, source.setterOfStatus)) ?? ACTIONS_BOT;
    if (viewer) return viewer;
    const request = client.octokit.rest.users.getAuthenticated();
    const user = await unlessStatus(rest('find out whose token this is', User, request), 403);
    this.isGuess = !user;
    return user?.login ?? ACTIONS_BOT;
  }

  private mayBeAnotherBot(comments: readonly HostComment[]): boolean {
    const marked = comments.filter(({ byBot, body }) => byBot && body.startsWith(COMMENT_PREFIX));
    return marked.length > 0 && !marked.some(({ author }) => this.owns(author));
  }

  private async probe(number: number): Promise<void> {
    const creating = createComment(this.client, number, PROBE, () => true);
    const created = await unlessStatus(creating, 403, 404);
    if (created) await deleteComment(this.client, this.markCreated(created).id);
  }
}
