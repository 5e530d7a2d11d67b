import type { GrowingList } from '#core/model/lists/sequence';
import { counted } from '#core/model/wording';
import type { ImportOptions } from '../import-options';
import { casesInDocument } from './json-document';
import { mayEndInNonNumber, NonNumbers, withoutNonNumbers } from './non-numbers';
import { eachObject, eachObjectOnLines } from './json-records';
import { JsonTable, type Entry } from './json-table';
import { memberOf, membersOf, type Member } from './json-text';
import { goldenEntries, isGolden } from '../golden/read-golden';
import { stretchesOf, type Text } from '../stretches';
import {
  BadRows,
  checkFieldCount,
  mostFields,
  type RecordSpan,
  type Row,
  type Table,
} from '../table';
import { isRunRecord } from '../tools/recognize';

export function readJsonFile(given: string, fileName: string, options: ImportOptions): Table {
  const { text, notices } = withoutNonNumbers(
    given.includes('\n') ? given : given.replaceAll('\r', '\n'),
  );
  const found = /\.json$/i.test(fileName) ? casesInDocument(text, options) : { text };
  if (found.notice) notices.unshift(found.notice);
  if ('records' in found) return tableOfRecords(found.records, notices);
  const badRows = new BadRows(options);
  const table = new JsonTable();
  const records: RecordSpan[] = [];
  eachObject(found.text, fileName, badRows, (object, line, start, end) => {
    const count = table.rows.length;
    table.add(entriesOf(fieldsOf(object)), line);
    records.push({ start, end, row: table.rows[count] });
  });
  const source = { kind: 'json', text: found.text, records } as const;
  return { ...finished(table, [...notices, ...badRows.notices()]), source };
}

/** `readJsonFile`, for a text that `beginsJsonLines`. */
export function readJsonLinesInto<Rows extends GrowingList<Row>>(
  rows: Rows,
  text: Text,
  options: ImportOptions,
): Table<Rows> {
  const nonNumbers = new NonNumbers();
  const badRows = new BadRows(options);
  const table = new JsonTable({ rows });
  for (const stretch of stretchesOf(text, '\n')) {
    if (!stretch.isLast && mayEndInNonNumber(stretch.text)) {
      stretch.rest = 0;
      continue;
    }
    const { firstLine } = stretch;
    eachObjectOnLines(
      nonNumbers.replacedIn(stretch.text, firstLine),
      firstLine,
      badRows,
      (object, line) => table.add(entriesOf(fieldsOf(object)), line),
    );
  }
  return finished(table, [...nonNumbers.notices(), ...badRows.notices()]);
}

/** For cases that have no line of their own: each one's place stands in for it. */
export function tableOfRecords(records: Iterable<Member[]>, notices: readonly string[]): Table {
  const table = new JsonTable();
  let place = 0;
  for (const record of records) table.add(entriesOf(record), ++place);
  return finished(table, notices);
}

function finished<Rows extends GrowingList<Row>>(
  { fields, rows, emptyRecords }: JsonTable<Rows>,
  notices: readonly string[],
): Table<Rows> {
  const dropped = emptyRecords > 0 ? [`Dropped ${counted(emptyRecords, 'empty row')}.`] : [];
  return { fields, rows, notices: [...notices, ...dropped] };
}

function fieldsOf(object: string): Member[] {
  const members = membersOf(object, mostFields);
  checkFieldCount(members.length);
  return members;
}

/** The one place that tells the shapes of records apart. */
export function shapeOf(members: readonly Member[]): 'flat' | 'item' | 'golden' {
  if (isRunRecord((key) => memberOf(members, key) !== undefined)) return 'flat';
  if (memberOf(members, 'item')?.startsWith('{')) return 'item';
  return isGolden(members) ? 'golden' : 'flat';
}

export function entriesOf(members: readonly Member[]): readonly Entry[] {
  const shape = shapeOf(members);
  if (shape === 'item') return members.flatMap(itemEntries);
  return shape === 'golden' ? goldenEntries(members) : members;
}

/** A line of OpenAI Evals: `{"item": …, "sample": {"output_text": …}}`. */
function itemEntries([key, json]: Member): readonly Entry[] {
  if (key === 'evaluations') return [[key, json, 'results']];
  if (key === 'item' && json.startsWith('{')) return fieldsOf(json);
  if (key !== 'sample' || !json.startsWith('{')) return [[key, json]];
  return membersOf(json).map(([name, value]) =>
    name === 'output_text' ? ['output', value, 'outputs'] : [`sample.${name}`, value],
  );
}
