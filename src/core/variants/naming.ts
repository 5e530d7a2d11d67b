import { objectionToVariantName } from '#core/commands/variants';
import { columnSourceOf, holdsOutputs, type Column } from '#core/model/dataset';
import type { Draft } from '#core/model/draft';
import { modelNamed } from '#core/model/models';
import { foldedName, outputIn, ownVariant } from '#core/model/variants';
import { nextRunSource } from '#core/prompt/origin';

/** An address can hold variables, and then does not parse. */
const hostOf = (url: string): string | undefined => /^\w+:\/\/(?:[^/]*@)?([^/?#]+)/.exec(url)?.[1];

/** The column, the model or the host that its outputs come from. */
function sourceName(draft: Draft): string | undefined {
  const { settings } = draft;
  const { outputSource, prompt, request, models } = settings;
  if (outputSource?.kind === 'column') return draft.columnTitle(outputSource.column);
  if (outputSource?.kind === 'command') return 'command';
  const source = nextRunSource(settings);
  if (source === 'request') return hostOf(request?.url ?? '') ?? 'request';
  return source && modelNamed(models, prompt?.model ?? '')?.model;
}

/** The model of its first output. The prompt may have been given another since. */
function modelUsed(draft: Draft): string | undefined {
  const made = draft.of().cases.find((each) => outputIn(each, draft.variant));
  const { model, modelName = '' } = (made && outputIn(made, draft.variant)) ?? {};
  return modelNamed(draft.settings.models, modelName)?.model ?? model;
}

const day = (time: number): string =>
  new Date(time).toLocaleDateString('en-GB', { day: 'numeric', month: 'short' });

export function describeSource(draft: Draft): string {
  const keptAt = ownVariant(draft.settings)?.keptAt;
  if (keptAt !== undefined)
    return [`kept ${day(keptAt)}`, modelUsed(draft)].filter(Boolean).join(', ');
  const name = sourceName(draft);
  if (name === undefined) return 'no source';
  const kind = draft.settings.outputSource?.kind;
  if (kind === 'command') return 'a command';
  if (kind === 'column') return `column ${name}`;
  return nextRunSource(draft.settings) === 'request' ? `request to ${name}` : `prompt to ${name}`;
}

/** The name, numbered if a variant has it or it is `taken`. */
export function freeVariantName(draft: Draft, wanted: string, taken = ''): string {
  const base = wanted.trim() || 'variant';
  for (let number = 1; ; number++) {
    const name = number === 1 ? base : `${base} ${number}`;
    if (foldedName(name) !== foldedName(taken) && !objectionToVariantName(draft, name)) return name;
  }
}

/** Its own name or, for a dataset's only output, one to give it. */
export function presentName(draft: Draft): string {
  const own = draft.settings.variants && ownVariant(draft.settings);
  return own?.name ?? sourceName(draft) ?? modelUsed(draft) ?? 'original';
}

export function keptName(draft: Draft): string {
  const name = draft.settings.variants ? undefined : modelUsed(draft);
  return freeVariantName(draft, `${name ?? presentName(draft)} (kept)`);
}

/** Recorded outputs tend to stand side by side, so it is the nearest free column after this one's. */
export function likelyNextColumn({ columns, settings }: Draft): Column | undefined {
  const after = columns.findIndex(({ id }) => id === columnSourceOf(settings)?.column);
  const isFree = ({ id }: Column): boolean => !holdsOutputs(settings, id);
  const next = after < 0 ? undefined : columns.slice(after + 1).find(isFree);
  return next ?? columns.findLast(isFree) ?? columns.at(-1);
}
