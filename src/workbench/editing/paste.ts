import { fillCells } from '#core/commands/cells';
import { pasteBlock, repeatsHeaders, type Pasted, type PasteTarget } from '#core/commands/paste';
import {
  plainReadings,
  readClipboard,
  readClipboardAs,
  type ClipboardContent,
  type PastedBlock,
} from '#core/formats/clipboard/clipboard';
import { copiedText, readOwnClipboard, type Copied } from '#core/formats/clipboard/clipboard-copy';
import { limits } from '#core/model/limits';
import { titleOf } from '#core/model/names';
import { atOnce } from '#core/model/steps';
import { listSome, counted } from '#core/model/wording';
import { shownColumns } from '#workbench/session/cursor';
import { noticeStore, notify, notifyFailure, type NoticeAction } from '#workbench/session/notices';
import { boundsOf, holdsAnswers, selectionOf } from '#workbench/session/selection';
import { ghostRow, type CellAddress } from '#workbench/session/state';
import type { Workbench } from '#workbench/session/workbench';

interface Pasting {
  readonly text: string;
  readonly target: PasteTarget;
  /** The selected data cells, which one value fills. */
  readonly range: PasteTarget;
  readonly block: PastedBlock;
  readonly hasHeaders: boolean;
}

const readings: Record<PastedBlock['readAs'], string> = {
  cells: 'spreadsheet cells',
  lines: 'one cell for each line',
  CSV: 'CSV',
  TSV: 'TSV',
  Markdown: 'a Markdown table',
  text: 'one cell of text',
};

function describe({ draft }: Workbench, { block, target }: Pasting, pasted: Pasted): string {
  const size = `${counted(pasted.ids.length, 'row')} × ${counted(pasted.columns.length, 'column')}`;
  const added = [
    pasted.addedCases > 0 && counted(pasted.addedCases, 'case'),
    pasted.addedColumns > 0 && counted(pasted.addedColumns, 'column'),
  ].filter(Boolean);
  const hidden = draft.columns.filter(({ id, hidden }) => hidden && pasted.columns.includes(id));
  return [
    `Pasted ${block.readAs === 'text' ? '' : `${size}, read `}as ${readings[block.readAs]}.`,
    pasted.isByHeader && 'Cells went to the columns that the first row names.',
    hidden.length > 0 && `Hidden among them: ${listSome(hidden.map(titleOf))}.`,
    added.length > 0 && `Added ${added.join(' and ')}.`,
    block.leftOut && `Left out ${block.leftOut}.`,
    target.columns.length === 0 && !pasted.isByHeader && 'Computed columns are skipped.',
  ]
    .filter(Boolean)
    .join(' ');
}

function select(workbench: Workbench, { ids, columns }: PasteTarget): void {
  const shown = shownColumns(workbench.state.columns).filter(({ id }) => columns.includes(id));
  const corner = (at: 0 | -1): CellAddress => ({
    row: ids.at(at) ?? ghostRow,
    column: shown.at(at)?.id ?? workbench.state.active.column,
  });
  const isRange = ids.length > 1 || shown.length > 1;
  workbench.set({ active: corner(0), extent: isRange ? corner(-1) : undefined });
}

/** Each button takes the paste back, if it changed anything, and reads the text another way. */
function otherReadings(
  workbench: Workbench,
  pasting: Pasting,
  hasChanged: boolean,
): NoticeAction[] {
  const { text, target, block, hasHeaders } = pasting;
  const again = (label: string, changes: () => Partial<Pasting>): NoticeAction => ({
    label,
    run: () => {
      if (hasChanged) workbench.undo();
      pasteAt(workbench, { ...pasting, ...changes() });
    },
  });
  if (!/[,;\t\r\n]/.test(text.trim())) return [];
  const others = plainReadings
    .filter((reading) => reading !== block.readAs)
    .map((reading) =>
      again(`Paste as ${reading}`, () => {
        const read = readClipboardAs(text, reading);
        return { block: read, hasHeaders: repeatsHeaders(workbench.draft, target, read.rows) };
      }),
    );
  if (onlyValueOf(block) !== undefined) return others;
  const label = hasHeaders ? 'Keep first row as a case' : 'Use first row as headers';
  return [again(label, () => ({ hasHeaders: !hasHeaders })), ...others];
}

function onlyValueOf({ rows }: PastedBlock): string | undefined {
  return rows.length === 1 && rows[0]?.length === 1 ? rows[0][0] : undefined;
}

/** Returns what to say of the change, if there was one. */
function write(workbench: Workbench, pasting: Pasting): [string, ...NoticeAction[]] | undefined {
  const { target, range, block, hasHeaders } = pasting;
  const value = onlyValueOf(block);
  const count = range.ids.length * range.columns.length;
  if (value !== undefined && count > 1) {
    const filled = workbench.dispatch((draft) =>
      atOnce(fillCells(draft, range.ids, range.columns, () => value, 'paste')),
    );
    return filled && [`Pasted one value into ${counted(count, 'cell')}.`];
  }
  const pasted = workbench.dispatch((draft) => pasteBlock(draft, target, block.rows, hasHeaders));
  if (!pasted) return undefined;
  select(workbench, pasted);
  const text = describe(workbench, pasting, pasted);
  if (target.columns.length > 0 || pasted.isByHeader) return [text];
  const dialog = { kind: 'use-as-outputs', column: pasted.columns[0] } as const;
  return [text, { label: 'Use as outputs', run: () => workbench.set({ dialog }) }];
}

function pasteAt(workbench: Workbench, pasting: Pasting): void {
  notify(undefined);
  const [text, ...actions] = write(workbench, pasting) ?? [];
  const others = otherReadings(workbench, pasting, text !== undefined);
  if (text) return workbench.offerUndo(text, [...actions, ...others]);
  // A paste that was refused, or changed nothing, may only have been misread.
  const refusal = noticeStore.getState().notice;
  if (!refusal) notify({ text: 'The cells hold that text already.', actions: others });
  else if (refusal.isError) notify({ ...refusal, actions: others });
}

/** Computed cells that were copied along with data have no place in data columns. */
function ownBlock({ rows, computed }: Copied): PastedBlock {
  if ([0, rows[0]?.length].includes(computed.length)) return { rows, readAs: 'cells' };
  return {
    rows: rows.map((row) => row.filter((_, place) => !computed.includes(place))),
    readAs: 'cells',
    leftOut: 'the computed cells',
  };
}

/** Pastes at the selection. Computed columns are skipped, so a block pasted there gets new ones. */
export function paste(workbench: Workbench, content: ClipboardContent): void {
  const { text, html, table, decode } = content;
  if (text.length > limits.fileBytes) {
    const refusal = `The pasted text is over ${limits.fileBytes / 2 ** 20} MB, the limit.`;
    return notify({ text: refusal, isError: true });
  }
  const own = readOwnClipboard(text, html);
  if (!own && text === '') return notify({ text: 'The clipboard holds no text.' });

  const { state, draft } = workbench;
  const selection = selectionOf(state);
  if (holdsAnswers(selection)) {
    import('./answer-cells')
      .then(({ pasteAnswers }) => pasteAnswers(workbench, state, content))
      .catch(notifyFailure);
    return;
  }
  const { top, left } = boundsOf(state);
  const typed = shownColumns(state.columns)
    .slice(own?.isWholeRows ? 0 : left)
    .filter(({ retrieval }) => !retrieval);
  const target = { ids: state.viewIds.slice(top), columns: typed.map(({ id }) => id) };
  const block = own
    ? ownBlock(own)
    : readClipboard(text, table, (rows) => repeatsHeaders(draft, target, rows), decode);
  const { ids, columns } = selection;
  const range = own?.isWholeRows
    ? target.columns
    : columns.flatMap(({ kind, key }) => (kind === 'data' ? key : []));
  pasteAt(workbench, {
    text: own ? copiedText(own) : text,
    target,
    range: { ids, columns: range },
    block,
    hasHeaders: !own && repeatsHeaders(draft, target, block.rows),
  });
}
