import { expect, type Page } from '@playwright/test';
import { noEvals, recordsOf } from '#core/backup/records';
import { BackupWriter } from '#core/backup/write';
import { copyColumnToOutputs } from '#core/commands/outputs';
import { addVariant, renameVariant } from '#core/commands/variants';
import type { Edit } from '#core/model/change';
import type { Draft } from '#core/model/draft';
import { UndoHistory } from '#core/model/edits/undo';
import { grid } from './sheet';
import { openListed, restore } from './storage';

export function perform<Made extends Edit>(draft: Draft, command: (draft: Draft) => Made): Made {
  const edit = draft.of().editIn(draft.variant, command);
  new UndoHistory().perform(draft.of(), edit);
  return edit;
}

/** Gives the draft a variant for each column, named after it, and returns their drafts. */
export function withColumnVariants(draft: Draft, names: string[]): Draft[] {
  return names.map((name, index) => {
    const own = index ? draft.of(perform(draft, (it) => addVariant(it, name)).variant.id) : draft;
    perform(own, (it) => renameVariant(it, name));
    const column = draft.columnNamed(name)!.id;
    perform(own, (it) => copyColumnToOutputs(it, { kind: 'column', column }));
    return own;
  });
}

/** Opens a draft in the app by way of a backup. What the rater `me` said in it is the user's own. */
export async function openDraft(page: Page, draft: Draft) {
  const { settings, ...parts } = draft.of().content;
  const writer = new BackupWriter({ createdAt: 0, rater: { id: 'me' } });
  const dataset = { id: 'seeded', editedAt: 0, settings, results: [] };
  for (const record of recordsOf({ dataset, ...parts, ...noEvals, verdicts: [] }))
    writer.write(record);
  await page.goto('/');
  await restore(page, await writer.finish().text());
  await openListed(page, settings.name);
  await expect(grid(page)).toBeVisible();
}
