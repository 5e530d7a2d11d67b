import { expect, type Browser, type Page } from '@playwright/test';
import { audit } from './testing/audit';
import { follow, promote } from './testing/evals';
import { cell, fillOutputs, importText } from './testing/sheet';
import { exportText } from './testing/storage';
import {
  inviteLink,
  joinAs,
  newProfile,
  openShareDialog,
  syncStatus,
  test,
  type TestTeam,
} from './testing/team-server';

const button = (page: Page, name: string) => page.getByRole('button', { name, exact: true });

/** The owner shares a file that the guest has rated, and the guest tries an ordinary link. */
async function refusedRater(page: Page, team: TestTeam, browser: Browser, name: string) {
  const guest = await newProfile(browser);
  await guest.goto(team.address);
  await importText(guest, 'q,answer\nsol,luz\nmar,sal\n');
  await fillOutputs(guest, 'answer');
  await cell(guest, 1, 'output').click();
  await guest.keyboard.press('g');
  await expect(cell(guest, 1, 'output_rating')).toHaveAccessibleName(/Good/);
  const file = await exportText(guest, 'CSV');

  await joinAs(page, team.ownerLink, 'Engineer');
  await importText(page, file);
  await fillOutputs(page, 'answer');
  await guest.goto(await inviteLink(page));
  await guest.getByRole('textbox', { name: 'Your name' }).fill(name);
  await button(guest, 'Join').click();
  await expect(guest.getByRole('alert')).toContainText('an invite link that is made for you');
  return guest;
}

test('answers from a file go to their rater only by a link that is made for them', async ({
  page,
  team,
  browser,
}) => {
  const guest = await refusedRater(page, team, browser, 'Rater 1');
  await openShareDialog(page);
  await page.getByRole('combobox', { name: 'Link for' }).selectOption({ index: 1 });
  await button(page, 'Create invite link').click();
  const link = await page.getByRole('textbox', { name: 'Invite link' }).inputValue();
  await page.keyboard.press('Escape');
  await joinAs(guest, link, 'Rater 1');
  await cell(guest, 1, 'output').click();
  await guest.keyboard.press('b');
  await expect(cell(page, 1, 'output_rating')).toHaveAccessibleName(/Bad/);
  expect(await exportText(page, 'CSV')).not.toContain('good');
});

test('someone who joins without their earlier answers is a rater of their own', async ({
  page,
  team,
  browser,
}) => {
  const guest = await refusedRater(page, team, browser, 'Engineer');
  await button(guest, 'Join without those answers').press('Enter');
  await expect(guest.getByRole('alert')).toContainText('Another member is called');
  await expect(button(guest, 'Join')).toBeFocused();

  await guest.getByRole('textbox', { name: 'Your name' }).fill('Rater 1');
  await button(guest, 'Join').click();
  await button(guest, 'Join without those answers').click();
  await cell(guest, 1, 'output').click();
  await guest.keyboard.press('b');
  await expect.poll(() => exportText(page, 'CSV')).toMatch(/""good"".*""bad""/);

  // They stay that rater in a copy that is no longer shared.
  await team.remove();
  await team.start();
  await guest.reload();
  await button(guest, 'Keep as a local dataset').click();
  await guest.getByRole('dialog').getByRole('button', { name: 'Keep as a local dataset' }).click();
  await expect(syncStatus(guest)).toBeHidden();
  expect(await exportText(guest, 'CSV')).toContain(',bad,,Rater 1');
  await guest.reload();
  expect(await exportText(guest, 'CSV')).toContain(',bad,,Rater 1');
});

test('whoever loses an eval’s name to a teammate is shown their own', async ({
  page,
  team,
  browser,
}) => {
  await joinAs(page, team.ownerLink, 'Engineer');
  await importText(page, 'q,answer\nsol,luz\n');
  await fillOutputs(page, 'answer');
  await button(page, 'Add criterion').click();
  await page.getByRole('dialog').getByRole('button', { name: 'Save' }).click();
  const link = await inviteLink(page);
  await promote(page, 'Pares');
  const guest = await newProfile(browser);
  await joinAs(guest, link, 'Rater 1');
  await follow(guest, 'Evals');
  const name = (who: Page) => who.getByRole('textbox', { name: 'Eval name' });
  await expect(name(guest)).toHaveValue('Pares');
  await expect(syncStatus(guest)).toHaveText('Synced');

  await guest.context().setOffline(true);
  await expect(syncStatus(guest)).toHaveText('Offline');
  for (const [who, text] of [
    [page, 'Primero'],
    [guest, 'Segundo'],
  ] as const) {
    await name(who).fill(text);
    await name(who).blur();
    await expect(who.getByRole('link', { name: text, exact: true })).toBeVisible();
  }
  await guest.context().setOffline(false);
  // Either may be the one that is sent later.
  const toldIn = (who: Page) => who.getByRole('region', { name: 'Overwritten edit' });
  await expect
    .poll(async () => (await toldIn(page).count()) + (await toldIn(guest).count()))
    .toBe(1);
  const [loser, lost] = (await toldIn(page).count()) ? [page, 'Primero'] : [guest, 'Segundo'];
  await loser.reload();
  const told = toldIn(loser);
  await expect(told).toContainText(`Yours was: ${lost}`);
  await audit(loser, 'an overwritten eval', told, '.banner');
  await told.getByRole('button', { name: 'Dismiss' }).click();
  await expect(told).toBeHidden();
});
