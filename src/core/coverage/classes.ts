import type { CriterionConfig } from '#core/grading/criterion';
import { categoricalColumns } from '#core/model/categories';
import type { Column, Criterion } from '#core/model/dataset';
import type { Draft } from '#core/model/draft';

type EqualsConfig = Extract<CriterionConfig, { type: 'equals' }>;

/** A criterion that holds each output against a value in a column. */
export interface Classifier extends Criterion {
  readonly config: EqualsConfig;
  readonly column: Column;
}

/** Those on a categorical column come first. */
export function classifiersOf(draft: Draft): Classifier[] {
  const all = draft.criteria.flatMap(({ config, ...criterion }) => {
    if (config.type !== 'equals' || config.negate) return [];
    const column = draft.columnNamed(config.expected.column ?? '');
    return column ? { ...criterion, config, column } : [];
  });
  const categorical = categoricalColumns(
    draft.cases,
    all.map(({ column }) => column),
  );
  const rank = ({ column }: Classifier): number => (categorical.includes(column) ? 0 : 1);
  return all.sort((a, b) => rank(a) - rank(b));
}
