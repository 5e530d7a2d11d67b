import { defaultExpectedColumn } from '#core/dataset/commands/criteria';
import type { Draft } from '#core/dataset/draft';
import { sourceColumnOf, type Column } from '#core/dataset/model';
import type { Extract } from '#core/grading/fields';

export const newExpectedName = 'expected';

/** One way in which a column holds expected values. */
export interface Expectation {
  readonly column: Column;
  /** The part of the output that is compared with it. */
  readonly outputPart?: Extract;
  /** The part of the cell that is compared. */
  readonly cellPart?: Extract;
  /** The cell lists acceptable answers. */
  readonly anyOf?: boolean;
  /** The cell holds phrases to look for or a text to avoid, not a model answer. */
  readonly isIndirect?: boolean;
}

/**
 * What the criteria compare outputs with. If none names a column, it is the last one that is not
 * the outputs' source, unless that is the only such column and so must be the input.
 */
export function expectationsOf(draft: Draft): Expectation[] {
  const named = new Map<string, Expectation>();
  for (const { config } of draft.criteria) {
    if (!('expected' in config)) continue;
    const column = draft.columnNamed(config.expected.column ?? '');
    if (!column) continue;
    const expectation = {
      column,
      outputPart: config.extract,
      cellPart: config.expected.extract,
      anyOf: config.expected.anyOf === true,
      isIndirect: config.negate === true || config.type === 'contains',
    };
    named.set(JSON.stringify(expectation), expectation);
  }
  if (named.size > 0) return [...named.values()];
  const column = defaultExpectedColumn(draft);
  const isOnlyInput = draft.columns.every(
    ({ id }) => id === column?.id || id === sourceColumnOf(draft.settings),
  );
  return column && (!isOnlyInput || column.name === newExpectedName) ? [{ column }] : [];
}
