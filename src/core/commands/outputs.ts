import { assignCaseField, type Assignment, type Edit } from '#core/model/change';
import type { Case, ColumnSource, Output } from '#core/model/dataset';
import type { Draft } from '#core/model/draft';
import { outputFromColumn } from '#core/model/outputs';
import { atOnce, inParts, type Steps } from '#core/model/lists/steps';
import { changeSetting } from './settings';

/** Reading a cell as JSON costs about as much as copying this many. */
const weightOfParsing = 10;

export function assignOutput(testCase: Case, output: Output | undefined): Assignment[] {
  const isSame = JSON.stringify(testCase.output ?? null) === JSON.stringify(output ?? null);
  return [
    ...(isSame ? [] : assignCaseField(testCase, 'output', output)),
    ...assignCaseField(testCase, 'outputOutdated', undefined),
    ...assignCaseField(testCase, 'outputDue', undefined),
  ];
}

export function* copyingColumnToOutputs(
  draft: Draft,
  source: ColumnSource,
  cases: readonly Case[] = draft.cases,
): Steps<Edit> {
  const outputs = yield* inParts(
    cases,
    (part) => part.flatMap((each) => assignOutput(each, outputFromColumn(each, source))),
    source.reply || source.jsonPath ? weightOfParsing : 1,
  );
  return {
    label: 'use as outputs',
    assignments: changeSetting(draft, 'outputSource', source).assignments.concat(outputs),
  };
}

export function copyColumnToOutputs(...given: Parameters<typeof copyingColumnToOutputs>): Edit {
  return atOnce(copyingColumnToOutputs(...given));
}
