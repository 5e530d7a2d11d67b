import type { Column } from '#core/model/dataset';
import { limits } from '#core/model/limits';
import { namingsFor, variableName, type Naming, type SystemColumn } from '#core/model/names';
import { ordersBetween } from '#core/model/lists/order';
import { repeatedTexts } from '#core/model/lists/repeated-texts';
import { someOf, type Sequence } from '#core/model/lists/sequence';
import { listSome } from '#core/model/wording';
import { ImportProblem } from './import-options';
import { isSystemColumn, systemRules } from './system-columns';
import { isOwnExport, quote, tooManyColumns, type Field, type LongTable, type Row } from './table';

/** What becomes of each field of a table. Indexes point into a row's values. */
export interface ColumnPlan {
  readonly data: readonly {
    readonly index: number;
    readonly column: Column;
    readonly field: Field;
  }[];
  readonly system: ReadonlyMap<SystemColumn, number>;
  readonly notices: readonly string[];
}

export function planColumns({ fields, rows }: LongTable): ColumnPlan {
  const own = isOwnExport(fields.map(({ header }) => header));
  const notices: string[] = [];
  const system = new Map<SystemColumn, number>();
  const kept: { index: number; field: Field }[] = [];
  const isEmpty = (index: number): boolean => !someOf(rows, ({ values }) => values[index]);

  for (const [index, field] of fields.entries()) {
    const name = variableName(field.header);
    if (own && (field.role === 'results' || field.role === 'read-apart')) continue;
    if ((name === '' || (own && field.role === 'outputs')) && isEmpty(index)) continue;
    if (isSystemColumn(name) && !system.has(name)) {
      const fault = faultIn(name, index, rows, own);
      if (fault && own && name !== 'case_provenance') throw new ImportProblem(`${fault}.`);
      if (fault)
        notices.push(
          `${fault}, so ${own ? 'this file is given instead' : 'the column stays data'}.`,
        );
      if (!fault || own) {
        system.set(name, index);
        continue;
      }
    }
    kept.push({ index, field });
  }

  const rater = system.get('output_rater');
  if (
    rater !== undefined &&
    !own &&
    !system.has('output_rating') &&
    !system.has('output_feedback')
  ) {
    system.delete('output_rater');
    kept.push({ index: rater, field: fields[rater] as Field });
  }
  if (kept.length > limits.columns) throw tooManyColumns();
  if (own && fields.some(({ role }) => role === 'results')) {
    notices.push('Left out the results of criteria. Evaluate again to get them back.');
  }
  if (!own && system.size > 0) {
    notices.push(`Read as system columns, not as data: ${listSome([...system.keys()])}.`);
  }

  // Data columns get their names back before the outputs take one.
  if (own)
    kept.sort((a, b) => Number(a.field.role === 'outputs') - Number(b.field.role === 'outputs'));
  const namings = namingsFor(kept.map(({ field }) => field.header));
  const orders = ordersBetween(undefined, undefined, kept.length);
  const renames: string[] = [];
  const data = kept.map(({ index, field }, place) => {
    const naming = namings[place] as Naming;
    const { name } = naming;
    const { header, json, hidden } = field;
    if (name !== header) renames.push(`${header ? quote(header) : 'an empty header'} → ${name}`);
    const column: Column = {
      id: `c${place + 1}`,
      order: orders[place] as string,
      ...naming,
      ...(json && { json }),
      ...(hidden && { hidden }),
    };
    return { index, field, column };
  });
  if (renames.length > 0)
    notices.push(`Renamed for templates and exports: ${listSome(renames, 50)}.`);
  return { data, system, notices };
}

/** The text of a row's cell, unless it is blank. */
export function filledAt(index: number): (row: Row) => string | undefined {
  return ({ values }) => (values[index]?.trim() ? values[index] : undefined);
}

function faultIn(
  name: SystemColumn,
  index: number,
  rows: Sequence<Row>,
  own: boolean,
): string | undefined {
  const textOf = filledAt(index);
  if (name === 'case_id') return own ? undefined : repeatedIdIn(rows, textOf);
  const rule = systemRules[name];
  if (!rule) return undefined;
  for (const row of rows) {
    const text = textOf(row);
    if (text !== undefined && !rule.accepts(text))
      return `Line ${row.line} has ${quote(text)} as its ${name}, which is not ${rule.expected}`;
  }
  return undefined;
}

function repeatedIdIn(
  rows: Sequence<Row>,
  idOf: (row: Row) => string | undefined,
): string | undefined {
  const [id] = repeatedTexts(rows, idOf).keys();
  if (id === undefined) return undefined;
  let times = 0;
  for (const row of rows)
    if (idOf(row) === id && ++times === 2)
      return `Line ${row.line} repeats the case_id ${quote(id)}`;
  return undefined;
}
