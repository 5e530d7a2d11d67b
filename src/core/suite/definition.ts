import type { ColumnSource, GateRules, Setup } from '#core/model/dataset';
import { ownVariant } from '#core/model/variants';
import { defaultOutputName, type SuiteOutput } from './outputs';
import { suiteQuestions } from './questions';
import { suiteVersion, type Suite } from './suite';

/** What a setup leaves open: For CI records outputs and names keys, and a linked suite does not. */
type SuiteParts = Pick<Suite, 'cases' | 'models' | 'columns' | 'output' | 'variants'> & {
  readonly gate: GateRules | undefined;
};

/** With its keys in the order in which they are written. The setup's own variant is `output`. */
export function suiteFromSetup(setup: Setup, parts: SuiteParts): Suite {
  const { name, description, guidelines, timeoutSeconds, repeat } = setup.settings;
  const { cases, models, columns, output, variants, gate } = parts;
  const ownName = ownVariant(setup.settings)?.name;
  return {
    version: suiteVersion,
    name,
    description,
    guidelines,
    cases,
    models,
    columns,
    output,
    outputName: ownName === defaultOutputName ? undefined : ownName,
    variants,
    timeoutSeconds,
    repeat,
    criteria: setup.criteria.map(({ config: { name, ...rest } }) => ({ name, ...rest })),
    questions: suiteQuestions(setup),
    gate,
  };
}

export function columnOutput(
  column: string,
  { jsonPath, reply }: Partial<ColumnSource>,
  skipsEmpty: boolean,
): SuiteOutput {
  return {
    column,
    extract: jsonPath ? { jsonPath } : reply && { reply },
    empty: skipsEmpty ? 'skip' : undefined,
  };
}
