import { expect } from '@playwright/test';
import { expectColumn } from './testing/sheet';
import { joinAs, newProfile, shareText, test } from './testing/team-server';

test('a guest joins by an invite link', async ({ page, team, browser }) => {
  const link = await shareText(page, team, 'question\n日本の首都は?\nPerú?\n');
  const guest = await newProfile(browser);
  await joinAs(guest, link, 'Rater 1');
  await expectColumn(guest, 'question', ['日本の首都は?', 'Perú?']);
  expect(guest.url()).not.toContain('join');
});
