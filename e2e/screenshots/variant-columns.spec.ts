import { expect, test } from '@playwright/test';
import { type QuestionColumn } from '#core/commands/answer-cells';
import { setHidden } from '#core/commands/layout';
import { changeSetting } from '#core/commands/settings';
import { writeAnswers } from '#core/commands/testing/at-once';
import { sheetColumns } from '#core/view/sheet-columns';
import { twoVariants } from '#core/view/testing/two-variants';
import { openDraft } from '../testing/seed';
import { cell, openColumnMenu } from '../testing/sheet';
import { camera, takePicture } from './picture';

test.use({ ...camera, viewport: { width: 1280, height: 400 } });

const answers: Record<string, string[]> = {
  Tone: ['5', '2', '3'],
  'large.Tone': ['4', '5', '3', '2'],
  Region: ['América', 'Asia', 'Europe'],
};

test('two variants and their questions', async ({ page }) => {
  const { small, perform, note } = twoVariants();
  perform(small, (it) => changeSetting(it, 'name', 'Capitals'));
  perform(small, (it) => setHidden(it, [note], true));
  const columns = sheetColumns(small).filter(({ name }) => name in answers) as QuestionColumn[];
  const textAt = (row: number, { name }: QuestionColumn) => answers[name]![row];
  perform(small, (it) => writeAnswers(it, it.caseIds, columns, { id: 'me' }, textAt, 'answer'));
  await openDraft(page, small);
  for (const [variant, column] of Object.entries({ small: 'Right', large: 'large.Right' })) {
    await openColumnMenu(page, `${variant} Right`);
    await page.getByRole('menuitem', { name: 'Grade all outputs' }).click();
    await expect(cell(page, 1, column)).toHaveText(/PASS/);
  }
  await cell(page, 2, 'large.output').click();
  await page.keyboard.press('g');
  await expect(page.getByRole('contentinfo')).toContainText('1 rated');
  await takePicture(page, 'variant-columns');
});
