import type { Case, CaseId, Column } from '#core/model/dataset';
import type { Draft } from '#core/model/draft';
import type { RunSource } from '#core/model/prompt';
import { nextRunSource, runSourceOf } from '#core/prompt/origin';
import { unlessUnderWay } from '#workbench/session/jobs';
import { outputColumn, type ColumnKey } from '#workbench/session/state';
import type { Workbench } from '#workbench/session/workbench';
import { fillOutputsFromColumn } from './column-outputs';
import { evaluate } from './evaluate';
import { outputClaim } from './run-step';

export async function runCase(workbench: Workbench, source: RunSource, id: CaseId): Promise<void> {
  const { runVariants } = await import('./output-run');
  await runVariants([{ workbench, source, ids: [id] }]);
}

/** Not during a run: the dialog would offer the cases that it is about to make. */
export function askToRun(
  workbench: Workbench,
  source: RunSource,
  options?: { scope?: 'selection'; ofAll?: boolean },
): Promise<void> {
  return unlessUnderWay(workbench.sheet, [outputClaim()], () =>
    Promise.resolve(workbench.set({ dialog: { kind: 'output', source, ...options } })),
  );
}

function remakeOutputs(workbench: Workbench, ids: readonly CaseId[]): Promise<void> {
  const { settings } = workbench.draft;
  const source = nextRunSource(settings);
  if (!source && settings.outputSource?.kind === 'column')
    return fillOutputsFromColumn(workbench, settings.outputSource, ids);
  const [only] = ids;
  if (only && ids.length === 1) return runCase(workbench, source ?? 'prompt', only);
  return askToRun(workbench, source ?? 'prompt', { scope: 'selection' });
}

/** Fetched alone, the cell would be graded against an output that was made with another value. */
export function isFetchedWithOutput(draft: Draft, column: Column, testCase?: Case): boolean {
  const isDynamic = !!column.retrieval?.dynamic && !!nextRunSource(draft.settings);
  return isDynamic && !!testCase && !!runSourceOf(testCase);
}

async function startCells(
  workbench: Workbench,
  ids: readonly CaseId[],
  key: ColumnKey,
): Promise<void> {
  const { draft } = workbench;
  const column = draft.column(key);
  const makesOutputs = column
    ? ids.some((id) => isFetchedWithOutput(draft, column, draft.case(id)))
    : key === outputColumn;
  if (makesOutputs && workbench.labelFirst === 'expected') return;
  if (makesOutputs) return remakeOutputs(workbench, ids);
  if (draft.criterion(key)) return evaluate(workbench, { criterionIds: [key], caseIds: ids });
  if (!column?.retrieval) return;
  const { fetchColumn } = await import('./retrieval');
  await fetchColumn(workbench, column, column.retrieval, ids);
}

/** What a cell's play button does: fetches the cells, makes their outputs again, or grades them. */
export function runCells(
  workbench: Workbench,
  ids: readonly CaseId[],
  key: ColumnKey,
): Promise<void> {
  const start = (): Promise<void> => startCells(workbench, ids, key);
  const { isReadOnly, draft, sheet } = workbench;
  const canRun =
    !isReadOnly && (key === outputColumn || (draft.criterion(key) ?? draft.column(key)?.retrieval));
  return canRun ? (sheet.onceChecked?.(start, key) ?? start()) : Promise.resolve();
}
