import { withRatingMoved } from '#core/backup/own-ratings';
import { readBackup } from '#core/backup/read';
import { signed } from '#core/model/labels/answer-sets';
import { newId } from '#core/model/ids';
import { distinctName } from '#core/model/names';
import type { Rater } from '#core/model/labels/ratings';
import { createDataset, listDatasets } from './datasets';
import { storeEvalParts } from './evals/eval-backup';
import { readPreferences } from './preferences';
import { eraseStaged } from './staging';

export interface RestoreRequest {
  readonly restoreId: string;
  readonly file: Blob;
  /** The person restoring is the one who made the backup. */
  readonly isOwn: boolean;
}

export interface Staged {
  readonly datasets: readonly { id: string; name: string; isCopy: boolean; isTrashed: boolean }[];
  /** Who this profile is to become, where it has nothing of its own yet. */
  readonly rater?: Rater;
}

/** Stores a backup's datasets out of sight, one in memory at a time. It replaces nothing. */
export async function stageBackup(
  { restoreId, file, isOwn }: RestoreRequest,
  onProgress: (bytes: number) => void,
): Promise<Staged> {
  await eraseStaged();
  const present = await listDatasets();
  const ids = new Set(present.map(({ id }) => id));
  const names = new Set(present.map(({ name }) => name));
  const local = (await readPreferences()).rater;
  const takesOver = isOwn && present.length === 0;
  const datasets: Staged['datasets'][number][] = [];
  let rater: Rater | undefined;
  for await (const { header, backedUp } of readBackup(file, onProgress)) {
    const { dataset, verdicts, ...parts } = backedUp;
    const { settings, results, editedAt, createdAt = editedAt, deletedAt } = dataset;
    const isCopy = ids.has(dataset.id);
    const id = isCopy ? newId() : dataset.id;
    const name = isCopy ? distinctName(settings.name, names, 'restored') : settings.name;
    ids.add(id);
    names.add(name);
    const maker = header.rater;
    const cases =
      takesOver || maker.id === local.id
        ? parts.cases
        : parts.cases.map((each) =>
            isOwn ? withRatingMoved(each, maker.id, local.id) : signed(each, maker),
          );
    const record = { createdAt, deletedAt, backedUpAt: header.createdAt, stagedBy: restoreId };
    await createDataset(
      { ...parts, cases, settings: { ...settings, name } },
      { id, verdicts, results, editedAt, record },
    );
    await storeEvalParts(id, parts);
    datasets.push({ id, name, isCopy, isTrashed: deletedAt !== undefined });
    if (takesOver) rater = { ...local, ...maker };
  }
  return { datasets, rater };
}
