import { withColumns } from '#core/grading/column-references';
import {
  hasData,
  type Column,
  type Criterion,
  type DatasetContent,
  type Settings,
  type Setup,
} from '#core/model/dataset';
import { newId } from '#core/model/ids';
import { modelNamed, type Models } from '#core/model/models';
import { columnNamesOf, type ColumnNames } from '#core/model/names';
import { Problem } from '#core/model/problem';
import { renameInPrompt } from '#core/prompt/prompt';
import { renameInRequest } from '#core/prompt/request';
import { isSameModel, nameAmong, reconnected, type Connection } from '#core/services/connections';
import type { Eval, Run, Source, Version } from './model';

/** Whichever source the outputs have; with no outputs yet, the prompt or request that is ready. */
export function sourceOf({ outputSource, prompt, request, reportedSource }: Settings): Source {
  if (reportedSource && outputSource?.kind !== 'column') return { reportedSource };
  const kind = outputSource?.kind ?? (prompt?.model ? 'prompt' : request && 'request');
  if (kind === 'prompt') return { outputSource: { kind }, prompt };
  return kind === 'request' ? { outputSource: { kind }, request } : { outputSource };
}

/** A run has one output for each case, so a pairwise criterion would have nothing to compare it with. */
export function suitsEval({ config }: Criterion): boolean {
  return config.type !== 'pairwise';
}

export function objectionToPromotion({ cases, criteria }: DatasetContent): string | undefined {
  if (!cases.some(hasData)) return 'An eval needs at least one case with data.';
  if (criteria.length > 0 && !criteria.some(suitsEval))
    return 'An eval needs a criterion that is not pairwise, as a run has one output for each case.';
  return criteria.length === 0
    ? 'An eval needs at least one criterion. Add one with the + after “output”.'
    : undefined;
}

export function newEval(
  datasetId: string,
  name: string,
  { settings, columns, criteria: all }: Setup,
): Eval {
  const criteria = all.filter(suitsEval);
  const [createdAt, columnNames] = [Date.now(), columnNamesOf(columns)];
  const versions = [{ id: newId(), number: 1, createdAt, source: sourceOf(settings), columnNames }];
  const { models = {} } = settings;
  return { id: newId(), datasetId, name, createdAt, criteria, columnNames, models, versions };
}

export function latestVersion({ versions }: Eval): Version {
  return versions.at(-1) as Version;
}

/** Finds a version again, though its number may have moved on for a teammate's. */
export function isVersion({ id, number, createdAt }: Version): (other: Version) => boolean {
  return (other) =>
    id ? other.id === id : other.createdAt === createdAt && other.number >= number;
}

function renaming(then: ColumnNames, columns: readonly Column[]): (name: string) => string {
  return (name) => columns.find(({ id }) => then[id] === name)?.name ?? name;
}

function sourceFor(source: Source, then: ColumnNames, columns: readonly Column[]): Source {
  const rename = renaming(then, columns);
  const { outputSource, prompt, request } = source;
  return {
    outputSource,
    prompt: prompt && renameInPrompt(prompt, rename),
    request: request && renameInRequest(request, rename),
  };
}

/** Over these columns, whatever they have been renamed to since they were called `columnNames`. */
export function overColumns(
  { settings, criteria }: Omit<Setup, 'columns'>,
  columnNames: ColumnNames,
  columns: readonly Column[],
): Setup {
  const rename = renaming(columnNames, columns);
  return {
    settings: { ...settings, ...sourceFor(settings, columnNames, columns) },
    columns,
    criteria: criteria.map((each) => ({ ...each, config: withColumns(each.config, rename) })),
  };
}

/** An eval's version as a sheet over a dataset's columns. */
export function setupFor(
  theEval: Eval,
  version: Version,
  { settings, columns }: Omit<Setup, 'criteria'>,
): Setup {
  const { name, guidelines, rowLines, outputWidth, gate, timeoutSeconds, repeat } = settings;
  const shared = { name, guidelines, rowLines, outputWidth, gate, timeoutSeconds, repeat };
  const own = Object.entries(theEval.models).map(([key, spec]) => {
    const twin = Object.values(settings.models ?? {}).find((other) => isSameModel(spec, other));
    return [key, twin?.price ? { ...spec, price: twin.price } : spec] as const;
  });
  const models = { ...settings.models, ...Object.fromEntries(own) };
  return {
    ...overColumns({ settings, criteria: theEval.criteria }, theEval.columnNames, columns),
    settings: { ...shared, models, ...sourceFor(version.source, version.columnNames, columns) },
  };
}

/** Adds the models that a sheet uses to `held`. One whose name means another model there gets a new name. */
export function withModelsAmong(
  { settings, columns, criteria }: Setup,
  held: Models,
  connections: readonly Connection[],
): Setup {
  const given = reconnected(settings.models ?? {}, [held], connections);
  let models = reconnected(held, [given], connections);
  const among = <User extends { model: string }>(user: User): User => {
    const spec = modelNamed(given, user.model);
    if (!spec) return user;
    const model = nameAmong(models, user.model, spec);
    models = { ...models, [model]: spec };
    return { ...user, model };
  };
  const prompt = settings.prompt && among(settings.prompt);
  const renamed = criteria.map((each) =>
    'model' in each.config ? { ...each, config: among(each.config) } : each,
  );
  return { settings: { ...settings, prompt, models }, columns, criteria: renamed };
}

/** Takes a sheet's criteria, and its source as a new version unless that is the latest one's. */
export function revised(
  theEval: Eval,
  sheet: Setup,
  connections: readonly Connection[],
  hypothesis?: string,
): Eval {
  const taken = withModelsAmong(sheet, theEval.models, connections);
  const { settings, columns } = taken;
  const criteria = taken.criteria.filter(suitsEval);
  if (criteria.length === 0) throw new Problem('An eval needs at least one criterion.');
  const latest = latestVersion(theEval);
  const [source, columnNames] = [sourceOf(settings), columnNamesOf(columns)];
  const { models = {} } = settings;
  const isSame =
    latest.source.prompt?.model === source.prompt?.model &&
    describeSource(sourceFor(latest.source, latest.columnNames, columns), columnNames, models) ===
      describeSource(source, columnNames, models);
  const number = latest.number + 1;
  const version = { id: newId(), number, createdAt: Date.now(), source, columnNames, hypothesis };
  const versions = isSame ? theEval.versions : [...theEval.versions, version];
  return { ...theEval, criteria, columnNames, models, versions };
}

/** What made a run's outputs, in a few words: the model, where there was one. */
export function sourceOfRun(theEval: Eval, run: Run): string | undefined {
  const version = theEval.versions.find(({ number }) => number === run.version);
  if (!version) return run.reportedSource;
  const { outputSource, prompt, request } = version.source;
  if (prompt) return modelNamed(theEval.models, prompt.model)?.model;
  if (outputSource?.kind !== 'column') return request && 'a request';
  return `the column ${version.columnNames[outputSource.column] ?? '(deleted)'}`;
}

function field(name: string, value: unknown): string[] {
  if (value === undefined) return [];
  return [`${name}: ${typeof value === 'string' ? value : JSON.stringify(value)}`];
}

/** A line for each value that is set, by name. */
export function fieldLines(values: object): string[] {
  return Object.entries(values)
    .sort(([a], [b]) => (a < b ? -1 : 1))
    .flatMap(([name, value]) => field(name, value));
}

/** Everything in a source that can affect an output, as lines to read and to diff. */
export function describeSource(
  { outputSource, prompt, request, reportedSource }: Source,
  names: ColumnNames,
  models: Models,
): string {
  if (reportedSource) return `reported source: ${reportedSource}`;
  if (outputSource?.kind === 'column') {
    return [
      ...field('column', names[outputSource.column] ?? '(deleted)'),
      ...field('JSON path', outputSource.jsonPath),
      ...field('reply', outputSource.reply),
    ].join('\n');
  }
  if (outputSource?.kind === 'command') return field('command', outputSource.command).join('\n');
  const auth = request?.auth && { ...request.auth, credential: undefined };
  if (request) return fieldLines({ ...request, auth }).join('\n');
  if (!prompt) return 'No source of outputs';
  const { model, system, messages, parameters = {}, ...options } = prompt;
  const spec = modelNamed(models, model);
  return [
    ...field('model', spec ? `${spec.model} (${spec.baseUrl ?? spec.provider})` : model),
    ...fieldLines(parameters),
    ...fieldLines(options),
    ...field('system', system),
    ...messages.flatMap((message) =>
      'from' in message
        ? field('conversation in', message.from)
        : field(message.role, message.content),
    ),
  ].join('\n');
}
