/** What a pull request's comments say. Only a comment of ours with our marker at its start is trusted. */
export interface Conversation {
  report?: Comment;
  state: State;
  stateIsDamaged: boolean;
  /** Our own duplicates, left by runs that overlapped. The oldest of each stays. */
  duplicates: Comment[];
  receipts: PostedReceipt[];
  /** The ids of the commands that have had their reply. */
  replied: ReadonlySet<string>;
  pending: PostedCommand[];
  otherSetUpsCodes: ReadonlySet<string>;
}

type Marked<Kind extends Marker['kind'] = Marker['kind']> = {
  comment: Comment;
  marker: Extract<Marker, { kind: Kind }>;
};

function ofKind<Kind extends Marker['kind']>(marked: readonly Marked[], kind: Kind): Marked<Kind>[] {
  return marked.filter((each): each is Marked<Kind> => each.marker.kind === kind);
}

function mergedState(reports: Marked<'report'>[]): State {
  const states = reports.flatMap(({ marker }) => (marker.state === 'damaged' ? [] : [marker.state]));
  return {
    ...states[0],
    seen: uniqueBy(
      states.flatMap(({ seen }) => seen),
      seenKeyOf,
    ),
  };
}

function codesOffered({ comment, marker: { state } }: Marked<'report'>): string[] {
  return state === 'damaged' ? [] : (state.codes ?? codesInFirstReleaseComment(comment.body));
}

const MOST_REMEMBERED = 100;

/** The latest receipts, and the latest refusals. */
function rememberedReplies(stored: State, replies: Marked<'reply'>[], commands: PostedCommand[]): State['answered'] {
  const restricted = new Set(commands.filter(({ command }) => rowOf(command)?.who === 'choosers').map(({ id }) => id));
  const present = replies.flatMap(({ comment, marker: { command, receipt } }) => {
    const reviews = receipt && receipt !== 'damaged' ? reviewsOf(receipt) : undefined;
    const isWorthKeeping = !comment.edited && (reviews || restricted.has(command));
    return isWorthKeeping ? [{ command, order: Number(command) || comment.id, reviews }] : [];
  });
  const all = uniqueBy([...(stored.answered ?? []), ...present], ({ command }) => command).sort(
    (a, b) => a.order - b.order,
  );
  const kept = [true, false].flatMap((isReceipt) =>
    all.filter(({ reviews }) => Boolean(reviews) === isReceipt).slice(-MOST_REMEMBERED),
  );
  return kept.length ? kept : undefined;
}

/** The report remembers each receipt, so that editing or deleting one leaves its reviews undecided. */
function receiptsIn(pull: number, replies: Marked<'reply'>[], stored: State): PostedReceipt[] {
  const present = replies.flatMap(({ comment: { id, edited, url }, marker: { command, receipt } }): PostedReceipt[] =>
    receipt ? [{ order: Number(command) || id, receipt, edited, url, pull }] : [],
  );
  const byCommand = groupBy(replies, ({ marker }) => marker.command);
  const lost = (stored.answered ?? []).flatMap(({ command, order, reviews }): PostedReceipt[] => {
    const found = byCommand.get(command);
    if (!reviews || found?.some(({ comment }) => !comment.edited)) return [];
    return [{ order, receipt: { kind: 'reopen', reviews, by: '' }, edited: true, url: found?.[0].comment.url, pull }];
  });
  return [...present, ...lost];
}

function commandsIn(comments: readonly Comment[]): PostedCommand[] {
  return comments.flatMap(({ id, body, author, byBot, edited, url }) => {
    const command = findCommand(body);
    return command ? [{ id: String(id), command, author, byBot, edited, url }] : [];
  });
}

export function conversationOf(
  { number, comments }: Pick<Pull, 'number' | 'comments'>,
  settings: Settings,
): Conversation {
  const marked = comments.flatMap((comment): Marked[] => {
    const marker = comment.ours && readMarker(comment.body);
    return marker ? [{ comment, marker }] : [];
  });
  const key = keyOf(settings('status-context'));
  const own = marked.filter(({ marker }) => marker.context === key);
  const others = marked.filter(({ marker }) => marker.context !== key);
  const [later] = ofKind(own, 'later-version');
  if (later)
    throw new Refusal(`A later release of review-rounds wrote ${later.comment.url}. Upgrade, or delete that comment.`);

  const reports = ofKind(own, 'report');
  const byCommand = groupBy(ofKind(own, 'reply'), ({ marker }) => marker.command);
  const repeated = new Set(
    [...byCommand.values()].flatMap((same) => same.filter(({ comment }) => !comment.edited).slice(1)),
  );
  const replies = ofKind(own, 'reply').filter((reply) => !repeated.has(reply));

  const commands = commandsIn(comments);
  const stored = mergedState(reports);
  const state = { ...stored, answered: rememberedReplies(stored, replies, commands) };
  const replied = new Set([...byCommand.keys(), ...(state.answered ?? []).map(({ command }) => command)]);
  return {
    report: reports[0]?.comment,
    state,
    stateIsDamaged: reports.some(({ marker }) => marker.state === 'damaged'),
    duplicates: [...reports.slice(1), ...repeated].map(({ comment }) => comment),
    receipts: receiptsIn(number, replies, stored),
    replied,
    pending: commands.filter(({ id }) => !replied.has(id)),
    otherSetUpsCodes: new Set(ofKind(others, 'report').flatMap(codesOffered)),
  };
}
