import { holdsJson } from '#core/formats/export-source';
import { compact, objectText, type Member } from '#core/formats/json/json-text';
import {
  cellOf,
  type Case,
  type CaseId,
  type Column,
  type DatasetContent,
} from '#core/model/dataset';

/**
 * JSON Lines that give the same cases under the same ids. The cells go under `item`, where no
 * column's name is taken for a sign of a format, and `case_provenance` marks the file as our own.
 */
export function convertedCases(
  content: DatasetContent,
  fileIds: ReadonlyMap<CaseId, CaseId>,
): string {
  const columns = content.columns.filter(({ retrieval }) => !retrieval?.dynamic);
  const lines = content.cases.map((testCase) => {
    const { id, provenance = { source: 'typed' }, holdout, mustPass } = testCase;
    const item = objectText([
      ...columns.map((column) => exactMember(testCase, column)),
      ['case_id', JSON.stringify(fileIds.get(id) ?? id)],
      ['case_provenance', JSON.stringify(JSON.stringify(provenance))],
      ['case_split', holdout ? '"holdout"' : '"dev"'],
      ...(mustPass ? [['case_must_pass', '"true"'] as const] : []),
    ]);
    return `${objectText([['item', item]])}\n`;
  });
  return lines.join('');
}

/** Reading takes the spaces out of a JSON value, and a criterion may see them. */
function exactMember(testCase: Case, column: Column): Member {
  const text = cellOf(testCase, column.id);
  const isJson = holdsJson(testCase, column) && compact(text) === text;
  return [column.name, isJson ? text : JSON.stringify(text)];
}
