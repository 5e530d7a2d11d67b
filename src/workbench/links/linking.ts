import { proxy, type Remote } from 'comlink';
import { filesBeside } from '#core/folder/layout';
import { Problem } from '#core/model/problem';
import { datasetLinkedTo, eraseLink, moveLink } from '#storage/folder/links';
import { importSummaries } from '#workbench/files/import-summaries';
import type { Workbench } from '#workbench/session/workbench';
import { withWorker } from '#workbench/session/workers';
import type { LinkWork, OpenedSuite } from '#workers/link-worker';
import LinkWorker from '../../workers/link-worker?worker';

/** The id of the dataset that is linked to the suite. With none, or one in the trash, it makes one. */
export function openServedSuite(key: string, signal: AbortSignal): Promise<string> {
  // Two tabs that open one suite make one dataset.
  return navigator.locks.request(`goldsheet-opening-${key}`, { signal }, async () => {
    const linked = await datasetLinkedTo(key);
    if (linked !== undefined) return linked;
    const task = (api: Remote<LinkWork>): Promise<OpenedSuite> => api.openSuite(key);
    const { id, caseCount, notices } = await withWorker(new LinkWorker(), task, signal);
    const fileName = filesBeside(key).suite;
    if (notices.length > 0) importSummaries.setState({ [id]: { fileName, caseCount, notices } });
    return id;
  });
}

/** Makes a suite of the dataset, and links the two. Once files are being written it cannot be cancelled. */
export async function saveToFolder(
  { id, sheet, state }: Workbench,
  folder: string,
  signal: AbortSignal,
): Promise<void> {
  if (state.link) throw new Problem('This dataset is linked to a folder already. Unlink it first.');
  sheet.finishTyping();
  if (sheet.saveFailure !== undefined) throw new Problem(sheet.saveFailure);
  await sheet.whenSaved(signal);
  signal.throwIfAborted();
  const cancelled = new AbortController();
  const cancel = (): void => cancelled.abort(signal.reason);
  signal.addEventListener('abort', cancel);
  const onWriting = proxy(() => signal.removeEventListener('abort', cancel));
  const task = (api: Remote<LinkWork>): Promise<void> => api.saveToFolder(id, folder, onWriting);
  await withWorker(new LinkWorker(), task, cancelled.signal);
}

/** Links the dataset to a suite that has its cases already, such as a teammate's in a clone. */
export async function linkToSuite(
  { id, sheet }: Workbench,
  suite: string,
  signal: AbortSignal,
): Promise<void> {
  await sheet.whenSaved(signal);
  await withWorker<LinkWork, unknown>(
    new LinkWorker(),
    (api) => api.linkToSuite(id, suite),
    signal,
  );
}

export function followSuite({ id }: Workbench, suite: string): Promise<void> {
  return moveLink(id, suite);
}

/** The dataset and the files both stay as they are. */
export function unlink({ id }: Workbench): Promise<void> {
  return eraseLink(id);
}
