import { expect, test, type Page } from '@playwright/test';
import { cell, expectCases, expectSaved, grid, paste } from './testing/sheet';
import { downloaded } from './testing/storage';

const tickets = `ticket,expected,answer
I was charged twice.,billing,billing
¿Dónde está mi factura?,billing,billing
My parcel is late.,shipping,shipping
The parcel arrived empty.,shipping,shipping
I want my money back.,billing,other`;

/** What the path costs its user, as the page sees it, across reloads. */
async function watchEffort(page: Page) {
  const effort = { dialogs: [] as string[], fields: new Set<string>() };
  await page.exposeFunction('noteDialog', (title) => void effort.dialogs.push(title));
  await page.exposeFunction('noteField', (label) => void effort.fields.add(label));
  await page.addInitScript(() => {
    const { noteDialog, noteField } = window as unknown as Record<string, (text?) => void>;
    const seen = new WeakSet();
    const unseen = (selector: string) =>
      [...document.querySelectorAll<HTMLInputElement>(selector)].filter(
        (each) => !seen.has(each) && seen.add(each),
      );
    new MutationObserver(() => {
      for (const title of unseen('[role$=dialog] h2')) noteDialog(title.textContent);
      for (const field of unseen(':is(input, textarea):not([role=grid] *, [type=checkbox])'))
        noteField(field.ariaLabel ?? field.labels?.[0]?.textContent);
    }).observe(document, { childList: true, subtree: true });
  });
  return effort;
}

// An upright tablet, where the verdicts begin out of sight.
test.use({ viewport: { width: 820, height: 1180 } });

test('a newcomer grades, rates and exports alone, with no key', async ({
  page,
  context,
  baseURL,
}) => {
  const origins = new Set<string>();
  context.on('request', (request) => origins.add(new URL(request.url()).origin));
  page.on('websocket', (socket) => origins.add(socket.url()));
  const effort = await watchEffort(page);
  const press = (name: string | RegExp) => page.getByRole('button', { name, exact: true }).click();
  const choose = (name: string) => page.getByRole('menuitem', { name }).click();

  await page.goto('/');
  await press(/Support triage/);
  await press('Evaluate');
  await expect(cell(page, 4, 'Category').getByText('FAIL')).toBeInViewport();

  await page.getByRole('link', { name: 'Datasets' }).click();
  await press('New dataset');
  await page.getByRole('textbox', { name: 'Name', exact: true }).fill('Tickets');
  await press('Start from scratch');
  await expectCases(page, 0);
  await paste(page, tickets);
  await press('Use first row as headers');
  await expectCases(page, 5);
  await cell(page, 3, 'ticket').click();
  await page.keyboard.type('Late!\n');

  await press('answer column menu');
  await choose('Use as outputs');
  await press('Use as outputs');
  await expect(cell(page, 5, 'output')).toHaveText('other');
  await press('Add criterion');
  await press('Save');
  await press('Evaluate');
  await expect(grid(page).getByRole('columnheader', { name: 'Equals' })).toContainText('4 of 5');

  await cell(page, 1, 'output').click();
  await page.keyboard.press('g');
  await cell(page, 5, 'output').click();
  await page.keyboard.press('b');
  await expect(page.getByText('2 rated · 1 good · 1 bad')).toBeVisible();
  await press('Coverage');
  await expect(page.getByRole('region', { name: 'Coverage' })).toContainText('67%');

  await expectSaved(page);
  await page.reload();
  await expect(cell(page, 5, 'Equals')).toContainText('FAIL');
  await press('Export');
  const csv = await downloaded(page, () => choose('CSV'));
  expect(csv).toContain('Late!,shipping');
  expect(csv).toMatch(/charged twice.*,good,.*,pass,/);
  expect(csv).toMatch(/money back.*,bad,.*,fail,/);

  expect(effort.dialogs).toEqual(['New dataset', 'Use a column as outputs', 'New criterion']);
  const asksTooMuch = /key|secret|your name|email|rater|server|address|link|model/i;
  expect([...effort.fields]).toContain('JSON path');
  expect([...effort.fields].filter((label) => asksTooMuch.test(label))).toEqual([]);
  expect([...origins]).toEqual([new URL(baseURL!).origin]);

  await page.getByRole('button', { name: 'Review', exact: true }).press('Enter');
  await expect(page.getByRole('menuitem', { name: 'Review mode' })).toBeVisible();
  await expect(page.getByRole('menuitem', { name: /raters|Settle|variant|judge/ })).toHaveCount(0);
});
