import { expect, test, type Page } from '@playwright/test';
import { holdKeyTime } from './testing/keys';
import { holdScripts } from './testing/scripts';
import {
  cell,
  expectCases,
  expectColumn,
  expectSaved,
  grid,
  importText,
  notices,
  openColumnMenu,
  pressAll,
} from './testing/sheet';
import { button, importCapitals, openTab, passCount, typeInto } from './testing/storage';

const three = 'q,a,note\nsol,luz,\nmar,sal,\nrío,pez,\n';
const inspector = (page: Page) => page.getByRole('complementary', { name: 'Case' });
const editor = (page: Page) => grid(page).locator('[role=gridcell] textarea');

async function chooseFor(page: Page, column: string, item: string | RegExp) {
  await openColumnMenu(page, column);
  await page.getByRole('menuitem', { name: item }).click();
  await expect(page.getByRole('menu')).toHaveCount(0);
}

test('Esc in the ghost row leaves the cursor there', async ({ page }) => {
  await importText(page, three);
  await pressAll(page, 'ArrowDown', 'ArrowDown', 'ArrowDown');
  await page.keyboard.type('thrid');
  await page.keyboard.press('Escape');
  await page.keyboard.type('third\n');
  await expectColumn(page, 'q', ['sol', 'mar', 'río', 'third']);
});

test('Enter after a run of Tabs goes to the next case', async ({ page }) => {
  await importText(page, three);
  for (const text of ['uno', 'dos', 'tres']) {
    await page.keyboard.type(text);
    await page.keyboard.press('Tab');
  }
  await page.keyboard.type('\ncuatro\n');
  await expectColumn(page, 'q', ['uno', 'cuatro', 'río']);
  await expect(inspector(page)).toHaveCount(0);

  await pressAll(page, 'ArrowUp', 'ArrowUp', 'Tab', 'Tab');
  await chooseFor(page, 'q', 'Hide');
  await editor(page).focus();
  await page.keyboard.type('x\ny\n');
  await expectColumn(page, 'note', ['x', 'y', '']);
});

test('a question mark or a space can begin a cell’s text', async ({ page }) => {
  await importText(page, three);
  await holdKeyTime(page);
  const letCodeArrive = await holdScripts(page);
  await page.keyboard.type('??? what\n an indent\n');
  letCodeArrive();
  await pressAll(page, 'ArrowDown');
  await page.keyboard.type(' a ghost\n');
  const texts = () => grid(page).locator('[data-column=q] .cell-text').allTextContents();
  await expect.poll(texts).toEqual(['??? what', ' an indent', 'río', ' a ghost']);
  await expect(inspector(page)).toHaveCount(0);

  await cell(page, 3, 'q').click();
  await page.keyboard.type('?');
  await expect(page.getByRole('dialog')).toContainText('Edit the cell');
  await page.keyboard.press('Escape');
  await expect(cell(page, 3, 'q')).toHaveText('río');
});

test('text typed at the foot of a long sheet stays in sight', async ({ page }) => {
  await page.setViewportSize({ width: 1280, height: 720 });
  await importText(page, `q\n${Array.from({ length: 80 }, (_, n) => `case ${n}`).join('\n')}`);
  await pressAll(page, 'ControlOrMeta+ArrowDown', 'ArrowDown');
  for (let line = 1; line <= 9; line++) {
    await page.keyboard.type(`line ${line}`);
    await page.keyboard.press('Shift+Enter');
  }
  await expect(editor(page)).toBeInViewport({ ratio: 0.99 });
  await page.keyboard.type('end\n1\n2\n3\n4\n5\n6\n7\n8\n9');
  await expect(editor(page)).toBeInViewport({ ratio: 0.9 });
  await expectCases(page, 90);
});

test('an input method’s Enter and Esc are its own in every field', async ({ page }) => {
  await importText(page, three);
  await page.keyboard.press('ControlOrMeta+h');
  await expect(page.getByRole('textbox', { name: 'Find' })).toBeFocused();
  for (const name of ['Dataset name', 'Search cases', 'Find']) {
    const field = page.getByLabel(name, { exact: true });
    await field.focus();
    // As Safari sends them: after the composition has ended.
    for (const key of ['Enter', 'Escape'])
      await field.dispatchEvent('keydown', { key, keyCode: 229, isComposing: false });
    await expect(field).toBeFocused();
  }
});

test('a reload keeps a name that is being typed, the widths, the filters and the sort', async ({
  page,
}) => {
  await importCapitals(page);
  await button(page, 'Evaluate').click();
  await expect(passCount(page)).toContainText('2');
  await typeInto(page, 1, 'country', 'A country with a very much longer name than it had');
  await chooseFor(page, 'country', /descending/i);
  await chooseFor(page, 'Right', /Filter/);
  await page.getByRole('checkbox', { name: /Pass/ }).check();
  await page.keyboard.press('Escape');
  await expectColumn(page, 'capital', ['Oslo', 'Lima']);
  const width = async () => (await cell(page, 1, 'country').boundingBox())!.width;
  const before = await width();

  await chooseFor(page, 'answer', 'Rename');
  await page.getByRole('textbox', { name: 'Column name' }).fill('Respuesta');
  await expectSaved(page);
  await page.reload();
  await expectColumn(page, 'respuesta', ['Oslo', 'Lima']);
  await expectCases(page, 2);
  expect(await width()).toBe(before);

  await chooseFor(page, 'Respuesta', 'Rename');
  await page.getByRole('textbox', { name: 'Column name' }).fill('slip');
  await expectSaved(page);
  await page.keyboard.press('Escape');
  await expect(cell(page, 1, 'respuesta')).toBeVisible();
});

test('hiding, deleting and undoing leave the view as one expects', async ({ page }) => {
  await importText(page, three);
  await page.keyboard.press('ControlOrMeta+h');
  await page.getByRole('textbox', { name: 'Find' }).fill('sol');
  await page.getByRole('combobox', { name: 'Look in' }).selectOption('note');
  await chooseFor(page, 'note', 'Hide');
  await expect(page.getByRole('form', { name: 'Find and replace' })).toContainText('1 cell in');

  await typeInto(page, 1, 'q', 'luna');
  await page.getByRole('searchbox').fill('pez');
  await expectCases(page, 1);
  await page.getByRole('button', { name: /^Undo:/ }).click();
  await expect(notices(page)).toContainText('not on show');
  await notices(page).getByRole('button', { name: 'Show it' }).click();
  await expect(cell(page, 1, 'q')).toHaveText('sol');
  await expect(cell(page, 1, 'q')).toHaveAttribute('aria-selected', 'true');

  await chooseFor(page, 'a', /Filter/);
  await page.getByRole('checkbox', { name: /sal/ }).check();
  await page.keyboard.press('Escape');
  await chooseFor(page, 'a', 'Delete');
  await expectCases(page, 3);
  await notices(page).getByRole('button', { name: 'Undo' }).click();
  await expectCases(page, 1);
});

test('typing and undo leave another tab’s work alone, and a closing tab is heard', async ({
  page,
}) => {
  await importText(page, three);
  const other = await openTab(page);
  await page.keyboard.type('mine');
  await expect(cell(other, 1, 'q')).toHaveText('mine');
  await typeInto(other, 1, 'q', 'theirs');
  await expect(page.getByLabel('It now reads')).toHaveValue('theirs');
  await page.getByRole('button', { name: 'Drop my text' }).click();
  await expect(cell(page, 1, 'q')).toHaveText('theirs');

  await chooseFor(page, 'a', 'Delete');
  await expect(cell(other, 1, 'a')).toHaveCount(0);
  await other.getByRole('button', { name: 'Add column' }).click();
  await other.keyboard.type('a\n');
  await expect(cell(page, 1, 'a')).toBeVisible();
  await page.getByRole('button', { name: /^Undo:/ }).click();
  await expectColumn(other, 'a_2', ['luz', 'sal', 'pez']);
  await expectSaved(page);

  await cell(other, 3, 'q').click();
  await other.keyboard.type('last words');
  await other.close();
  await expect(cell(page, 3, 'q')).toHaveText('last words');
});

test('text is kept when another tab deletes the case or column that it is typed in', async ({
  page,
}) => {
  await importText(page, three);
  const other = await openTab(page);
  const dialog = page.getByRole('dialog', { name: /Another tab deleted/ });
  const bringBack = { name: 'Bring it back with this text' };
  await page.keyboard.type('first half');
  await cell(other, 1, 'a').click();
  await other.keyboard.press('ControlOrMeta+Delete');
  await expectCasesBehind(2);
  await page.keyboard.type(', second half');
  await dialog.getByRole('button', bringBack).click();
  await expectColumn(other, 'q', ['first half, second half', 'mar', 'río']);
  await expectColumn(other, 'a', ['luz', 'sal', 'pez']);

  await cell(page, 2, 'a').click();
  await page.keyboard.press('Space');
  await inspector(page).getByRole('textbox', { name: 'a', exact: true }).fill('arena');
  await chooseFor(other, 'a', 'Delete');
  await expect(dialog.getByRole('textbox')).toBeFocused();
  await page.keyboard.type(' fina');
  await page.keyboard.press('Escape');
  await button(page, 'Keep editing').click();
  await dialog.getByRole('button', bringBack).click();
  await expectColumn(other, 'a', ['luz', 'arena fina', 'pez']);
  await expectColumn(other, 'q', ['first half, second half', 'mar', 'río']);

  function expectCasesBehind(count: number) {
    return expect(page.locator('[role=grid]')).toHaveAttribute('aria-rowcount', `${count + 2}`);
  }
});

test('a double click on Replace all replaces once', async ({ page }) => {
  await importText(page, three);
  await page.keyboard.press('ControlOrMeta+h');
  const field = (name: string) => page.getByRole('textbox', { name, exact: true });
  await field('Find').fill('sol');
  await field('Replace with').fill('soles');
  await button(page, 'Replace all').dblclick();
  await field('Find').fill('mar');
  await field('Replace with').fill('ola');
  await button(page, 'Replace all').click();
  await expectColumn(page, 'q', ['soles', 'ola']);
});
