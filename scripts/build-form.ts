import { createHash } from 'node:crypto';
import { build, type Metafile } from 'esbuild';
import { FORM_META_NAME } from '../src/protocol/reading/page.js';

function allowed(inline: string): string {
  return `'sha256-${createHash('sha256').update(inline).digest('base64')}'`;
}

/** The whole form as one file, and what is bundled in it. */
export async function buildForm(): Promise<{ html: string; metafile: Metafile }> {
  const { outputFiles, metafile } = await build({
    entryPoints: ['src/form/browser/main.tsx', 'src/form/browser/style.css'],
    outdir: 'dist',
    write: false,
    bundle: true,
    target: ['chrome111', 'firefox115', 'safari16.4'],
    minify: true,
    legalComments: 'none',
    metafile: true,
  });
  const [script = '', style = ''] = outputFiles.map(({ text }) => text.trim());
  const policy = [
    "default-src 'none'",
    `script-src ${allowed(script)}`,
    `style-src ${allowed(style)}`,
    // Only for the empty icon, without which a browser asks the host for one.
    'img-src data:',
    "base-uri 'none'",
    "form-action 'none'",
  ];
  const html = `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${policy.join('; ')}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="referrer" content="no-referrer">
<meta name="${FORM_META_NAME}" content="">
<link rel="icon" href="data:,">
<title>Review rounds</title>
<style>${style}</style>
<script type="module">${script}</script>
</head>
<body>
<main class="alone fallback">
<h1>Review rounds</h1>
<p>If no questions appear, open this in an up-to-date browser, with JavaScript on. A preview in a mail program cannot show them.</p>
</main>
</body>
</html>
`;
  return { html, metafile };
}
