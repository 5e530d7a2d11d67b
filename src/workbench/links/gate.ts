import type { Remote } from 'comlink';
import type { GateCheck } from '#core/folder/gate-check';
import { filesBeside } from '#core/folder/layout';
import type { Assignment } from '#core/model/change';
import type { CaseId, Cells } from '#core/model/dataset';
import { messageOf, Problem } from '#core/model/problem';
import type { ViewState } from '#workbench/session/state';
import type { Workbench } from '#workbench/session/workbench';
import { withWorker } from '#workbench/session/workers';
import type { GateWork, LinkedPlace } from '#workers/gate-worker';
import GateWorker from '../../workers/gate-worker?worker';

/** A check reads every case, so a large sheet waits for a longer pause in the edits. */
const delayFor = ({ caseCount }: ViewState): number => (caseCount > 10_000 ? 1500 : 150);

const workers = new Map<string, Remote<GateWork>>();

const layout = ['width', 'hidden', 'pinned', 'outputWidth', 'rowLines'];
const canMatter = (each: Assignment): boolean =>
  each.to !== 'rating' && each.to !== 'answer' && !('field' in each && layout.includes(each.field));

/** Why the folder may hold something else than the sheet, for longer than a write takes. */
export function whyApart({ link, saveFailure }: ViewState): string | undefined {
  if (saveFailure !== undefined) return 'The sheet has edits that could not be saved.';
  if (link?.phase === 'offline')
    return 'The folder is not being served. Start goldsheet serve again.';
  if (link?.phase === 'paused') return `The link is paused. ${link.problem ?? ''}`;
  if (link?.conflictCount) return 'The sheet and the folder conflict. Choose a side first.';
  return link?.held && `Some edits are not in the folder yet. ${link.held}`;
}

function placeOf({ id, state: { link } }: Workbench): LinkedPlace | undefined {
  return (
    link?.folder &&
    link.ids && { datasetId: id, suite: link.suite, folder: link.folder, ids: link.ids }
  );
}

/** For as long as the gate is watched. */
export function askGateWorker<Result>(
  workbench: Workbench,
  ask: (api: Remote<GateWork>, place: LinkedPlace) => Promise<Result>,
): Promise<Result> {
  const [api, place] = [workers.get(workbench.id), placeOf(workbench)];
  return api && place
    ? ask(api, place)
    : Promise.reject(new Problem('The folder has not been read yet.'));
}

export function committedCells(workbench: Workbench, id: CaseId): Promise<Cells | undefined> {
  return askGateWorker(workbench, (api, place) => api.committedCells(place, id));
}

export function deletedCases(workbench: Workbench): Promise<string[] | undefined> {
  return askGateWorker(workbench, (api, place) => api.deletedCases(place));
}

/** What the answers depend on, besides the sheet. */
function folderKey({ link }: ViewState): string {
  const { commit, checkout, versions = {} } = link?.folder ?? {};
  const baseline = link && versions[filesBeside(link.suite).baseline];
  return [link?.suite, link?.ids, link?.phase === 'offline', commit, checkout, baseline].join();
}

const isMoving = ({ link }: ViewState): boolean =>
  link?.phase === 'reading' || link?.phase === 'writing';

function unknown(error: unknown): GateCheck {
  return { outcome: 'unknown', reasons: [messageOf(error)], notices: [] };
}

/**
 * Keeps `gate` and `sinceCommit` in the view state current, until the function returned is called.
 * `gate` is unset from the moment that anything could change it.
 */
export function watchGate(workbench: Workbench): () => void {
  const { sheet, store } = workbench;
  const ending = new AbortController();
  const { signal } = ending;
  let timer: ReturnType<typeof setTimeout> | undefined;
  let changes = 0;
  let lastTurn = Promise.resolve();

  async function refresh(asked: number): Promise<void> {
    const isCurrent = (): boolean => asked === changes && !signal.aborted;
    await sheet.whenSaved(signal);
    if (!isCurrent() || !placeOf(workbench)) return;
    // Without a server the marks stay as they are, and the link's own status says why.
    const marks = await askGateWorker(workbench, (api, place) => api.sinceCommit(place)).catch(
      () => undefined,
    );
    if (marks?.isNew && !signal.aborted) workbench.set({ sinceCommit: marks.since });
    // The link goes first, and the check needs to know which rows it has written.
    if (!isCurrent() || isMoving(workbench.state)) return;
    const gate = await askGateWorker(workbench, (api, place) => api.check(place)).catch(unknown);
    if (isCurrent()) workbench.set({ gate });
  }
  function onChange(): void {
    const asked = ++changes;
    if (workbench.state.gate) workbench.set({ gate: undefined });
    clearTimeout(timer);
    timer = setTimeout(
      () => void (lastTurn = lastTurn.then(() => refresh(asked))),
      delayFor(workbench.state),
    );
  }
  const onEdited = (assignments: readonly Assignment[], earlier?: unknown): void => {
    if (earlier !== undefined || assignments.some(canMatter)) onChange();
  };
  const stops = [
    sheet.subscribe({ onEdited, onEditedElsewhere: onEdited, onVerdicts: onChange }),
    store.subscribe((state, before) => {
      if (state.link === before.link) return;
      const isDue = !state.gate && isMoving(before) && !isMoving(state);
      if (isDue || folderKey(state) !== folderKey(before)) onChange();
    }),
  ];
  const serve = (api: Remote<GateWork>): Promise<never> => {
    workers.set(workbench.id, api);
    return new Promise(() => undefined);
  };
  withWorker(new GateWorker(), serve, signal).catch((error: unknown) => {
    if (signal.aborted) return;
    stop();
    workbench.set({ gate: unknown(error) });
  });
  function stop(): void {
    ending.abort();
    clearTimeout(timer);
    for (const each of stops) each();
    workers.delete(workbench.id);
    workbench.set({ gate: undefined, sinceCommit: undefined });
  }
  onChange();
  return stop;
}
