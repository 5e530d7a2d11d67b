import { outlineHeader } from '#core/formats/outline/outline';
import { quote } from '#core/formats/table';
import type { CaseId } from '#core/model/dataset';
import { Problem } from '#core/model/problem';
import type { Splice } from '../protocol';
import { areOwn, needsText, type FileField } from './file-fields';
import type { RecordFormat } from './record-format';
import type { Piece, RecordList, Replacements } from './record-list';

export interface FileState {
  readonly list: RecordList;
  readonly format: RecordFormat;
  /** By the key of a field, how many cases hold it in a way that keeps it in the file. */
  readonly holders: ReadonlyMap<FileField['key'], number>;
  /** Whether a file with this start and these fields is still read as it is written. */
  readonly isReadAlike: (start: string, format: RecordFormat) => boolean;
}

/** The readers tell a file's layout from fewer rows than these. */
const tellingCases = 60;

const isOutline = ({ header }: FileField): boolean => header === outlineHeader;

export function holds(field: FileField, text: string | undefined, isOwn: boolean): boolean {
  return isOutline(field) || needsText(field, isOwn) ? !!text : text !== undefined;
}

/** Changes to a file's records and fields, of which none takes effect before `commit`. */
export class Revision {
  readonly format: RecordFormat;
  /** By index: a piece's new text, or nothing if it goes. */
  private readonly texts = new Map<number, string | undefined>();
  private readonly inserted = new Map<number, Piece[]>();

  constructor(
    private readonly before: FileState,
    fields: readonly FileField[],
  ) {
    const { format, list } = before;
    const isSame =
      fields.length === format.fields.length &&
      fields.every((field, place) => field === format.fields[place]);
    if (!fields.some(({ name }) => name !== undefined) && !isSame)
      throw new Problem('The file needs a column of data. Add one, or undo the deletion.');
    const { format: next, convert } = isSame ? { format } : format.withFields(fields);
    this.format = next;
    if (!convert) return;
    for (const { text, index } of list.pieces) {
      const converted = convert(text, index);
      if (converted !== text) this.texts.set(index, converted);
    }
  }

  /** With the new fields, and otherwise as the file has it. */
  recordOf(id: CaseId): string | undefined {
    const piece = this.before.list.withId(id);
    return piece && (this.texts.get(piece.index) ?? piece.text);
  }

  templateNear(index: number): string {
    const { pieces } = this.before.list;
    const id = pieces[index]?.id ?? pieces.find((piece) => piece.id !== undefined)?.id;
    return this.format.template(id === undefined ? undefined : this.recordOf(id));
  }

  isInEvery({ key }: FileField): boolean {
    return this.before.holders.get(key) === this.before.list.caseCount;
  }

  /** With no record, the case leaves its place. */
  set(id: CaseId, record: string | undefined): void {
    const piece = this.before.list.withId(id);
    if (piece && record !== this.recordOf(id)) this.texts.set(piece.index, record);
  }

  insert(after: number, id: CaseId, text: string): void {
    const pieces = this.inserted.get(after) ?? [];
    pieces.push({ id, text, gap: '' });
    this.inserted.set(after, pieces);
  }

  commit(): { state: FileState; splices: Splice[] } {
    const { format, before } = this;
    const { list } = before;
    const replacements: Replacements = new Map();
    for (const index of new Set([...this.texts.keys(), ...this.inserted.keys()])) {
      const piece = list.pieces[index] as Piece;
      const text = this.texts.has(index) ? this.texts.get(index) : piece.text;
      const own = text === undefined ? [] : [{ ...piece, text }];
      replacements.set(index, own.concat(this.inserted.get(index) ?? []));
    }
    const holders = this.keepFields(replacements);
    list.mendGaps(replacements);
    for (const [index, pieces] of replacements) {
      const last = pieces.at(-1);
      if (last) replacements.set(index, pieces.with(-1, format.ended(last)));
    }
    const start = list.changedStart(replacements, tellingCases, format !== before.format);
    const isAlike = start === undefined || before.isReadAlike(start, format);
    if (!isAlike || areOwn(format.fields) !== areOwn(before.format.fields)) {
      throw new Problem(
        'With this change the file would be read in another way, as if it had other columns or came from another tool. Undo it, name the column otherwise, or take out any title above the header.',
      );
    }
    return { state: { ...before, format, holders }, splices: list.replace(replacements) };
  }

  /** Counts who holds each field, and has the first case hold those that reading would lose. */
  private keepFields(replacements: Replacements): Map<FileField['key'], number> {
    const { format, before } = this;
    const { list } = before;
    const holders = new Map(format.fields.map(({ key }) => [key, before.holders.get(key) ?? 0]));
    const isOwn = areOwn(format.fields);
    let cases = list.caseCount;
    let outline: string | undefined;
    const count = (piece: Piece, step: number, reader: RecordFormat): void => {
      if (piece.id === undefined) return;
      cases += step;
      const values = reader.read(piece.text);
      for (const field of reader.fields) {
        const text = values.get(field.key);
        if (!holds(field, text, isOwn) || !holders.has(field.key)) continue;
        holders.set(field.key, (holders.get(field.key) as number) + step);
        if (isOutline(field)) outline = text;
      }
    };
    for (const [index, pieces] of replacements) {
      count(list.pieces[index] as Piece, -1, before.format);
      for (const piece of pieces) count(piece, 1, format);
    }
    if (cases === 0 && list.caseCount > 0)
      throw new Problem('A file of cases cannot be empty. Add a case, or undo the deletion.');

    const piecesAt = (index: number): Piece[] =>
      replacements.get(index) ?? [list.pieces[index] as Piece];
    for (const field of format.fields) {
      const isWanted = field.column !== undefined || (isOutline(field) && outline !== undefined);
      const isInHeader = format.hasHeader && holds(field, '', isOwn);
      // If no case held it before either, a record with no case does.
      const isLost = holders.get(field.key) === 0 && before.holders.get(field.key) !== 0;
      if (!isWanted || isInHeader || !isLost) continue;
      const index = list.pieces.findIndex((_, at) =>
        piecesAt(at).some(({ id }) => id !== undefined),
      );
      const place = index === -1 ? -1 : piecesAt(index).findIndex(({ id }) => id !== undefined);
      const first = place === -1 ? undefined : piecesAt(index)[place];
      const text =
        first &&
        (isOutline(field)
          ? format.write(first.text, field, { text: outline ?? '' }, '')
          : format.declare(first.text, field));
      if (text === undefined || !holds(field, format.read(text).get(field.key), isOwn)) {
        throw new Problem(
          `The file cannot keep the column ${quote(field.name ?? '')} with every cell empty. Fill a cell, or delete the column.`,
        );
      }
      replacements.set(index, piecesAt(index).with(place, { ...(first as Piece), text }));
      holders.set(field.key, 1);
    }
    return holders;
  }
}
