import { expect, type Page } from '@playwright/test';
import { chooseFakeModel, type FakeServer } from '../models';
import { openWinRates, winRates } from '../preference';
import { promptPanel, runOutput } from '../prompt';
import { review } from '../raters';
import { pane } from '../review';
import { grid } from '../sheet';
import { button } from '../storage';
import { startAddingVariant, variantPicker } from '../variants';
import { labelShare } from './labelling';
import { betterRubric, faultOf, modes, prompts } from './shop';

export async function tryPrompt(page: Page, server: FakeServer, name: keyof typeof prompts) {
  const dialog = await startAddingVariant(page);
  await dialog.getByRole('radio', { name: 'A prompt and a model' }).check();
  await chooseFakeModel(page, dialog, server, 'agent');
  await dialog.getByRole('textbox', { name: 'Name', exact: true }).fill(name);
  await button(page, 'Add variant').click();
  await expect(promptPanel(page).getByLabel('the conversation in')).toHaveValue('messages');
  await promptPanel(page).getByRole('textbox', { name: 'System prompt' }).fill(prompts[name]);
  const before = server.chats.length;
  await runOutput(page);
  await expect.poll(() => server.chats.length).toBe(before + 9);
  await expect(page.getByRole('progressbar')).toHaveCount(0);
  await button(page, 'Close the prompt panel').click();
}

export async function openPair(page: Page) {
  await openWinRates(page);
  await winRates(page).getByLabel('Variant', { exact: true }).selectOption({ label: 'careful' });
  await winRates(page).getByLabel('Against', { exact: true }).selectOption({ label: 'short' });
}

/** Chooses the answer that has no fault, or else a tie. */
export async function chooseBlind(page: Page) {
  await labelShare(page, async () => {
    await expect(pane(page, 'Answer')).toContainText('Answer B');
    await expect(page.getByText(/\b(careful|short)\b/)).toHaveCount(0);
    const [a, b] = (await pane(page, 'Answer').innerText()).split(/Answer B/i);
    const name = faultOf(a) ? /^B/ : faultOf(b) ? /^A/ : /^Tie/;
    const choice = page.getByRole('group', { name: 'Preferred' }).getByRole('button', { name });
    await choice.click();
    await expect(choice).toHaveAttribute('aria-pressed', 'true');
  });
}

/** Kappa, missed failures and false alarms. */
const judgeFigures = (page: Page, version: number) =>
  page
    .getByRole('table', { name: 'Versions' })
    .getByRole('row', { name: `Version ${version}` })
    .getByRole('cell');

export async function tuneJudge(page: Page) {
  await button(page, `Make a judge for ${modes[0].name}`).click();
  await expect(variantPicker(page)).toHaveText('careful');
  await review(page, 'Tune a judge');
  await button(page, 'Grade the labelled: 9 paid calls').click();
  await expect(judgeFigures(page, 1)).toContainText(['33% 2/6', '0% 0/3']);
  await expect(page.getByRole('list', { name: 'Disagreements' }).getByRole('listitem')).toHaveText([
    /Missed failure.*103.*Zu schroff/s,
    /Missed failure.*106.*Zu schroff/s,
  ]);
  await button(page, 'Propose a better rubric').click();
  await button(page, 'Propose: 1 paid call').click();
  await button(page, 'Accept').click();
  await expect(page.getByRole('textbox', { name: 'Rubric' })).toHaveValue(betterRubric);
  await button(page, 'Grade the labelled: 9 paid calls').click();
  await expect(judgeFigures(page, 2)).toContainText(['1.00', '0% 0/6', '0% 0/3']);
  await page.keyboard.press('Escape');
}

/** The rubric has outgrown the name of its failure mode. */
export async function renameJudge(page: Page, name: string) {
  const headers = grid(page).getByRole('columnheader').filter({ hasText: modes[0].name });
  await headers.last().getByRole('button').first().click();
  await page.getByRole('dialog').getByLabel('Name', { exact: true }).fill(name);
  await button(page, 'Save').click();
  await expect(page.getByRole('dialog')).toBeHidden();
  await expect(variantPicker(page)).toHaveText('careful');
}
