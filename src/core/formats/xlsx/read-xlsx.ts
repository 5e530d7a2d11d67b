import { listSome } from '#core/model/wording';
import type { CsvRecord } from '../csv/csv-records';
import { ImportProblem, damaged, type ImportOptions, type Remedy } from '../import-options';
import { RecordTable } from '../record-table';
import { quote, type Row, type Table } from '../table';
import {
  hasSeveralCells,
  isSurelyTitled,
  mostTitles,
  possibleTitleNotice,
  titlesNotice,
} from '../titles';
import { Archive } from './archive';
import { readSheetRows } from './sheet-rows';
import { openWorkbook, type Sheet, type Workbook } from './workbook';

const sampleRows = 50;

export function readXlsx(bytes: Uint8Array, options: ImportOptions): Table {
  try {
    return readChosenSheet(openWorkbook(new Archive(bytes)), options);
  } catch (error) {
    throw damaged('workbook', error);
  }
}

/** Without a choice, the first sheet that is visible and holds something. */
function readChosenSheet(workbook: Workbook, options: ImportOptions): Table {
  const { sheets } = workbook;
  const candidates =
    options.sheet === undefined
      ? sheets.toSorted((a, b) => Number(a.isHidden) - Number(b.isHidden))
      : [sheetNamed(options.sheet, sheets)];
  for (const sheet of candidates) {
    const others = sheets.filter((each) => each !== sheet);
    try {
      const { records, notices } = readSheetRows(workbook, sheet);
      if (records.length === 0) continue;
      if (others.length > 0 && options.sheet === undefined)
        notices.unshift(`Read the sheet ${quote(sheet.name)}, and left out ${namesOf(others)}.`);
      const table = tableOf(records, options);
      const names = sheets.map(({ name }) => name);
      return { ...table, notices: [...notices, ...table.notices], sheets: names };
    } catch (error) {
      if (!(error instanceof ImportProblem)) throw error;
      throw new ImportProblem(error.message, [...error.remedies, ...choicesOf(others)]);
    }
  }
  if (options.sheet === undefined) throw new ImportProblem('The workbook is empty.');
  const others = sheets.filter((each) => !candidates.includes(each));
  throw new ImportProblem(`The sheet ${quote(options.sheet)} is empty.`, choicesOf(others));
}

const namesOf = (sheets: readonly Sheet[]): string =>
  listSome(sheets.map(({ name }) => quote(name)));

function choicesOf(sheets: readonly Sheet[]): Remedy[] {
  return sheets
    .slice(0, 20)
    .map(({ name }) => ({ label: `Read the sheet ${quote(name)}`, options: { sheet: name } }));
}

function sheetNamed(wanted: string, sheets: readonly Sheet[]): Sheet {
  const fold = (name: string): string => name.normalize().trim().toLowerCase();
  const sheet =
    sheets.find(({ name }) => name === wanted) ??
    sheets.find(({ name }) => fold(name) === fold(wanted)) ??
    sheets[Number(wanted) - 1];
  if (sheet) return sheet;
  throw new ImportProblem(
    `The workbook has no sheet ${quote(wanted)}. It has ${namesOf(sheets)}.`,
    choicesOf(sheets),
  );
}

function tableOf(records: readonly CsvRecord[], options: ImportOptions): Table {
  const { line, notices } = options.headerRow
    ? { line: options.headerRow, notices: [] }
    : findHeader(records);
  const kept = records.filter((record) => record.line >= line);
  const width = kept.reduce((most, { values }) => Math.max(most, values.length), 0);
  const table = new RecordTable(options, 'sheet', [] as Row[]);
  for (const { line, values } of kept) {
    // A cell with no header above it gets a column all the same.
    while (!table.hasHeader && values.length < width) values.push('');
    table.add(line, values);
  }
  return table.finish(notices);
}

function findHeader(records: readonly CsvRecord[]): { line: number; notices: string[] } {
  const at = records.slice(0, mostTitles + 1).findIndex(hasSeveralCells);
  const [first, header] = [records[0], records[at]];
  if (!first || !header || at === 0) return { line: 1, notices: [] };
  const rows = { titles: records.slice(0, at), header, body: records.slice(at + 1, sampleRows) };
  return isSurelyTitled(rows)
    ? { line: header.line, notices: [titlesNotice(rows, 'row')] }
    : { line: first.line, notices: [possibleTitleNotice(first, header, 'row')] };
}
