import {
  cellOf,
  type Case,
  type CaseId,
  type Column,
  type Criterion,
  type CriterionId,
  type RaterId,
  type Settings,
  type VariantId,
} from '#core/model/dataset';
import { systemColumns } from '#core/model/names';
import type { Sequence } from '#core/model/lists/sequence';
import type { Verdict } from '#core/model/verdict';
import { compact, objectText, readsAsJson, type Member } from './json/json-text';
import { systemCells } from './system-columns';

export interface ExportSource<Cases extends Sequence<Case> = readonly Case[]> {
  readonly columns: readonly Column[];
  /** Projected on the main variant. */
  readonly cases: Cases;
  /** With them, the other variants, the answers and the split are written too. */
  readonly settings?: Settings;
  readonly criteria: readonly Criterion[];
  /** The current verdict, if there is one: by default, the main variant's. */
  readonly verdictOf: (
    criterion: CriterionId,
    testCase: CaseId,
    variant?: VariantId,
  ) => Verdict | undefined;
  /** Whose rating fills `output_rating` where several people rated. */
  readonly viewer: RaterId;
  /** Is told of what the format could not hold as it was asked to. */
  readonly warn?: (text: string) => void;
}

/** What the writers take: they only pass over the cases. */
export type LongSource = ExportSource<Sequence<Case>>;

/** Cases with no verdicts and no viewer. */
export function ungraded<Cases extends Sequence<Case>>(
  columns: readonly Column[],
  cases: Cases,
): ExportSource<Cases> {
  return { columns, cases, criteria: [], verdictOf: () => undefined, viewer: '' };
}

export function holdsJson(testCase: Case, column: Column): boolean {
  if (!column.json || testCase.quoted?.includes(column.id)) return false;
  return readsAsJson(cellOf(testCase, column.id));
}

/** The data cells of a case, each as the kind of JSON value that it arrived as. */
export function dataMembers(testCase: Case, columns: readonly Column[]): Member[] {
  return columns.map((column) => {
    const text = cellOf(testCase, column.id);
    if (holdsJson(testCase, column)) return [column.name, compact(text)];
    return [column.name, column.json && !text ? 'null' : JSON.stringify(text)];
  });
}

/** A line of the flat format, and what a command is given. A number or a list arrives as one. */
export function caseAsJson(testCase: Case, columns: readonly Column[]): string {
  return `${objectText(dataMembers(testCase, columns))}\n`;
}

/** The system columns that are set. */
export function systemMembers(testCase: Case, viewer: RaterId): Member[] {
  const cells = systemCells(testCase, viewer);
  return systemColumns.flatMap((name) =>
    cells[name] ? [[name, JSON.stringify(cells[name])]] : [],
  );
}

export function verdictHeaders({ criteria }: LongSource): string[] {
  return criteria.flatMap(({ config }) =>
    ['', '.score', '.reason'].map((part) => `criterion.${config.name}${part}`),
  );
}

export function verdictCells(source: LongSource, testCase: CaseId, variant?: VariantId): string[] {
  return source.criteria.flatMap(({ id }) => {
    const verdict = source.verdictOf(id, testCase, variant);
    return [verdict?.status ?? '', String(verdict?.score ?? ''), verdict?.reason ?? ''];
  });
}

export function evaluationMembers(testCase: Case, source: LongSource): Member[] {
  return source.criteria.flatMap(({ id, config }) => {
    const verdict = source.verdictOf(id, testCase.id);
    if (!verdict) return [];
    const { status, score, label, reason } = verdict;
    return [[config.name, JSON.stringify({ status, score, label, reason })]];
  });
}
