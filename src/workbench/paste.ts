import { pasteBlock, type Pasted, type PasteTarget } from '#core/dataset/commands/paste';
import { limits } from '#core/dataset/limits';
import type { ColumnId } from '#core/dataset/model';
import { readClipboard, type PastedBlock, type TableReader } from '#core/formats/clipboard';
import { counted } from '#core/wording';
import { shownColumns } from './cursor';
import { notify, type Notice } from './notices';
import { boundsOf } from './selection';
import { ghostRow } from './state';
import type { Workbench } from './workbench';

export interface ClipboardContent {
  readonly text: string;
  readonly readTable?: TableReader;
}

const readings: Record<PastedBlock['readAs'], string> = {
  cells: 'spreadsheet cells',
  lines: 'one cell for each line',
  CSV: 'CSV',
  Markdown: 'a Markdown table',
  text: 'one cell of text',
};

function describe({ readAs }: PastedBlock, pasted: Pasted): string {
  const size = `${counted(pasted.ids.length, 'row')} × ${counted(pasted.columns.length, 'column')}`;
  const added = [
    pasted.addedCases > 0 && counted(pasted.addedCases, 'case'),
    pasted.addedColumns > 0 && counted(pasted.addedColumns, 'column'),
  ].filter(Boolean);
  const growth = added.length > 0 ? ` Added ${added.join(' and ')}.` : '';
  return `Pasted ${readAs === 'text' ? '' : `${size}, read `}as ${readings[readAs]}.${growth}`;
}

function select(workbench: Workbench, { ids, columns }: PasteTarget): void {
  const corner = (at: 0 | -1): { row: string; column: ColumnId } => ({
    row: ids.at(at) ?? ghostRow,
    column: columns.at(at) ?? '',
  });
  const isRange = ids.length > 1 || columns.length > 1;
  workbench.set({ active: corner(0), extent: isRange ? corner(-1) : undefined });
}

/** Pastes at the selection. Computed columns are skipped, so a block pasted there gets new ones. */
export function paste(workbench: Workbench, { text, readTable }: ClipboardContent): void {
  if (text.length > limits.fileBytes) {
    notify({
      text: `The pasted text is over ${limits.fileBytes / 2 ** 20} MB, the limit.`,
      isError: true,
    });
    return;
  }
  const { state } = workbench;
  const { top, left } = boundsOf(state);
  const columns = shownColumns(state.columns).map(({ id }) => id);
  const target = { ids: state.viewIds.slice(top), columns: columns.slice(left) };
  const block = readClipboard(text, readTable);
  const pasted = workbench.dispatch((draft) => pasteBlock(draft, target, block.rows));
  if (!pasted) return;
  select(workbench, pasted);

  const actions: NonNullable<Notice['actions']>[number][] = [];
  const isSkipping = target.columns.length === 0;
  if (isSkipping) {
    const dialog = { kind: 'use-as-outputs', column: pasted.columns[0] } as const;
    actions.push({ label: 'Use as outputs', run: () => workbench.set({ dialog }) });
  }
  const skipped = isSkipping ? ' Computed columns are skipped.' : '';
  workbench.offerUndo(describe(block, pasted) + skipped, actions);
}
