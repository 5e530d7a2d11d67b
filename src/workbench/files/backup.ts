import { proxy, type Remote } from 'comlink';
import { createStore } from 'zustand/vanilla';
import { noEvals, recordCount, recordsOf, type BackupRecord } from '#core/backup/records';
import { writeBackup } from '#core/backup/write';
import { counted } from '#core/model/wording';
import { listDatasets, markBackedUp } from '#storage/datasets';
import { readEvalParts } from '#storage/evals/eval-backup';
import { readPreferences } from '#storage/preferences';
import type { Job } from '#workbench/session/jobs';
import { notify } from '#workbench/session/notices';
import { summaryOf } from '#workbench/session/session';
import { nextTask } from '#workbench/session/slices';
import type { Workbench } from '#workbench/session/workbench';
import { withWorker } from '#workbench/session/workers';
import type { BackupWork } from '#workers/backup-worker';
import { afterHandOver, download, fileNameFor } from './download';
import BackupWorker from '../../workers/backup-worker?worker';

const recordsPerMessage = 256;

export function withBackupWorker<Result>(
  task: (api: Remote<BackupWork>) => Promise<Result>,
  signal: AbortSignal,
): Promise<Result> {
  return withWorker(new BackupWorker(), task, signal);
}

async function handOver(file: Blob, name: string, ids: string[], time: number): Promise<File> {
  // First, since people leave the page as soon as they have the file. A backup matters most when
  // storage is failing, and it is no worse for going unrecorded.
  await markBackedUp(ids, time).catch(() => undefined);
  const fileName = fileNameFor(name, `-${new Date(time).toISOString().slice(0, 10)}.goldsheet`);
  download(file, fileName);
  return new File([file], fileName);
}

/** From memory, so that it holds the edits that could not be saved. */
export function backUpOpenDataset(workbench: Workbench): Promise<void> {
  return workbench.runJob('Backing up', async ({ signal, report }) => {
    await workbench.sheet.whenEdited(signal);
    signal.throwIfAborted();
    const { id, editedAt, results } = summaryOf(workbench.sheet);
    const { settings, ...parts } = workbench.sheet.draft.content;
    const dataset = { id, editedAt, settings, results };
    // When storage is failing, the evals may be out of reach; what is in memory must still get out.
    const reading = readEvalParts(id);
    const evals = await (workbench.state.saving === 'failed'
      ? reading.catch(() => noEvals)
      : reading);
    const backedUp = {
      dataset,
      ...parts,
      ...evals,
      verdicts: workbench.sheet.verdicts.asBatches(),
    };
    const records = recordsOf(backedUp);
    let sent = 0;
    const next = (): Promise<BackupRecord[]> => {
      const some: BackupRecord[] = [];
      for (let step = records.next(); !step.done; step = records.next()) {
        // A batch of verdicts, a page or a change is a message's worth by itself.
        if (
          some.push(step.value) === recordsPerMessage ||
          /verdicts|Pages|Changes/i.test(step.value[0])
        )
          break;
      }
      report((sent += some.length), recordCount(backedUp));
      return Promise.resolve(some);
    };
    const header = { createdAt: Date.now(), rater: workbench.rater };
    const afterPause = async (): Promise<BackupRecord[]> => {
      await nextTask();
      signal.throwIfAborted();
      return next();
    };
    // A rescue must not need a worker's script: the server may be stopped, or on a newer version.
    const file = await (workbench.state.saving === 'failed'
      ? writeBackup(header, afterPause)
      : withBackupWorker((api) => api.writeBackup(header, proxy(next)), signal));
    const request = { file: await handOver(file, settings.name, [id], header.createdAt), name: '' };
    const moment = { sheet: workbench.sheet, setup: { settings, columns: parts.columns } };
    afterHandOver(({ rememberFile }) => rememberFile(moment, 'exported', request));
  });
}

/** Every stored dataset, the trash included. */
export async function backUpEverything({ signal, report }: Job): Promise<void> {
  const datasets = await listDatasets();
  const header = { createdAt: Date.now(), rater: (await readPreferences()).rater };
  const onProgress = proxy((done: number) => report(done, datasets.length));
  const file = await withBackupWorker(
    (api) => api.backUpStored(header, datasets, onProgress),
    signal,
  );
  const ids = datasets.map(({ id }) => id);
  await handOver(file, 'all datasets', ids, header.createdAt);
  notify({ text: `Backed up ${counted(ids.length, 'dataset')}.` });
}

/** Set while the Restore dialog is open. */
export const restoreOffer = createStore<{ offer?: { readonly file?: File } }>(() => ({}));

export function offerRestore(file?: File): void {
  restoreOffer.setState({ offer: { file } });
}
