import type { BackedUpDataset } from '#core/backup/records';
import type { ListedDataset } from './datasets';
import { readEvalParts } from './evals/eval-backup';
import { loadDataset } from './journal';
import { allVerdicts } from './verdicts';

export async function readForBackup(listed: ListedDataset): Promise<BackedUpDataset> {
  const { id, createdAt, editedAt, deletedAt, results } = listed;
  const { settings, ...parts } = (await loadDataset(id)).draft.content;
  const dataset = { id, createdAt, editedAt, deletedAt, settings, results };
  return { dataset, ...parts, verdicts: await allVerdicts(id), ...(await readEvalParts(id)) };
}
