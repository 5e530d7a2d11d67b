import type { Case, Column } from '#core/dataset/model';
import { Problem } from '#core/problem';

const variable = /\{\{\s*([\p{L}\p{M}\p{N}_]+)\s*\}\}/gu;

/** Cells by column name. */
export type Variables = ReadonlyMap<string, string>;

export function variablesOf({ cells }: Pick<Case, 'cells'>, columns: readonly Column[]): Variables {
  return new Map(columns.map(({ id, name }) => [name, cells[id] ?? '']));
}

export function namesIn(...templates: readonly string[]): string[] {
  const found = templates.flatMap((template) => [...template.matchAll(variable)]);
  return [...new Set(found.map(([, name]) => name as string))];
}

/** One pass, so braces inside a value stay text. `encode` fits a value to where it stands. */
export function render(
  template: string,
  variables: Variables,
  encode: (value: string, offset: number) => string = (value) => value,
): string {
  return template.replace(variable, (_, name: string, offset: number) => {
    const value = variables.get(name);
    if (value === undefined) throw new Problem(`There is no column for {{ ${name} }}.`);
    return encode(value, offset);
  });
}

export function renameIn(template: string, rename: (name: string) => string): string {
  return template.replace(variable, (whole, name: string) =>
    whole.replace(name, () => rename(name)),
  );
}
