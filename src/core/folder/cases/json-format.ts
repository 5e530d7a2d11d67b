import type { ImportOptions } from '#core/formats/import-options';
import { faultOf } from '#core/formats/json/json-records';
import { cellText, type Entry } from '#core/formats/json/json-table';
import { membersOf, readsAsJson, textOf } from '#core/formats/json/json-text';
import { entriesOf, readJsonFile } from '#core/formats/json/read-json';
import { quote, type JsonSource } from '#core/formats/table';
import type { CaseId } from '#core/model/dataset';
import { Problem } from '#core/model/problem';
import type { FileField } from './file-fields';
import { placesIn, type Key } from './json-places';
import { fitsAsJson, styleOf, withEscapes, type JsonStyle } from './json-style';
import type { ParsedFile, RecordFormat, Value, Values } from './record-format';
import type { Piece } from './record-list';

interface JsonFile {
  readonly name: string;
  readonly options: ImportOptions;
  readonly style: JsonStyle;
  /** By the key of a field: how its first empty value is written, `null` or `""`. */
  readonly blanks: ReadonlyMap<FileField['key'], string>;
}

const nameOf = (header: string, role = ''): string => `${role}:${header}`;
const entriesIn = (record: string): readonly Entry[] => entriesOf(membersOf(record));

function jsonOf(record: string, { header, role }: Key): string | undefined {
  return entriesIn(record).find((entry) => entry[0] === header && entry[2] === role)?.[1];
}

class JsonFormat implements RecordFormat {
  readonly hasHeader = false;
  private readonly byName: ReadonlyMap<string, FileField>;

  constructor(
    readonly fields: readonly FileField[],
    private readonly file: JsonFile,
  ) {
    this.byName = new Map(fields.map((field) => [nameOf(field.header, field.role), field]));
  }

  read(record: string): Values {
    const values = new Map<FileField['key'], string>();
    for (const [header, json, role] of entriesIn(record)) {
      const field = this.byName.get(nameOf(header, role));
      if (!field || values.has(field.key)) {
        throw new Problem(
          `A case would be read back with a stray ${quote(header)}, since a column has a name that this format reserves. Rename the column that you added or renamed last.`,
        );
      }
      values.set(field.key, cellText(json));
    }
    return values;
  }

  write(record: string, field: FileField, value: Value | undefined, id: CaseId): string {
    const style = styleOf(record, this.file.style);
    const old = jsonOf(record, field);
    if (!value) return placesIn(record).remove(field, style);
    if (old === undefined && value.text === '') return record;
    let nearest: string | undefined;
    for (const json of this.spellings(field, value, value.isNew ? undefined : old)) {
      for (const written of this.waysToSet(record, field, json, style, id)) {
        const text = faultOf(written) ? undefined : cellText(jsonOf(written, field) ?? 'null');
        if (text === cellText(json)) return written;
        if (text) nearest ??= written;
      }
    }
    // As when one passage becomes a list of one.
    if (nearest !== undefined && value.text !== '') return nearest;
    throw cannotHold(field, value.text);
  }

  declare(record: string, field: FileField): string {
    const style = styleOf(record, this.file.style);
    const ways = this.waysToSet(record, field, this.blankOf(field), style, '');
    return ways.find((each) => cellText(jsonOf(each, field) ?? '0') === '') ?? record;
  }

  template(neighbour = '{}'): string {
    const style = styleOf(neighbour, this.file.style);
    const held = this.read(neighbour);
    const isKept = ({ column, system }: FileField): boolean =>
      column !== undefined || !!system?.startsWith('case_');
    return this.fields
      .filter((field) => held.has(field.key) && !isKept(field))
      .reduce((record, field) => placesIn(record).remove(field, style), neighbour);
  }

  withFields(fields: readonly FileField[]): ReturnType<RecordFormat['withFields']> {
    const format = new JsonFormat(fields, this.file);
    const pairs = this.fields.map(
      (from) => [from, fields.find(({ key }) => key === from.key)] as const,
    );
    const deleted = pairs.flatMap(([from, to]) => (to ? [] : from));
    const renames = pairs.flatMap(([from, to]): [Key, Key][] =>
      to && (to.header !== from.header || to.role !== from.role) ? [[from, to]] : [],
    );
    if (deleted.length + renames.length === 0) return { format };
    // Columns that swap names go by way of names that no column has.
    const swaps = renames.some(([, to]) => renames.some(([from]) => from.header === to.header));
    const aside = (place: number): Key => ({ header: ` ${place} ` });
    const steps = swaps
      ? [
          ...renames.map(([from], place) => [from, aside(place)] as const),
          ...renames.map(([, to], place) => [aside(place), to] as const),
        ]
      : renames;
    const convert = (text: string, index: number): string => {
      if (index === 0) return text;
      const style = styleOf(text, this.file.style);
      const kept = deleted.reduce((record, field) => placesIn(record).remove(field, style), text);
      const renamed = steps.reduce((record, [from, to]) => renameIn(record, from, to, style), kept);
      return withEscapes(renamed, style);
    };
    return { format, convert };
  }

  ended(piece: Piece): Piece {
    return piece;
  }

  recognizes(start: string): boolean {
    return readJsonFile(start, this.file.name, this.file.options).source?.text === start;
  }

  private blankOf({ key, json }: FileField): string {
    return this.file.blanks.get(key) ?? (json ? 'null' : '""');
  }

  /** A string such as "42" stays one. Any other value goes by its column. */
  private spellings(field: FileField, { text, asJson }: Value, old = 'null'): string[] {
    const isString = old.startsWith('"');
    if (text === '') return [isString || old === 'null' ? this.blankOf(field) : 'null'];
    const isTyped = isString ? asJson && !readsAsJson(textOf(old)) : old !== 'null' || asJson;
    return [...(isTyped && fitsAsJson(text) ? [text] : []), JSON.stringify(text)];
  }

  private waysToSet(
    record: string,
    field: FileField,
    json: string,
    style: JsonStyle,
    id: CaseId,
  ): string[] {
    const later = this.fields.slice(this.fields.indexOf(field) + 1).map(({ header }) => header);
    const ways = placesIn(record).set(field, json, { style, id, later });
    return ways.map((each) => withEscapes(each, style));
  }
}

function renameIn(record: string, from: Key, to: Key, style: JsonStyle): string {
  const json = jsonOf(record, from);
  if (json === undefined) return record;
  const places = placesIn(record);
  const renamed = places.rename(from, to.header, style);
  if (renamed !== undefined) return renamed;
  const removed = places.remove(from, style);
  const ways = placesIn(removed).set(to, json, { style, id: '', later: [] });
  const moved = ways.find((each) => cellText(jsonOf(each, to) ?? 'null') === cellText(json));
  if (moved === undefined) throw cannotHold(to, cellText(json));
  return moved;
}

function cannotHold({ header }: Key, text: string): Problem {
  return new Problem(
    `The file’s format cannot hold ${quote(text)} under the key ${quote(header)}. Give the column another name.`,
  );
}

const sampleLength = 1024 * 1024;
const sampleRecords = 200;

export function parseJson(
  { text, records }: JsonSource,
  fields: readonly FileField[],
  name: string,
  options: ImportOptions,
): ParsedFile {
  const head = text.slice(0, records[0]?.start);
  const pieces = records.map(({ start, end, row }, place) => ({
    text: text.slice(start, end),
    gap: text.slice(end, records[place + 1]?.start),
    isCase: row !== undefined,
  }));
  const style = styleOf(text.slice(0, sampleLength));
  const sample = pieces.slice(0, sampleRecords);
  const blanks = new Map<FileField['key'], string>();
  for (const [header, json, role] of sample.flatMap((piece) => entriesIn(piece.text))) {
    const field = fields.find((each) => each.header === header && each.role === role);
    if (field && cellText(json) === '' && !blanks.has(field.key)) blanks.set(field.key, json);
  }
  const [shortest] = sample
    .slice(0, -1)
    .map(({ gap }) => gap)
    .sort((a, b) => a.split('\n').length - b.split('\n').length);
  const margin = /\r?\n[ \t]*$/.exec(head)?.[0];
  const inList = margin === undefined ? style.comma : `,${margin}`;
  return {
    format: new JsonFormat(fields, { name, options, style, blanks }),
    pieces: [{ text: head, gap: '' }, ...pieces],
    separator: shortest ?? (head.includes('[') ? inList : style.lineEnd),
  };
}
