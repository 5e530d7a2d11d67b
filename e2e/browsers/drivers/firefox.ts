import { join } from 'node:path';
import { launch } from 'puppeteer-core';
import { findOtherBrowser } from '../../../scripts/find-browser.js';
import { windowSize, type Launch } from './driver';

/** Over WebDriver BiDi. */
export const launchFirefox: Launch = async (folder) => {
  const browser = await launch({
    browser: 'firefox',
    executablePath: findOtherBrowser('firefox'),
    userDataDir: join(folder, 'profile'),
    extraPrefsFirefox: {
      'browser.download.folderList': 2,
      'browser.download.dir': folder,
      // The panel would take the focus.
      'browser.download.alwaysOpenPanel': false,
    },
  });
  const [page] = await browser.pages();
  await page.setViewport(windowSize);
  return {
    goto: (url) => page.goto(url),
    reload: () => page.reload(),
    evaluate: (expression) => page.evaluate(expression),
    click: ({ x, y }) => page.mouse.click(x, y),
    async press(...keys) {
      for (const key of keys) await page.keyboard.down(key);
      for (const key of keys.toReversed()) await page.keyboard.up(key);
    },
    chooseFile: async (path) => (await page.$('input[type=file]'))!.uploadFile(path),
    screenshot: () => page.screenshot(),
    close: () => browser.close(),
  };
};
