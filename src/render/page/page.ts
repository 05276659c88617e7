import { createHash } from 'node:crypto';
import { toHtml } from 'hast-util-to-html';
import { h } from 'hastscript';
import type { AttachedPicture } from '../../gate/pictures.js';
import type { Report } from '../../report/schema.js';
import { headlineOf } from '../headline.js';
import { EVERYTHING, Layout, type View } from '../layout.js';
import { treeOf } from '../tree.js';
import { withLinksToReceipts } from '../views.js';
import { elementsOf } from './elements.js';
import { Figures } from './figures.js';
import { STYLE } from './style.js';

/** Should anything ever get past the escaping, the browser still runs nothing and fetches nothing. */
const POLICY = [
  "default-src 'none'",
  'img-src data:',
  `style-src 'sha256-${createHash('sha256').update(STYLE).digest('base64')}'`,
  "base-uri 'none'",
  "form-action 'none'",
].join('; ');

/** The page may be printed in a workflow's log. As character references, a runner's commands are only text. */
function withCommandsEncoded(html: string): string {
  return html.replaceAll('##[', '##&#x5B;').replace(/^([^\S\r\n]*):(?=:)/gm, '$1&#x3A;');
}

/** The whole report as one HTML file, in the comment's order, with the pictures that a comment cannot show. */
export function pageOf(report: Report, view: View, pictures: readonly AttachedPicture[], mostRows = Infinity): string {
  const figures = new Figures(pictures);
  const layout = new Layout(
    { ...withLinksToReceipts(view, report), asksQuestions: false },
    { ...EVERYTHING, majorRows: mostRows, minorRows: mostRows },
  );
  const blocks = elementsOf(treeOf(report, layout), figures);
  const head = h('head', [
    h('meta', { charSet: 'utf-8' }),
    h('meta', { httpEquiv: 'Content-Security-Policy', content: POLICY }),
    h('meta', { name: 'viewport', content: 'width=device-width, initial-scale=1' }),
    h('meta', { name: 'referrer', content: 'no-referrer' }),
    h('title', `Review rounds: ${headlineOf(report)}`),
    h('style', STYLE),
  ]);
  const body = h('body', [h('main', blocks.concat(figures.rest()))]);
  return `${withCommandsEncoded(toHtml([{ type: 'doctype' }, h('html', { lang: 'en' }, [head, body])]))}\n`;
}
