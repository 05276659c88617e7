import { assess } from '../../src/gate/assess.js';
import { chooseByPath } from '../../src/gate/choose-by-path.js';
import { checkoutFiles } from '../../src/gate/files.js';
import { picturesOf } from '../../src/gate/pictures.js';
import { readDocument } from '../../src/protocol/read.js';
import { renderPage } from '../../src/render/page/page.js';
import { FOLDER_VIEW } from '../../src/render/views.js';

/** The page for files given by path. */
export function pageOn(files, chosen = []) {
  const documents = Object.entries(files).flatMap(
    ([path, value]) =>
      readDocument({ path, content: Buffer.from(JSON.stringify(value)) }, Date.UTC(2026, 11, 10)) ?? [],
  );
  const checkout = checkoutFiles(documents);
  const report = assess(checkout, chooseByPath(documents, chosen), { failOn: [] });
  return renderPage(report, FOLDER_VIEW, picturesOf(report, checkout));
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
