import {
  addingCases,
  deletingCases,
  duplicateCases,
  moveCases,
  type CasesAdded,
} from '#core/commands/cases';
import type { Side } from '#core/commands/layout';
import type { CaseId } from '#core/model/dataset';
import { counted } from '#core/model/wording';
import type { LongCommand } from '#workbench/session/large-edits';
import { notify } from '#workbench/session/notices';
import { boundsOf, selectionOf } from '#workbench/session/selection';
import type { ColumnKey } from '#workbench/session/state';
import type { Workbench } from '#workbench/session/workbench';

const blankCase = { cells: {}, provenance: { source: 'typed' } } as const;

/** The new cases are then selected. */
function add(workbench: Workbench, command: LongCommand<CasesAdded>, column: ColumnKey): void {
  void workbench.perform('Adding cases', command, (added, hasGoneOn) => {
    const row = added?.ids[0];
    const last = added?.ids.at(-1);
    if (!row || !last || hasGoneOn) return;
    const extent = last === row ? undefined : ({ row: last, column, whole: 'rows' } as const);
    workbench.set({ active: { row, column }, extent });
  });
}

export function appendCase(workbench: Workbench, column: ColumnKey): void {
  add(workbench, (draft) => addingCases(draft, [blankCase]), column);
}

/** As many new cases as are selected. */
export function insertCases(workbench: Workbench, side: Side): void {
  const { ids } = selectionOf(workbench.state);
  const { column } = workbench.state.active;
  const beside = side === 'before' ? ids[0] : ids.at(-1);
  if (!beside) return appendCase(workbench, column);
  // A sorted view places them by the cursor.
  workbench.set({ active: { row: beside, column } });
  const blanks = ids.map(() => blankCase);
  const offset = side === 'after' ? 1 : 0;
  add(
    workbench,
    (draft) => addingCases(draft, blanks, draft.caseIds.indexOf(beside) + offset),
    column,
  );
}

export function duplicateSelectedCases(workbench: Workbench): void {
  const { ids } = selectionOf(workbench.state);
  add(workbench, (draft) => duplicateCases(draft, ids), workbench.state.active.column);
}

export function deleteSelectedCases(workbench: Workbench): void {
  const { ids } = selectionOf(workbench.state);
  void workbench.perform(
    'Deleting cases',
    (draft) => deletingCases(draft, ids),
    (edit) => edit && workbench.offerUndo(`Deleted ${counted(ids.length, 'case')}.`),
  );
}

export function moveSelectedCases(workbench: Workbench, target: CaseId, side: Side): void {
  if (workbench.state.query.sort) {
    const run = (): void => workbench.setQuery({ sort: undefined });
    return notify({
      text: 'Cases cannot be moved while the view is sorted.',
      actions: [{ label: 'Clear the sort', run }],
    });
  }
  const { ids } = selectionOf(workbench.state);
  void workbench.perform(
    'Moving cases',
    (draft) => moveCases(draft, ids, target, side),
    (_, hasGoneOn) => hasGoneOn || workbench.set({ active: { ...workbench.state.active } }),
  );
}

/** One place up or down. */
export function nudgeSelectedCases(workbench: Workbench, side: Side): void {
  const { top, bottom } = boundsOf(workbench.state);
  const target = workbench.state.viewIds[side === 'before' ? top - 1 : bottom + 1];
  if (target) moveSelectedCases(workbench, target, side);
}
