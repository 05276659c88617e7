import { assess } from '../../src/gate/assess.js';
import { choicesByPath } from '../../src/gate/chosen.js';
import { picturesOf } from '../../src/gate/pictures.js';
import { snapshotOf } from '../../src/gate/snapshot.js';
import { readDocument } from '../../src/protocol/read.js';
import { pageOf } from '../../src/render/page/page.js';
import { FOLDER_VIEW } from '../../src/render/views.js';

/** The page for files given by path. */
export function pageOn(files, chosen = []) {
  const documents = Object.entries(files).flatMap(
    ([path, value]) =>
      readDocument({ path, content: Buffer.from(JSON.stringify(value)) }, Date.UTC(2026, 11, 10)) ?? [],
  );
  const snapshot = snapshotOf(documents, choicesByPath(documents, chosen));
  const report = assess(snapshot, { failOn: [] });
  return pageOf(report, FOLDER_VIEW, picturesOf(report, snapshot));
}

export const picture = (n, on, onTitle, data, type = 'image/png') => ({
  id: `picture-${n}`,
  on,
  onTitle,
  type,
  width: 1,
  height: 1,
  data,
});
