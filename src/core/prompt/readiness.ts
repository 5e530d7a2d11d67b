import type { Column, Settings } from '#core/model/dataset';
import { modelNamed } from '#core/model/models';
import type { RunSource } from '#core/model/prompt';
import { isKept } from '#core/model/variants';
import { commandOf } from './origin';
import { isBlankMessage, promptTemplates, replayedColumns } from './prompt';
import { objectionToUrl, requestTemplates } from './request';
import { misspelledVariable, namesIn } from './template';

/** Why these templates cannot be filled in. `builtIn` are variables that need no column. */
export function objectionToTemplates(
  templates: readonly string[],
  columns: readonly Column[],
  builtIn: readonly string[] = [],
): string | undefined {
  const misspelled = templates
    .map((text) => misspelledVariable(text, columns, builtIn))
    .find(Boolean);
  if (misspelled) return misspelled;
  const known = [...builtIn, ...columns.map(({ name }) => name)];
  const unknown = namesIn(...templates).filter((name) => !known.includes(name));
  if (unknown.length === 0) return undefined;
  return `There is no column for ${unknown.map((name) => `{{ ${name} }}`).join(', ')}.`;
}

export const keptObjection = 'Kept outputs are never replaced. Choose another variant, or add one.';

/** Why no case could be run, if none could: said once, before any call is paid for. */
export function objectionToRun(
  source: RunSource,
  settings: Settings,
  columns: readonly Column[],
): string | undefined {
  const { prompt, request, models } = settings;
  if (isKept(settings)) return keptObjection;
  const fetching = columns.flatMap(({ retrieval }) =>
    retrieval?.dynamic ? requestTemplates(retrieval.request) : [],
  );
  if (source === 'command')
    return commandOf(settings) ? objectionToTemplates(fetching, columns) : 'There is no command.';
  if (source === 'request') {
    return request
      ? (objectionToUrl(request.url) ??
          objectionToTemplates([...requestTemplates(request), ...fetching], columns))
      : 'Set up the request first.';
  }
  if (!prompt || !modelNamed(models, prompt.model)) return 'Choose a model for the prompt first.';
  if (prompt.messages.every(isBlankMessage)) return 'Write a message in the prompt first.';
  const missing = replayedColumns(prompt).find(
    (from) => !columns.some(({ name }) => name === from),
  );
  if (missing !== undefined)
    return `There is no column “${missing}” to replay a conversation from.`;
  return objectionToTemplates([...promptTemplates(prompt), ...fetching], columns);
}
