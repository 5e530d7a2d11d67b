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
