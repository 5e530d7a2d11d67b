import { expect } from '@playwright/test';
import { chooseFakeModel as chooseModel } from '../testing/models';
import { promptPanel, runOutput, writePrompt } from '../testing/prompt';
import { cell, expectSaved, importText } from '../testing/sheet';
import { answerTo, judgementOf, questions, questionsCsv, rubric, similarityOf } from './questions';
import { liveKey as key, test } from './servers';

test('the sheet shows what real models answered', async ({ page, chat, embedder }, info) => {
  const dialog = page.getByRole('dialog');
  const field = (label: string) => dialog.getByLabel(label, { exact: true });
  async function addCriterion(type: string, name: string, fill: () => Promise<unknown>) {
    const { baseUrl, model } = type === 'judge' ? chat : embedder;
    await page.getByRole('button', { name: 'Add criterion' }).click();
    await field('Type').selectOption(type);
    await field('Name').fill(name);
    await chooseModel(page, dialog, { baseUrl, key }, model);
    await fill();
    await dialog.getByRole('button', { name: 'Save', exact: true }).click();
  }

  await importText(page, questionsCsv);
  await writePrompt(page, { ...chat, key }, { message: '{{ question }}', model: chat.model });
  const panel = promptPanel(page);
  await panel.getByText('Parameters').click();
  await panel.getByLabel('Temperature').fill('0');
  await panel.getByLabel('Token limit').fill('24');
  await panel.getByRole('button', { name: 'Close the prompt panel' }).click();
  await addCriterion('judge', 'Answers', () => field('Rubric').fill(rubric));
  await addCriterion('embedding', 'Near', () => field('Expected').selectOption('reference'));

  await runOutput(page);
  for (const column of ['Answers', 'Near']) {
    for (const index of questions.keys()) {
      await expect(cell(page, index + 1, column)).toHaveText(/PASS|FAIL|ERROR/, {
        timeout: 300_000,
      });
    }
  }
  await expect(page.getByRole('progressbar')).toBeHidden();
  await expectSaved(page);
  await page.reload();

  for (const [index, [question, reference]] of questions.entries()) {
    const at = (column: string) => cell(page, index + 1, column);
    const { output, finishReason } = answerTo(chat, question);
    const judged = judgementOf(chat, question);
    console.log(JSON.stringify({ question, output, judge: judged.raw }));
    await expect(at('output')).toContainText(output.slice(0, 30));
    const cutOff = at('output').getByRole('img', { name: 'Cut off' });
    await expect(cutOff).toHaveCount(finishReason === 'length' ? 1 : 0);
    await expect(at('Answers')).toContainText(judged.status.toUpperCase());
    const score = similarityOf(embedder, output, reference);
    await expect(at('Near')).toHaveText(/^(PASS|FAIL) [\d.]+$/);
    const [status, shown] = (await at('Near').textContent())!.split(' ');
    expect(status).toBe(score >= 0.5 ? 'PASS' : 'FAIL');
    expect(Math.abs(Number(shown) - score)).toBeLessThan(0.01);
  }
  await expect(cell(page, 1, 'output')).toContainText('Paris');
  await page.screenshot({ path: info.outputPath('sheet.png') });
});
