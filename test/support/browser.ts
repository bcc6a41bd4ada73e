import { chromium, type Browser, type BrowserContext, type BrowserContextOptions, type Page } from 'playwright-core';
import { launchOptions } from './find-browser.js';

export interface OpenedPage {
  page: Page;
  /** Uncaught errors and console errors so far, which include CSP violations and failed requests. */
  problems: string[];
}

/** Starts headless Chromium. The caller closes it. */
export function launchChromium(moreArgs: string[] = []): Promise<Browser> {
  const { args, ...options } = launchOptions('chromium');
  // Playwright hides scrollbars by default, but they take room from a grid and people drag them.
  return chromium.launch({ ...options, args: [...args, ...moreArgs], ignoreDefaultArgs: ['--hide-scrollbars'] });
}

/** Opens `url` at 1280 x 720 with storage of its own. Closing the page discards that storage. Pages of a context share its. */
export async function openPage(
  browser: Browser | BrowserContext,
  url: string,
  options?: BrowserContextOptions,
): Promise<OpenedPage> {
  const page = await browser.newPage({ locale: 'en-US', ...options });
  const problems: string[] = [];
  page.setDefaultTimeout(15_000);
  page.on('pageerror', (error) => problems.push(error.message));
  page.on('console', (message) => {
    if (message.type() === 'error') problems.push(message.text());
  });
  // tsx wraps named functions in a helper, which must also exist where `page.evaluate` runs them.
  await page.addInitScript('globalThis.__name = (target) => target');
  await page.goto(url);
  return { page, problems };
}
