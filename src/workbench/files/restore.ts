import { proxy } from 'comlink';
import { newId } from '#core/model/ids';
import { counted } from '#core/model/wording';
import { updatePreferences } from '#storage/preferences';
import type { Staged } from '#storage/restore';
import { eraseStaged, revealStaged } from '#storage/staging';
import type { Job } from '#workbench/session/jobs';
import { notify } from '#workbench/session/notices';
import { withBackupWorker } from './backup';
import { afterHandOver } from './download';

function describeRestored({ datasets }: Staged): string {
  const [only] = datasets;
  const copies = datasets.filter(({ isCopy }) => isCopy).length;
  const trashed = datasets.filter(({ isTrashed }) => isTrashed).length;
  return [
    `Restored ${only && datasets.length === 1 ? `“${only.name}”` : counted(datasets.length, 'dataset')}.`,
    copies > 0 &&
      `${counted(copies, 'was', 'were')} here already and came back as ${copies === 1 ? 'a copy' : 'copies'}.`,
    trashed > 0 && `${counted(trashed, 'is', 'are')} in the trash, as before.`,
  ]
    .filter(Boolean)
    .join(' ');
}

/** Restores all of a backup, or nothing. Rejects when cancelled. */
export async function restoreBackup(file: File, isOwn: boolean, job: Job): Promise<void> {
  const restoreId = newId();
  const onProgress = proxy((bytes: number) => job.report(bytes, file.size));
  try {
    const staged = await withBackupWorker(
      (api) => api.stage({ restoreId, file, isOwn }, onProgress),
      job.signal,
    );
    if (staged.rater) await updatePreferences({ rater: staged.rater });
    await revealStaged(
      restoreId,
      staged.datasets.map(({ id }) => id),
    );
    notify({ text: describeRestored(staged) });
    // A backup of everything is a safety copy, and is not handed from person to person.
    const [only, ...others] = staged.datasets;
    if (only && others.length === 0)
      afterHandOver(({ rememberOpened }) => rememberOpened(only.id, { kind: 'file' }, file.name));
  } catch (error) {
    await eraseStaged(restoreId);
    throw error;
  }
}
