import { expect, test, type Page } from '@playwright/test';
import { answerCases } from '#core/commands/answers';
import { writeCells } from '#core/commands/cells';
import { draftOf } from '#core/coverage/testing/draft';
import { twoVariants } from '#core/view/testing/two-variants';
import { holdKeyTime } from './testing/keys';
import { review } from './testing/raters';
import { openDraft, withColumnVariants } from './testing/seed';
import {
  cell,
  expectCases,
  expectColumn,
  expectSaved,
  grid,
  notices,
  openColumnMenu,
  paste,
  pressAll,
  readClipboard,
} from './testing/sheet';
import { button, openTab } from './testing/storage';

const cursor = (page: Page) => grid(page).locator('[data-cursor]');
const chips = (page: Page) => page.getByRole('group', { name: 'Active filters' });
const band = (page: Page, name: string) => page.getByRole('group', { name: `Variant ${name}` });

async function open(page: Page, { small } = twoVariants()) {
  await openDraft(page, small);
  await expect(button(page, 'Region column menu')).toBeAttached();
}

async function choose(page: Page, column: string, item: string) {
  await openColumnMenu(page, column);
  await page.getByRole('menuitem', { name: item, exact: true }).click();
}

async function filterBy(page: Page, column: string, value: string) {
  await choose(page, column, 'Filter');
  await page.getByRole('checkbox', { name: value, exact: true }).check();
  await page.keyboard.press('Escape');
}

test('keys, menus and the clipboard act on the variant under the cursor', async ({ page }) => {
  await open(page);
  await expect(band(page, 'large')).toBeVisible();
  await expectCases(page, 4);
  await expect(grid(page).locator('[role=row]:has([role=columnheader])')).toHaveCount(1);
  await expectColumn(page, 'output', ['Lima', '京都']);
  await expectColumn(page, 'large.output', ['Lima', '東京']);

  await cell(page, 2, 'large.output').click();
  await pressAll(page, 'g', 'ControlOrMeta+c');
  await expect(cell(page, 2, 'large.output_rating').getByRole('img')).toHaveAccessibleName('Good');
  expect((await readClipboard(page)).text).toBe('東京');
  await cell(page, 3, 'large.Right').click({ button: 'right' });
  await page.getByRole('menuitem', { name: 'Rate bad' }).click();
  await expect(cell(page, 3, 'large.output_rating').getByRole('img')).toHaveAccessibleName('Bad');
  await expect(grid(page).locator('[data-column=output_rating] [role=img]')).toHaveCount(0);

  await pressAll(page, 'ArrowUp', 'Space');
  const good = page
    .getByRole('complementary', { name: 'Case' })
    .getByRole('button', { name: 'Good', exact: true });
  await expect(good).toHaveAttribute('aria-pressed', 'true');
  await cell(page, 2, 'output').click();
  await expect(good).toHaveAttribute('aria-pressed', 'false');
  await page.keyboard.press('Escape');

  const width = async (column: string) => (await cell(page, 1, column).boundingBox())!.width;
  await choose(page, 'large output', 'Wider');
  await expect.poll(() => width('large.output')).toBe((await width('output')) + 80);
  await choose(page, 'large output', 'Sort ascending');
  await expectColumn(page, 'country', ['Perú', 'Norge', 'Chile', '日本']);
  await filterBy(page, 'large output_rating', 'Bad');
  await expect(chips(page)).toContainText('large · Rating: Bad');
  await expectColumn(page, 'country', ['Norge', '']);
  await button(page, 'Clear filters').click();

  await button(page, 'Filter').click();
  await page.getByLabel('Filter by').selectOption('Differences between variants');
  await page.getByRole('checkbox', { name: 'Outputs differ' }).check();
  await expectCases(page, 3);
  await page.keyboard.press('Escape');
  await button(page, 'Clear filters').click();
  await choose(page, 'small Right', 'Grade all outputs');
  await expectColumn(page, 'Right', [/PASS/, /FAIL/, /PASS/, /FAIL/]);
  await choose(page, 'large Right', 'Grade all outputs');
  await expectColumn(page, 'large.Right', [/PASS/, /FAIL/, /FAIL/, /PASS/]);
  await button(page, 'Filter').click();
  await page.getByLabel('Filter by').selectOption('Differences between variants');
  await page.getByRole('checkbox', { name: 'Verdicts differ' }).check();
  await page.keyboard.press('Escape');
  await expectColumn(page, 'country', ['Chile', '日本', '']);

  await cell(page, 1, 'large.output').click();
  await choose(page, 'large output', 'Hide this variant');
  await expect(band(page, 'large')).toHaveCount(0);
  await expect(cursor(page)).toHaveAttribute('data-column', 'Note');
  await expectSaved(page);
  await page.reload();
  await expectColumn(page, 'country', ['Chile', '日本', '']);
  await button(page, 'Columns').click();
  await page.getByRole('checkbox', { name: 'Variant large' }).check();
  await expect(band(page, 'large')).toBeVisible();
});

test('a new criterion leaves the cursor in its variant', async ({ page }) => {
  await open(page);
  await cell(page, 2, 'large.output').click();
  await page.getByRole('button', { name: 'Add criterion' }).click();
  await page.getByRole('dialog').getByLabel('Name', { exact: true }).fill('Again');
  await page.getByRole('dialog').getByRole('button', { name: 'Save' }).click();
  await expect(cell(page, 2, 'large.Again')).toHaveAttribute('data-cursor');
});

test('questions are answered by keys, typing, paste and fill', async ({ page }) => {
  const sheet = twoVariants();
  sheet.ask({ name: 'Risk', about: 'case', columns: ['gold'], kind: 'scale', min: 0, max: 10 });
  await open(page, sheet);
  await holdKeyTime(page);
  await cell(page, 1, 'large.Tone').click();
  await pressAll(page, '4', 'Enter', '2', 'ArrowDown', '7');
  await expect(notices(page)).toContainText('“Tone” takes a whole number from 1 to 5, not “7”.');
  await page.keyboard.press('ArrowDown');
  await page.keyboard.type('10');
  await expect(notices(page)).toContainText('not “10”');
  await cell(page, 3, 'large.Tone').click();
  await page.keyboard.type('4.5\n');
  await expect(notices(page)).toContainText('not “4.5”');
  await expectColumn(page, 'large.Tone', ['4', '2', '', '']);
  await expectColumn(page, 'Tone', ['', '', '', '']);

  await cell(page, 2, 'large.Tone').click();
  await pressAll(page, 'Shift+ArrowDown', 'ControlOrMeta+d');
  await expectColumn(page, 'large.Tone', ['4', '2', '2', '']);
  await pressAll(page, 'Delete', '5');
  await expectColumn(page, 'large.Tone', ['4', '5', '5', '']);
  await pressAll(page, 'ControlOrMeta+z');
  await expectColumn(page, 'large.Tone', ['4', '', '', '']);

  await cell(page, 1, 'Tone').click();
  await paste(page, 'Tone\tNote\n1\tseco\n9\tbien\n');
  await expect(notices(page)).toContainText('Row 3 of the pasted text: “Tone” takes');
  await paste(page, 'Tone\tNote\n1\tseco\n3\tbien, creo\n');
  await expectColumn(page, 'Tone', ['1', '3', '']);
  await expectColumn(page, 'Note', ['seco', 'bien, creo', '']);
  await expectCases(page, 4);

  await cell(page, 1, 'large.Note').click();
  await page.keyboard.type('good 2 me\n');
  await cell(page, 1, 'Region').click();
  await page.keyboard.type('3\nasia\nMars\n');
  await expect(notices(page)).toContainText('“Region” takes one of Europe, Asia, América');
  await cell(page, 1, 'Risk').click();
  await page.keyboard.type('10\n1\n0\n');
  await expectSaved(page);
  await page.reload();
  await expectColumn(page, 'large.Note', ['good 2 me', '']);
  await expectColumn(page, 'Region', ['América', 'Asia', '']);
  await expectColumn(page, 'Risk', ['10', '1', '0', '']);
  await expect(grid(page).getByRole('img', { name: /^(Good|Bad|Out of date)/ })).toHaveCount(0);
});

test('a stale answer says so, and labelling first hides other people’s', async ({ page }) => {
  const sheet = twoVariants();
  const { small, large, perform, tone, region } = sheet;
  perform(large, (it) => answerCases(it, ['c0', 'c1'], tone, { id: 'me' }, 4));
  perform(large, (it) => answerCases(it, ['c2'], tone, { id: 'ana' }, 1));
  perform(small, (it) => answerCases(it, ['c2'], region, { id: 'ana' }, 'Europe'));
  perform(small, (it) => writeCells(it, [{ id: 'c1', column: 'b', text: '大阪' }]));
  await open(page, sheet);
  const stale = grid(page).getByRole('img', { name: 'Stale' });
  const header = grid(page).getByRole('columnheader', { name: 'large Tone' });
  await expect(cell(page, 2, 'large.Tone').getByRole('img', { name: 'Stale' })).toBeVisible();
  await expect(header).toContainText('mean 2.5');
  await cell(page, 2, 'large.Tone').click();
  await page.keyboard.press('4');
  await expect(stale).toHaveCount(0);
  await expectColumn(page, 'large.Tone', ['4', '4', '1']);

  await review(page, 'Label first: ratings');
  await expectColumn(page, 'large.Tone', ['4', '4', '']);
  await expectColumn(page, 'Region', ['', '', '']);
  await expect(header).toContainText('mean 4');
  await cell(page, 2, 'large.Tone').click();
  await pressAll(page, 'Shift+ArrowDown', 'ControlOrMeta+c');
  expect((await readClipboard(page)).text.trim()).toBe('4');
});

test('another tab takes away what is being sorted, filtered and typed in', async ({ page }) => {
  const errors: Error[] = [];
  page.on('pageerror', (error) => errors.push(error));
  const sheet = twoVariants();
  sheet.perform(sheet.large, (it) => answerCases(it, ['c1', 'c2'], sheet.note, { id: 'me' }, 'ok'));
  await open(page, sheet);
  const other = await openTab(page);
  await filterBy(page, 'large Note', 'Answered');
  await choose(page, 'large Note', 'Sort ascending');
  const dialog = page.getByRole('dialog', { name: /^Another tab/ });
  const removals = {
    'deleted this question': () => choose(other, 'large Note', 'Delete'),
    'deleted this variant': async () => {
      await button(other, 'large variant menu').click();
      await other.getByRole('menuitem', { name: 'Delete variant' }).click();
    },
    'hid this column': () => choose(other, 'large output', 'Hide this variant'),
  };
  for (const [cause, remove] of Object.entries(removals)) {
    await cell(page, 1, 'large.Note').click();
    await page.keyboard.type('half');
    await remove();
    await expect(dialog).toContainText(cause);
    await page.keyboard.type(` ${cause}`);
    await button(page, 'Bring it back with this text').click();
    await expectColumn(page, 'large.Note', [`half ${cause}`, 'ok', '']);
    await expectColumn(other, 'large.Note', ['', `half ${cause}`, 'ok']);
    await expectColumn(other, 'Note', ['', '', '']);
  }

  await choose(other, 'small Note', 'Delete');
  await expectCases(page, 4);
  await expect(chips(page)).toHaveCount(0);
  await expect(cursor(page)).toHaveAttribute('data-column', 'large.Tone');
  await button(other, 'Undo').last().click();
  await expectCases(page, 2);
  expect(errors).toEqual([]);
});

test('rows that scroll by have only the columns in sight', async ({ page }) => {
  const names = ['a', 'b', 'c', 'd', 'e', 'f', 'g', 'h'];
  const row = (_, at: number) => Object.fromEntries(names.map((name) => [name, `${name}${at}`]));
  const draft = draftOf(names, Array.from({ length: 300 }, row), [{ expected: { column: 'a' } }]);
  withColumnVariants(draft, names);
  await openDraft(page, draft);
  await expect(cell(page, 1, 'output')).toHaveText('a0');
  await expect(cell(page, 1, 'h.output')).toHaveCount(0);
  const outOfSight = await grid(page).evaluate(async (element) => {
    const counts: number[] = [];
    for (let step = 0; step < 40; step++) {
      element.scrollTop += 40;
      await new Promise(requestAnimationFrame);
      const cells = [...element.querySelectorAll('[role=gridcell]')];
      counts.push(cells.filter((each) => each.getBoundingClientRect().left > innerWidth).length);
    }
    return counts;
  });
  expect(Math.min(...outOfSight)).toBe(0);
  await grid(page).evaluate((element) => element.scrollTo(0, 0));
  await cell(page, 1, 'output').click();
  await pressAll(page, 'End', 'ArrowLeft', 'ArrowLeft');
  await expect(cell(page, 1, 'h.output')).toBeInViewport();
  await expect(band(page, 'h')).toBeInViewport();
});
