import type { ImportedFile } from '#core/formats/import';
import {
  cellOf,
  holdsOutputs,
  type CaseId,
  type DatasetContent,
  type Settings,
} from '#core/model/dataset';
import { outputPlaces, withStableIds } from '#core/suite/case-identity';
import type { IdKind } from './sides';

export function idKindOf({ hasCaseIds, columns, cases }: ImportedFile, settings: Settings): IdKind {
  if (hasCaseIds) return 'case_id';
  const column = columns.find(({ name }) => name === 'id');
  if (!column || holdsOutputs(settings, column.id)) return 'cells';
  const ids = new Set(cases.map((each) => cellOf(each, column.id)));
  return ids.size === cases.length && !ids.has('') ? 'id' : 'cells';
}

/** The id that `goldsheet eval` would give each case, by its id in the sheet. */
export function fileIdsOf(
  { settings, columns, cases }: DatasetContent,
  ids: IdKind,
): Map<CaseId, CaseId> {
  const table = { columns, cases, hasCaseIds: ids === 'case_id' };
  const inFile = withStableIds(table, ...outputPlaces(settings)).cases;
  return new Map(cases.map(({ id }, at) => [id, inFile[at]?.id ?? id]));
}
