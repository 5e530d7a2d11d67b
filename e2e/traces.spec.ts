import { expect, test } from '@playwright/test';
import { assistant, user } from '../src/core/formats/traces/testing/otlp';
import { audit } from './testing/audit';
import { chooseTool, expectCases, expectColumn, nameNewDataset, notices } from './testing/sheet';
import { button } from './testing/storage';
import { importSummary, tracesAndLogs } from './testing/traces';

const chats = ['uno', 'dos', 'tres'].map((word) => [user(`¿Pedido ${word}?`), assistant(word)]);

test('traces need their logs, and an export that overlaps adds only what is new', async ({
  page,
}) => {
  const files = tracesAndLogs(chats.slice(0, 2));
  const picker = page.locator('input[type=file]');
  await nameNewDataset(page, 'Trazas');
  await picker.setInputFiles(files[0]);
  await expect(page.getByRole('alert', { name: 'Import failed' })).toContainText(
    'choose both files',
  );

  await picker.setInputFiles(files);
  await expect(importSummary(page)).toContainText('Left out 1 trace with no model call');
  await audit(page, 'imported traces', importSummary(page), '.banner');
  await expectColumn(page, 'messages', [/¿Pedido uno\?/, /¿Pedido dos\?/]);
  await button(page, 'Use as outputs').click();
  await expectColumn(page, 'output', ['uno', 'dos']);

  const later = tracesAndLogs(chats.slice(1), 2);
  await chooseTool(page, 'Cases', 'Append a file');
  await picker.setInputFiles({
    ...later[0],
    buffer: Buffer.concat(later.map(({ buffer }) => buffer)),
  });
  await page
    .getByRole('dialog')
    .getByRole('button', { name: /^Append/ })
    .click();
  await expect(notices(page)).toContainText('Skipped 1 case already here');
  await expectCases(page, 3);
});
