import type { Case, ColumnId, VariantFields, VariantId } from '#core/model/dataset';

/**
 * Cases with their cells joined into two long texts. Copying a string for each cell out of
 * IndexedDB is most of the cost of opening a dataset; a slice of one long string copies nothing.
 */
export interface PackedCases {
  /** JSON: a list of `Outline`. */
  readonly outlines: string;
  /** JSON: the cases' `Places`, so that they can be listed unread. Older pages have none. */
  readonly places?: string;
  /** The file that the page's first imported case came from. */
  readonly file?: string;
  readonly columns: readonly ColumnId[];
  /** Those that the cases have `others` for. Version 1 has none. */
  readonly variants?: readonly VariantId[];
  /** For each cell, its column's index and its length, which is negative if it is in `wide`. */
  readonly layout: Int32Array;
  /** Apart from the rest, since one other character would double the size of the whole string. */
  readonly ascii: Uint8Array;
  readonly wide: string;
}

/** A column's id stands for an output that is only a copy of that cell. */
type PackedFields = Omit<VariantFields, 'output'> & { output?: Case['output'] | ColumnId };

type Outline = Omit<Case, 'cells' | 'output' | 'provenance' | 'others'> &
  PackedFields & {
    /** How many. */
    cells: number;
    /** In the order of `variants`. A column's id alone is a variant with only such an output. */
    others?: (PackedFields | ColumnId | null)[];
    /** The line alone, for a case from the page's file. */
    provenance?: Case['provenance'] | number;
  };

const beyondAscii = /[\u0080-\uFFFF]/;

function copiedColumn({ output }: VariantFields, cells: Case['cells']): ColumnId | undefined {
  if (!output || Object.keys(output).length > 1) return undefined;
  for (const column in cells) if (cells[column] === output.text) return column;
  return undefined;
}

function packOthers({ others, cells }: Case, variants: VariantId[]): Outline['others'] {
  const packed: Outline['others'] = [];
  for (const id in others) {
    const fields = others[id] as VariantFields;
    const output = copiedColumn(fields, cells);
    if (!variants.includes(id)) variants.push(id);
    if (output === undefined) packed[variants.indexOf(id)] = fields;
    else
      packed[variants.indexOf(id)] =
        Object.keys(fields).length > 1 ? { ...fields, output } : output;
  }
  return packed;
}

function unpackOthers(
  packed: NonNullable<Outline['others']>,
  variants: readonly VariantId[],
  cells: Case['cells'],
): Case['others'] {
  const others: Record<VariantId, VariantFields> = {};
  packed.forEach((entry, index) => {
    if (entry === null) return;
    const fields = typeof entry === 'string' ? { output: entry } : entry;
    if (typeof fields.output === 'string') fields.output = { text: cells[fields.output] ?? '' };
    others[variants[index] as VariantId] = fields as VariantFields;
  });
  return others;
}

export function packCases(cases: readonly Case[]): PackedCases {
  const columns = new Map<ColumnId, number>();
  const variants: VariantId[] = [];
  const layout: number[] = [];
  const ascii: string[] = [];
  const wide: string[] = [];
  let file: string | undefined;
  const outlines = cases.map((testCase) => {
    const { cells, provenance } = testCase;
    const outline = { ...testCase, cells: 0 } as Outline;
    if (testCase.others) outline.others = packOthers(testCase, variants);
    if (provenance?.source === 'imported' && Object.keys(provenance).length === 3) {
      file ??= provenance.file;
      if (provenance.file === file) outline.provenance = provenance.line ?? provenance;
    }
    const copied = copiedColumn(testCase, cells);
    if (copied !== undefined) outline.output = copied;
    for (const column in cells) {
      const text = cells[column] as string;
      const isWide = beyondAscii.test(text);
      if (!columns.has(column)) columns.set(column, columns.size);
      layout.push(columns.get(column) as number, isWide ? -text.length : text.length);
      (isWide ? wide : ascii).push(text);
      outline.cells++;
    }
    return outline;
  });
  return {
    outlines: JSON.stringify(outlines),
    places: JSON.stringify([cases.map(({ id }) => id), cases.map(({ order }) => order)]),
    file,
    columns: [...columns.keys()],
    ...(variants.length > 0 && { variants }),
    layout: new Int32Array(layout),
    ascii: new TextEncoder().encode(ascii.join('')),
    wide: wide.join(''),
  };
}

export function unpackCases({
  outlines,
  file = '',
  columns,
  variants = [],
  layout,
  ...texts
}: PackedCases): Case[] {
  const ascii = new TextDecoder().decode(texts.ascii);
  let place = 0;
  let asciiEnd = 0;
  let wideEnd = 0;
  return (JSON.parse(outlines) as Outline[]).map((outline) => {
    const cells: Record<ColumnId, string> = {};
    for (let left = outline.cells; left > 0; left--) {
      const column = columns[layout[place++] as number] as ColumnId;
      const length = layout[place++] as number;
      cells[column] =
        length < 0
          ? texts.wide.slice(wideEnd, (wideEnd -= length))
          : ascii.slice(asciiEnd, (asciiEnd += length));
    }
    // The outline itself becomes the case, which spares a copy of each.
    if (typeof outline.output === 'string') outline.output = { text: cells[outline.output] ?? '' };
    if (typeof outline.provenance === 'number')
      outline.provenance = { source: 'imported', file, line: outline.provenance };
    if (outline.others)
      (outline as { others: unknown }).others = unpackOthers(outline.others, variants, cells);
    (outline as { cells: unknown }).cells = cells;
    return outline as unknown as Case;
  });
}
