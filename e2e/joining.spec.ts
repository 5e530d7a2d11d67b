import { expect, type Page } from '@playwright/test';
import { audit, expectToFitPhone } from './testing/audit';
import { cell, expectColumn, grid, importText, notices, paste } from './testing/sheet';
import { exportText, restore } from './testing/storage';
import {
  expectSynced,
  inviteLink,
  joinAs,
  newProfile,
  openShareDialog,
  shareDialog,
  shareText,
  syncStatus,
  test,
} from './testing/team-server';

const cases = 'question\n日本の首都は?\nPerú?\n';
const button = (page: Page, name: string) => page.getByRole('button', { name, exact: true });
const nameField = (page: Page) => page.getByRole('textbox', { name: 'Your name' });
const items = (page: Page, name: string) => page.getByRole('list', { name }).getByRole('listitem');
const listed = (page: Page) => page.getByRole('table', { name: 'Datasets' }).getByRole('rowheader');
const toList = (page: Page) => page.getByRole('link', { name: 'Datasets' }).click();

/** The button of that name in the question that it brings up. */
async function confirm(page: Page, name: string) {
  await page.getByRole('dialog', { name: /\?$/ }).getByRole('button', { name }).press('Enter');
}

async function chooseOnList(page: Page, dataset: string, item: string) {
  await button(page, `Actions for ${dataset}`).press('Enter');
  await page.getByRole('menuitem', { name: item }).press('Enter');
}

test('a link admits each browser once, until the owner ends it', async ({
  page,
  team,
  browser,
}) => {
  await joinAs(page, team.ownerLink, 'Engineer');
  await expect(page.getByText('nothing is shared yet')).toBeVisible();
  await importText(page, cases);
  await button(page, 'Share').click();
  await expect(shareDialog(page)).toContainText(`to ${team.address}`);
  await expect(shareDialog(page)).toContainText('Blind labelling is kept by the page alone');
  await expect(syncStatus(page)).toBeHidden();
  await page.getByRole('button', { name: 'Create invite link' }).dblclick();
  const link = await page.getByRole('textbox', { name: 'Invite link' }).inputValue();
  await button(page, 'Copy').click();
  await expect(button(page, 'Copied')).toBeVisible();
  expect(await page.evaluate(() => navigator.clipboard.readText())).toBe(link);

  const guest = await newProfile(browser);
  await guest.goto(link.slice(0, -5));
  await expect(guest.getByRole('alert')).toContainText('incomplete or has been ended');
  await guest.goto(`${link}).`);
  await expect(guest.getByRole('heading')).toHaveText('Join “Cases”');
  await button(guest, 'Join').click();
  await expect(guest.getByRole('alert')).toContainText('Type your name');
  await audit(guest, 'joining', nameField(guest));
  await expectToFitPhone(guest);
  await nameField(guest).fill(' ENGINEER ');
  await nameField(guest).press('Enter');
  await expect(guest.getByRole('alert')).toContainText('Another member is called “Engineer”');

  // The server admits the guest, whose page is gone before it hears so.
  await nameField(guest).fill('Rater 1');
  await guest.context().route(
    '**/api/join',
    async (route) => {
      await route.fetch();
      await route.abort();
    },
    { times: 1 },
  );
  await button(guest, 'Join').click();
  await expect(guest.getByRole('alert')).toContainText('Cannot reach');
  await guest.reload();
  await expect(nameField(guest)).toHaveValue('Rater 1');
  await button(guest, 'Join').dblclick();
  await expectColumn(guest, 'question', ['日本の首都は?', 'Perú?']);
  await expect(items(page, 'Members')).toHaveText([/^Engineer.*Owner$/, /^Rater 1.*Can edit/]);
  await audit(page, 'Share', shareDialog(page));
  const sheet = guest.url();
  expect(sheet).not.toContain('join');

  await guest.context().route('**/api/**', (route) => route.abort());
  await guest.goto(link);
  await expect(guest.getByRole('alert')).toContainText('Cannot reach');
  await guest.getByRole('navigation', { name: 'In this browser' }).getByRole('link').click();
  await expect(guest).toHaveURL(sheet);
  await guest.context().unroute('**/api/**');

  await items(page, 'Open links').getByRole('button', { name: 'End link' }).click();
  await expect(page.getByRole('textbox', { name: 'Invite link' })).toBeHidden();
  await joinAs(guest, link, 'Rater 1');
  expect(guest.url()).toBe(sheet);
  await button(guest, 'Settings').click();
  await expect(nameField(guest)).toHaveValue('Rater 1');
  await guest.keyboard.press('Escape');
  await openShareDialog(guest);
  await expect(items(guest, 'Members')).toHaveCount(2);
  await expect(guest.getByRole('button', { name: /invite|Revoke|Delete/ })).toHaveCount(0);

  await button(page, 'Revoke Rater 1').click();
  await confirm(page, 'Revoke');
  await expect(items(page, 'Members').last()).toContainText('Revoked');
  await expect(shareDialog(guest)).toContainText('The owner has ended your access');
  await guest.goto(link);
  await expect(guest.getByRole('alert')).toContainText('incomplete or has been ended');
});

test('a local app shares and joins by pasted links', async ({ page, team, browser }, info) => {
  const local = info.project.use.baseURL!;
  const asked: string[] = [];
  page.context().on('request', (request) => asked.push(request.url()));
  await page.goto(local);
  await button(page, 'New dataset').click();
  await page.getByRole('textbox', { name: 'Name' }).fill('Local');
  const file = { name: 'Local.csv', mimeType: 'text/plain', buffer: Buffer.from(cases) };
  await page.locator('input[type=file]').setInputFiles(file);
  await expect(grid(page)).toBeVisible();
  expect(asked.filter((url) => /\/api\/|(team|share)-worker|TeamDatasets/.test(url))).toEqual([]);

  await openShareDialog(page);
  await expect(shareDialog(page)).toContainText('goldsheet team');
  await audit(page, 'Share with no server', nameField(page));
  await page.getByRole('textbox', { name: 'Link' }).fill(team.address);
  await nameField(page).fill('Engineer');
  await button(page, 'Join').click();
  await expect(shareDialog(page).getByRole('alert')).toContainText('Paste the whole link');
  await page.getByRole('textbox', { name: 'Link' }).fill(team.ownerLink);
  await button(page, 'Join').click();
  await expect(shareDialog(page)).toContainText(`to ${team.address}`);
  await button(page, 'Done').click();
  const link = await inviteLink(page, 'viewer');

  const guest = await newProfile(browser);
  await guest.goto(local);
  await expect(button(guest, 'New dataset')).toBeVisible();
  await guest.bringToFront();
  await paste(guest, link);
  await expect(guest.getByRole('main')).toContainText('you can read and export');
  await nameField(guest).fill('Rater 1');
  await button(guest, 'Join').click();
  await expectColumn(guest, 'question', ['日本の首都は?']);
  await expectSynced(guest);
  expect(guest.url()).toContain(local);
  expect(await guest.evaluate(() => history.state)).toBeNull();
});

test('copies are local, and only the owner’s deletion reaches the server', async ({
  page,
  team,
}) => {
  await shareText(page, team, cases);
  const backup = await exportText(page, 'Backup');
  await toList(page);
  await expect(listed(page)).toHaveText([/^CasesShared on 127\.0\.0\.1/]);
  await chooseOnList(page, 'Cases', 'Duplicate');
  await expect(listed(page).filter({ hasNotText: 'Shared on' })).toHaveText(/^Cases.*copy/);
  await restore(page, backup);
  await expect(listed(page).filter({ hasNotText: 'Shared on' })).toHaveCount(2);
  await chooseOnList(page, 'Cases', 'Delete');
  await expect(notices(page)).toContainText('The team keeps it');
  await page.getByText('Trash (1)').click();
  await button(page, 'Delete for good: Cases').click();
  await confirm(page, 'Delete for good');
  await button(page, 'Open Cases').click();
  await expectColumn(page, 'question', ['日本の首都は?', 'Perú?']);
  await expectSynced(page);

  await team.kill();
  await expect(syncStatus(page)).not.toHaveText('Synced');
  await cell(page, 1, 'question').click();
  await page.keyboard.type('Unsent\n');
  await openShareDialog(page);
  await button(page, 'Stop sharing here').click();
  await expect(page.getByRole('dialog', { name: /\?$/ })).toContainText('It is not synced');
  await confirm(page, 'Stop sharing here');
  await expect(notices(page)).toContainText('only in this browser');
  await expect(syncStatus(page)).toBeHidden();
  await expectColumn(page, 'question', ['Unsent', 'Perú?']);
  await toList(page);
  await audit(page, 'a server out of reach', page.getByText(`Cannot reach ${team.address}`));
  await expectToFitPhone(page);

  await team.start();
  await button(page, 'Try again').click();
  await button(page, 'Open Cases').click();
  await expectColumn(page, 'question', ['日本の首都は?', 'Perú?']);
  await openShareDialog(page);
  await button(page, 'Delete from the team server').click();
  await confirm(page, 'Delete from the team server');
  await expect(notices(page)).toContainText('Deleted from the team server');
  await toList(page);
  await expect(page.getByText('nothing is shared yet')).toBeVisible();
  await expect(listed(page).filter({ hasNotText: 'Shared on' })).toHaveCount(4);
});

test('more than 100,000 cases are refused on opening the dialog', async ({ page }) => {
  await importText(page, `q\n${'x\n'.repeat(100_001)}`);
  await openShareDialog(page);
  await expect(shareDialog(page).getByRole('alert')).toContainText('has 100,001 cases');
  await expect(shareDialog(page).getByRole('textbox')).toBeHidden();
});

test('plain HTTP from another computer is told that HTTPS is needed', async ({ page, team }) => {
  await page.route('http://team.test/**', async (route) => {
    const url = route.request().url().replace('http://team.test', team.address);
    await route.fulfill({ response: await route.fetch({ url }) });
  });
  await page.goto(team.ownerLink.replace(team.address, 'http://team.test'));
  await expect(page.getByRole('alert')).toContainText('Shared datasets need HTTPS');
  await page.unrouteAll({ behavior: 'ignoreErrors' });
});
