import { expect, test } from '@playwright/test';
import {
  cell,
  expectCases,
  expectColumn,
  grid,
  importText,
  notices,
  openColumnMenu,
  paste,
  pressAll,
  readClipboard,
  startFromScratch,
} from './testing/sheet';

test('pasted text is read as its source meant it', async ({ page }) => {
  await importText(page, 'q,r\na,1\nb,2\nc,3\nd,4\n');
  await paste(page, 'x\r\ny\r\n');
  await expectColumn(page, 'q', ['x', 'y', 'c']);
  await paste(page, '\r\nx\r\n\r\n');
  await expectColumn(page, 'q', ['', 'x', '', 'd']);

  await paste(page, '"uno\t1\r\ndos"\t2\r\n', '<table><tr><td>"uno<td>1<tr><td>dos"<td>2</table>');
  await expectColumn(page, 'q', ['"uno', 'dos"']);
  await cell(page, 4, 'r').click();
  await paste(page, '42', '<table><tr><td>\n<p>42</p>\n</td></tr></table>');
  await expect.poll(() => cell(page, 4, 'r').textContent()).toBe('42');

  await cell(page, 1, 'q').click();
  await paste(page, '"paso 1\n\tpaso 2"\tok\r\n');
  await page.keyboard.press('ControlOrMeta+c');
  await cell(page, 3, 'q').click();
  await page.keyboard.press('ControlOrMeta+v');
  await expect.poll(() => cell(page, 3, 'q').textContent()).toBe('paso 1\n\tpaso 2');
  await expectColumn(page, 'r', ['ok', '2', 'ok', '42']);
});

test('a paste says how it was read, and can be read another way', async ({ page }) => {
  await startFromScratch(page);
  await paste(page, 'Pregunta,Año\nsol,1\nmar,2');
  await expect(notices(page)).toContainText('3 rows × 2 columns, read as CSV');
  await notices(page).getByRole('button', { name: 'Use first row as headers' }).click();
  await expectColumn(page, 'pregunta', ['sol', 'mar']);
  await expectColumn(page, 'ano', ['1', '2']);
  await notices(page).getByRole('button', { name: 'Paste as text' }).click();
  await expectColumn(page, 'input', ['Pregunta,Año\nsol,1\nmar,2']);
  await notices(page).getByRole('button', { name: 'Undo' }).click();
  await expectCases(page, 0);
});

test('a paste into a sorted, filtered view changes only the rows on show', async ({ page }) => {
  await importText(page, 'q,tag\nA,no\nB,sí\nC,no\nD,no\nE,sí\n');
  await page.getByRole('searchbox', { name: 'Search cases' }).fill('SI');
  await expectCases(page, 2);
  await openColumnMenu(page, 'q');
  await page.getByRole('menuitem', { name: 'Sort descending' }).click();
  await expectColumn(page, 'q', ['E', 'B']);
  await cell(page, 1, 'q').click();
  await paste(page, 'x\ny\nz');
  await expect(notices(page)).toContainText('Added 1 case');
  await expectColumn(page, 'q', ['x', 'y', 'z']);

  await cell(page, 1, 'tag').click();
  await page.keyboard.type('otro');
  await page.getByRole('button', { name: 'Export' }).click();
  await expectColumn(page, 'tag', ['otro', 'sí', '']);
  await page.keyboard.press('Escape');
  await cell(page, 2, 'tag').click();
  await page.keyboard.type('medio');
  await page.getByRole('button', { name: 'Clear filters' }).click();
  await page.getByRole('button', { name: /^Remove sort/ }).click();
  await expectColumn(page, 'q', ['A', 'y', 'C', 'D', 'x', 'z']);
  await expectColumn(page, 'tag', ['no', 'medio', 'no', 'no', 'otro', '']);
});

test('copied cells are never formulas, and come back unchanged', async ({ page }) => {
  await importText(page, '{"q":"=1+1","r":"<b>\\"sí\\"</b>"}\n{"q":"-5","r":"\'@x"}\n', 'q.jsonl');
  await pressAll(page, 'Shift+ArrowRight', 'Shift+ArrowDown', 'ControlOrMeta+x');
  await expectColumn(page, 'q', ['', '']);
  const { text, html } = await readClipboard(page);
  expect(text).toBe(`'=1+1\t<b>"sí"</b>\n-5\t''@x`);
  expect(html).not.toContain('<b>');
  expect(html).toContain('data-sheets-value');
  await page.keyboard.press('ControlOrMeta+v');
  await expectColumn(page, 'q', ['=1+1', '-5']);
  await expectColumn(page, 'r', ['<b>"sí"</b>', "'@x"]);
});

test('input methods, dead keys and AltGr type the first character', async ({ page, context }) => {
  await startFromScratch(page);
  const browser = await context.newCDPSession(page);
  const compose = (text: string) =>
    browser.send('Input.imeSetComposition', {
      text,
      selectionStart: text.length,
      selectionEnd: text.length,
    });

  await compose('にほん');
  await browser.send('Input.dispatchKeyEvent', {
    type: 'rawKeyDown',
    key: 'Enter',
    windowsVirtualKeyCode: 229,
  });
  await page.keyboard.insertText('日本');
  await expect(cell(page, 1, 'input').getByRole('textbox')).toHaveValue('日本');
  await page.keyboard.press('Enter');

  await compose('´');
  await page.keyboard.insertText('á');
  await page.keyboard.type('rbol\nñu\n¿g b?\n');
  // As Windows sends AltGr+2: a key with Ctrl and Alt, then its character unless that was prevented.
  await browser.send('Input.dispatchKeyEvent', {
    type: 'rawKeyDown',
    key: '@',
    code: 'Digit2',
    modifiers: 3,
  });
  await browser.send('Input.dispatchKeyEvent', { type: 'char', text: '@' });
  await page.keyboard.press('Enter');
  await expectColumn(page, 'input', ['日本', 'árbol', 'ñu', '¿g b?', '@']);
});

test('half-typed text survives a long scroll, and undo scrolls back to its change', async ({
  page,
}) => {
  await importText(
    page,
    `q\n${Array.from({ length: 6000 }, (_, n) => `caso ${n + 1}`).join('\n')}`,
  );
  const scrollTo = (row: number) =>
    grid(page).evaluate((element, top) => (element.scrollTop = top), row * 33);
  await page.keyboard.type('medi');
  await scrollTo(5000);
  await expect(cell(page, 5005, 'q')).toBeInViewport();
  await scrollTo(0);
  await expect(cell(page, 1, 'q').getByRole('textbox')).toBeFocused();
  await page.keyboard.type('a\n');
  await expect(cell(page, 1, 'q')).toHaveText('media');

  await page.keyboard.press('ControlOrMeta+End');
  await expect(cell(page, 6000, 'q')).toBeInViewport();
  await page.keyboard.press('ControlOrMeta+z');
  await expect(cell(page, 1, 'q')).toBeInViewport();
  await expect(cell(page, 1, 'q')).toHaveText('caso 1');
});
