import type {
  Case,
  Cells,
  Column,
  ColumnId,
  DatasetContent,
  Origin,
  Settings,
  Variant,
} from '#core/model/dataset';
import type { Draft } from '#core/model/draft';
import { fingerprint, withSortedKeys } from '#core/model/fingerprint';
import { modelNamed } from '#core/model/models';
import type { RunSource, RequestTemplate } from '#core/model/prompt';
import { isKept, ownVariant } from '#core/model/variants';
import { renameInPrompt } from './prompt';
import { renameInRequest } from './request';

type Setup = Pick<DatasetContent, 'settings' | 'columns'>;

interface Reading {
  readonly setup: number;
  readonly ids: readonly ColumnId[];
}

const inputsOf = (ids: readonly ColumnId[], cells: Cells): number =>
  fingerprint(...ids.map((id) => cells[id] ?? ''));

/** Variables count by their place, so that renaming a column changes no fingerprint. */
function prepare(source: RunSource, { settings, columns }: Setup): Reading {
  const { prompt, request } = settings;
  // A command is given every column, by name.
  const names = source === 'command' ? columns.map(({ name }) => name).sort() : [];
  const place = (name: string): string =>
    String(names.includes(name) ? names.indexOf(name) : names.push(name) - 1);
  const neutral = ({ auth, ...rest }: RequestTemplate): object => renameInRequest(rest, place);
  const made = {
    prompt: () => prompt && renameInPrompt(prompt, place),
    request: () => request && neutral(request),
    command: () => [commandOf(settings), names],
  }[source]();
  const fetched = columns.flatMap(({ name, retrieval }) =>
    retrieval?.dynamic ? [place(name), { ...retrieval, request: neutral(retrieval.request) }] : [],
  );
  const setup = fingerprint(JSON.stringify([made, fetched], withSortedKeys));
  const ids = names.map((read) => columns.find(({ name }) => name === read)?.id ?? '');
  return { setup, ids };
}

const prepared = new WeakMap<
  Settings,
  { columns: readonly Column[] } & Partial<Record<RunSource, Reading>>
>();

function readingOf(source: RunSource, setup: Setup): Reading {
  const { settings, columns } = setup;
  let known = prepared.get(settings);
  if (known?.columns !== columns) {
    known = { columns };
    prepared.set(settings, known);
  }
  return (known[source] ??= prepare(source, setup));
}

const modelOf = ({ models, prompt }: Settings): string | undefined =>
  modelNamed(models, prompt?.model ?? '')?.model;

/** The origin that an output would have, were it made from these cells now. */
export function originFor(source: RunSource, content: Setup, cells: Cells): Origin {
  const { setup, ids } = readingOf(source, content);
  const model = source === 'prompt' && modelOf(content.settings);
  return { source, setup, inputs: inputsOf(ids, cells), ...(model && { model }) };
}

/** An earlier prompt read the columns that the present one reads if any of its outputs fits them. */
export function columnsBehindOutputs(draft: Draft): NonNullable<Variant['keptFrom']> {
  const known: Record<number, readonly ColumnId[]> = {};
  for (const { output, cells } of draft.cases) {
    const origin = output?.origin;
    if (!origin || known[origin.setup]) continue;
    const { setup, ids } = readingOf(origin.source, draft);
    if (setup === origin.setup || inputsOf(ids, cells) === origin.inputs) known[origin.setup] = ids;
  }
  return known;
}

/** Its origin, if that can tell an edit of the case. Any other output has to be marked. */
export function tellingOrigin({ output }: Case, settings: Settings): Origin | undefined {
  const origin = output?.origin;
  if (!origin || !isKept(settings)) return origin;
  return ownVariant(settings)?.keptFrom?.[origin.setup] && origin;
}

const caseEdited = 'The case was edited after this output was made.';

/** Why the case's output is out of date, if it is. */
export function whyOutdated(testCase: Case, setup: Setup): string | undefined {
  const { output, outputOutdated, cells } = testCase;
  const origin = tellingOrigin(testCase, setup.settings);
  if (!origin) {
    if (!output || !outputOutdated) return undefined;
    const isFromColumn = setup.settings.outputSource?.kind === 'column';
    return isFromColumn ? 'This output differs from its column.' : caseEdited;
  }
  // Kept outputs have no prompt or request to fall behind.
  const keptFrom = ownVariant(setup.settings)?.keptFrom?.[origin.setup];
  const present = readingOf(origin.source, setup);
  if (!keptFrom && present.setup !== origin.setup)
    return `The ${origin.source === 'command' ? 'command or a column' : origin.source} was changed after this output was made.`;
  if (!keptFrom && origin.model !== undefined && origin.model !== modelOf(setup.settings))
    return 'The model was changed after this output was made.';
  return inputsOf(keptFrom ?? present.ids, cells) === origin.inputs ? undefined : caseEdited;
}

/** Which kind of run made the case's output, if one did. Without an origin, its measures tell. */
export function runSourceOf({ output }: Case): RunSource | undefined {
  if (output?.origin) return output.origin.source;
  if (output?.modelName !== undefined) return 'prompt';
  return output?.latencyMs === undefined ? undefined : 'request';
}

/** What a run of all variants asks. One that follows a column is left as it is. */
export function madeBy(settings: Settings, allowsCommands = false): RunSource | undefined {
  const kind = settings.outputSource?.kind;
  const isLeft = kind === 'column' || (kind === 'command' && !allowsCommands);
  return isLeft ? undefined : nextRunSource(settings);
}

export function commandOf({ outputSource }: Settings): readonly string[] | undefined {
  return outputSource?.kind === 'command' ? outputSource.command : undefined;
}

/** The source of the next run, unless the user chooses another. */
export function nextRunSource({ outputSource, prompt, request }: Settings): RunSource | undefined {
  if (outputSource?.kind === 'command') return 'command';
  if (request && (outputSource?.kind === 'request' || !prompt?.model)) return 'request';
  return prompt?.model ? 'prompt' : undefined;
}
