import { fillCells } from '#core/dataset/commands/cells';
import { pasteBlock, type Pasted, type PasteTarget } from '#core/dataset/commands/paste';
import { limits } from '#core/dataset/limits';
import {
  plainText,
  readClipboard,
  type PastedBlock,
  type TableReader,
} from '#core/formats/clipboard';
import { readOwnClipboard } from '#core/formats/clipboard-copy';
import { counted } from '#core/wording';
import { shownColumns } from './cursor';
import { notify, type NoticeAction } from './notices';
import { boundsOf, selectionOf } from './selection';
import { ghostRow, type CellAddress } from './state';
import type { Workbench } from './workbench';

export interface ClipboardContent {
  readonly text: string;
  readonly html: string;
  readonly readTable?: TableReader;
}

const readings: Record<PastedBlock['readAs'], string> = {
  cells: 'spreadsheet cells',
  lines: 'one cell for each line',
  CSV: 'CSV',
  Markdown: 'a Markdown table',
  text: 'one cell of text',
};

function describe({ readAs }: PastedBlock, pasted: Pasted, target: PasteTarget): string {
  const size = `${counted(pasted.ids.length, 'row')} × ${counted(pasted.columns.length, 'column')}`;
  const added = [
    pasted.addedCases > 0 && counted(pasted.addedCases, 'case'),
    pasted.addedColumns > 0 && counted(pasted.addedColumns, 'column'),
  ].filter(Boolean);
  return [
    `Pasted ${readAs === 'text' ? '' : `${size}, read `}as ${readings[readAs]}.`,
    added.length > 0 && `Added ${added.join(' and ')}.`,
    target.columns.length === 0 && 'Computed columns are skipped.',
  ]
    .filter(Boolean)
    .join(' ');
}

function select(workbench: Workbench, { ids, columns }: PasteTarget): void {
  const corner = (at: 0 | -1): CellAddress => ({
    row: ids.at(at) ?? ghostRow,
    column: columns.at(at) ?? '',
  });
  const isRange = ids.length > 1 || columns.length > 1;
  workbench.set({ active: corner(0), extent: isRange ? corner(-1) : undefined });
}

interface Pasting {
  readonly text: string;
  readonly target: PasteTarget;
  readonly block: PastedBlock;
  readonly hasHeaders?: boolean;
}

function pasteAt(workbench: Workbench, pasting: Pasting): void {
  const { text, target, block, hasHeaders } = pasting;
  const pasted = workbench.dispatch((draft) => pasteBlock(draft, target, block.rows, hasHeaders));
  if (!pasted) return;
  select(workbench, pasted);

  const again = (label: string, changes: Partial<Pasting>): NoticeAction => ({
    label,
    run: () => {
      workbench.undo();
      pasteAt(workbench, { ...pasting, ...changes });
    },
  });
  const actions: NoticeAction[] = [];
  if (pasted.ids.length > 1 || pasted.columns.length > 1) {
    const asText: PastedBlock = { rows: [[plainText(text)]], readAs: 'text' };
    actions.push(again('Paste as text', { block: asText, hasHeaders: false }));
    if (!hasHeaders) actions.push(again('Use first row as headers', { hasHeaders: true }));
  }
  if (target.columns.length === 0) {
    const dialog = { kind: 'use-as-outputs', column: pasted.columns[0] } as const;
    actions.push({ label: 'Use as outputs', run: () => workbench.set({ dialog }) });
  }
  workbench.offerUndo(describe(block, pasted, target), actions);
}

/** False if the selection is no range of data cells. */
function fillSelection(workbench: Workbench, value: string): boolean {
  const { ids, keys } = selectionOf(workbench.state);
  const columns = keys.filter((key) => workbench.draft.column(key));
  const count = ids.length * columns.length;
  if (count < 2) return false;
  if (workbench.dispatch((draft) => fillCells(draft, ids, columns, () => value, 'paste'))) {
    workbench.offerUndo(`Pasted one value into ${counted(count, 'cell')}.`);
  }
  return true;
}

/** Pastes at the selection. Computed columns are skipped, so a block pasted there gets new ones. */
export function paste(workbench: Workbench, { text, html, readTable }: ClipboardContent): void {
  if (text.length > limits.fileBytes) {
    const refusal = `The pasted text is over ${limits.fileBytes / 2 ** 20} MB, the limit.`;
    return notify({ text: refusal, isError: true });
  }
  const own = readOwnClipboard(text, html);
  if (!own && text === '') return notify({ text: 'The clipboard holds no text.' });
  const block: PastedBlock = own ? { rows: own, readAs: 'cells' } : readClipboard(text, readTable);
  const [first = []] = block.rows;
  if (block.rows.length === 1 && first.length === 1 && fillSelection(workbench, first[0] ?? ''))
    return;

  const { state } = workbench;
  const { top, left } = boundsOf(state);
  const typed = shownColumns(state.columns)
    .slice(left)
    .filter(({ retrieval }) => !retrieval);
  const target = { ids: state.viewIds.slice(top), columns: typed.map(({ id }) => id) };
  pasteAt(workbench, { text, target, block });
}
