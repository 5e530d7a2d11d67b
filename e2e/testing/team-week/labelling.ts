import { expect, type Page } from '@playwright/test';
import { chooseFakeModel, type FakeServer } from '../models';
import { review } from '../raters';
import { makeCaseFrom, turnDialog } from '../regressions';
import { expectRating, pane, reviewMode } from '../review';
import { cell, expectCases, grid } from '../sheet';
import { button } from '../storage';
import { faultOf, modes, orderIn, promise } from './shop';

export const ownProgress = (page: Page) => page.getByRole('group', { name: 'Your progress' });

/** Goes through the person's share in review mode, where `label` gets the order of each case. */
export async function labelShare(page: Page, label: (order: number) => Promise<void>) {
  await expect(ownProgress(page)).toHaveText(/Yours: 0 of \d/);
  const share = Number(/of (\d)/.exec(await ownProgress(page).innerText())![1]);
  const canEdit = await button(page, 'Evaluate').isVisible();
  await button(page, canEdit ? 'My cases' : 'Start rating').click();
  if (canEdit) {
    await cell(page, 1, 'messages').click();
    await review(page, 'Review mode');
  }
  const place = reviewMode(page).locator('header').getByRole('heading');
  await expect(place).toContainText(`of ${share} in view`);
  for (let left = share; left > 0; left--) {
    const here = await place.textContent();
    await expect(pane(page, 'Inputs')).toContainText(/10\d/);
    await label(orderIn(await pane(page, 'Inputs').innerText()));
    if (left === 1) break;
    await page.keyboard.press('Shift+Enter');
    await expect(place).not.toHaveText(here!);
  }
  await page.keyboard.press('Escape');
  await expect(ownProgress(page)).toHaveText(`Yours: ${share} of ${share} done`);
  await button(page, 'My cases').click();
}

/** Everyone rates their share, and one second opinion is wrong. Gives that case's right rating. */
export async function rateWithOneSlip(people: Page[]) {
  const rated = new Set<number>();
  let disputed: 'good' | 'bad' | undefined;
  for (const page of people) {
    await labelShare(page, async (order) => {
      let fault = faultOf(await pane(page, 'Answer').innerText());
      if (rated.has(order) && !disputed)
        [disputed, fault] = fault ? ['bad', undefined] : ['good', 'Too vague'];
      rated.add(order);
      await page.keyboard.press(fault ? 'b' : 'g');
      await expectRating(page, fault ? 'Bad' : 'Good');
      if (!fault) return;
      await pane(page, 'Rating').getByRole('textbox', { name: 'Feedback' }).fill(fault);
      await page.keyboard.press('Escape');
    });
  }
  expect(rated.size).toBe(8);
  return disputed!;
}

export async function nameFailures(page: Page, server: FakeServer) {
  await review(page, 'Analyze failures');
  await chooseFakeModel(page, page.getByRole('dialog').first(), server, 'large');
  await page.getByRole('button', { name: 'Propose modes' }).click();
  await page.getByRole('button', { name: 'Assign with the model' }).click();
  await expect(page.getByRole('dialog').getByRole('heading', { level: 3 })).toHaveText([
    'No mode 0',
    `${modes[0].name} 3`,
    `${modes[1].name} 2`,
  ]);
  await button(page, 'Confirm').click();
}

/** The first chat's earlier reply becomes the ninth case of the same dataset. */
export async function makeRegressionCase(page: Page) {
  await cell(page, 1, 'messages').click();
  await page.keyboard.press('Space');
  const chat = page
    .getByRole('complementary', { name: 'Case' })
    .getByRole('group', { name: 'messages', exact: true });
  await makeCaseFrom(
    page,
    chat.getByRole('listitem').filter({ hasText: promise }),
    faultOf(promise)!,
  );
  await turnDialog(page).getByLabel('What should have happened').fill('It names no day.');
  await turnDialog(page).getByLabel('Send to').selectOption({ label: 'This dataset' });
  await button(page, 'Make the case').click();
  await expect(turnDialog(page)).toBeHidden();
  await expectCases(page, 9);
  await cell(page, 9, 'messages').click({ button: 'right' });
  await page.getByRole('menuitem', { name: 'Mark as must-pass' }).click();
  await grid(page).press('Escape');
}
