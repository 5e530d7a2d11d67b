import { countCells, nextCell, replaceInCells, type Search } from '#core/commands/replace';
import { counted } from '#core/model/wording';
import { columnKeys } from '#workbench/session/cursor';
import { finishSteps } from '#workbench/session/steps';
import type { Workbench } from '#workbench/session/workbench';

interface Finder {
  readonly workbench: Workbench;
  readonly search: Search;
  readonly replacement: string;
}

export function count(workbench: Workbench, search: Search, signal: AbortSignal): Promise<number> {
  return finishSteps(countCells(workbench.draft, search), signal);
}

let finding: AbortController | undefined;

/** Gives up if the user moves the cursor or looks for something else first. */
export async function findNext({ workbench, search }: Finder): Promise<void> {
  finding?.abort();
  const { signal } = (finding = new AbortController());
  const { active } = workbench.state;
  const keys = columnKeys(workbench.state);
  const isInData = !!workbench.draft.column(active.column);
  const passed = isInData ? keys.slice(0, keys.indexOf(active.column) + 1) : [];
  const steps = nextCell(workbench.draft, search, active.row, passed);
  const next = await finishSteps(steps, signal).catch((error: unknown) => {
    if (!signal.aborted) throw error;
  });
  if (next && workbench.state.active === active && workbench.state.isReplacing)
    workbench.moveCursor({ row: next.id, column: next.column });
}

export async function replaceAll({ workbench, search, replacement }: Finder): Promise<void> {
  await workbench.perform(
    'Replacing',
    (draft) => replaceInCells(draft, search, replacement),
    (edit) => edit && workbench.offerUndo(`Replaced the text in ${counted(edit.count, 'cell')}.`),
    { key: JSON.stringify(['replace', { ...search, ids: undefined }, replacement]) },
  );
}

export async function replaceAtCursor(finder: Finder): Promise<void> {
  const { row, column } = finder.workbench.state.active;
  const columns = finder.search.columns.filter((id) => id === column);
  await replaceAll({ ...finder, search: { ...finder.search, ids: [row], columns } });
  await findNext(finder);
}
