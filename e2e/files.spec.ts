import { expect, test, type Page } from '@playwright/test';
import { readFileSync } from 'node:fs';
import { expectCases, expectColumn, importText } from './testing/sheet';

const button = (page: Page, name: string) => page.getByRole('button', { name, exact: true });
const summary = (page: Page) => page.getByRole('region', { name: 'Import summary' });

async function downloaded(page: Page, click: () => Promise<void>) {
  const [download] = await Promise.all([page.waitForEvent('download'), click()]);
  return { name: download.suggestedFilename(), text: readFileSync(await download.path(), 'utf8') };
}

async function chooseExport(page: Page, name: string) {
  await button(page, 'Export').click();
  await page.getByRole('menuitem', { name, exact: true }).click();
}

const exported = (page: Page, name: string) => downloaded(page, () => chooseExport(page, name));

test('a bad file leaves no dataset, and its remedies add up', async ({ page }) => {
  const buffer = Buffer.from('año;nota\nmañana;1\nmal;2;3\ntarde;4\n', 'latin1');
  const picker = page.locator('input[type=file]');
  const failure = page.getByRole('alert', { name: 'Import failed' });
  const chooseFile = async () => {
    await button(page, 'New dataset').click();
    await expect(picker).toBeDisabled();
    await expect(button(page, 'Start from scratch')).toBeDisabled();
    await page.getByRole('textbox', { name: 'Name' }).fill('Turnos');
    await picker.setInputFiles({ name: 'turnos.csv', mimeType: 'text/csv', buffer });
    await expect(failure).toContainText('not UTF-8');
  };
  await page.goto('/');
  await chooseFile();
  await page.reload();
  await expect(page.getByRole('heading', { name: 'No datasets yet' })).toBeVisible();

  await chooseFile();
  await failure.getByRole('button', { name: 'Windows-1252' }).click();
  await expect(failure).toContainText('Line 3 has 3 fields');
  await button(page, 'Import the rest').click();
  await expect(summary(page)).toContainText('Left out 1 unreadable row (line 3)');
  await expect(summary(page)).toContainText('"año" → ano');
  await expectColumn(page, 'ano', ['mañana', 'tarde']);
  await summary(page).getByRole('button', { name: 'Dismiss' }).click();
  await expect(summary(page)).toBeHidden();
});

test('a file dropped on the list names its dataset, and can keep its spaces', async ({ page }) => {
  await page.goto('/');
  const dataTransfer = await page.evaluateHandle(() => {
    const transfer = new DataTransfer();
    transfer.items.add(new File(['code,n\n  return,1\n'], 'Sangría.csv'));
    return transfer;
  });
  await page
    .getByRole('heading', { name: 'No datasets yet' })
    .dispatchEvent('drop', { dataTransfer });
  await expect(page.getByRole('textbox', { name: 'Name' })).toHaveValue('Sangría');
  await page.getByRole('checkbox', { name: 'Keep spaces' }).check();
  await button(page, 'Import Sangría.csv').click();
  const { name, text } = await exported(page, 'JSONL');
  expect([name, JSON.parse(text).item.code]).toEqual(['sangría.jsonl', '  return']);
});

test('exports hold everything, and come back as the same cases', async ({ page }) => {
  const long = 'x'.repeat(4000);
  await importText(
    page,
    `ticket,tema,response,output_rating\n=1+1,suma,dos,good\nhola,saludo,${long},\n`,
  );
  await button(page, 'Use as outputs').click();
  await expectColumn(page, 'output', ['dos']);
  await expect(button(page, 'Use as outputs')).toBeHidden();
  const whole = await exported(page, 'CSV');
  expect(whole.text).toContain(`hola,saludo,${long},${long},`);

  await page.getByRole('button', { name: 'Columns' }).click();
  await page.getByRole('checkbox', { name: 'tema' }).uncheck();
  await page.keyboard.press('Escape');
  await button(page, 'Coverage').click();
  await page
    .getByRole('region', { name: 'Coverage' })
    .getByRole('button', { name: 'Outputs not rated' })
    .click();
  await expectCases(page, 1);
  expect(await exported(page, 'CSV')).toEqual(whole);
  const view = await exported(page, 'Only this view');
  expect(view.text).toContain(`hola,${long},${long},`);
  expect(view.text).not.toContain('=1+1');

  await chooseExport(page, 'Golden JSON');
  await expect(page.getByRole('combobox', { name: 'input' })).toHaveValue('ticket');
  await page.getByRole('combobox', { name: 'expected_output' }).selectOption('tema');
  const golden = await downloaded(page, () => button(page, 'Download').click());
  expect(JSON.parse(golden.text)[0]).toMatchObject({
    input: '=1+1',
    actual_output: 'dos',
    expected_output: 'suma',
    additional_metadata: { output_rating: 'good' },
  });

  const itemsOf = ({ text }) =>
    text
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line).item);
  const items = itemsOf(await exported(page, 'JSONL'));
  for (const file of [whole, golden]) {
    await importText(page, file.text, file.name);
    await button(page, 'Use as outputs').click();
    await expectColumn(page, 'output', ['dos']);
    expect(itemsOf(await exported(page, 'JSONL'))).toMatchObject(items);
  }
});

test('a running import can be cancelled, and the dialog stays usable', async ({ page }) => {
  // The worker's script never arrives, so the import is still running when it is cancelled.
  await page.route(/import-worker/, () => undefined);
  await page.goto('/');
  await button(page, 'New dataset').click();
  await page.getByRole('textbox', { name: 'Name' }).fill('Lenta');
  const file = { name: 'a.csv', mimeType: 'text/csv', buffer: Buffer.from('q\nhola') };
  await page.locator('input[type=file]').setInputFiles(file);
  await expect(page.getByRole('progressbar', { name: 'Importing' })).toBeVisible();
  await button(page, 'Cancel').click();
  await expect(button(page, 'Start from scratch')).toBeEnabled();
  await page.keyboard.press('Escape');
  await expect(page.getByRole('heading', { name: 'No datasets yet' })).toBeVisible();
});
