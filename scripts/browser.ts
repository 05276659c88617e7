import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { type Browser, chromium } from 'playwright-core';

const EXTENSIONS = ['table', 'strikethrough', 'autolink', 'tagfilter', 'tasklist'].flatMap((name) => ['-e', name]);

/** Chromium from the PATH, or the one that CHROMIUM names. */
export function launchChromium(): Promise<Browser> {
  const executablePath = process.env.CHROMIUM ?? execFileSync('which', ['chromium'], { encoding: 'utf8' }).trim();
  return chromium.launch({ executablePath, args: ['--disable-background-networking'] });
}

/** GitHub's parser, and the alerts that GitHub adds after it. */
function htmlOf(markdown: string): string {
  return execFileSync('cmark-gfm', ['--unsafe', ...EXTENSIONS], { input: markdown, encoding: 'utf8' }).replace(
    /<blockquote>\n<p>\[!(\w)(\w+)\]\n([\s\S]*?)<\/blockquote>/g,
    (_, initial: string, rest: string, body: string) =>
      `<div class="markdown-alert markdown-alert-${(initial + rest).toLowerCase()}"><p class="markdown-alert-title">${initial}${rest.toLowerCase()}</p><p>${body}</div>`,
  );
}

/** Photographs comments side by side, each `width` pixels wide. It needs cmark-gfm, and Chromium on the PATH or in CHROMIUM. */
export async function photograph(comments: string[], width: number, path: string, scale = 1): Promise<void> {
  const style = `${readFileSync('node_modules/github-markdown-css/github-markdown-light.css', 'utf8')}
    main { display: inline-flex; align-items: start; gap: 12px }
    .markdown-body { box-sizing: border-box; width: ${width}px; padding: 16px; font-size: 14px; border: 1px solid #d1d9e0; border-radius: 6px }`;
  const browser = await launchChromium();
  try {
    const page = await browser.newPage({
      deviceScaleFactor: scale,
      viewport: { width: (width + 20) * comments.length, height: 600 },
    });
    await page.setContent(
      `<!doctype html><style>${style}</style><main>${comments.map((comment) => `<article class="markdown-body">${htmlOf(comment)}</article>`).join('')}</main>`,
    );
    await page.locator('main').screenshot({ path });
  } finally {
    await browser.close();
  }
}
