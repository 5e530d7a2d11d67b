import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, mergeTests, type Page } from '@playwright/test';
import { audit } from './testing/audit';
import {
  expectInSync,
  folderStatus,
  jsonl,
  test as withFolders,
  type TestFolder,
} from './testing/folder';
import { pane } from './testing/review';
import {
  cell,
  chooseTool,
  expectCases,
  expectColumn,
  expectSaved,
  grid,
  openColumnMenu,
  paste,
} from './testing/sheet';
import {
  expectSynced,
  inviteLink,
  joinAs,
  newProfile,
  openShareDialog,
  test as withTeam,
  type TestTeam,
} from './testing/team-server';

const test = mergeTests(withTeam, withFolders);

const button = (page: Page, name: string) => page.getByRole('button', { name, exact: true });
const banner = (page: Page, name: string) => page.getByRole('region', { name, exact: true });
const cases = 'cases.jsonl';

async function type(page: Page, number: number, column: string, text: string) {
  await cell(page, number, column).click();
  await page.keyboard.insertText(text);
  await page.keyboard.press('Enter');
  await expectSaved(page);
}

const expectInFile = (folder: TestFolder, text: string, name = cases) =>
  expect.poll(() => folder.read(name)).toContain(text);

/** Commits, opens and shares the suite. Gives a link to edit it. */
async function shareFolder(page: Page, folder: TestFolder, team: TestTeam) {
  folder.commit();
  await folder.open(page);
  await openShareDialog(page);
  await page.getByRole('textbox', { name: 'Link' }).fill(team.ownerLink);
  await page.getByRole('textbox', { name: 'Your name' }).fill('Engineer');
  await button(page, 'Join').click();
  await expect(button(page, 'Create invite link')).toBeVisible();
  await button(page, 'Done').click();
  return inviteLink(page);
}

function cloneOf(folder: TestFolder, empty: TestFolder) {
  empty.git('clone', folder.path, '.');
  return empty;
}

test('edits, ratings and pulls go both ways, and git takes nothing from the team', async ({
  page,
  team,
  browser,
  makeFolder,
}) => {
  const folder = makeFolder();
  const link = await shareFolder(page, folder, team);
  const upstream = cloneOf(folder, makeFolder({}));
  const guest = await newProfile(browser);
  await joinAs(guest, link, 'Rater 1');
  await expectSynced(guest);
  expect(folder.git('status', '--porcelain')).toBe('');

  await type(guest, 1, 'question', '¿Capital de Perú?');
  await chooseTool(guest, 'Review', 'Review mode');
  await pane(guest, 'Rating').getByRole('button', { name: 'Good' }).click();
  await guest.keyboard.press('Escape');
  await expectInFile(folder, '¿Capital de Perú?');
  await expect.poll(() => folder.git('status', '--porcelain')).toContain('answers/');
  const [answers] = readdirSync(join(folder.path, 'answers'));
  await expectInFile(folder, 'good', `answers/${answers}`);

  folder.git('stash');
  await audit(page, 'files that git put back', banner(page, 'Files put back'), '.banner');
  upstream.replace(cases, '"answer":"Sydney"', '"answer":"Canberra"');
  upstream.commit();
  folder.git('pull', '--ff-only', upstream.path, 'main');
  await expectColumn(guest, 'answer', ['Lima', '東京', 'Canberra']);
  await expect(cell(guest, 1, 'question')).toHaveText('¿Capital de Perú?');
  folder.git('stash', 'pop');
  await expectInSync(page);
  folder.commit();

  // The engineer is away.
  const sheet = page.url();
  await page.goto('about:blank');
  await type(guest, 1, 'expected', 'Lima, Perú');
  await type(guest, 3, 'expected', 'Of the team');
  await expectSynced(guest);
  folder.replace(cases, '"expected":"Canberra"', '"expected":"Of the folder"');
  folder.replace(cases, '"expected":"東京"', '"expected":"東京都"');
  folder.commit();
  await page.goto(sheet);
  await expect(folderStatus(page)).toHaveText('1 conflict');
  await expectColumn(guest, 'expected', ['Lima, Perú', '東京都', 'Of the team']);
  await expect.poll(() => folder.read(cases)).toMatch(/Lima, Perú.*Of the folder/s);
  await button(page, 'Resolve…').click();
  await page
    .getByRole('button', { name: /^Take the folder’s/ })
    .first()
    .click();
  await expect(cell(guest, 3, 'expected')).toHaveText('Of the folder');
  await page.keyboard.press('Escape');
  await expectInSync(page);
  folder.commit();

  folder.git('switch', '--create', 'old', 'HEAD~2');
  await audit(page, 'another branch', banner(page, 'Another branch'), '.banner');
  await type(guest, 2, 'question', '首都は?');
  await expect(cell(page, 2, 'question')).toHaveText('首都は?');
  await expectColumn(guest, 'expected', ['Lima, Perú', '東京都', 'Of the folder']);
  expect(folder.git('status', '--porcelain')).toBe('');
  await button(page, 'Follow this branch…').click();
  await button(page, 'Follow it').click();
  await expectColumn(guest, 'expected', ['Lima', '東京', 'Canberra']);
  await expectInFile(folder, '"首都は?"');

  // Undo takes back the guest's own edit, and nothing that came from the folder.
  await guest.keyboard.press('ControlOrMeta+z');
  await expectInFile(folder, '日本の首都は?');
  await expectInSync(page);
  await expectSynced(page);
  await expectSynced(guest);
  expect(folder.git('status', '--porcelain')).toBe('');
  await expect(button(page, 'Undo')).toBeDisabled();
});

test('a second engineer links a clone, and neither suite takes a new address unasked', async ({
  page,
  team,
  browser,
  makeFolder,
}) => {
  const request = `http:
    url: https://app.corp.example/ask
    auth: { type: bearer, secretEnv: GOLDSHEET_KEY_APP_CORP_EXAMPLE }`;
  const folder = makeFolder();
  folder.replace('suite.yaml', 'column: answer', request);
  const link = await shareFolder(page, folder, team);
  const clone = cloneOf(folder, makeFolder({}));
  await clone.serve();
  const second = await newProfile(browser);
  await second.goto(clone.home);
  await expect(button(second, 'New dataset')).toBeVisible();
  await paste(second, link);
  await second.getByRole('textbox', { name: 'Your name' }).fill('Engineer 2');
  await button(second, 'Join').click();
  await expect(grid(second)).toBeVisible();
  await button(second, 'Export').click();
  await second.getByRole('menuitem', { name: 'Save to folder…' }).click();
  await audit(second, 'linking to a clone', button(second, 'Link to it'));
  await button(second, 'Link to it').click();
  await expectInSync(second);
  expect(clone.git('status', '--porcelain')).toBe('');

  // The same commit reaches both clones while they cannot tell each other.
  await team.kill();
  const added = jsonl([
    { id: 'no', question: 'Norge?', expected: 'Oslo', answer: 'Oslo', note: 'ny' },
  ]);
  folder.write(cases, folder.read(cases) + added);
  folder.commit();
  clone.git('pull', '--ff-only');
  for (const each of [page, second]) await expectCases(each, 4);
  await team.start();
  await type(second, 4, 'question', 'Noreg?');
  await expectInFile(folder, 'Noreg?');
  for (const each of [page, second]) {
    await expectSynced(each);
    await expectInSync(each);
    await expectCases(each, 4);
  }
  await expectInFile(clone, 'Noreg?');
  expect(folder.read(cases)).toBe(clone.read(cases));
  expect(folder.read(cases).match(/note/g)).toHaveLength(1);

  await openColumnMenu(second, 'output');
  await second.getByRole('menuitem', { name: /HTTP request/ }).click();
  await second.getByRole('textbox', { name: 'Endpoint' }).fill('https://app-corp.example/ask');
  await button(second, 'Add secret').click();
  await second.getByLabel('Token, key or password').fill('of-the-teammate');
  await button(second, 'Save secret').click();
  await button(second, 'Save').click();
  await button(second, 'Write it to the suite').click();
  await expectInFile(clone, 'app-corp.example', 'suite.yaml');
  await expect(banner(page, 'New in the suite')).toContainText(
    'send GOLDSHEET_KEY_APP_CORP_EXAMPLE to https://app-corp.example/ask',
  );
  await audit(page, 'a new address', banner(page, 'New in the suite'), '.banner');
  await button(page, 'Keep the suite’s').click();
  await page.getByRole('dialog').getByRole('button', { name: 'Keep the suite’s' }).click();
  await expectInSync(page);
  await expect(banner(second, 'New in the suite')).toContainText('app.corp.example');
  expect(folder.git('diff', 'suite.yaml')).toBe('');
});
