import type { Column, ColumnId } from './dataset';

export const systemColumns = [
  'case_id',
  'output_rating',
  'output_feedback',
  'output_rater',
  'output_ratings',
  'failure_mode',
  'case_provenance',
  'case_split',
  'case_must_pass',
] as const;

export type SystemColumn = (typeof systemColumns)[number];

const reservedNames = new Set<string>(['output', ...systemColumns]);

export function isReservedName(name: string): boolean {
  return reservedNames.has(name);
}

/** Marks are removed from Latin letters only: in other scripts they are part of the letter. */
export function withoutLatinAccents(text: string): string {
  return text
    .normalize('NFD')
    .replace(/(?<=\p{Script=Latin})\p{M}+/gu, '')
    .normalize('NFC');
}

/** For matching what is typed, whatever its case and accents. */
export function looseText(text: string): string {
  return withoutLatinAccents(text).toLowerCase();
}

/** The variable name for a header; empty for a blank one. */
export function variableName(header: string): string {
  return withoutLatinAccents(header.trim().toLowerCase()).replace(/[^\p{L}\p{M}\p{N}_]/gu, '_');
}

/** `wanted`, or the first of `wanted_2`, `wanted_3`… that is free; `column_1`… for no name. */
export function freeName(wanted: string, taken: ReadonlySet<string>): string {
  const isFree = (name: string): boolean => !taken.has(name) && !isReservedName(name);
  if (wanted && isFree(wanted)) return wanted;
  for (let number = wanted ? 2 : 1; ; number++) {
    const name = `${wanted || 'column'}_${number}`;
    if (isFree(name)) return name;
  }
}

export type Naming = Pick<Column, 'name' | 'header'>;

const numbered = (header: string, name: string): string =>
  header + name.slice(variableName(header).length);

/**
 * What people see of a column: its header. One that could be taken for another column's variable
 * name, or for a computed column, shows the `_2` of its own name.
 */
export function titleOf({ name, header }: Naming): string {
  if (header === undefined) return name;
  const plain = variableName(header);
  if (plain === '' || plain === header.trim()) return name;
  return isReservedName(plain) ? numbered(header, name) : header;
}

/** Keeps the header where the name loses some of it. A repeated one is numbered like its name. */
function naming(header: string, name: string, others: readonly Naming[]): Naming {
  if (!header || header === name) return { name };
  const title = titleOf({ name, header }).normalize();
  const isRepeated = others.some((other) => titleOf(other).normalize() === title);
  return { name, header: isRepeated ? numbered(header, name) : header };
}

/** For a column with this header, beside the others. */
export function namingFor(typed: string, others: readonly Naming[]): Naming {
  const header = typed.trim();
  const taken = new Set(others.map(({ name }) => name));
  return naming(header, freeName(variableName(header), taken), others);
}

/** For a table. The first header that wants a name gets it, and no `_2` takes a later one's. */
export function namingsFor(headers: readonly string[]): Naming[] {
  const wanted = headers.map(variableName);
  const taken = new Set(wanted);
  const namings: Naming[] = [];
  wanted.forEach((name, place) => {
    const isOwn = name && !isReservedName(name) && wanted.indexOf(name) === place;
    const given = isOwn ? name : freeName(name, taken);
    taken.add(given);
    namings.push(naming(headers[place] ?? '', given, namings));
  });
  return namings;
}

/** The first that is free of `Name (copy)`, `Name (copy 2)`…, or with no tag, `Name`, `Name (2)`… */
export function distinctName(
  name: string,
  taken: Pick<ReadonlySet<string>, 'has'>,
  tag?: string,
): string {
  for (let number = 1; ; number++) {
    const note = [tag, number > 1 && number].filter(Boolean).join(' ');
    const candidate = note ? `${name} (${note})` : name;
    if (!taken.has(candidate)) return candidate;
  }
}

/** What the columns were called when templates or criteria were copied, so they can follow a rename. */
export type ColumnNames = Readonly<Record<ColumnId, string>>;

export function columnNamesOf(columns: readonly Column[]): ColumnNames {
  return Object.fromEntries(columns.map(({ id, name }) => [id, name]));
}
