import { parseSourceDocument } from '../../src/documents/source-document.js';
import { draftNextRound } from '../../src/draft/draft.js';
import { chooseByPath } from '../../src/gate/choose-by-path.js';
import { checkoutFiles } from '../../src/gate/files.js';
import { scopeOf } from '../../src/gate/scope.js';
import { readDocument } from '../../src/protocol/read.js';
import { bytesOf } from '../fake-github/git.js';
import { NOW } from '../support/harness.js';

/** The draft of the round after `id`, as its file would hold it. */
export function draftOf(files, { id = 'refunds', chosen = [], sources = {} } = {}) {
  const documents = Object.entries(files).map(([path, content]) =>
    readDocument({ path, content: bytesOf(content) }, NOW.getTime()),
  );
  const rounds = scopeOf(checkoutFiles(documents), chooseByPath(documents, chosen)).all;
  const round = rounds.find((each) => each.id === id);
  const draft = draftNextRound(
    round,
    rounds,
    NOW.getTime(),
    new Map(Object.entries(sources).map(([path, text]) => [path, { today: parseSourceDocument(text) }])),
  );
  return draft && JSON.parse(JSON.stringify({ ...draft, unasked: draft.unasked.map(({ part }) => part.title) }));
}
