import { copyingColumnToOutputs } from '#core/commands/outputs';
import type { Edit } from '#core/model/change';
import type { CaseId, ColumnSource } from '#core/model/dataset';
import { isKept, keyIn } from '#core/model/variants';
import { counted } from '#core/model/wording';
import { unlessUnderWay } from '#workbench/session/jobs';
import { notifyFailure } from '#workbench/session/notices';
import { outputColumn } from '#workbench/session/state';
import type { Workbench } from '#workbench/session/workbench';

/** The run that needs no model. With `ids`, only those cases are copied again. */
export function fillOutputsFromColumn(
  workbench: Workbench,
  source: ColumnSource,
  ids?: readonly CaseId[],
): Promise<void> {
  const tell = (edit: Edit | undefined, hasGoneOn: boolean): void => {
    const { draft } = workbench;
    // With the cursor on the outputs, they are in sight and `g` and `b` rate them.
    const active = {
      row: workbench.state.active.row,
      column: keyIn(outputColumn, workbench.variant),
    };
    if (!ids && !hasGoneOn) workbench.set({ active, extent: undefined });
    const outputs = (ids ? draft.casesWith(ids) : draft.cases).flatMap(
      ({ output }) => output ?? [],
    );
    const failed = outputs.filter(({ error }) => error !== undefined).length;
    const from = draft.columnTitle(source.column) ?? '';
    const lacking =
      failed > 0
        ? ` ${counted(failed, 'case')} had no ${source.jsonPath ?? 'reply to grade'}.`
        : '';
    const text = `${counted(outputs.length - failed, 'output')} from “${from}”.${lacking}`;
    if (edit) workbench.offerUndo(`Copied ${text}`);
    else workbench.notify({ text: `Already up to date: ${text}` });
  };
  const action = 'Copying outputs';
  return unlessUnderWay(workbench.sheet, [{ action }], async () => {
    const { keptObjection } = await import('#core/prompt/readiness');
    if (isKept(workbench.draft.settings))
      return workbench.notify({ text: keptObjection, isError: true });
    await workbench.perform(
      action,
      (draft) => copyingColumnToOutputs(draft, source, ids && draft.casesWith(ids)),
      tell,
    );
  }).catch((error: unknown) => notifyFailure(error, workbench.sheet));
}
