import type { BaselineReview } from '#core/folder/gate-check';
import { filesBeside } from '#core/folder/layout';
import { FolderChanged } from '#core/folder/protocol';
import { Problem } from '#core/model/problem';
import { folderServer } from '#storage/folder/folder-client';
import type { Workbench } from '#workbench/session/workbench';
import type { LinkedPlace } from '#workers/gate-worker';
import { askGateWorker, whyApart } from './gate';

/** With the folder as it was then, so that nothing is replaced which the user was not shown. */
export interface ShownReview extends BaselineReview {
  readonly place: LinkedPlace;
  readonly draftRevision: number;
}

/** Resolves once the folder holds what the sheet does, and throws if it is not going to. */
function whenInSync({ store }: Workbench, signal: AbortSignal): Promise<void> {
  return new Promise((resolve, reject) => {
    function check(): void {
      const state = store.getState();
      const why = whyApart(state);
      const isSettled = state.saving === 'saved' && state.link?.phase === 'idle';
      if (!why && !isSettled && !signal.aborted) return;
      stop();
      if (why ?? signal.aborted) reject(new Problem(why ?? 'It was cancelled.'));
      else resolve();
    }
    const stop = store.subscribe(check);
    check();
  });
}

export async function reviewBaseline(
  workbench: Workbench,
  signal: AbortSignal,
): Promise<ShownReview> {
  workbench.typing.finish();
  await whenInSync(workbench, signal);
  const { draftRevision } = workbench.state;
  return askGateWorker(workbench, async (api, place) => ({
    ...(await api.review(place)),
    place,
    draftRevision,
  }));
}

/** Nothing else writes the baseline. */
export async function acceptBaseline(
  workbench: Workbench,
  review: ShownReview,
  signal: AbortSignal,
): Promise<void> {
  const { report, objections, place, draftRevision } = review;
  if (report === undefined) throw new Problem(objections[0] ?? 'Some cases have no verdict.');
  const path = filesBeside(place.suite).baseline;
  const outdated = (what: string): Problem =>
    new Problem(`The ${what} has changed since this list was made, so ${path} was not written.`);
  await whenInSync(workbench, signal);
  try {
    if (workbench.state.draftRevision !== draftRevision) throw outdated('sheet');
    await folderServer.write(place.suite, place.folder, [{ path, change: { text: report } }]);
  } catch (error) {
    throw error instanceof FolderChanged ? outdated('folder') : error;
  }
  workbench.notify({ text: `Wrote ${path}. Commit it with your change.` });
}
