import type { Case, Column, Criterion, VariantId } from '#core/model/dataset';
import type { Draft } from '#core/model/draft';
import { extendFingerprint, fingerprint, withSortedKeys } from '#core/model/fingerprint';
import { modelNamed } from '#core/model/models';
import { callsBesideText } from '#core/model/outputs';
import { keyIn, outputIn } from '#core/model/variants';
import { withColumns } from '../column-references';
import type { CriterionConfig } from '../criterion';
import { inputColumns, withInput } from '../input-column';
import { descriptorOf, factsReader } from '../descriptors';
import { rivalOf, type Contest } from '../rival';

// Verdicts are stored under these hashes, so their results must never change.

type Inputs = Pick<Case, 'output' | 'cells' | 'variant' | 'others'>;

export interface PreparedInputs {
  /** The criterion's id and a hash of all in its configuration that can affect a verdict. */
  readonly key: string;
  /** What its model name stands for, if it has one. Set by `inputsIn`. */
  readonly model?: string;
  /** A hash of the output, of its rival if it has one, and of the cells that the criterion can read. */
  readonly fingerprintOf: (testCase: Inputs, ofOutput?: number) => number;
}

/** The part of `fingerprintOf` that all criteria share, for a run to work out once. */
export function outputFingerprint({ output }: Pick<Case, 'output'>): number {
  if (!output) return fingerprint();
  return output.error === undefined ? fingerprint(output.text) : fingerprint('', '', output.error);
}

export function prepareInputs(
  criterion: Criterion,
  columns: readonly Column[],
  contest?: Contest,
): PreparedInputs {
  const idOf = (name: string): string =>
    columns.find((column) => column.name === name)?.id ?? `missing_${name}`;
  // A leading digit gives every access one spelling, whether or not its name needs brackets.
  const byId = withColumns(withInput(criterion.config, columns), (name) => `0${idOf(name)}`);
  const { name, minPassRate, minMeanScore, ...rules } = byId;
  const rival = rivalOf(byId, contest)?.id;
  const hash = fingerprint(
    JSON.stringify(rival ? { ...rules, against: [rival] } : rules, withSortedKeys),
  );
  const key = `${criterion.id}:${hash.toString(36)}`;
  const ofOwn = fingerprinter(criterion.config, columns);
  return { key, fingerprintOf: rival ? withRival(ofOwn, rival) : ofOwn };
}

function withRival(
  fingerprintOf: PreparedInputs['fingerprintOf'],
  rival: VariantId,
): PreparedInputs['fingerprintOf'] {
  return (testCase) => {
    const theirs = fingerprintOf({ output: outputIn(testCase as Case, rival), cells: {} });
    return extendFingerprint(fingerprintOf(testCase), String(theirs));
  };
}

/** For the variant that the draft is of. */
export function inputsIn(draft: Draft, criterion: Criterion): PreparedInputs {
  const inputs = prepareInputs(criterion, draft.columns, draft.settings);
  const { config } = criterion;
  const model =
    'model' in config ? modelNamed(draft.settings.models, config.model)?.model : undefined;
  return { ...inputs, key: keyIn(inputs.key, draft.variant), model };
}

export function fingerprinter(
  config: CriterionConfig,
  columns: readonly Column[],
): PreparedInputs['fingerprintOf'] {
  const ids = inputColumns(config, columns)
    .map((column) => column.id)
    .sort();
  const factsOf = factsReader(config);
  const { seesCalls } = descriptorOf(config);
  return (testCase, ofOutput = outputFingerprint(testCase)) => {
    let result = ofOutput;
    if (factsOf && testCase.output) {
      result = extendFingerprint(result, JSON.stringify(factsOf(testCase.output)));
    }
    // A timed output with no origin may be from format version 1, whose verdicts must stay on show.
    if (seesCalls && (testCase.output?.origin ?? testCase.output?.latencyMs === undefined)) {
      for (const call of callsBesideText(testCase.output))
        result = extendFingerprint(result, call.name, call.arguments);
    }
    for (const id of ids) {
      // An empty cell adds nothing, so a new column leaves a script's verdicts standing.
      const cell = testCase.cells[id];
      if (cell) result = extendFingerprint(result, id, cell);
    }
    return result;
  };
}
