import type { Page } from '@playwright/test';
import { answerCases } from '#core/commands/answers';
import { saveQuestion } from '#core/commands/testing/at-once';
import { draftOf } from '#core/coverage/testing/draft';
import { Draft } from '#core/model/draft';
import type { Script } from '../../src/providers/testing/fake-server';
import { chooseFakeModel, expect, type FakeServer } from './models';
import { perform, withColumnVariants } from './seed';
import { chooseTool } from './sheet';

/** A variant for each of these columns, which are hidden. */
export function contestOf(rows: Record<string, string>[], names: string[], name = 'Test'): Draft {
  const { content } = draftOf(Object.keys(rows[0]), rows);
  const columns = content.columns.map((each) => ({ ...each, hidden: names.includes(each.name) }));
  const draft = new Draft({ ...content, columns, settings: { name } });
  withColumnVariants(draft, names);
  return draft;
}

/** Adds the question "Preferred" on the first two variants. A choice is 0, 1 or "tie". */
export function withChoices(draft: Draft, choices: (number | 'tie')[]): Draft {
  const between = [draft.variants[0].variant, draft.variants[1].variant] as const;
  const asked = { name: 'Preferred', about: 'pair', kind: 'preference', between } as const;
  const { question } = perform(draft, (it) => saveQuestion(it, asked));
  for (const [at, choice] of choices.entries()) {
    const value = choice === 'tie' ? choice : between[choice];
    perform(draft, (it) => answerCases(it, [it.caseIds[at]], question, { id: 'me' }, value));
  }
  return draft;
}

/** A judge that goes by the two outputs, in the order shown. */
export function judging(choose: (first: string, second: string) => string): Script {
  return ({ prompt }) => {
    const [first, second] = ['first', 'second'].map(
      (side) => new RegExp(`<${side}-\\w+>\\n([^]*?)\\n</${side}-\\w+>`).exec(prompt)![1],
    );
    return JSON.stringify({ reason: 'It is closer.', winner: choose(first, second) });
  };
}

export const winRates = (page: Page) => page.getByRole('dialog', { name: 'Win rates' });

export async function openWinRates(page: Page) {
  await chooseTool(page, 'Review', 'Choose between variants');
  await expect(winRates(page)).toBeVisible();
}

/** Adds the pairwise criterion "Better" and grades with it, ending in the sheet. */
export async function askJudge(page: Page, server: FakeServer, calls: number) {
  const dialog = page.getByRole('dialog');
  await openWinRates(page);
  await dialog.getByRole('button', { name: 'Ask a judge' }).click();
  await dialog.getByLabel('Name', { exact: true }).fill('Better');
  await chooseFakeModel(page, dialog, server);
  await dialog
    .getByLabel('Rubric', { exact: true })
    .fill('The better one follows the instruction.');
  await dialog.getByRole('button', { name: 'Save', exact: true }).click();
  await expect(dialog).toBeHidden();
  await openWinRates(page);
  await dialog.getByRole('button', { name: 'Grade missing' }).click();
  await expect(dialog).toContainText(`up to ${calls} paid calls`);
  await dialog.getByRole('button', { name: 'Evaluate', exact: true }).click();
}
