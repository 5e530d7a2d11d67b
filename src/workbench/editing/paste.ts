import { fillCells } from '#core/commands/cells';
import { pasteBlock, repeatsHeaders, type Pasted, type PasteTarget } from '#core/commands/paste';
import type { PasteSource } from '#core/commands/read-pasted';
import {
  plainReadings,
  type ClipboardContent,
  type PastedBlock,
} from '#core/formats/clipboard/clipboard';
import { readMarks } from '#core/formats/clipboard/clipboard-copy';
import type { Edit } from '#core/model/change';
import type { Draft } from '#core/model/draft';
import { limits } from '#core/model/limits';
import { titleOf } from '#core/model/names';
import type { Steps } from '#core/model/lists/steps';
import { listSome, counted } from '#core/model/wording';
import { shownColumns } from '#workbench/session/cursor';
import type { Job } from '#workbench/session/jobs';
import { noticeStore, notify, notifyFailure, type NoticeAction } from '#workbench/session/notices';
import { boundsOf, holdsAnswers, selectionOf } from '#workbench/session/selection';
import { ghostRow, type CellAddress } from '#workbench/session/state';
import type { Workbench } from '#workbench/session/workbench';
import { isLong, readLater, readNow } from './paste-reading';

interface Pasting extends PasteSource {
  readonly target: PasteTarget;
  /** The selected data cells, which one value fills. */
  readonly range: PasteTarget;
  /** The user's choice, in place of a guess. */
  readonly hasHeaders?: boolean;
}

const readings: Record<PastedBlock['readAs'], string> = {
  cells: 'spreadsheet cells',
  lines: 'one cell for each line',
  CSV: 'CSV',
  TSV: 'TSV',
  Markdown: 'a Markdown table',
  text: 'one cell of text',
};

function describe(
  { draft }: Workbench,
  { target }: Pasting,
  block: PastedBlock,
  pasted: Pasted,
): string {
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

function onlyValueOf({ rows }: PastedBlock): string | undefined {
  return rows.length === 1 && rows[0]?.length === 1 ? rows[0][0] : undefined;
}

/** Each button takes the paste back, if it changed anything, and reads the text another way. */
function otherReadings(
  workbench: Workbench,
  pasting: Pasting,
  block: PastedBlock,
  hasChanged: boolean,
): NoticeAction[] {
  const { text, hasHeaders } = pasting;
  const again = (label: string, changes: Partial<Pasting>): NoticeAction => ({
    label,
    run: () => {
      if (hasChanged) workbench.undo();
      pasteAt(workbench, { ...pasting, ...changes }, workbench.sheet.hasLargeEdit);
    },
  });
  if (!/[,;\t\r\n]/.test(text.trim())) return [];
  // With no tab and no quote, TSV is the same as lines.
  const others = plainReadings
    .filter((readAs) => readAs !== block.readAs && (readAs !== 'TSV' || /[\t"]/.test(text)))
    .map((readAs) => again(`Paste as ${readAs}`, { readAs, hasHeaders: undefined }));
  if (onlyValueOf(block) !== undefined) return others;
  const label = hasHeaders ? 'Keep first row as a case' : 'Use first row as headers';
  return [again(label, { hasHeaders: !hasHeaders }), ...others];
}

/** `waits`: it is made after the large edit that is under way, however short it is. */
function pasteAt(workbench: Workbench, pasting: Pasting, waits = false): void {
  const { target, range, html, readAs } = pasting;
  const count = range.ids.length * range.columns.length;
  let block = waits || isLong(pasting) ? undefined : readNow(pasting);
  let { hasHeaders } = pasting;
  let isDone = false;
  const others = (hasChanged = false): NoticeAction[] =>
    block ? otherReadings(workbench, { ...pasting, hasHeaders }, block, hasChanged) : [];

  function write(draft: Draft): Steps<Edit | Pasted> {
    const { rows } = block as PastedBlock;
    const value = onlyValueOf(block as PastedBlock);
    if (value !== undefined && count > 1)
      return fillCells(draft, range.ids, range.columns, () => value, 'paste');
    hasHeaders ??= (!!readAs || !readMarks(html)) && repeatsHeaders(draft, target, rows);
    return pasteBlock(draft, target, rows, hasHeaders);
  }

  function tell(edit: Edit | Pasted | undefined, hasGoneOn: boolean): void {
    isDone = true;
    // A paste that changed nothing, or was refused, may only have been misread.
    if (!edit)
      return workbench.notify({ text: 'The cells hold that text already.', actions: others() });
    const actions = others(true);
    if (!('ids' in edit))
      return workbench.offerUndo(`Pasted one value into ${counted(count, 'cell')}.`, actions);
    if (!hasGoneOn) select(workbench, edit);
    const dialog = { kind: 'use-as-outputs', column: edit.columns[0] } as const;
    if (target.columns.length === 0 && !edit.isByHeader)
      actions.unshift({ label: 'Use as outputs', run: () => workbench.set({ dialog }) });
    workbench.offerUndo(describe(workbench, pasting, block as PastedBlock, edit), actions);
  }

  const prepare = async (job: Job): Promise<void> => void (block = await readLater(pasting, job));
  notify(undefined);
  void workbench.perform('Pasting', write, tell, block ? {} : { prepare }).then(() => {
    const refusal = noticeStore.getState().notice;
    if (!isDone && refusal?.isError) notify({ ...refusal, actions: others() });
  });
}

/** Pastes at the selection. Computed columns are skipped, so a block pasted there gets new ones. */
export function paste(workbench: Workbench, content: ClipboardContent): void {
  const { text, html } = content;
  if (text.length > limits.fileBytes) {
    const refusal = `The pasted text is over ${limits.fileBytes / 2 ** 20} MB, the limit.`;
    return notify({ text: refusal, isError: true });
  }
  const own = readMarks(html);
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
  const { ids, columns } = selection;
  const range = own?.isWholeRows
    ? target.columns
    : columns.flatMap(({ kind, key }) => (kind === 'data' ? key : []));
  const into = { all: draft.columns, columns: target.columns };
  pasteAt(workbench, { ...content, into, target, range: { ids, columns: range } });
}
