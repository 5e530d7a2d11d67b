import { expect, test } from '@playwright/test';
import { readFileSync } from 'node:fs';
import { follow } from './testing/evals';
import { cell, expectColumn } from './testing/sheet';
import { loadDatabase } from './testing/stored-database';

test('a version 1 database opens whole', async ({ page }) => {
  await loadDatabase(page, readFileSync('e2e/fixtures/database-1.json', 'utf8'));
  await page.goto('/');
  await follow(page, 'Versión 1');
  await expectColumn(page, 'pregunta', ['¿sol?', '海', 'editado']);
  await expectColumn(page, 'output', ['luz', 'sal', 'agua']);
  await expectColumn(page, 'Equals', ['PASS', 'FAIL', 'PASS']);
  await expect(cell(page, 2, 'output_rating').getByRole('img')).toHaveAccessibleName('Bad');
  await cell(page, 2, 'output').dblclick({ position: { x: 10, y: 10 } });
  await expect(page.getByRole('button', { name: 'Bad', exact: true })).toHaveAttribute(
    'aria-pressed',
    'true',
  );
  await follow(page, 'Evals');
  await follow(page, 'Run 1');
  await expectColumn(page, 'pregunta', ['¿sol?', '海', 'editado']);
  await expectColumn(page, 'Equals', ['PASS', 'FAIL', 'PASS']);
});
