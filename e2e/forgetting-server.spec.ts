import { expect } from '@playwright/test';
import {
  expectSynced,
  joinAs,
  openShareDialog,
  shareDialog,
  shareText,
  test,
} from './testing/team-server';

test('a browser that forgot a server is the same member when it joins again', async ({
  page,
  team,
}) => {
  const link = await shareText(page, team, 'question\nPerú?\n');
  await team.kill();
  await page.getByRole('link', { name: 'Datasets' }).click();
  const forget = { name: 'Forget this server' };
  await page.getByRole('button', forget).click();
  await page.getByRole('dialog', { name: /\?$/ }).getByRole('button', forget).press('Enter');
  await expect(page.getByRole('region', { name: /^On / })).toBeHidden();

  await team.start();
  await joinAs(page, link, 'Again');
  await expectSynced(page);
  await openShareDialog(page);
  const members = shareDialog(page).getByRole('list', { name: 'Members' }).getByRole('listitem');
  await expect(members).toHaveText([/^Engineer/]);
});
