import { proxy, type Remote } from 'comlink';
import type { UpdateChoices } from '#core/hand-over/suite-update';
import type { Assignment, Edit } from '#core/model/change';
import { Problem } from '#core/model/problem';
import type { Steps } from '#core/model/lists/steps';
import { perform } from '#workbench/session/large-edits';
import type { Workbench } from '#workbench/session/workbench';
import { withWorker } from '#workbench/session/workers';
import type { UpdatePreview, UpdateRequest, UpdateWork } from '#workers/update-worker';
import { whenRemembered } from './remember';
import UpdateWorker from '../../workers/update-worker?worker';

export type { UpdatePreview, UpdateRequest };

/** The worker reads the sheet as it is stored. Returns the revision that it will find. */
async function whenStored(workbench: Workbench, signal: AbortSignal): Promise<number> {
  const { sheet } = workbench;
  sheet.finishTyping();
  if (sheet.saving === 'failed')
    throw new Problem('The sheet has edits that are not saved. Press Retry in its banner first.');
  await whenRemembered();
  await sheet.whenSaved(signal);
  return workbench.state.draftRevision;
}

export async function previewUpdate(
  workbench: Workbench,
  request: UpdateRequest,
  signal: AbortSignal,
  onProgress: (share: number) => void,
): Promise<UpdatePreview & { readonly revision: number }> {
  const revision = await whenStored(workbench, signal);
  const task = (api: Remote<UpdateWork>): Promise<UpdatePreview> =>
    api.preview(request, proxy(onProgress));
  return { ...(await withWorker(new UpdateWorker(), task, signal)), revision };
}

/**
 * One undo step. Nothing is changed if it is `stopped`, or if the sheet is no longer as it was
 * previewed, which is `outdated`.
 */
export async function updateFromSuite(
  workbench: Workbench,
  request: UpdateRequest,
  { choices, revision }: { readonly choices: UpdateChoices; readonly revision: number },
  signal: AbortSignal,
): Promise<'made' | 'stopped' | 'outdated'> {
  if ((await whenStored(workbench, signal)) !== revision) return 'outdated';
  const assignments: Assignment[] = [];
  const onPage = proxy((page: readonly Assignment[]) => void assignments.push(...page));
  const task = (api: Remote<UpdateWork>): Promise<void> => api.make(request, choices, onPage);
  await withWorker(new UpdateWorker(), task, signal);
  let isOutdated = false as boolean;
  function* command(): Steps<Edit> {
    yield;
    isOutdated = workbench.state.draftRevision !== revision;
    return { label: 'update from a suite', assignments: isOutdated ? [] : assignments };
  }
  if (await perform(workbench.sheet, 'Updating', command, undefined, { signal })) return 'made';
  return isOutdated ? 'outdated' : 'stopped';
}
