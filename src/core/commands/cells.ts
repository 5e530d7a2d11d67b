import { assignCaseField, type Assignment, type Edit } from '#core/model/change';
import { columnSourceOf, type Case, type CaseId, type ColumnId } from '#core/model/dataset';
import type { Draft } from '#core/model/draft';
import { checkCellLength } from '#core/model/limits';
import { inParts, type Steps } from '#core/model/lists/steps';
import { isKept } from '#core/model/variants';
import { tellingOrigin } from '#core/prompt/origin';

export interface CellWrite {
  readonly id: CaseId;
  readonly column: ColumnId;
  readonly text: string;
}

interface WriteOptions {
  readonly label?: string;
  /** The text does not bear on the output, as when it is that very output. */
  readonly keepsOutputCurrent?: boolean;
  /** Only fetched text goes into a retrieved column, and fetching is not editing. */
  readonly isFetched?: boolean;
}

export function writeCells(
  draft: Draft,
  writes: Iterable<CellWrite>,
  { label = 'edit a cell', keepsOutputCurrent = false, isFetched = false }: WriteOptions = {},
): Edit {
  const assignments: Assignment[] = [];
  const touched = new Set<Case>();
  const withNewInputs = new Set<Case>();
  // New outputs are pasted into such a column, over those that were kept from it.
  const outputColumns = draft.variants.flatMap(({ settings }) => {
    const source = columnSourceOf(settings);
    return source && !source.reply && !source.jsonPath ? source.column : [];
  });
  for (const { id, column, text } of writes) {
    const testCase = draft.case(id);
    if (!testCase || (!isFetched && draft.column(column)?.retrieval)) continue;
    const before = testCase.cells[column];
    const after = text === '' ? undefined : text;
    if (before === after) continue;
    checkCellLength(text, 'The text');
    assignments.push({ to: 'cell', id, column, before, after });
    touched.add(testCase);
    if (!outputColumns.includes(column)) withNewInputs.add(testCase);
  }
  const outdated = keepsOutputCurrent
    ? []
    : draft.assignInEach((it) => markOutdated(it, isKept(it.settings) ? withNewInputs : touched));
  for (const testCase of touched) {
    if (!isFetched && hasOriginal(testCase))
      assignments.push(...assignCaseField(testCase, 'edited', true));
  }
  return { label, assignments: assignments.concat(outdated) };
}

/** An output that follows a column, or knows its origin, needs no mark. */
function markOutdated(draft: Draft, edited: ReadonlySet<Case>): Assignment[] {
  if (columnSourceOf(draft.settings)) return [];
  return [...edited].flatMap(({ id }) => {
    const testCase = draft.case(id);
    const needsMark = testCase?.output && !tellingOrigin(testCase, draft.settings);
    return needsMark ? assignCaseField(testCase, 'outputOutdated', true) : [];
  });
}

/** `writeCells` for many cases, with at most `width` writes to each. */
export function* writeRows<Row>(
  draft: Draft,
  rows: readonly Row[],
  width: number,
  writesIn: (row: Row, at: number) => CellWrite[],
  options: WriteOptions & Pick<Edit, 'label'>,
): Steps<Edit> {
  const write = (part: readonly Row[], start: number): readonly Assignment[] =>
    writeCells(
      draft,
      part.flatMap((row, at) => writesIn(row, start + at)),
      options,
    ).assignments;
  return { label: options.label, assignments: yield* inParts(rows, write, width) };
}

export function fillCells(
  draft: Draft,
  ids: readonly CaseId[],
  columns: readonly ColumnId[],
  textFor: (column: ColumnId) => string,
  label: string,
): Steps<Edit> {
  const writesTo = (id: CaseId): CellWrite[] =>
    columns.map((column) => ({ id, column, text: textFor(column) }));
  return writeRows(draft, ids, columns.length, writesTo, { label });
}

/** Whether the case came from somewhere that its cells could now differ from. */
function hasOriginal({ provenance }: Case): boolean {
  return provenance !== undefined && !['typed', 'pasted'].includes(provenance.source);
}
