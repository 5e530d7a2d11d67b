import { expect } from '@playwright/test';
import { readPage } from '../../src/cli/testing/manual';
import { acceptBaseline, gateStatus, test } from '../testing/folder';
import { cell } from '../testing/sheet';
import { button } from '../testing/storage';
import { camera, takePicture } from './picture';

test.use(camera);

test('a linked sheet', async ({ page, makeFolder }) => {
  const names = ['suite.yaml', 'cases.jsonl'];
  const folder = makeFolder(
    Object.fromEntries(
      names.map((name) => [`evals/support/${name}`, readPage(`data/support-triage/${name}`)]),
    ),
  );
  folder.commit();
  await folder.open(page);
  await button(page, 'Evaluate').click();
  await acceptBaseline(page);
  folder.commit();
  folder.git('switch', '--create', 'harder-cases');
  await expect(page.getByRole('banner')).toContainText('harder-cases');
  await cell(page, 2, 'priority').click();
  await page.keyboard.type('low\n');
  await button(page, 'Evaluate').click();
  await expect(gateStatus(page)).toHaveText('Gate fails');
  await expect(page.getByRole('button', { name: /since the last commit/ })).toBeVisible();
  await takePicture(page, 'linked-folder');
});
