import { expect, test } from '@playwright/test';
import { button, open, panel } from './testing/coverage';
import { cell, expectCases, expectSaved, fillOutputs, grid, importText } from './testing/sheet';

const tickets = `ticket,topic,priority,reply
Charged twice,billing,high,Sorry
Wrong total,billing,high,Sorry again
Need a receipt,billing,low,Here
Parcel lost,shipping,high,
Parcel late,shipping,high,Soon
Hello,shipping,,Hi`;

test('counts filter the sheet, a gap adds a case, and dimensions are kept', async ({ page }) => {
  await importText(page, tickets);
  await fillOutputs(page, 'reply');
  await open(page);
  await expect(button(page, 'billing × low: 1 case, thin')).toBeVisible();
  await expect(panel(page)).toContainText('Combinations with no case 1');
  for (const [name, count] of [
    ['billing: 3 cases', 3],
    ['shipping × high: 2 cases', 2],
    ['Outputs not rated 5', 5],
    ['No expected priority 1', 1],
    ['Cases with no output 1', 1],
    ['Cases with no output 1', 6],
  ] as const) {
    await button(page, name).click();
    await expectCases(page, count);
  }

  await button(page, 'shipping × high: 2 cases').press('ArrowLeft');
  await expect(button(page, 'shipping × low: no case, add one')).toBeFocused();
  await page.keyboard.press('Enter');
  await page.keyboard.type('Any pickup points?\n');
  await expect(cell(page, 7, 'ticket')).toHaveText('Any pickup points?');
  await expect(button(page, 'shipping × low: 1 case, thin')).toBeVisible();

  await button(page, 'Dimensions').click();
  await page.getByRole('checkbox', { name: 'topic' }).uncheck();
  await expectSaved(page);
  await page.reload();
  await open(page);
  await expect(panel(page).getByRole('heading')).toHaveText(['By priority', 'To do']);
});

test('hundreds of values come a page at a time', async ({ page }) => {
  const rows = Array.from(
    { length: 6000 },
    (_, index) => `q${index},t${index % 200},l${index % 11}`,
  );
  await importText(page, ['question,topic,language', ...rows].join('\n'));
  await open(page);
  await button(page, 'Show more of 200 values').click();
  await button(page, 't199: 30 cases').click();
  await expectCases(page, 30);
  await button(page, 'Rarer topic values').click();
  await expect(panel(page)).toContainText('topic: 31–60 of 200');
  await expect(panel(page).getByRole('rowheader').first()).toHaveText('t30');
});

test.use({ viewport: { width: 2400, height: 900 } });

test('bars gain pass rates once the cases are graded', async ({ page }) => {
  await page.goto('/');
  await page.getByRole('button', { name: /Support triage/ }).click();
  await open(page);
  await page.getByRole('button', { name: 'Evaluate', exact: true }).click();
  const bar = button(page, /^billing: .* pass/);
  await bar.click();
  await expect(async () => {
    const [, passed, graded] = /\((\d+) of (\d+)\)/.exec((await bar.getAttribute('title'))!)!;
    const rows = grid(page)
      .getByRole('row')
      .filter({ has: page.locator('[data-status]') });
    expect(await rows.count()).toBe(Number(graded));
    expect(await rows.filter({ hasNot: page.locator('[data-status=fail]') }).count()).toBe(
      Number(passed),
    );
  }).toPass();
});
