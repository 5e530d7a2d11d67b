import { expect, test } from '@playwright/test';
import {
  cell,
  chooseTool,
  expectCases,
  expectColumn,
  fillOutputs,
  grid,
  importText,
  notices,
  paste,
  pressAll,
  readClipboard,
} from './testing/sheet';
import { button, exportText } from './testing/storage';

const items = async (page) =>
  (await exportText(page, 'JSONL'))
    .trim()
    .split('\n')
    .map((line) => Object.entries(JSON.parse(line).item))
    .map((fields) => fields.flatMap(([name, text]) => (name.startsWith('case_') ? [] : text)));

test('a table copied from a web page keeps its cells', async ({ page, context }) => {
  await importText(page, 'q,r\na,1\n');
  const web = await context.newPage();
  await web.setContent(`<h2>Casos</h2><table>
    <tr><th>r</th><th>Q</th></tr>
    <tr><td>uno <br> dos</td><td><p>tres</p>
      <p>cuatro <b>y</b> medio</p></td></tr>
    <tr><td rowspan=2>cinco<div>seis</div>siete</td><td><ul><li>a<li>b</ul></td></tr>
    <tr><td><pre>if x:\n  y</pre></td></tr></table>`);
  await pressAll(web, 'ControlOrMeta+a', 'ControlOrMeta+c');
  await web.close();
  await page.keyboard.press('ControlOrMeta+v');
  await expect(notices(page)).toContainText('Left out the text around the table');
  expect(await items(page)).toEqual([
    ['tres\ncuatro y medio', 'uno\ndos'],
    ['a\nb', 'cinco\nseis\nsiete'],
    ['if x:\n  y', ''],
  ]);

  await cell(page, 1, 'q').click();
  const hidden = '<tr style="display: none"><td>oculto';
  await paste(page, 'sol\nmar', `<table><tr><td>sol${hidden}<tr><td>mar</table>`);
  await expectColumn(page, 'q', ['sol', 'mar']);
});

test('the entities in a Markdown table are read as they are in a file', async ({ page }) => {
  await importText(page, 'q,r\na,1\n');
  const unknown = '&notit; &amp_x; &#12x;';
  await cell(page, 1, 'q').click();
  await paste(page, `| q | r |\n|-|-|\n| m&aacute;s &#124; &semi; &amp;amp; | ${unknown} |`);
  await expectColumn(page, 'q', ['más | ; &amp;']);
  await expectColumn(page, 'r', [unknown]);
});

test('headers steer a paste, and the notice reads it again in any way', async ({ page }) => {
  await importText(page, 'Price $,Price €\n1,2\n');
  await expect(grid(page).getByText('Price €', { exact: true })).toBeVisible();
  await paste(page, '\nPrice €,Price $\neur,usd\n\n');
  await expectColumn(page, 'price__', ['usd']);
  await expectCases(page, 1);
  const again = (name) => notices(page).getByRole('button', { name }).click();
  await again('Keep first row as a case');
  await expectColumn(page, 'price__', ['Price €', 'eur']);
  await again('Undo');

  await paste(page, 'I paid 1,200 dollars\nRefund of 3,500 please');
  await expectColumn(page, 'price__', ['I paid 1,200 dollars', 'Refund of 3,500 please']);
  await again('Paste as CSV');
  await expectColumn(page, 'price___2', ['200 dollars', '500 please']);
  await again('Paste as lines');
  await expectColumn(page, 'price___2', ['2', '']);
  await again('Paste as text');
  await expectCases(page, 1);
  await again('Paste as lines');
  await expectCases(page, 2);
});

test('a copied row pastes as its data, and a copied cell as its text', async ({ page }) => {
  await importText(page, 'q,r\n+34 600 123 456,"""uno""\ndos"\nb,2\nc,3\n');
  await fillOutputs(page, 'q');
  await cell(page, 1, 'q').click();
  await pressAll(page, 'Shift+Space', 'ControlOrMeta+c');
  expect((await readClipboard(page)).text.match(/600/g)).toHaveLength(2);
  await cell(page, 2, 'r').click();
  await pressAll(page, 'ControlOrMeta+v');

  await cell(page, 1, 'r').click();
  await pressAll(page, 'ControlOrMeta+c');
  await cell(page, 3, 'r').click();
  await pressAll(page, 'F2', 'End', 'ControlOrMeta+v', 'Enter');
  await cell(page, 1, 'q').click();
  await pressAll(page, 'ControlOrMeta+c', 'ControlOrMeta+f', 'ControlOrMeta+v');
  await expect(page.getByRole('searchbox')).toHaveValue('+34 600 123 456');
  await expectCases(page, 2);
  expect(await items(page)).toEqual([
    ['+34 600 123 456', '"uno"\ndos'],
    ['+34 600 123 456', '"uno"\ndos'],
    ['c', '3"uno"\ndos'],
  ]);
});

test('appending asks what to do with the cases that are already there', async ({ page }) => {
  await importText(page, 'question,Price $,Price €\nuno,1,2\n');
  const choose = async (text) => {
    await chooseTool(page, 'Cases', 'Append a file');
    const file = { name: 'more.csv', mimeType: '', buffer: Buffer.from(text) };
    await page.locator('input[type=file]').setInputFiles(file);
  };
  await choose('question,Price €,Price $\nuno,2,1\ndos,4,3\n');
  await expect(page.getByRole('radio', { name: 'Skip them' })).toBeChecked();
  await button(page, 'Append').click();
  await expect(notices(page)).toContainText('Appended 1 case from more.csv. Skipped 1 case');

  await choose('question,Price €\ndos,40\n');
  await expect(page.getByRole('dialog')).toContainText('already here (same question); 1 differs');
  await expect(page.getByRole('dialog')).not.toContainText('price__');
  await expect(button(page, 'Append')).toBeDisabled();
  await page.getByRole('radio', { name: 'Update them' }).check();
  await button(page, 'Append').click();
  expect(await items(page)).toEqual([
    ['uno', '1', '2'],
    ['dos', '3', '40'],
  ]);
});
