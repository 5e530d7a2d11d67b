import { expect, type Browser, type Page } from '@playwright/test';
import { audit } from './testing/audit';
import {
  cell,
  expectCases,
  expectColumn,
  expectSaved,
  fillOutputs,
  notices,
  paste,
} from './testing/sheet';
import {
  expectSynced,
  joinAs,
  newProfile,
  shareText,
  syncStatus,
  test,
  type TestTeam,
} from './testing/team-server';

const cases =
  'question,expected\nCapital of Peru?,Lima\n日本の首都は?,東京\nCapital of Chile?,Santiago\n';

async function pair(page: Page, team: TestTeam, browser: Browser) {
  const link = await shareText(page, team, cases);
  const guest = await newProfile(browser, { permissions: ['clipboard-read', 'clipboard-write'] });
  await joinAs(guest, link, 'Rater 1');
  await expectSynced(guest);
  return guest;
}

async function type(page: Page, number: number, column: string, text: string) {
  await cell(page, number, column).click();
  await page.keyboard.insertText(text);
  await page.keyboard.press('Enter');
  await expectSaved(page);
}

const list = (page: Page) => page.getByRole('dialog', { name: 'Edits that are not in the sheet' });
const button = (page: Page, name: string) => page.getByRole('button', { name, exact: true });

test('whoever loses an edit made apart is shown it, and a deleted case comes back', async ({
  page,
  team,
  browser,
}) => {
  const guest = await pair(page, team, browser);
  await team.kill();
  await expect(syncStatus(guest)).toHaveText('Offline');
  await expect(guest.getByText('Your edits are kept here and will be sent')).toBeVisible();
  await type(guest, 1, 'expected', 'Lima, Perú');
  await type(guest, 2, 'expected', '東京都');
  await type(guest, 3, 'expected', 'Santiago de Chile');
  await type(page, 1, 'expected', 'Cusco');
  await type(page, 2, 'expected', '京都');
  await cell(page, 3, 'question').click({ button: 'right' });
  await page.getByRole('menuitem', { name: /^Delete/ }).click();
  await team.start();
  await expectColumn(guest, 'expected', ['Cusco', '京都']);
  await expect(notices(page)).toContainText('Rater 1 had edited a case that you deleted.');

  await guest.reload();
  await expect(cell(guest, 1, 'expected')).toHaveAccessibleDescription('Your edit was overwritten');
  await button(guest, '3 edits not in the sheet').click();
  const first = list(guest).getByRole('listitem', { name: 'Case 1 · expected' });
  await expect(first.getByRole('group', { name: 'Yours' })).toHaveText('Lima, Perú');
  await expect(first.getByRole('group', { name: 'In the sheet' })).toContainText('Cusco');
  await expect(first).toContainText('Engineer, ');
  await audit(guest, 'lost edits', first);
  await first.getByRole('button', { name: 'Copy' }).click();
  await expect.poll(() => guest.evaluate(() => navigator.clipboard.readText())).toBe('Lima, Perú');
  await first.getByRole('button', { name: 'Use mine' }).click();
  await expect(first).toBeHidden();
  const second = list(guest).getByRole('listitem', { name: 'Case 2 · expected' });
  await second.getByRole('button', { name: 'Dismiss' }).press('Enter');
  await expect(second).toBeHidden();
  await button(guest, 'Bring it back').press('Enter');
  await expect(list(guest)).toContainText('Nothing is left to decide.');
  await button(guest, 'Done').click();
  await expectColumn(page, 'expected', ['Lima, Perú', '京都', 'Santiago de Chile']);
  await expect(page.getByRole('button', { name: /not in the sheet/ })).toBeHidden();
  await expect(cell(guest, 1, 'expected')).toHaveAccessibleDescription('');
});

test('two people in one cell see each other’s text, and undo spares the other’s', async ({
  page,
  team,
  browser,
}) => {
  const guest = await pair(page, team, browser);
  await cell(guest, 1, 'expected').click();
  await guest.keyboard.insertText('Lima, Perú');
  // Read at one moment, which may be before the autosave or after it.
  const statuses = guest.getByRole('status', { name: /^(Save|Sync) status$/ });
  expect(await statuses.allTextContents()).not.toEqual(['Saving…', 'Synced']);
  await expect(cell(page, 1, 'expected')).toHaveText('Lima, Perú');
  await type(page, 1, 'expected', 'Cusco');
  const question = guest.getByRole('dialog', {
    name: 'A teammate or another tab changed this text',
  });
  await expect(question.getByRole('textbox', { name: 'Your text' })).toHaveValue('Lima, Perú');
  await type(page, 1, 'expected', 'Cusco, once');
  await expect(question.getByRole('textbox', { name: 'It now reads' })).toHaveValue('Cusco, once');
  await button(guest, 'Replace it with my text').click();
  await expect(cell(page, 1, 'expected')).toHaveText('Lima, Perú');
  await page.keyboard.press('ControlOrMeta+z');
  await expect(notices(page)).toContainText('another change has been made there since');

  await type(page, 4, 'question', 'Capital of Kenya?');
  await expectCases(guest, 4);
  await type(guest, 4, 'expected', 'Nairobi');
  await expect(cell(page, 4, 'expected')).toHaveText('Nairobi');
  await page.keyboard.press('ControlOrMeta+z');
  await expect(cell(guest, 4, 'question')).toHaveText('');
  await expectColumn(guest, 'expected', ['Lima, Perú', '東京', 'Santiago', 'Nairobi']);
  await page.keyboard.press('ControlOrMeta+Shift+z');
  await expect(cell(guest, 4, 'question')).toHaveText('Capital of Kenya?');
});

test('the list says that a closed sheet has unsent edits, and sends them', async ({
  page,
  team,
  browser,
}, info) => {
  const link = await shareText(page, team, cases);
  // Not the server's own app, which has no service worker here to outlast it.
  const local = info.project.use.baseURL!;
  const guest = await newProfile(browser);
  await guest.goto(local);
  await expect(button(guest, 'New dataset')).toBeVisible();
  await guest.bringToFront();
  await paste(guest, link);
  await guest.getByRole('textbox', { name: 'Your name' }).fill('Rater 1');
  await button(guest, 'Join').click();
  await expectSynced(guest);
  await expectSynced(page);

  await team.kill();
  await type(guest, 1, 'expected', 'Unsent');
  await guest.goto(local);
  const unsent = guest.getByRole('region', { name: 'Unsent edits in Cases' });
  await expect(unsent).toContainText('They are sent when the team server is back');
  await team.start();
  await expectColumn(page, 'expected', ['Unsent']);
  await expect(unsent).toBeHidden();
});

test('a server that stays away, and then has lost the dataset, leaves a whole copy', async ({
  page,
  team,
}) => {
  await page.clock.install();
  await shareText(page, team, cases);
  await expectSynced(page);
  await team.remove();
  await expect(syncStatus(page)).toHaveText('Offline');
  await type(page, 1, 'expected', 'Unsent');
  await page.clock.fastForward(30_000);
  await expect(page.getByRole('region', { name: 'Team server out of reach' })).toContainText(
    'unsent edits are kept',
  );

  await team.start();
  await expect(page.getByRole('alert')).toContainText('This copy and its unsent edits are kept');
  await expect(syncStatus(page)).toHaveText('Stopped');
  await audit(page, 'stopped', page.getByRole('alert'), '.banner, .title-bar');
  await button(page, 'Keep as a local dataset').click();
  await page.getByRole('dialog').getByRole('button', { name: 'Keep as a local dataset' }).click();
  await expect(syncStatus(page)).toBeHidden();
  await page.reload();
  await expectColumn(page, 'expected', ['Unsent', '東京', 'Santiago']);
  await expect(page.getByRole('alert')).toBeHidden();
});

test('feedback does not pass unseen to an output that changed while it was typed', async ({
  page,
  team,
  browser,
}) => {
  const guest = await pair(page, team, browser);
  await button(page, 'Read again…').click();
  await expect(page.getByRole('dialog')).toContainText('This dataset is shared, so it stays');
  await page.keyboard.press('Escape');
  await expect(page.getByRole('dialog')).toBeHidden();
  await fillOutputs(page, 'expected');
  await expect(cell(guest, 1, 'output')).toHaveText('Lima');
  await cell(guest, 1, 'output').click();
  await guest.keyboard.press('Space');
  const feedback = guest.getByRole('textbox', { name: 'Feedback' });
  await feedback.fill('Demasiado corto');
  await type(page, 1, 'expected', 'Cusco');
  const question = guest.getByRole('dialog', { name: /changed this output/ });
  await expect(question.getByRole('textbox', { name: 'It now reads' })).toHaveValue('Cusco');
  await button(guest, 'My text still applies').click();
  await expect(feedback).toHaveValue('Demasiado corto');

  // A sheet whose sharing code cannot be fetched must not pass for a local one.
  await guest.route('**/shared-sheet-*.js', (route) => route.abort());
  await guest.reload();
  await expect(notices(guest)).toContainText('Syncing could not start');
});
