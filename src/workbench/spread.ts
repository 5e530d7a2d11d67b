import type { ColumnId } from '#core/dataset/model';
import { counted } from '#core/wording';
import type { Workbench } from './workbench';

export async function spreadIntoColumns(
  workbench: Workbench,
  ids: readonly ColumnId[],
): Promise<void> {
  const { spreadColumns } = await import('#core/dataset/commands/spread');
  const made = workbench.dispatch((draft) =>
    spreadColumns(
      draft,
      ids.flatMap((id) => draft.column(id) ?? []),
    ),
  );
  if (made) workbench.offerUndo(`Spread into ${counted(made.columns.length, 'column')}.`);
}
