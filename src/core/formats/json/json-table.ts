import type { GrowingList } from '#core/model/lists/sequence';
import { compact, stringOf } from './json-text';
import { checkFieldCount, checkRowCount, type Field, type Row } from '../table';

/** A member of a record, with what the format knows about it. */
export type Entry = readonly [header: string, json: string, role?: Field['role']];

const jsonStart = /^(?:[-\d[{]|true$|false$)/;

export function cellText(json: string): string {
  if (json.startsWith('"')) return stringOf(json);
  return json === 'null' ? '' : compact(json);
}

/** Gathers JSON records into a table whose fields are the union of their keys. */
export class JsonTable<Rows extends GrowingList<Row> = Row[]> {
  readonly fields: Field[] = [];
  readonly rows: Rows;
  emptyRecords = 0;
  /** A header has several where its roles differ, or where a record repeats it. */
  private readonly indexes = new Map<string, number[]>();
  private readonly keepsEmpty: boolean;

  constructor({ keepsEmpty = false, rows }: { keepsEmpty?: boolean; rows?: Rows } = {}) {
    this.rows = rows ?? ([] as GrowingList<Row> as Rows);
    this.keepsEmpty = keepsEmpty;
  }

  add(entries: readonly Entry[], line: number): void {
    const row: Row = { line, values: [] };
    for (const [header, json, role] of entries) {
      const index = this.freeIndex(row, header, role);
      const text = (row.values[index] = cellText(json));
      if (json.startsWith('"')) {
        if (jsonStart.test(text)) (row.quoted ??= []).push(index);
      } else if (text !== '') (this.fields[index] as Field).json = true;
    }
    if (this.keepsEmpty || row.values.some(Boolean)) this.rows.push(row);
    else this.emptyRecords++;
    checkRowCount(this.rows);
  }

  /** Gives a field its place before any record holds it. */
  declare(header: string): void {
    this.freeIndex({ line: 0, values: [] }, header, undefined);
  }

  private freeIndex(row: Row, header: string, role: Field['role']): number {
    const known = this.indexes.get(header) ?? [];
    for (const index of known)
      if (row.values[index] === undefined && this.fields[index]?.role === role) return index;
    checkFieldCount(this.fields.push({ header, role }));
    this.indexes.set(header, [...known, this.fields.length - 1]);
    return this.fields.length - 1;
  }
}
