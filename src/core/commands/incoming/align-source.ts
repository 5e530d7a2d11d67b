import type { Assignment } from '#core/model/change';
import type { ColumnId, Settings, Setup } from '#core/model/dataset';
import { modelNamed, type Models } from '#core/model/models';
import { distinctName } from '#core/model/names';
import type { Prompt } from '#core/model/prompt';
import { renameInPrompt } from '#core/prompt/prompt';
import { renameInRequest } from '#core/prompt/request';
import { nameAmong } from '#core/services/connections';

type Side = Pick<Setup, 'settings' | 'columns'>;

/** A name that the file uses may be another model's in the sheet. */
function withItsModel(
  prompt: Prompt,
  theirs: Models | undefined,
  own: Models = {},
): Partial<Settings> {
  const spec = modelNamed(theirs, prompt.model);
  const model = spec
    ? nameAmong(own, prompt.model, spec)
    : distinctName(prompt.model, new Set(Object.keys(own)));
  const isNew = spec && !modelNamed(own, model);
  return { prompt: { ...prompt, model }, ...(isNew && { models: { ...own, [model]: spec } }) };
}

/** The source of a variant that only the file has, over the sheet's columns. */
export function sourceFrom(
  file: Side,
  sheet: Side,
  targets: ReadonlyMap<ColumnId, ColumnId>,
): Assignment[] {
  const { outputSource: source, prompt, request, models } = file.settings;
  const rename = (name: string): string => {
    const id = targets.get(file.columns.find((each) => each.name === name)?.id ?? '');
    return sheet.columns.find((each) => each.id === id)?.name ?? name;
  };
  const column = source?.kind === 'column' && targets.get(source.column);
  const settings: Partial<Settings> = {
    ...(column && { outputSource: { ...source, column } }),
    ...((source?.kind === 'prompt' || source?.kind === 'request') && { outputSource: source }),
    ...(prompt && withItsModel(renameInPrompt(prompt, rename), models, sheet.settings.models)),
    ...(request && { request: renameInRequest(request, rename) }),
  };
  return Object.entries(settings).map(([field, after]) => {
    const before = field === 'models' ? sheet.settings.models : undefined;
    return { to: 'setting', field, before, after } as Assignment;
  });
}
