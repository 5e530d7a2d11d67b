import type { ImportedFile } from '#core/formats/import';
import { isSystemColumn } from '#core/formats/system-columns';
import { isOwnExport, type Field, type Table } from '#core/formats/table';
import type { Column, ColumnId } from '#core/model/dataset';
import { namingsFor, variableName, type SystemColumn } from '#core/model/names';

/** A key of a file's records, or a header. */
export interface FileField extends Readonly<Field> {
  /** It stays through a rename. Of a field that the file was opened with, its index then. */
  readonly key: number | string;
  /** Of the data column that it is read as. */
  readonly name?: string;
  /** The sheet's column. A data field with none is left as it is. */
  readonly column?: ColumnId;
  /** That column's header, which may be numbered or trimmed where the field's is not. */
  readonly columnHeader?: string;
  /** Another tool reads it by this very header, so other capitals stay in the sheet. */
  readonly keepsSpelling?: boolean;
  readonly system?: SystemColumn;
}

export function fieldsOf({ fields }: Table, { columns, fieldIndexes }: ImportedFile): FileField[] {
  const readAs = new Map([...(fieldIndexes ?? [])].map(([id, index]) => [index, id]));
  return fields.map((field, key) => {
    const id = readAs.get(key) ?? '';
    const name = columns.find((each) => each.id === id)?.name;
    return { ...field, key, name, system: isSystemColumn(id) ? id : undefined };
  });
}

export const areOwn = (fields: readonly FileField[]): boolean =>
  isOwnExport(fields.map(({ header }) => header));

/** Reading drops such a column once all its cells are empty. */
export function needsText({ header, role }: FileField, isOwn: boolean): boolean {
  return variableName(header) === '' || (isOwn && role === 'outputs');
}

/** The fields that give these columns and system columns. Those that need no change stay the same objects. */
export function fieldsFor(
  fields: readonly FileField[],
  all: readonly Column[],
  system: readonly SystemColumn[],
): FileField[] {
  const isOwn = areOwn(fields);
  const columns = new Map(
    all.flatMap((each) => (each.retrieval?.dynamic ? [] : [[each.id, each]])),
  );
  const named = (field: FileField, { name, header }: Column): FileField => ({
    ...field,
    name,
    columnHeader: header,
    role: undefined,
    header: !isOwn && header && variableName(header) === name ? header : name,
  });
  const next = fields.flatMap((field) => {
    if (field.column === undefined) return field;
    const column = columns.get(field.column);
    columns.delete(field.column);
    if (!column) return [];
    const isAsSpelled = isOwn || field.keepsSpelling || column.header === field.columnHeader;
    return column.name === field.name && isAsSpelled ? field : named(field, column);
  });
  // In its place, so that undoing a deletion changes no line.
  for (const column of columns.values()) {
    const later = all.slice(all.indexOf(column) + 1).map(({ id }) => id);
    const place = next.findIndex((field) => later.includes(field.column ?? ''));
    const field = named({ key: `column ${column.id}`, header: '', column: column.id }, column);
    next.splice(place === -1 ? next.length : place, 0, field);
  }
  for (const name of system) {
    if (!next.some((field) => field.system === name))
      next.push({
        key: name,
        header: name,
        system: name,
        json: name === 'case_must_pass' && !isOwn,
      });
  }
  // A field that the sheet did not hold gives way to the column that takes its name.
  const taken = new Set(next.flatMap(({ column, name }) => (column === undefined ? [] : name)));
  return underTheirNames(
    next.filter(({ column, name }) => column !== undefined || !taken.has(name)),
  );
}

/** A name such as `q_2` depends on the other headers, so it is spelled out once they change. */
function underTheirNames(fields: FileField[]): FileField[] {
  const data = fields.filter(({ name }) => name !== undefined);
  const namings = namingsFor(data.map(({ header }) => header));
  const misread = data.find(
    ({ name, header }, place) => namings[place]?.name !== name && header !== name,
  );
  if (!misread) return fields;
  const spelled = { ...misread, header: misread.name as string, role: undefined };
  return underTheirNames(fields.with(fields.indexOf(misread), spelled));
}
