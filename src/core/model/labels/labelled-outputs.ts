import { assignCaseField, inverseOf, type Assignment } from '../change';
import { isSameOutput } from '../conversation/reply';
import {
  cellOf,
  columnSourceOf,
  type Case,
  type Cells,
  type LabelledOutput,
  type Output,
  type VariantFields,
} from '../dataset';
import type { Draft } from '../draft';
import { placeInFirst } from '../places';
import { withValue } from '../entries';
import { fingerprint } from '../fingerprint';
import type { Answer } from './questions';
import { isFingerprintOf } from './ratings';

/** For each case in each variant. */
export const labelledOutputsKept = 5;

/** The case with a kept output, and with the cells that were replaced along with that. */
export function withKeptOutput(testCase: Case, kept: LabelledOutput): Case {
  const texts = Object.entries(kept.cells).filter(([, cell]) => typeof cell === 'string');
  const cells = { ...testCase.cells, ...Object.fromEntries(texts) } as Cells;
  return { ...testCase, ratings: undefined, outputAnswers: undefined, ...kept, cells };
}

export function isKeepable({ output, outputOutdated }: Case, draft: Draft): boolean {
  // Its inputs had been edited already, so what it answered is no longer known.
  const isOrphan = outputOutdated && !columnSourceOf(draft.settings);
  return output?.error === undefined && !isOrphan;
}

/** What was said of this output, each with its path from the case or the kept output. */
export function labelsOn(
  { ratings = {}, outputAnswers = {} }: VariantFields,
  output: Output,
): { path: string[]; answer: Answer }[] {
  return [['', ratings] as const, ...Object.entries(outputAnswers)].flatMap(([question, answers]) =>
    Object.entries<Answer>(answers)
      .filter(([, { judged }]) => isFingerprintOf(judged, output))
      .map(([rater, answer]) => ({
        path: question ? ['outputAnswers', question, rater] : ['ratings', rater],
        answer,
      })),
  );
}

/** Keeps the output that a step replaced, if it was labelled. `step` is its part in this case. */
export function keepLabelled(draft: Draft, now: Case, step: readonly Assignment[]): Assignment[] {
  const then = inverseOf(step).reduce(
    (testCase, each) => withValue(testCase, placeInFirst(each).path, each.after),
    now,
  );
  const { output } = then;
  if (!output || !isKeepable(then, draft)) return [];
  const others = now.labelledOutputs ?? [];
  const earlier = others.find((each) => isSameOutput(each.output, output));
  const cells = Object.fromEntries(
    draft.columns.map(({ id }) => {
      const text = cellOf(then, id);
      return [id, text === cellOf(now, id) ? fingerprint(text) : text];
    }),
  );
  // An output can come back after a rater has labelled another, so what was said before stays.
  const isAsBefore = Object.entries(earlier?.cells ?? {}).every(([id, cell]) =>
    [cellOf(then, id), fingerprint(cellOf(then, id))].includes(cell),
  );
  let kept: LabelledOutput = { ...(isAsBefore && earlier), output, cells };
  let isLabelled = !!earlier && isAsBefore;
  for (const { path, answer } of labelsOn(then, output)) {
    isLabelled ||= answer.value !== undefined;
    kept = withValue(kept, path, answer);
  }
  // The autosaves of one cell's text each come here, with the same output.
  if (!isLabelled || JSON.stringify(kept) === JSON.stringify(earlier)) return [];
  if (isSameOutput(output, now.output)) return [];
  const all = [kept, ...others.filter((each) => each !== earlier)];
  return assignCaseField(now, 'labelledOutputs', all.slice(0, labelledOutputsKept));
}

/** A deleted column's text and a deleted question's answers must not linger beside kept outputs. */
export function forgetDeleted(draft: Draft, step: readonly Assignment[]): Assignment[] {
  const paths = step.flatMap((each) =>
    (each.to === 'column' || each.to === 'question') && !each.after
      ? [[each.to === 'column' ? 'cells' : 'outputAnswers', each.id]]
      : [],
  );
  if (paths.length === 0) return [];
  return draft.cases.flatMap((testCase) => {
    if (!testCase.labelledOutputs) return [];
    const left = testCase.labelledOutputs
      .map((kept) => paths.reduce((each, path) => withValue(each, path, undefined), kept))
      .filter(({ ratings, outputAnswers }) => ratings ?? outputAnswers);
    if (JSON.stringify(left) === JSON.stringify(testCase.labelledOutputs)) return [];
    return assignCaseField(testCase, 'labelledOutputs', left[0] && left);
  });
}
