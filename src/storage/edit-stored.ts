import type { Edit } from '#core/model/change';
import type { RaterId } from '#core/model/dataset';
import type { Draft } from '#core/model/draft';
import { newId } from '#core/model/ids';
import { Problem } from '#core/model/problem';
import { quoted } from '#core/model/wording';
import { casesAdded, objectionInShare } from '#core/sharing/permissions';
import { prepareEntry } from './change-parts';
import { announce } from './channel';
import { database } from './database';
import { loadDataset } from './journal';

async function checkListed(id: string): Promise<void> {
  const record = await database.datasets.get(id);
  if (!record) throw new Problem('That dataset has been deleted. Choose another.');
  if (record.deletedAt !== undefined)
    throw new Problem('That dataset is in the trash. Restore it, or choose another.');
}

/** Reads a dataset to edit it without opening it. */
export async function draftToEdit(id: string): Promise<Draft> {
  await checkListed(id);
  return (await loadDataset(id)).draft;
}

/** Journals an edit that was applied to that draft. Tabs take it in as they do each other's. */
export async function storeEdit(
  id: string,
  draft: Draft,
  edit: Edit,
  author: RaterId,
): Promise<void> {
  const { datasets, summaries, shares } = database;
  const { label, assignments } = edit;
  const time = Date.now();
  const change = { id: newId(), author, time, label, assignments };
  const casesBefore = draft.caseCount - casesAdded(assignments);
  const entry = prepareEntry(id, change);
  await database.transaction('rw', [datasets, summaries, shares, ...entry.tables], async () => {
    await checkListed(id);
    const objection = objectionInShare(await shares.get(id), assignments, casesBefore);
    if (objection) throw new Problem(`${quoted(draft.settings.name)} is shared. ${objection}`);
    await entry.add();
    await summaries.update(id, { caseCount: draft.caseCount, editedAt: time });
  });
  announce(id);
}
