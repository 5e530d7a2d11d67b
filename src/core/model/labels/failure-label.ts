import { assignCaseField, type Assignment } from '../change';
import { fingerprint } from '../fingerprint';
import type { Case } from '../dataset';
import { isFingerprintOf, isStale, ratingsOf } from './ratings';

/** A label that does not name its output is of the one that was rated bad, if any was. */
export function labelledOutput(testCase: Case): number | undefined {
  if (testCase.failureModeFor !== undefined) return testCase.failureModeFor;
  const bad = ratingsOf(testCase).filter(({ rating }) => rating.value === 'bad');
  return (bad.find(({ rating }) => !isStale(rating, testCase)) ?? bad[0])?.rating.judged;
}

/** The case's failure mode, unless it describes an earlier output. */
export function failureModeOf(testCase: Case): string | undefined {
  const { failureMode, output } = testCase;
  if (!failureMode || !output) return failureMode;
  const labelled = labelledOutput(testCase);
  return labelled === undefined || isFingerprintOf(labelled, output) ? failureMode : undefined;
}

/** Labels the present output. */
export function assignFailureMode(testCase: Case, name: string | undefined): Assignment[] {
  if (name === failureModeOf(testCase)) return [];
  const labelled = name && testCase.output ? fingerprint(testCase.output.text) : undefined;
  return [
    ...assignCaseField(testCase, 'failureMode', name),
    ...assignCaseField(testCase, 'failureModeFor', labelled),
  ];
}

/** Goes with a change of ratings, which may be all that says which output a label is of. */
export function pinFailureMode(testCase: Case): Assignment[] {
  const { failureMode, output } = testCase;
  if (!failureMode) return [];
  const labelled = labelledOutput(testCase) ?? (output && fingerprint(output.text));
  return assignCaseField(testCase, 'failureModeFor', labelled);
}
