import { paidCallsIn } from '#core/grading/rival';
import type { Case, Setup } from '#core/model/dataset';
import type { RunSource } from '#core/model/prompt';
import { askingPoints, filledMessages } from '#core/prompt/render';
import { variablesOf } from '#core/prompt/template';

interface RunPlan {
  readonly modelCalls: number;
  /** At most: a case with no output or no expected value needs none. */
  readonly gradingCalls: number;
  readonly requests: number;
  readonly replaced: number;
}

export function planRun(
  { settings, columns, criteria }: Setup,
  source: RunSource,
  cases: readonly Case[],
): RunPlan {
  const prompt = source === 'prompt' ? settings.prompt : undefined;
  const turnsOf = (testCase: Case): number =>
    prompt?.turnByTurn
      ? askingPoints(filledMessages(prompt, variablesOf(testCase, columns)), true).length
      : 1;
  const fetches = columns.filter(({ retrieval }) => retrieval?.dynamic).length;
  return {
    modelCalls: prompt ? cases.reduce((sum, testCase) => sum + turnsOf(testCase), 0) : 0,
    gradingCalls:
      cases.length * criteria.reduce((sum, { config }) => sum + paidCallsIn(config, settings), 0),
    requests: cases.length * (fetches + (source === 'request' ? 1 : 0)),
    replaced: cases.filter(({ output }) => output && output.error === undefined).length,
  };
}
