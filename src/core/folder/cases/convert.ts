import { holdsJson } from '#core/formats/export-source';
import { compact, membersOf, objectText, type Member } from '#core/formats/json/json-text';
import { systemCells } from '#core/formats/system-columns';
import { quote } from '#core/formats/table';
import {
  cellOf,
  type Case,
  type CaseId,
  type Column,
  type DatasetContent,
} from '#core/model/dataset';
import { variableName } from '#core/model/names';
import { Problem } from '#core/model/problem';

/**
 * JSON Lines that give the same cases under the same ids. They are marked as our own export, so
 * that no column's name is taken for the sign of another tool's format.
 */
export function convertedCases(
  content: DatasetContent,
  fileIds: ReadonlyMap<CaseId, CaseId>,
): string {
  if (content.cases.length === 0) throw new Problem('The file holds no cases to convert.');
  const columns = content.columns.filter(({ retrieval }) => !retrieval?.dynamic);
  const lines = content.cases.map((testCase) => {
    const id = fileIds.get(testCase.id) ?? testCase.id;
    refuseFailedCall(testCase, id);
    const { ratings } = testCase;
    const { case_provenance, case_split, case_must_pass, failure_mode } = systemCells(testCase, '');
    const system = {
      case_id: id,
      output_ratings: ratings && JSON.stringify(ratings),
      failure_mode,
      case_provenance,
      case_split,
      case_must_pass,
    };
    const item = objectText([
      ...columns.map((column) => exactMember(testCase, column)),
      ...membersOf(JSON.stringify(system)),
    ]);
    return `${objectText([['item', item]])}\n`;
  });
  return lines.join('');
}

/** It would become an empty answer, which a criterion may pass. */
function refuseFailedCall(testCase: Case, id: CaseId): void {
  const variants = [testCase, ...Object.values(testCase.others ?? {})];
  if (!variants.some(({ output }) => output?.error !== undefined)) return;
  throw new Problem(
    `The file logs a failed call for the case ${quote(id)}, and JSONL cannot say that a call failed. Run that case again, or take it out of the file.`,
  );
}

/** Reading takes the spaces out of a JSON value, and a criterion may see them. */
function exactMember(testCase: Case, column: Column): Member {
  const text = cellOf(testCase, column.id);
  const isJson = holdsJson(testCase, column) && compact(text) === text;
  return [keyOf(column), isJson ? text : JSON.stringify(text)];
}

/** The header, if reading it gives the name back. With a dot it could pass for one of our own. */
function keyOf({ name, header = name }: Column): string {
  return variableName(header) === name && !header.includes('.') ? header : name;
}
