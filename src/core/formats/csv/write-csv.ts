import { cellOf } from '#core/model/dataset';
import { someOf } from '#core/model/lists/sequence';
import { systemColumns } from '#core/model/names';
import { verdictCells, verdictHeaders, type LongSource } from '../export-source';
import { guardFormula } from '../formula-guard';
import { ratingCells } from '../rating-columns';
import { systemCells } from '../system-columns';
import { addedColumns } from '../outline/added-columns';

/** The header, then one row of text for each case: the layout of every tabular export. */
export function* tableRows(source: LongSource): Generator<string[]> {
  const { columns, cases, viewer } = source;
  const added = addedColumns(source);
  const needsAllRatings = someOf(cases, (each) => ratingCells(each, viewer).output_ratings);
  const system = systemColumns.filter((name) => name !== 'output_ratings' || needsAllRatings);
  yield [
    ...columns.map(({ name }) => name),
    'output',
    ...system,
    ...verdictHeaders(source),
    ...added.headers,
  ];
  for (const testCase of cases) {
    const cells = systemCells(testCase, viewer);
    const row = columns.map(({ id }) => cellOf(testCase, id));
    row.push(testCase.output?.text ?? '');
    for (const name of system) row.push(cells[name] ?? '');
    yield row.concat(verdictCells(source, testCase.id), added.cellsOf(testCase));
  }
}

export function* writeCsv(source: LongSource): Generator<string> {
  // Without a byte order mark, Excel reads UTF-8 as Windows-1252.
  yield '\uFEFF';
  for (const row of tableRows(source)) yield `${row.map(fieldText).join(',')}\r\n`;
}

/** Semicolons and tabs are quoted too: a spreadsheet set to split there would start a new cell. */
function fieldText(cell: string): string {
  const text = guardFormula(cell);
  return /[",;\t\r\n]|^ | $/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}
