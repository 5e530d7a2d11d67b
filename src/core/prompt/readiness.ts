import type { Column, Settings } from '#core/dataset/model';
import { modelNamed } from './models';
import { promptVariables } from './prompt';
import { requestVariables } from './request';

export type RunSource = 'prompt' | 'request';

export function unknownVariables(
  names: readonly string[],
  columns: readonly Column[],
): string | undefined {
  const unknown = names.filter((name) => !columns.some((column) => column.name === name));
  if (unknown.length === 0) return undefined;
  return `There is no column for ${unknown.map((name) => `{{ ${name} }}`).join(', ')}.`;
}

/** Why no case could be run, if none could: said once, before any call is paid for. */
export function objectionToRun(
  source: RunSource,
  settings: Settings,
  columns: readonly Column[],
): string | undefined {
  const { prompt, request, models } = settings;
  const fetching = columns.flatMap(({ retrieval }) =>
    retrieval?.dynamic ? requestVariables(retrieval.request) : [],
  );
  if (source === 'request') {
    return request
      ? unknownVariables([...requestVariables(request), ...fetching], columns)
      : 'Set up the request first.';
  }
  if (!prompt || !modelNamed(models, prompt.model)) return 'Choose a model for the prompt first.';
  if (prompt.messages.every(({ content }) => content.trim() === ''))
    return 'Write a message in the prompt first.';
  return unknownVariables([...promptVariables(prompt), ...fetching], columns);
}
