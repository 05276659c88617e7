import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { type Browser, chromium, type Page } from 'playwright-core';

const EXTENSIONS = ['table', 'strikethrough', 'autolink', 'tagfilter', 'tasklist'].flatMap((name) => ['-e', name]);

/** Chromium from the PATH, or the one that CHROMIUM names. */
export function launchChromium(): Promise<Browser> {
  const executablePath = process.env.CHROMIUM ?? execFileSync('which', ['chromium'], { encoding: 'utf8' }).trim();
  return chromium.launch({ executablePath, args: ['--disable-background-networking'] });
}

/** GitHub's parser, and the alerts that GitHub adds after it. */
export function htmlOf(markdown: string, cmarkGfm: string): string {
  return execFileSync(cmarkGfm, ['--unsafe', ...EXTENSIONS], { input: markdown, encoding: 'utf8' }).replace(
    /<blockquote>\n<p>\[!(\w)(\w+)\]\n([\s\S]*?)<\/blockquote>/g,
    (_, initial: string, rest: string, body: string) =>
      `<div class="markdown-alert markdown-alert-${(initial + rest).toLowerCase()}"><p class="markdown-alert-title">${initial}${rest.toLowerCase()}</p><p>${body}</div>`,
  );
}

/** Opens comments side by side, each `width` pixels wide. It needs cmark-gfm, and Chromium on the PATH or in CHROMIUM. */
async function withComments<T>(
  comments: string[],
  width: number,
  scale: number,
  use: (page: Page) => Promise<T>,
): Promise<T> {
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
      `<!doctype html><style>${style}</style><main>${comments.map((comment) => `<article class="markdown-body">${htmlOf(comment, 'cmark-gfm')}</article>`).join('')}</main>`,
    );
    return await use(page);
  } finally {
    await browser.close();
  }
}

export async function photograph(comments: string[], width: number, path: string, scale = 1): Promise<void> {
  await withComments(comments, width, scale, (page) => page.locator('main').screenshot({ path }));
}

/** In pixels from the top of a comment, with its folds closed: where the first block with these words ends, and where it ends itself. */
export function measure(comment: string, width: number, words: string): Promise<{ end: number; height: number }> {
  return withComments([comment], width, 1, async (page) => {
    const whole = await page.locator('article').boundingBox();
    const block = await page.locator('article > *', { hasText: words }).first().boundingBox();
    if (!whole || !block) throw new Error(`The comment does not show "${words}".`);
    return { end: Math.ceil(block.y + block.height - whole.y), height: Math.ceil(whole.height) };
  });
}
