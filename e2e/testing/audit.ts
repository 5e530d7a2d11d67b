import AxeBuilder from '@axe-core/playwright';
import { expect, type Locator, type Page } from '@playwright/test';

export const laptop = { width: 1024, height: 700 };
/** What a window of 1440 × 880 holds at 200% zoom. */
export const zoomed = { width: 720, height: 440 };

const overlays = '[role=dialog], [role=menu]';

/** With no `runOnly`, every rule that axe runs by default. */
async function seriousFindings(page: Page, scope?: string, runOnly?: string[]): Promise<string[]> {
  // Injecting axe again would cost more than most checks do.
  const isInjected = await page.evaluate(() => 'axe' in window);
  const axe = new AxeBuilder({ page, axeSource: isInjected ? ';' : undefined })
    .setLegacyMode()
    .options({ resultTypes: ['violations'], ...(runOnly && { runOnly }) });
  if (scope) axe.include(scope);
  const { violations } = await axe.analyze();
  return violations
    .filter(({ impact }) => impact === 'serious' || impact === 'critical')
    .flatMap(({ id, nodes }) =>
      nodes.map(({ html, failureSummary }) => `${id}: ${html.slice(0, 160)} ${failureSummary}`),
    );
}

/** The page, its panels and its dialogs must fit their width. A grid scrolls by itself. */
export const scrollingSideways = (page: Page) =>
  page
    .locator('html, #root > *, main, main > section, aside, .prompt-panel, .dialog-body')
    .evaluateAll((boxes) =>
      boxes
        .filter((box) => box.scrollWidth > box.clientWidth)
        .map((box) => `${box.className || box.tagName} scrolls sideways`),
    );

/**
 * Once `ready` shows, checks the open dialog or menu, or else `within` or the whole page.
 * Findings fail the test without ending it.
 */
export async function audit(page: Page, name: string, ready: Locator, within?: string) {
  await expect(ready).toBeVisible();
  const scope = (await page.locator(overlays).count()) > 0 ? overlays : within;
  const size = page.viewportSize()!;
  const light = await seriousFindings(page, scope);
  await page.emulateMedia({ colorScheme: 'dark' });
  // The schemes differ in colour alone, and the sizes in what scrolls.
  const dark = await seriousFindings(page, scope, ['color-contrast', 'link-in-text-block']);
  await page.setViewportSize(zoomed);
  const small = [
    ...(await seriousFindings(page, scope, ['scrollable-region-focusable'])),
    ...(await scrollingSideways(page)),
  ];
  await page.setViewportSize(size);
  await page.emulateMedia({ colorScheme: 'light' });
  expect.soft({ light, dark, small }, name).toEqual({ light: [], dark: [], small: [] });
}

export async function expectToFitPhone(page: Page) {
  const size = page.viewportSize()!;
  await page.setViewportSize({ width: 390, height: 844 });
  expect.soft(await scrollingSideways(page), 'on a phone').toEqual([]);
  await page.setViewportSize(size);
}

/** Escape closes `open`, and the focus goes to `opener` or, with none given, to the grid. */
export async function escapeFrom(page: Page, open: Locator, opener?: Locator) {
  await page.keyboard.press('Escape');
  await expect(open).toBeHidden();
  const inGrid = page.locator('[data-sheet-focus]:focus, [role=grid] :focus');
  await expect
    .soft(opener ? opener.and(page.locator(':focus')).or(inGrid) : inGrid, `focus after ${open}`)
    .toHaveCount(1);
}
