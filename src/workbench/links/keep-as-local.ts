import { eraseShare } from '#storage/sharing/shares';
import type { Workbench } from '#workbench/session/workbench';

/** Ends sharing for this copy without the server, which may be gone. */
export async function keepAsLocal(workbench: Workbench): Promise<void> {
  await eraseShare(workbench.frozen?.datasetId ?? workbench.id);
  workbench.notify({ text: 'This dataset is now only in this browser, with all your edits.' });
}
