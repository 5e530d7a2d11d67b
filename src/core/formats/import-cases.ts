import {
  type Case,
  type CaseId,
  type Column,
  type ColumnId,
  type DatasetContent,
  type RaterId,
} from '#core/model/dataset';
import { extended } from '#core/model/extended';
import { newId } from '#core/model/ids';
import { limits } from '#core/model/limits';
import { orderAt } from '#core/model/lists/order';
import { repeatedTexts } from '#core/model/lists/repeated-texts';
import { mapped } from '#core/model/lists/list';
import { checked, isHeld, someOf, type Sequence } from '#core/model/lists/sequence';
import { formatCount, listSome } from '#core/model/wording';
import { findLikelyOutputs, likelyText, type LikelyOutputs } from './column-roles';
import { filledAt, planColumns, type ColumnPlan } from './import-columns';
import { ImportProblem } from './import-options';
import { readsAsJson } from './json/json-text';
import { systemFields, type SystemCells } from './system-columns';
import { isOwnExport, quote, type LongTable, type Row, type Table } from './table';
import { withColumnNames, type Rebuilt } from './tools/rebuilt';

export interface ImportedFile<Cases extends Sequence<Case> = Case[]> {
  readonly columns: Column[];
  readonly cases: Cases;
  /** What was renamed, dropped or assumed, as sentences. */
  readonly notices: string[];
  /** The column to offer as outputs. The file's ratings are bound to its text. */
  readonly likelyOutputs?: LikelyOutputs;
  /** The column that the file itself calls its outputs. */
  readonly outputsColumn?: ColumnId;
  /** In a log: for a column of outputs, why a case has none, by the case's index. */
  readonly callErrors?: ReadonlyMap<ColumnId, ReadonlyMap<number, string>>;
  readonly isOwnExport: boolean;
  /** The ids come from the file's `case_id` column, apart from `madeUpIds`. */
  readonly hasCaseIds: boolean;
  /** In a file with ids, the random ones given to cases whose id was blank or repeated. */
  readonly madeUpIds: ReadonlySet<CaseId>;
  /** The ids that one of our own exports holds more than once. */
  readonly duplicateIds: string[];
  /** The prompt, models and criteria that another tool's file brought along. */
  readonly rebuilt?: Rebuilt;
  /** The object columns to offer for spreading. */
  readonly spreadable?: readonly ColumnId[];
  /** Which of the file's fields each column and each system column was read from. */
  readonly fieldIndexes?: ReadonlyMap<ColumnId, number>;
  /** The names of a workbook's sheets. */
  readonly sheets?: readonly string[];
  /**
   * One of our exports with variants or questions, as a dataset. Beside it, `columns` and `cases`
   * are the main variant's alone, with its outputs as a column, as a suite reads them.
   */
  readonly whole?: Omit<DatasetContent, 'criteria' | 'cases'> & {
    readonly cases: Cases;
    readonly notices: string[];
  };
}

/**
 * A file whose cases may be too many to hold. If so, those that it gives no id have an empty one
 * until `withStableIds`, since a random one would differ on each pass.
 */
export type LongFile = ImportedFile<Sequence<Case>>;

export function casesFrom(table: Table, fileName: string, rater: RaterId): ImportedFile;
export function casesFrom(table: LongTable, fileName: string, rater: RaterId): LongFile;
export function casesFrom(table: LongTable, fileName: string, rater: RaterId): LongFile {
  const { rows } = table;
  const plan = planColumns(table);
  const columns = plan.data.map(({ column }) => column);
  const idIndex = table.idField ?? plan.system.get('case_id');
  const hasCaseIds = idIndex !== undefined;
  const givenId = hasCaseIds ? filledAt(idIndex) : undefined;
  const firstPlaces = givenId ? repeatedTexts(rows, givenId) : new Map<CaseId, number>();
  const madeUpIds = new Set<CaseId>();
  const makeId = isHeld(rows) ? newId : () => '';

  const idOf = (row: Row, place: number): CaseId => {
    const given = givenId?.(row);
    if (given !== undefined && (firstPlaces.get(given) ?? place) === place) return given;
    const id = makeId();
    if (hasCaseIds) madeUpIds.add(id);
    return id;
  };
  const caseOf = (row: Row, place: number): Case => {
    const testCase = {
      id: idOf(row, place),
      order: orderAt(place),
      cells: cellsOf(row, plan),
      provenance: { source: 'imported', file: fileName, line: row.line } as const,
    };
    const quoted = row.quoted && quotedColumns(row, plan);
    return quoted?.length ? extended<Case>(testCase, { quoted }) : testCase;
  };
  const bare = checked(mapped(rows, caseOf));

  const declared = plan.data.find(
    ({ field, index }) => field.role === 'outputs' && someOf(rows, ({ values }) => values[index]),
  );
  const likelyOutputs = findLikelyOutputs(
    columns.filter(({ hidden }) => !hidden),
    bare,
    declared?.column.id,
  );
  const withSystemFields = (row: Row, place: number): Case => {
    const testCase = isHeld(bare) ? (bare[place] as Case) : caseOf(row, place);
    const cells: SystemCells = {};
    for (const [name, index] of plan.system) cells[name] = row.values[index];
    const text = likelyOutputs ? likelyText(testCase, likelyOutputs) : '';
    const output = { text, isDeclared: !!declared && text !== '' };
    return extended(testCase, systemFields(cells, output, rater));
  };

  const notices = [...table.notices, ...plan.notices];
  const duplicateIds = [...firstPlaces.keys()];
  if (duplicateIds.length > 0) {
    notices.push(
      `More than one case has the case_id ${listSome(duplicateIds.map(quote))}. The later ones got new ids.`,
    );
  }
  const cases = plan.system.size > 0 ? mapped(rows, withSystemFields) : bare;
  const rebuilt = table.rebuilt && withColumnNames(table.rebuilt, plan.data);
  const spreadable = plan.data.flatMap(({ field, column }) => (field.spreadable ? column.id : []));
  const ids = { hasCaseIds, madeUpIds, duplicateIds };
  const headers = table.fields.map(({ header }) => header);
  const origin = {
    outputsColumn: declared?.column.id,
    isOwnExport: isOwnExport(headers),
    fieldIndexes: new Map([
      ...plan.data.map(({ column, index }) => [column.id, index] as const),
      ...plan.system,
    ]),
  };
  const outputs = { likelyOutputs, callErrors: callErrorsOf(table, plan) };
  return { columns, cases, notices, ...outputs, ...ids, ...origin, rebuilt, spreadable };
}

function callErrorsOf({ failedCalls }: LongTable, plan: ColumnPlan): ImportedFile['callErrors'] {
  if (!failedCalls) return undefined;
  const byField = new Map(plan.data.map(({ index }) => [index, new Map<number, string>()]));
  for (const { field, place, error } of failedCalls) byField.get(field)?.set(place, error);
  return new Map(
    plan.data.map(({ index, column }) => [column.id, byField.get(index) ?? new Map()]),
  );
}

function cellsOf({ line, values }: Row, plan: ColumnPlan): Record<ColumnId, string> {
  const cells: Record<ColumnId, string> = {};
  for (const { index, column } of plan.data) {
    const text = values[index];
    if (!text) continue;
    if (text.length > limits.cellLength) {
      throw new ImportProblem(
        `Line ${line} has ${formatCount(text.length)} characters in ${column.name}. A cell holds at most ${formatCount(limits.cellLength)}.`,
      );
    }
    cells[column.id] = text;
  }
  return cells;
}

function quotedColumns({ quoted, values }: Row, plan: ColumnPlan): ColumnId[] {
  return plan.data
    .filter(
      ({ index, column }) =>
        column.json && quoted?.includes(index) && readsAsJson(values[index] ?? ''),
    )
    .map(({ column }) => column.id);
}
