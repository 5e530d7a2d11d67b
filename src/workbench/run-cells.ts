import type { CaseId } from '#core/dataset/model';
import type { RunSource } from '#core/prompt/readiness';
import { fillOutputsFromColumn } from './column-outputs';
import { evaluate } from './evaluate';
import { outputColumn, type ColumnKey } from './state';
import type { Workbench } from './workbench';

export async function runCase(workbench: Workbench, source: RunSource, id: CaseId): Promise<void> {
  const { runOutputs } = await import('./output-run');
  await runOutputs(workbench, source, [id]);
}

async function remakeOutputs(workbench: Workbench, ids: readonly CaseId[]): Promise<void> {
  const { outputSource } = workbench.draft.settings;
  const [only] = ids;
  if (outputSource?.kind === 'column') return fillOutputsFromColumn(workbench, outputSource, ids);
  const source = outputSource?.kind === 'request' ? 'request' : 'prompt';
  if (only && ids.length === 1) return runCase(workbench, source, only);
  workbench.set({ dialog: { kind: 'output', source, scope: 'selection' } });
}

/** What a cell's play button does: fetches the cells, makes their outputs again, or grades them. */
export async function runCells(
  workbench: Workbench,
  ids: readonly CaseId[],
  key: ColumnKey,
): Promise<void> {
  if (workbench.isReadOnly) return;
  const column = workbench.draft.column(key);
  if (key === outputColumn && workbench.labelFirst === 'expected') return;
  if (key === outputColumn) return remakeOutputs(workbench, ids);
  if (workbench.draft.criterion(key))
    return evaluate(workbench, { criterionIds: [key], caseIds: ids });
  if (!column?.retrieval) return;
  const { fetchColumn } = await import('./retrieval');
  await fetchColumn(workbench, column, column.retrieval, ids);
}
