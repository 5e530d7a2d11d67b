import type { Page } from '@playwright/test';
import { expect, test } from './testing/models';
import {
  cell,
  expectCases,
  expectColumn,
  expectSaved,
  importText,
  notices,
  openColumnMenu,
  paste,
  pressAll,
  readClipboard,
  startFromScratch,
} from './testing/sheet';
import { button, exportText } from './testing/storage';

const count = 6000;
const rows = <Row>(row: (number: number) => Row) =>
  Array.from({ length: count }, (_, at) => row(at + 1));
const filler = 'el paquete llegó abierto y sin cargador';

async function importMany(page: Page) {
  const lines = rows((n) => `año ${n},=${n}+1,${filler},${(n % 5) + 1}`);
  await importText(page, `q,sum,note,score\n${lines.join('\n')}\n`);
  await cell(page, 1, 'q').click();
}

test('many cells are replaced, cut and pasted back, and a refused cut clears nothing', async ({
  page,
}) => {
  await importMany(page);
  await page.keyboard.press('ControlOrMeta+h');
  const bar = page.getByRole('form', { name: 'Find and replace' });
  await bar.getByRole('textbox', { name: 'Find' }).pressSequentially('año 59');
  await expect(bar.getByRole('status')).toHaveText('111 cells in view');
  await bar.getByRole('textbox', { name: 'Replace with' }).fill('年');
  await bar.getByRole('textbox', { name: 'Find' }).fill('año');
  await button(page, 'Replace all').click();
  await expect(notices(page)).toContainText('Replaced the text in 6,000 cells.');
  await expect(bar.getByRole('status')).toHaveText('0 cells in view');
  await button(page, 'Close find and replace').click();

  await page.evaluate(() => {
    navigator.clipboard.write = () => {
      delete navigator.clipboard.write;
      return Promise.reject(new Error('Document is not focused.'));
    };
  });
  await pressAll(page, 'ControlOrMeta+a', 'ControlOrMeta+x');
  await expect(notices(page)).toContainText('Nothing was cut.');
  await expectSaved(page);
  await expectColumn(page, 'q', ['年 1', '年 2']);

  await page.keyboard.press('ControlOrMeta+x');
  await expect(notices(page)).toContainText('Copied 6,000 rows.');
  expect((await readClipboard(page)).html).toMatch(/<td [^>]*mso-number-format[^>]*>=6000\+1</);
  await expectColumn(page, 'q', ['', '']);
  await page.keyboard.press('ControlOrMeta+v');
  await expect(notices(page)).toContainText('Pasted 6,000 rows × 4 columns');
  // The apostrophe that guards a formula does not come back with it.
  await expectColumn(page, 'sum', ['=1+1', '=2+1']);
});

test('a copy that is too late for HTML guards formulas, and holds the cells as they were', async ({
  page,
}) => {
  await importMany(page);
  await page.evaluate(() => (document.execCommand = () => false));
  // The copy's code comes only when the cells are gone.
  let release = () => {};
  const held = new Promise<void>((resolve) => (release = resolve));
  await page.route('**/late-copy-*', (route) => held.then(() => route.continue()));
  await pressAll(page, 'ControlOrMeta+a', 'ControlOrMeta+c', 'Delete');
  await expectColumn(page, 'q', ['', '']);
  release();
  await expect(notices(page)).toContainText('Copied 6,000 rows as plain text.');
  const text = await page.evaluate(() => navigator.clipboard.readText());
  expect(text.match(/\t'=\d+\+1\t/g)).toHaveLength(count);
  await page.keyboard.press('ControlOrMeta+v');
  await expectColumn(page, 'sum', ['=1+1', '=2+1']);
});

test('a long paste can be cancelled, and is read as a short one is', async ({ page }) => {
  await startFromScratch(page);
  await page.evaluate(() => {
    const Real = Worker;
    // The first reader never answers, so that there is time to cancel.
    window.Worker = class extends Real {
      constructor(url, options) {
        super(url, options);
        if (!String(url).includes('paste-worker')) return;
        this.postMessage = () => undefined;
        window.Worker = Real;
      }
    };
  });
  // Only the HTML says where these cells end.
  const text = rows((n) => `${n}\n${filler}\tsí`).join('\n');
  const html = `<table>${rows((n) => `<tr><td>${n}<br>${filler}</td><td>sí</td></tr>`).join('')}</table>`;
  const started = page.waitForEvent('worker', (worker) => worker.url().includes('paste-worker'));
  await paste(page, text, html);
  await started;
  await page
    .getByRole('group', { name: 'Pasting' })
    .getByRole('button', { name: 'Cancel' })
    .click();
  await expect(page.locator('[data-sheet-focus]')).toBeFocused();
  await expectSaved(page);
  await expect(button(page, 'Undo: paste')).toBeHidden();

  await page.getByRole('gridcell').first().click();
  await page.keyboard.press('ControlOrMeta+v');
  await expect(notices(page)).toContainText('Pasted 6,000 rows × 2 columns');
  await expectCases(page, count);
  await button(page, 'Paste as text').click();
  await expect(notices(page)).toContainText('Pasted as one cell of text.');
  await expectCases(page, 1);
});

test('a dialog stays open for the refusal of a large edit, and closes once it is made', async ({
  page,
}) => {
  await importMany(page);
  await openColumnMenu(page, 'score');
  await page.getByRole('menuitem', { name: 'Use as a rater’s answers' }).click();
  const dialog = page.getByRole('dialog');
  const submit = () => dialog.getByRole('button', { name: 'Use as answers' }).click();
  await dialog.getByLabel('To', { exact: true }).fill('4');
  await submit();
  await expect(dialog.getByRole('alert')).toContainText('not “5” in row 4');
  await dialog.getByLabel('To', { exact: true }).fill('5');
  await submit();
  await expect(notices(page)).toContainText('Made 6,000 answers');
  await expect(dialog).toBeHidden();
});

/** Pastes many rows, which are not read until the function returned is called. */
async function pasteAndHold(page: Page): Promise<() => Promise<void>> {
  const reading = await page.evaluateHandle(() => {
    const Real = Worker;
    const { promise, resolve } = Promise.withResolvers<undefined>();
    window.Worker = class extends Real {
      constructor(url, options) {
        super(url, options);
        if (!String(url).includes('paste-worker')) return;
        const post = this.postMessage.bind(this);
        this.postMessage = (message) => void promise.then(() => post(message));
      }
    };
    return { resolve };
  });
  await paste(page, rows((n) => `año ${n}\t${filler} ${filler} ${filler}`).join('\n'));
  await expect(page.getByRole('group', { name: 'Pasting' })).toBeVisible();
  return () => reading.evaluate(({ resolve }) => resolve(undefined));
}

test('Esc cancels a large edit, unless it has an editor, a dialog or the inspector to close', async ({
  page,
}) => {
  await importText(page, 'q,a\nuno,1');
  await cell(page, 1, 'q').click();
  await pasteAndHold(page);
  await pressAll(page, 'x', 'Escape');
  await button(page, 'Add criterion').click();
  await expect(page.getByRole('dialog')).toBeVisible();
  await page.keyboard.press('Escape');
  await expect(page.getByRole('dialog')).toBeHidden();
  await cell(page, 1, 'q').click();
  await page.keyboard.press('Space');
  const inspector = page.getByRole('complementary', { name: 'Case' });
  await expect(inspector).toBeFocused();
  await page.keyboard.press('Escape');
  await expect(inspector).toBeHidden();
  await expect(page.getByRole('group', { name: 'Pasting' })).toBeVisible();
  await page.keyboard.press('Escape');
  await expect(notices(page)).toContainText('“Pasting” was cancelled');
  await expectSaved(page);
  await expectColumn(page, 'q', ['uno']);
});

test('an export waits for the large edit that is under way', async ({ page }) => {
  await importText(page, 'q,a\nuno,1');
  await cell(page, 1, 'q').click();
  const release = await pasteAndHold(page);
  const exported = exportText(page, 'CSV');
  await expect(page.getByRole('group', { name: 'Exporting' })).toBeVisible();
  await button(page, 'Export').press('Enter');
  await page.getByRole('menuitem', { name: 'For CI' }).press('Enter');
  await expect(page.getByRole('dialog')).toContainText('Waiting for the edit');
  await release();
  expect(await exported).toContain(`año ${count}`);
  await expect(button(page, 'Download')).toBeVisible();
});
