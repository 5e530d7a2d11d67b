// What of a file is put through a redactor. It is done to the table, before any name, id or
// fingerprint is made from the originals.
import { isObject } from '#core/model/json-text';
import type { GrowingList } from '#core/model/lists/sequence';
import { hasAddedColumns, isAddedHeader, type LongTable, type Row } from '../table';
import { outlineHeader } from '../outline/outline';
import { parseAnswers } from '../outline/read-answers';
import { outlineIn } from '../outline/read-outline';
import { holdsRecords, redactedRecord, rehasher, subjectReader } from './redact-records';
import type { Redactor, Replace } from './redactor';

const codeFields = ['pattern', 'regex', 'code'];

/** A prompt, criteria or the like, with every text in it replaced. */
export function withTextsReplaced<Value>(value: Value, label: string, replace: Replace): Value {
  const walk = (inner: unknown, key: string, isExpected: boolean): unknown => {
    const isCode = !isExpected && codeFields.includes(key);
    if (typeof inner === 'string')
      return replace(inner, { label: `${label} ${key}`.trim(), isCode });
    if (typeof inner === 'number' && isExpected) {
      const text = walk(String(inner), key, false);
      return text === String(inner) ? inner : text;
    }
    if (Array.isArray(inner)) return inner.map((each) => walk(each, key, isExpected));
    if (!isObject(inner)) return inner;
    return Object.fromEntries(
      Object.entries(inner).map(([name, each]) => [
        isExpected ? replace(name, { label }) : name,
        walk(each, name, isExpected || (key === 'expected' && name === 'value')),
      ]),
    );
  };
  return walk(value, '', false) as Value;
}

/** All but the rows, each of which is handed to `onRow`. */
function walkTable(
  table: LongTable,
  replace: Replace,
  onRow: (row: Row) => void,
): Omit<LongTable, 'rows'> {
  const { rebuilt, failedCalls } = table;
  const outline = hasAddedColumns(table) ? outlineIn(table) : undefined;
  // Names come first, as `.output` after an address would be taken for a part of it.
  const withNamesReplaced = (header: string): string =>
    (outline && isAddedHeader(header) ? [...outline.variants, ...outline.questions] : []).reduce(
      (text, { name }) => text.replace(name, () => replace(name, { label: 'header' })),
      header,
    );
  const fields = table.fields.map((field) => ({
    ...field,
    header: replace(withNamesReplaced(field.header), { label: 'header' }),
  }));
  const outlineAt = outline ? table.fields.findIndex(({ header }) => header === outlineHeader) : -1;
  const recordsAt = table.fields.flatMap(({ header }, index) =>
    holdsRecords(header) ? index : [],
  );
  const subjectsIn = subjectReader(table, outline);
  const redacted = (row: Row): Row => {
    const inField = (text: string, index: number): string =>
      replace(text, { label: fields[index]?.header ?? '', line: row.line });
    const values = row.values.map((text, index) => {
      if (!text || recordsAt.includes(index)) return text;
      // Its times and ids are no one's numbers.
      return index === outlineAt
        ? JSON.stringify(withTextsReplaced(outline, 'question', replace))
        : inField(text, index);
    });
    const filled = recordsAt.filter((index) => values[index]);
    if (filled.length === 0) return { ...row, values };
    const rehash = rehasher(subjectsIn(row.values), subjectsIn(values));
    for (const index of filled) {
      const text = values[index] ?? '';
      const answers = parseAnswers(text);
      values[index] = answers
        ? redactedRecord(answers, rehash, (each) => inField(each, index))
        : inField(text, index);
    }
    return { ...row, values };
  };
  for (const row of table.rows) onRow(redacted(row));
  return {
    ...table,
    fields,
    source: undefined,
    failedCalls: failedCalls?.map((call) => ({
      ...call,
      error: replace(call.error, { label: 'error' }),
    })),
    rebuilt: rebuilt && {
      ...rebuilt,
      prompt: withTextsReplaced(rebuilt.prompt, 'prompt', replace),
      criteria: withTextsReplaced(rebuilt.criteria, 'criterion', replace),
    },
    notices: table.notices.map((notice) => replace(notice, { label: '', isQuote: true })),
  };
}

/** The file's name is kept in each case, so it is replaced too. `rows` takes the new rows. */
export function redactTable(
  table: LongTable,
  fileName: string,
  redactor: Redactor,
  rows: GrowingList<Row>,
): [LongTable, string] {
  let [done, reported] = [0, 0];
  const walk = (replace: Replace, into?: GrowingList<Row>): [LongTable, string] => {
    const onRow = (row: Row): void => {
      into?.push(row);
      // Each row is gone through twice.
      const percent = Math.floor((50 * done++) / table.rows.length);
      if (percent > reported) redactor.onProgress?.((reported = percent));
    };
    return [
      { ...walkTable(table, replace, onRow), rows },
      fileName.replace(/^.+(?=\.\w+$)|^.+$/s, (stem) => replace(stem, { label: 'file name' })),
    ];
  };
  redactor.learn(walk);
  return walk(redactor.replace, rows);
}
