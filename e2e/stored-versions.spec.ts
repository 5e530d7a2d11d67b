import { expect, test, type Page } from '@playwright/test';
import { readFileSync } from 'node:fs';
import { startBalancer } from './testing/balancer';
import { follow } from './testing/evals';
import { folderStatus } from './testing/folder';
import { cell, expectColumn, expectSaved } from './testing/sheet';
import { exportText, openListed, restore } from './testing/storage';
import { loadDatabase } from './testing/stored-database';
import { syncStatus } from './testing/team-server';
import { addColumnVariant } from './testing/variants';

// Wide enough to draw every variant's columns.
test.use({ viewport: { width: 3000, height: 720 } });

const rating = (page: Page, number: number, column = 'output_rating') =>
  cell(page, number, column).getByRole('img');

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

const released = {
  database: {
    open: async (page: Page) => {
      await loadDatabase(page, readFileSync('e2e/fixtures/database-1.json', 'utf8'));
      await page.goto('/');
      await follow(page, 'Versión 1');
    },
    columns: { output: ['luz', 'sal', 'agua'], Equals: ['PASS', 'FAIL', 'PASS'] },
    rated: [2, 'Bad'],
    added: ['Pregunta', ['¿sol?', '海', 'editado']],
  },
  backup: {
    open: async (page: Page) => {
      await page.goto('/');
      await restore(page, readFileSync('src/core/backup/fixtures/version-1.goldsheet', 'utf8'));
      await openListed(page, 'Capitals');
    },
    columns: { output: ['Lima', '京都', 'Oslo'], Right: ['PASS', 'FAIL', 'PASS'] },
    rated: [1, 'Good'],
    added: ['country', ['Perú', '日本', 'Norge']],
  },
} as const;

for (const [kind, { open, columns, rated, added }] of Object.entries(released)) {
  test(`a version 1 ${kind} gains a variant, and keeps every output, rating and verdict`, async ({
    page,
  }) => {
    const expectAsStored = async () => {
      for (const [name, texts] of Object.entries(columns))
        await expectColumn(page, name, [...texts]);
      await expect(rating(page, rated[0])).toHaveAccessibleName(rated[1]);
    };
    await open(page);
    await expectAsStored();
    await addColumnVariant(page, added[0]);
    await expectSaved(page);
    await page.reload();
    await expectColumn(page, `${added[0]}.output`, [...added[1]]);
    await expectAsStored();
  });
}

test('a version 2 database opens whole', async ({ page }) => {
  await loadDatabase(page, readFileSync('e2e/fixtures/database-2.json', 'utf8'));
  await page.goto('/');
  await follow(page, 'Versión 2');
  await expectColumn(page, 'output', ['new 0', 'new 1', 'new 2']);
  await expectColumn(page, 'echo.output', ['¿sol?', '海', '=1+1']);
  await expectColumn(page, 'old.Right', ['PASS', 'PASS', 'PASS']);
  await expectColumn(page, 'Right', ['FAIL', 'FAIL', 'FAIL']);
  await expect(rating(page, 2, 'echo.output_rating')).toHaveAccessibleName('Bad');
  await expect(cell(page, 1, 'Tone')).toContainText('1');
  await expect(cell(page, 2, 'old.Faults')).toContainText('误');
  await expect(cell(page, 3, 'Topic')).toContainText('a, b');
});

test('a version 3 database opens whole, with its link', async ({ page }) => {
  await loadDatabase(page, readFileSync('e2e/fixtures/database-3.json', 'utf8'));
  await page.goto('/');
  await follow(page, 'Capitals');
  await expectColumn(page, 'expected', ['Cusco', '大阪', 'Canberra']);
  await expect(folderStatus(page)).toHaveText('Offline');
});

/** The fixture's team server is replaced by one that is never reached. */
async function openWithoutTeam(page: Page, version: number, check: () => Promise<void>) {
  const absent = await startBalancer([]);
  try {
    const dump = readFileSync(`e2e/fixtures/database-${version}.json`, 'utf8');
    await loadDatabase(page, dump.replace(/http:\/\/127\.0\.0\.1:\d+/g, absent.address));
    absent.cut();
    await page.goto('/');
    await follow(page, 'Capitals');
    // The link has read its stored documents by now, and would have put back what they lack.
    await expect(syncStatus(page)).toHaveText('Offline');
    await check();
  } finally {
    await absent.close();
  }
}

test('a version 4 database opens whole, with its shared dataset and an unsent edit', ({ page }) =>
  openWithoutTeam(page, 4, async () => {
    await expectColumn(page, 'country', ['Piruw', '日本', 'Noreg']);
    await expectColumn(page, 'output', ['Lima', '京都', 'Oslo']);
    await expect(cell(page, 2, 'Right')).toHaveText('FAIL');
    await expect(rating(page, 2)).toHaveAccessibleName(/Bad/);
  }));

test('a version 5 database opens whole, with a large edit that is only in its parts', ({ page }) =>
  openWithoutTeam(page, 5, async () => {
    await expectColumn(page, 'country', ['日本', 'Perú', 'Iceland']);
    await expectColumn(page, 'output', ['東京', 'Cusco', 'Reykjavík']);
    await expectColumn(page, 'Right', ['PASS', 'FAIL', 'PASS']);
    await expect(rating(page, 1)).toHaveAccessibleName(/Good/);
    await expect(rating(page, 2)).toHaveAccessibleName(/Bad/);

    await follow(page, 'Datasets');
    await follow(page, 'Pasted');
    await expect(cell(page, 1, 'a')).toHaveText('海');
    const pasted = Array.from({ length: 251 }, (_, row) =>
      [row, ...Array.from({ length: 20 }, (_, x) => (x === row % 20 ? '海' : x % 10))].join(),
    );
    const lines = (await exportText(page, 'CSV')).trim().split(/\r?\n/).slice(1);
    expect(lines).toEqual(pasted.map((line) => expect.stringContaining(line)));
  }));
