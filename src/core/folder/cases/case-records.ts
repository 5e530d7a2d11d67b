// What a case's record holds, apart from how a format spells it.
import { systemCells, systemFields } from '#core/formats/system-columns';
import type { Row } from '#core/formats/table';
import { cellOf, type Case } from '#core/model/dataset';
import type { Draft } from '#core/model/draft';
import type { SystemColumn } from '#core/model/names';
import type { FileField } from './file-fields';
import type { RecordFormat, Value } from './record-format';

export const flags = [
  { system: 'case_split', field: 'holdout', on: 'holdout' },
  { system: 'case_must_pass', field: 'mustPass', on: 'true' },
] as const;

type Flag = (typeof flags)[number];

/** How the file says yes and no. A missing one is left out of the record. */
export type FlagWords = ReadonlyMap<SystemColumn, { readonly on: string; readonly off?: string }>;

function isOn({ system, field }: Flag, text: string | undefined): boolean {
  return systemFields({ [system]: text }, { text: '', isDeclared: false }, '')[field] === true;
}

export function flagWordsOf(
  fields: readonly FileField[],
  rows: readonly Row[],
  cases: readonly Case[],
): FlagWords {
  return new Map(
    flags.map(({ system, field, on }) => {
      const index = fields.findIndex((each) => each.system === system);
      const wordFor = (wanted: boolean): string | undefined =>
        rows[cases.findIndex((each) => !!each[field] === wanted)]?.values[index];
      return [system, { on: wordFor(true) ?? on, off: wordFor(false) }];
    }),
  );
}

interface RecordWriting {
  readonly format: RecordFormat;
  readonly after: Draft;
  readonly words: FlagWords;
  /** Whether a new record holds the field even when it is empty. */
  readonly isInEvery: (field: FileField) => boolean;
}

/** The record with the case's cells and flags. A new one is written over its neighbour's. */
export function recordOf(
  testCase: Case,
  old: string,
  isNew: boolean,
  { format, after, words, isInEvery }: RecordWriting,
): string {
  const values = format.read(old);
  let record = old;
  const write = (field: FileField, value: Value | undefined): void => {
    record = format.write(record, field, value, testCase.id);
  };
  for (const field of format.fields) {
    const { key, column, system, json } = field;
    const held = values.get(key);
    const flag = flags.find((each) => each.system === system);
    if (column !== undefined) {
      const text = cellOf(testCase, column);
      const isJson = json ?? after.column(column)?.json;
      if (isNew && text === '' && held !== undefined && !isInEvery(field)) write(field, undefined);
      else if (isNew || text !== (held ?? ''))
        write(field, { text, isNew, asJson: isJson && !testCase.quoted?.includes(column) });
    } else if (flag && isOn(flag, held) !== !!testCase[flag.field]) {
      const text = words.get(flag.system)?.[testCase[flag.field] ? 'on' : 'off'];
      write(field, text === undefined ? undefined : { text, asJson: json });
    } else if (isNew && (system === 'case_id' || system === 'case_provenance')) {
      write(field, { text: systemCells(testCase, '')[system] ?? '' });
    }
  }
  return record;
}
