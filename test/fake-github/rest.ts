import { APP_ROUTES } from './app.js';
import { REPOSITORY } from './world.js';

export const refuse = (status, message) => ({ status, body: { message } });
export const NOT_FOUND = refuse(404, 'Not Found');
export const FORBIDDEN = refuse(403, 'Resource not accessible by integration');
const TOO_COSTLY = refuse(422, 'Server Error: Sorry, this diff is taking too long to generate.');
const NOT_IN_PLAN = refuse(403, 'Upgrade to GitHub Pro or make this repository public to enable this feature.');

function paged(entries, { url }) {
  const size = Math.min(100, Number(url.searchParams.get('per_page') ?? 30));
  const page = Number(url.searchParams.get('page') ?? 1);
  const next = new URL(url);
  next.searchParams.set('page', String(page + 1));
  return {
    body: entries.slice((page - 1) * size, page * size),
    headers: page * size < entries.length ? { link: `<${next}>; rel="next"` } : {},
  };
}

const commentOf = (world, comment) => ({
  id: comment.id,
  body: comment.body,
  user: comment.user,
  author_association: world.associationOf(comment.user),
  html_url: world.urlOf(comment),
  created_at: comment.created,
  updated_at: comment.updated,
});

const labelsOf = ({ world, labels }) => labels.map((name) => ({ id: [...world.labels].indexOf(name) + 1, name }));

const pullOf = (pull) => ({
  number: pull.number,
  state: pull.state === 'open' ? 'open' : 'closed',
  closed_at: pull.closedAt,
  merged_at: pull.state === 'merged' ? '2026-12-02T10:00:00Z' : null,
  user: { login: pull.author },
  draft: pull.isDraft,
  labels: labelsOf(pull),
  requested_reviewers: [...pull.requested].map((login) => ({ login })),
  stack: pull.stackBase ? { base: { ref: pull.stackBase, sha: pull.world.tipOf(pull.stackBase) } } : null,
  head: { sha: pull.readHead(), ref: pull.branch, repo: { full_name: `${pull.owner}/shop` } },
  base: {
    sha: pull.baseSha,
    ref: pull.base,
    repo: {
      full_name: REPOSITORY,
      default_branch: 'main',
      private: pull.world.isPrivate,
      owner: { type: pull.world.isPersonal ? 'User' : 'Organization' },
    },
  },
});

const statusOf = ({ id, state, context, description, target_url }) => ({
  id,
  state,
  context,
  description,
  target_url: target_url ?? null,
});

const onPull =
  (handle) =>
  (world, request, number, ...more) =>
    world.pulls.has(Number(number)) ? handle(world, request, world.pulls.get(Number(number)), ...more) : NOT_FOUND;

const onComment = (handle) => (world, request, id) => {
  const comment = world.comments.find((each) => each.id === Number(id));
  return comment ? handle(world, request, comment) : NOT_FOUND;
};

const tooLong = ({ body }) =>
  body.body.length > 65_536 && refuse(422, 'Body is too long (maximum is 65536 characters)');

function permissionOf(world, _, login) {
  if (login === 'nobody') return NOT_FOUND;
  const given = world.roles.get(login) ?? 'read';
  const { name, like } = typeof given === 'string' ? { name: given, like: given } : given;
  const rank = ['read', 'triage', 'write', 'maintain', 'admin'].indexOf(like);
  const permissions = { pull: true, triage: rank >= 1, push: rank >= 2, maintain: rank >= 3, admin: rank >= 4 };
  return {
    body: {
      permission: ['read', 'read', 'write', 'write', 'admin'][rank],
      role_name: name,
      user: { login, permissions },
    },
  };
}

/** The routes below /repos/{owner}/{repo}, by GitHub's own path templates. */
export const REPOSITORY_ROUTES = {
  'GET /pulls': (world, request) => {
    const { base, head, state = 'open', direction = 'desc' } = Object.fromEntries(request.url.searchParams);
    const listed = [...world.pulls.values()]
      .filter((pull) => state === 'all' || pull.state === 'open')
      .filter((pull) => (!base || pull.base === base) && (!head || `${pull.owner}:${pull.branch}` === head));
    return paged((direction === 'asc' ? listed : listed.reverse()).map(pullOf), request);
  },
  'GET /pulls/{pull_number}/commits': onPull((_, request, { commits }) =>
    paged(
      commits.slice(0, 250).map(({ sha, parents }) => ({ sha, parents: parents.map((id) => ({ sha: id })) })),
      request,
    ),
  ),
  'GET /pulls/{pull_number}': onPull((_, __, pull) => ({
    body: { changed_files: pull.listedFiles.length, ...pullOf(pull) },
  })),
  'GET /pulls/{pull_number}/files': onPull((world, request, pull) =>
    world.costlyDiffs === 'refused' ? TOO_COSTLY : paged(pull.listedFiles.slice(0, world.limits.pullFiles), request),
  ),

  'GET /pulls/{pull_number}/reviews/{review_id}/comments': onPull((_world, _request, { reviews }, id) => ({
    body: reviews[id - 1].onLines.map(({ id, user, body, url, submitted }) => ({
      id,
      user,
      body,
      html_url: url,
      created_at: submitted,
    })),
  })),
  'GET /pulls/{pull_number}/reviews': onPull((world, request, { reviews }) =>
    paged(
      reviews.map(({ id, user, body, state, url, submitted }) => ({
        id,
        user,
        body,
        state,
        html_url: url,
        author_association: world.associationOf(user),
        submitted_at: submitted,
      })),
      request,
    ),
  ),

  'POST /pulls/{pull_number}/requested_reviewers': onPull((world, { body: { reviewers } }, pull) => {
    if (reviewers.includes(pull.author.toLowerCase()))
      return refuse(422, 'Review cannot be requested from pull request author.');
    if (!reviewers.every((login) => world.roles.has(login)))
      return refuse(422, 'Reviews may only be requested from collaborators.');
    for (const login of reviewers) if (pull.requested.size < world.mostRequested) pull.requested.add(login);
    const requested_reviewers = [...pull.requested].map((login) => ({ login }));
    return { status: 201, body: { number: pull.number, requested_reviewers } };
  }),
  'POST /issues/{issue_number}/labels': onPull((world, { body: { labels } }, pull) => {
    if (!world.mayCreateLabels && !labels.every((name) => world.labels.has(name)))
      return refuse(403, 'You do not have permission to create labels on this repository.');
    for (const name of labels) world.labels.add(name);
    pull.labels = [...new Set([...pull.labels, ...labels])];
    return { body: labelsOf(pull) };
  }),
  'DELETE /issues/{issue_number}/labels/{name}': onPull((_, { parameters }, pull) => {
    const name = parameters.at(-1);
    if (!pull.labels.includes(name)) return refuse(404, 'Label does not exist');
    pull.labels = pull.labels.filter((other) => other !== name);
    return { body: labelsOf(pull) };
  }),

  'GET /issues/{issue_number}/comments': onPull((world, request, pull) =>
    paged(
      pull.comments.map((comment) => commentOf(world, comment)),
      request,
    ),
  ),
  'POST /issues/{issue_number}/comments': onPull((world, request, pull) => {
    if (pull.locked) return refuse(403, 'Unable to create comment because issue is locked.');
    return (
      tooLong(request) || {
        status: 201,
        body: commentOf(world, world.addComment(pull.number, request.user.login, request.body.body.trim())),
      }
    );
  }),
  'PATCH /issues/comments/{comment_id}': onComment((world, request, comment) => {
    if (tooLong(request)) return tooLong(request);
    world.editComment(comment, request.body.body.trim());
    return { body: commentOf(world, comment) };
  }),
  'DELETE /issues/comments/{comment_id}': onComment((world, _, comment) => {
    world.deleteComment(comment);
    return { status: 204 };
  }),

  'GET /commits/{ref}/status': (world, _, sha) => {
    const latest = new Map(
      world.statuses.filter((status) => status.sha === sha).map((status) => [status.context, status]),
    );
    return { body: { sha, statuses: [...latest.values()].map(statusOf) } };
  },
  'GET /commits/{ref}/statuses': (world, request, sha) =>
    paged(
      world.statuses
        .filter((status) => status.sha === sha)
        .map((status) => ({ ...statusOf(status), creator: status.creator }))
        .reverse(),
      request,
    ),
  'POST /statuses/{sha}': (world, { body, user }, sha) => {
    if (!world.git.commits.has(sha)) return refuse(422, `No commit found for SHA: ${sha}`);
    if (body.description.length > 140 || /[\u{10000}-\u{10ffff}]/u.test(body.description))
      return refuse(422, 'Validation Failed');
    world.statuses.push({ ...body, sha, id: world.nextId(), creator: user });
    return { status: 201, body: statusOf(world.statuses.at(-1)) };
  },

  'GET /git/trees/{tree_sha}': (world, { url }, sha) => {
    const tree = world.git.listTree(sha, url.searchParams.has('recursive'));
    return tree
      ? {
          body: {
            sha,
            tree: tree.slice(0, world.limits.treeEntries),
            truncated: tree.length > world.limits.treeEntries,
          },
        }
      : NOT_FOUND;
  },
  'GET /git/blobs/{file_sha}': (world, { headers }, sha) => {
    const bytes = world.git.blobs.get(sha);
    if (bytes && headers.accept === 'application/vnd.github.raw+json') return { raw: bytes };
    return bytes
      ? {
          body: {
            sha,
            size: bytes.length,
            encoding: 'base64',
            content: bytes.toString('base64').replace(/.{60}/g, '$&\n'),
          },
        }
      : NOT_FOUND;
  },
  'GET /git/matching-refs/{ref}': (world, _, prefix) => ({
    body: [...world.branches]
      .filter(([name]) => `heads/${name}`.startsWith(prefix))
      .map(([name, sha]) => ({ ref: `refs/heads/${name}`, object: { sha, type: 'commit' } })),
  }),
  'GET /compare/{basehead}': ({ git, limits, costlyDiffs }, { url }, range) => {
    const [base, head] = range.split('...');
    if (!git.commits.has(base) || !git.commits.has(head)) return NOT_FOUND;
    const hasDiff = Number(url.searchParams.get('page') ?? 1) === 1;
    if (hasDiff && costlyDiffs === 'refused') return TOO_COSTLY;
    const shared = git.ancestors(base);
    const commits = [...git.ancestors(head)]
      .filter((sha) => !shared.has(sha))
      .slice(0, 250)
      .map((sha) => ({ sha }));
    return {
      body: {
        merge_base_commit: { sha: git.mergeBase(base, head) },
        commits,
        files: hasDiff && !costlyDiffs ? git.diff(base, head).slice(0, limits.comparedFiles) : [],
      },
    };
  },
  'GET /commits': ({ git }, { url: { searchParams } }) => {
    const commit = git.lastChange(searchParams.get('sha'), searchParams.get('path'));
    return { body: commit ? [{ sha: commit.sha }] : [] };
  },
  'GET /commits/{commit_sha}/pulls': (world, _, sha) => {
    const pull = world.pulls.get(world.git.commits.get(sha).pull);
    return { body: pull ? [pullOf(pull)] : [] };
  },

  'GET /branches/{branch}': (world, _, name) => {
    const sha = world.tipOf(name);
    const { classic, rules } = world.requiredOn(name);
    const required_status_checks = {
      enforcement_level: classic.length ? 'everyone' : 'off',
      contexts: classic,
      checks: classic.map((context) => ({ context, app_id: null })),
    };
    return sha
      ? {
          body: {
            name,
            commit: { sha, commit: { message: world.git.commits.get(sha).message } },
            protected: [...classic, ...rules, ...world.otherRules].length > 0,
            protection: { enabled: classic.length > 0, required_status_checks },
          },
        }
      : NOT_FOUND;
  },
  'GET /rules/branches/{branch}': (world, _, name) => {
    if (world.isOnFreePlan) return NOT_IN_PLAN;
    const required = world.requiredOn(name).rules.map((context) => ({
      type: 'required_status_checks',
      parameters: { strict_required_status_checks_policy: true, required_status_checks: [{ context }] },
    }));
    return { body: [...required, ...world.otherRules.map((type) => ({ type }))] };
  },
  'GET /contents/{path}': ({ git, branches }, { url }, path) => {
    const file = git.files(url.searchParams.get('ref') ?? branches.get('main')).get(path);
    return file
      ? { body: { type: 'file', encoding: 'base64', content: git.blobs.get(file.sha).toString('base64') } }
      : NOT_FOUND;
  },
  'GET /commits/{ref}/check-runs': ({ checkRuns }, { url }, sha) => {
    const named = checkRuns.filter(
      ({ head_sha, name }) => head_sha === sha && name === url.searchParams.get('check_name'),
    );
    return { body: { check_runs: named.slice(-1).map(({ id, external_id }) => ({ id, external_id })) } };
  },
  'POST /check-runs': (world, { body }) => {
    const { output, actions } = body;
    const isTooLong = ({ label, identifier, description }) =>
      label.length > 20 || identifier.length > 20 || description.length > 40;
    if (
      Buffer.byteLength(output.summary) > 65_535 ||
      output.annotations.length > 50 ||
      actions.length > 3 ||
      actions.some(isTooLong)
    )
      return refuse(422, 'Validation Failed');
    world.checkRuns.push({ ...body, id: world.nextId() });
    return { status: 201, body: { id: world.checkRuns.at(-1).id } };
  },
  'GET /collaborators': (world, request) => {
    const wanted = request.url.searchParams.get('permission') ?? 'pull';
    const users = [...world.roles.keys()].map((login) => permissionOf(world, request, login).body.user);
    return paged(
      users.filter(({ permissions }) => permissions[wanted]),
      request,
    );
  },
  'GET /collaborators/{username}/permission': permissionOf,
};

export const ROUTES = {
  ...Object.fromEntries(
    Object.entries(REPOSITORY_ROUTES).map(([route, handle]) => [
      route.replace(' ', ' /repos/{owner}/{repo}'),
      (world, request, owner, repo, ...rest) =>
        `${owner}/${repo}` === REPOSITORY ? handle(world, request, ...rest) : NOT_FOUND,
    ]),
  ),
  ...APP_ROUTES,
  'GET /user': (_, { user }) => (user.type === 'Bot' ? FORBIDDEN : { body: { login: user.login } }),
};
