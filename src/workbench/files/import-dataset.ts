import { proxy, type Remote } from 'comlink';
import type { ImportOptions } from '#core/formats/import-options';
import type { Kind, RedactionChoice, Tally } from '#core/formats/redaction/placeholders';
import { newId } from '#core/model/ids';
import { eraseDataset } from '#storage/datasets';
import { readPreferences, updatePreferences } from '#storage/preferences';
import { withWorker } from '#workbench/session/workers';
import type { ChosenFiles, ImportFailure, ImportWork } from '#workers/import-worker';
import { afterHandOver } from './download';
import { importSummaries } from './import-summaries';
import ImportWorker from '../../workers/import-worker?worker';

export type { ChosenFiles, ImportFailure };

export interface Reading {
  readonly files: ChosenFiles;
  readonly options: ImportOptions;
  readonly redaction?: RedactionChoice;
}

interface ImportJob {
  readonly signal: AbortSignal;
  /** The file has been read, and its cases are being stored. */
  readonly onRead: (caseCount: number) => void;
  readonly onRedacting: (percent: number) => void;
}

export async function wantsRedaction(): Promise<boolean> {
  return !!(await readPreferences()).redactImports;
}

export async function rememberRedaction(redactImports: boolean): Promise<void> {
  await updatePreferences({ redactImports });
}

/** What an import would replace. Stores nothing, and rejects when cancelled. */
export function previewRedaction(
  { files, options }: Reading,
  { signal, onRedacting }: ImportJob,
): Promise<Tally[] | ImportFailure> {
  const task = (api: Remote<ImportWork>): Promise<Tally[] | ImportFailure> =>
    api.previewRedaction(files, options, proxy(onRedacting));
  return withWorker(new ImportWorker(), task, signal);
}

/** After the import and in a worker of its own, so that the sheet does not wait for it. */
async function notePersonalData(id: string): Promise<void> {
  const cells = importSummaries.getState()[id]?.firstCells;
  if (!cells) return;
  const task = (api: Remote<ImportWork>): Promise<Kind[]> => api.personalKindsIn(cells);
  const seemsToHold = await withWorker(new ImportWorker(), task);
  const summary = importSummaries.getState()[id];
  if (summary && seemsToHold.length > 0)
    importSummaries.setState({ [id]: { ...summary, seemsToHold } });
}

/** Makes a whole dataset from a file, or nothing. Rejects when cancelled. */
export async function importDataset(
  name: string,
  { files, options, redaction }: Reading,
  { signal, onRead, onRedacting }: ImportJob,
): Promise<{ readonly id: string } | ImportFailure> {
  const id = newId();
  const { rater } = await readPreferences();
  const request = { id, name, files, redaction, options: { ...options, rater: rater.id } };
  try {
    const task = (api: Remote<ImportWork>): ReturnType<ImportWork['importDataset']> =>
      api.importDataset(request, proxy(onRead), proxy(onRedacting));
    const result = await withWorker(new ImportWorker(), task, signal);
    if ('remedies' in result) return result;
    const source = { files, options, time: Date.now(), isRedacted: !!redaction };
    importSummaries.setState({ [id]: { ...result, source } });
    const { own, fileName } = result;
    // Against placeholders, the originals in a later file would pass for edits and come in unasked.
    if (own && !redaction) afterHandOver(({ rememberOpened }) => rememberOpened(id, own, fileName));
    // The dataset is whole without it, so a failure here is no failure of the import.
    notePersonalData(id).catch(() => undefined);
    return { id };
  } catch (error) {
    // Ending the worker aborts its transaction, unless that had just completed.
    await eraseDataset(id);
    throw error;
  }
}
