import { expect, test } from '@playwright/test';
import { cell } from './testing/sheet';

test('Restore waits for the list, and a sample’s cases name their sample', async ({ page }) => {
  await page.addInitScript(() => {
    new MutationObserver(() => {
      const text = document.querySelector('main')?.textContent ?? '';
      if (text.includes('Restore')) sessionStorage.listAtFirstRestore ??= text;
    }).observe(document, { childList: true, subtree: true });
  });
  await page.goto('/');
  await expect(page.getByRole('button', { name: 'Restore' })).toBeVisible();
  expect(await page.evaluate(() => sessionStorage.getItem('listAtFirstRestore'))).toContain(
    'No datasets yet',
  );

  await page.getByRole('button', { name: /Support triage/ }).click();
  await cell(page, 1, 'output').click();
  await page.keyboard.press('Space');
  await expect(page.getByText('From the model-written sample “Support triage”')).toBeVisible();
});
