import { extendFingerprint, fingerprint } from '../dataset/fingerprint';
import type { Case, Column, Criterion } from '../dataset/model';
import type { CriterionConfig } from './criterion';

// This file is in the first bundle: it must not load zod or any grader.

const rowAccess =
  /(?<![\p{L}\p{N}_$]|[^.]\.)row(?:(\??\.)([\p{L}_$][\p{L}\p{M}\p{N}_$]*)|(?:\?\.)?\[\s*(["'`])([\p{L}\p{M}\p{N}_]+)\3\s*\])/gu;
const rowDestructuring = /\{([^{}]*)\}(\s*=\s*row\b(?![.[?]))/g;
const binding = /(^|,)(\s*)"?([\p{L}\p{M}\p{N}_]+)"?(\s*:)?/gu;
const identifier = /^[\p{L}_][\p{L}\p{M}\p{Nd}_]*$/u;

/** Rewrites `row.x`, `row["x"]` and `{ x } = row`, each to the name that `rename` returns. */
function renameInCode(code: string, rename: (name: string) => string): string {
  const access = (
    whole: string,
    dot?: string,
    dotted?: string,
    _?: string,
    quoted = '',
  ): string => {
    const from = dotted ?? quoted;
    const to = rename(from);
    if (to === from) return whole;
    if (dot) return identifier.test(to) ? `row${dot}${to}` : `row["${to}"]`;
    return `row${whole.slice(3).replace(from, () => to)}`;
  };
  const bound = (
    whole: string,
    comma: string,
    space: string,
    from: string,
    colon?: string,
  ): string => {
    const to = rename(from);
    if (to === from) return whole;
    return `${comma}${space}${identifier.test(to) ? to : `"${to}"`}${colon ?? `: ${from}`}`;
  };
  return code
    .replace(rowAccess, access)
    .replace(
      rowDestructuring,
      (_, names: string, rest: string) => `{${names.replace(binding, bound)}}${rest}`,
    );
}

function withColumns(config: CriterionConfig, rename: (name: string) => string): CriterionConfig {
  if (config.type === 'javascript') {
    const code = renameInCode(config.code, rename);
    return code === config.code ? config : { ...config, code };
  }
  if (!('expected' in config) || config.expected.column === undefined) return config;
  const column = rename(config.expected.column);
  if (column === config.expected.column) return config;
  return { ...config, expected: { ...config.expected, column } };
}

/** The same object if the criterion does not refer to the column. */
export function renameColumn(config: CriterionConfig, from: string, to: string): CriterionConfig {
  return withColumns(config, (name) => (name === from ? to : name));
}

/** The names of the columns that the criterion refers to. */
export function columnsRead(config: CriterionConfig): string[] {
  const names = new Set<string>();
  withColumns(config, (name) => {
    names.add(name);
    return name;
  });
  return [...names];
}

export function expectedColumnOf(config: CriterionConfig): string | undefined {
  return 'expected' in config ? config.expected.column : undefined;
}

/** The columns whose cells can affect a verdict. A script can reach all of them. */
export function inputColumns(config: CriterionConfig, columns: readonly Column[]): Column[] {
  if (config.type === 'javascript') return [...columns];
  return columns.filter((column) => column.name === expectedColumnOf(config));
}

export interface PreparedInputs {
  /** The criterion's id and a hash of all in its configuration that can affect a verdict. */
  readonly key: string;
  /** A hash of the output and of the cells that the criterion can read. */
  readonly fingerprintOf: (testCase: Case, ofOutput?: number) => number;
}

/** The part of `fingerprintOf` that all criteria share, for a run to work out once. */
export function outputFingerprint({ output }: Case): number {
  if (!output) return fingerprint();
  return output.error === undefined ? fingerprint(output.text) : fingerprint('', '', output.error);
}

function withSortedKeys(_: string, value: unknown): unknown {
  if (typeof value !== 'object' || value === null || Array.isArray(value)) return value;
  return Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)));
}

export function prepareInputs(criterion: Criterion, columns: readonly Column[]): PreparedInputs {
  const idOf = (name: string): string =>
    columns.find((column) => column.name === name)?.id ?? `missing_${name}`;
  // A leading digit gives every access one spelling, whether or not its name needs brackets.
  const byId = withColumns(criterion.config, (name) => `0${idOf(name)}`);
  const { name, minPassRate, minMeanScore, ...rules } = byId;
  const hash = fingerprint(JSON.stringify(rules, withSortedKeys));
  const ids = inputColumns(criterion.config, columns)
    .map((column) => column.id)
    .sort();
  return {
    key: `${criterion.id}:${hash.toString(36)}`,
    fingerprintOf(testCase, ofOutput = outputFingerprint(testCase)) {
      let result = ofOutput;
      for (const id of ids) {
        // An empty cell adds nothing, so a new column leaves a script's verdicts standing.
        const cell = testCase.cells[id];
        if (cell) result = extendFingerprint(result, id, cell);
      }
      return result;
    },
  };
}
