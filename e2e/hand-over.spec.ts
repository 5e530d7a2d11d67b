import { expect, test, type Browser, type Page } from '@playwright/test';
import { readFileSync } from 'node:fs';
import { chooseFileToMerge, expectMergeSummary, review } from './testing/raters';
import {
  cell,
  expectCases,
  expectSaved,
  fillOutputs,
  grid,
  importText,
  pressAll,
} from './testing/sheet';
import { button, exportText, openListed, restore, typeInto } from './testing/storage';

const fixture = (name: string) =>
  readFileSync(`src/core/raters/fixtures/version-1-${name}`, 'utf8');
const inspector = (page: Page) => page.getByRole('complementary', { name: 'Case' });

async function setName(page: Page, name: string) {
  await button(page, 'Settings').click();
  await page.getByLabel('Your name').fill(name);
  await page.getByRole('dialog').getByRole('button', { name: 'Close' }).first().click();
}

async function rate(page: Page, number: number, value?: 'Good' | 'Bad', feedback?: string) {
  await cell(page, number, 'question').click();
  if (!(await inspector(page).isVisible())) await pressAll(page, 'Space');
  if (feedback) await inspector(page).getByRole('textbox', { name: 'Feedback' }).fill(feedback);
  if (value) await inspector(page).getByRole('button', { name: value }).click();
}

async function merge(page: Page, file: string, summary: string) {
  const dialog = await chooseFileToMerge(page, file, 'theirs');
  await expectMergeSummary(page, summary);
  await expect(dialog).not.toContainText('New columns');
  await button(page, 'Merge').click();
}

/** Each case as it is stored: its cells, its output, and what everyone said. */
async function stored(page: Page) {
  await expectSaved(page);
  await page.reload();
  const lines = (await exportText(page, 'JSONL')).trim().split('\n');
  return lines.map((line) => {
    const { item, sample } = JSON.parse(line);
    const said = Object.values(JSON.parse(item.output_ratings ?? '{}'))
      .filter(({ value, feedback }) => value ?? feedback)
      .map(({ raterName, value, feedback }) => [raterName, value, feedback].filter(Boolean));
    return [item.question, item.expected, sample?.output_text, said.sort().join(' | ')];
  });
}

async function receive(browser: Browser, file: string, way: string) {
  const page = await (await browser.newContext()).newPage();
  if (way !== 'Backup') {
    await importText(page, file, `cases.${way.toLowerCase()}`);
    await fillOutputs(page, 'output_2');
    return page;
  }
  await page.goto('/');
  await button(page, 'Restore').click();
  const backup = { name: 'cases.goldsheet', mimeType: 'text/plain', buffer: Buffer.from(file) };
  await page.getByLabel('Backup file').setInputFiles(backup);
  await expect(page.getByRole('dialog')).toContainText('Are you Ana?');
  await expect(page.getByRole('dialog').locator('[type=submit], .primary')).toHaveCount(0);
  await button(page, 'No, I am someone else').click();
  await openListed(page, 'Cases');
  return page;
}

for (const way of ['Backup', 'CSV', 'JSONL']) {
  test(`a hand-over by ${way} loses nothing, there and back, twice`, async ({ page, browser }) => {
    const ana = page;
    await importText(
      ana,
      'question,expected,answer\nPerú,Lima,Lima\n日本,東京,京都\nNorge,Olso,Oslo',
    );
    await fillOutputs(ana, 'answer');
    await rate(ana, 1, 'Good', '=bien, "sí"');
    await rate(ana, 2, 'Good');
    await setName(ana, 'Ana');

    const ben = await receive(browser, await exportText(ana, way), way);
    await typeInto(ben, 3, 'expected', 'Oslo');
    await typeInto(ben, 4, 'question', 'Chile');
    await expectCases(ben, 4);
    await rate(ben, 1, undefined, 'Breve');
    await rate(ben, 2, 'Bad', '違う\n京都ではない');
    await rate(ben, 3, 'Bad');
    await setName(ben, 'Ben');
    await merge(
      ana,
      await exportText(ben, way),
      '1 added, 3 changed, 0 unchanged; raters disagree on 1 case',
    );

    await typeInto(ana, 4, 'expected', 'Santiago');
    await typeInto(ana, 4, 'answer', 'Valparaíso');
    await expect(cell(ana, 4, 'output')).toHaveText('Valparaíso');
    await rate(ana, 4, 'Bad');
    await rate(ana, 2, 'Bad');
    await rate(ben, 3, 'Good');
    await merge(ben, await exportText(ana, way), '0 added, 2 changed, 0 conflicting, 2 unchanged');
    await rate(ben, 4, 'Bad', 'Puerto');
    await merge(ana, await exportText(ben, way), '0 added, 2 changed, 0 conflicting, 2 unchanged');

    for (const each of [ana, ben]) {
      expect(await stored(each)).toEqual([
        ['Perú', 'Lima', 'Lima', 'Ana,good,=bien, "sí" | Ben,Breve'],
        ['日本', '東京', '京都', 'Ana,bad | Ben,bad,違う\n京都ではない'],
        ['Norge', 'Oslo', 'Oslo', 'Ben,good'],
        ['Chile', 'Santiago', 'Valparaíso', 'Ana,bad | Ben,bad,Puerto'],
      ]);
    }
    await expect(grid(ana).locator('[data-column^="output_2"]')).toHaveCount(0);
    await ben.context().close();
  });
}

test('a file under my own id asks who rated, and another holdout is a choice', async ({ page }) => {
  await page.goto('/');
  await restore(page, fixture('ana.goldsheet').replace('"order":"a3",', '$&"holdout":true,'));
  await openListed(page, 'Cases');
  const file = fixture('same-id.csv').replace(',dev,', ',holdout,');
  const dialog = await chooseFileToMerge(page, file);
  await dialog.getByRole('combobox', { name: 'Changes since' }).selectOption('No earlier state');
  const who = dialog.getByRole('group', { name: /2 ratings given as you/ });
  await expect(who.getByRole('radio')).toHaveCount(2);
  await expect(who.getByRole('radio', { checked: true })).toHaveCount(0);
  await expect(button(page, 'Merge')).toBeHidden();
  await who.getByRole('radio', { name: /Someone else/ }).check();
  await dialog.getByRole('textbox', { name: 'Their name' }).fill('Ben');
  await pressAll(page, 'Enter');
  await expectMergeSummary(page, '0 added, 2 changed, 2 unchanged; raters disagree on 1 case');
  await expect(dialog.getByRole('radio', { name: /Keep this sheet’s holdout/ })).toBeChecked();
  await dialog.getByRole('radio', { name: 'Take the file’s holdout: 1 case' }).check();
  await expectMergeSummary(page, '0 added, 4 changed, 0 unchanged; raters disagree on 1 case');
  await button(page, 'Merge').click();
  expect((await exportText(page, 'CSV')).match(/holdout|dev/g)).toEqual([
    'holdout',
    'dev',
    'dev',
    'dev',
  ]);
  await review(page, 'Agreement between raters');
  await expect(page.getByRole('row', { name: 'You and Ben 1 0 0%' })).toBeVisible();
  await pressAll(page, 'Escape');

  await rate(page, 4, 'Bad', 'No es la capital');
  await typeInto(page, 4, 'answer', 'Santiago');
  await fillOutputs(page, 'answer');
  await cell(page, 4, 'question').click();
  await expect(inspector(page)).toContainText('earlier output bad: No es la capital');
  await expect(inspector(page).getByRole('textbox', { name: 'Feedback' })).toBeEmpty();
});
