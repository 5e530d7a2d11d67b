// An eval as the setup document holds it, and back.
import type { Eval, Version } from '#core/evals/model';
import { withColumns } from '#core/grading/column-references';
import type { Criterion } from '#core/model/dataset';
import { modelNamed, type Models, type ModelSpec } from '#core/model/models';
import { distinctName, type ColumnNames } from '#core/model/names';
import { byOrder } from '#core/model/lists/order';
import { nameAmong } from '#core/services/connections';
import type { Entries, Place } from './entries';
import { Numbers } from './numbers';
import type { SharedCriterion, SharedVersion } from './schemas';
import { sharedCriterion, sharedModel, sharedSource } from './without-keys';

type Placed = readonly [place: Place, value: unknown];

const idNamed = (names: ColumnNames, name: string): string | undefined =>
  Object.keys(names).find((id) => names[id] === name);

const modelIn = (criterion?: Criterion): string | undefined =>
  criterion && 'model' in criterion.config ? criterion.config.model : undefined;

function criterionValue({ models, columnNames }: Eval, criterion: Criterion): SharedCriterion {
  // Only the columns that it reads, so that a new column is no edit of it.
  const read = new Map<string, string>();
  withColumns(criterion.config, (name) => {
    const id = idNamed(columnNames, name);
    if (id !== undefined) read.set(id, name);
    return name;
  });
  return {
    criterion: sharedCriterion(criterion),
    model: sharedModel(modelNamed(models, modelIn(criterion) ?? '')),
    columnNames: Object.fromEntries(read),
  };
}

export function versionValue({ models }: Eval, version: Version): SharedVersion {
  const { number, createdAt, source, columnNames } = version;
  const model = sharedModel(modelNamed(models, source.prompt?.model ?? ''));
  return { number, createdAt, source: sharedSource(source), columnNames, model };
}

/** All that can be edited, with `undefined` for what the team has and this eval lacks. */
export function editableValues(entries: Entries, id: string, theEval: Eval): Placed[] {
  const criteria = new Map(theEval.criteria.map((each) => [each.id, each]));
  return [
    [['name', id], theEval.name],
    [['columnNames', id], theEval.columnNames],
    ...[...new Set([...criteria.keys(), ...entries.itemsOf('criterion', id)])].map(
      (item): Placed => {
        const criterion = criteria.get(item);
        return [['criterion', id, item], criterion && criterionValue(theEval, criterion)];
      },
    ),
    ...theEval.versions.flatMap((version) =>
      (['hypothesis', 'result', 'decision'] as const).map((field): Placed => [
        [field, id, version.id],
        version[field],
      ]),
    ),
  ];
}

/** This browser's models keep their names and connections, and a teammate's are added beside them. */
class ModelNames {
  constructor(public models: Models) {}

  for(name: string, given: ModelSpec | undefined): string {
    const spec = sharedModel(given);
    if (!spec) return name;
    const bare = Object.entries(this.models).map(
      ([key, each]) => [key, { ...each, credential: undefined }] as const,
    );
    const found = nameAmong(Object.fromEntries(bare), name, spec);
    if (!modelNamed(this.models, found)) this.models = { ...this.models, [found]: spec };
    return found;
  }
}

/** Notes that were written apart are all kept, a line for each. */
function noteAt(entries: Entries, place: Place<'hypothesis' | 'result'>): string | undefined {
  const rivals = entries.at(place);
  if (rivals.length < 2) return rivals[0]?.value;
  return [...new Set(rivals.toReversed().map(({ value }) => value))].filter(Boolean).join('\n');
}

function versionsIn(entries: Entries, id: string, names: ModelNames, own?: Eval): Version[] {
  const known = new Map(own?.versions.map((each) => [each.id as string, each]));
  const numbers = new Numbers(entries, id);
  const arrived = (item: string): Version => {
    const value = entries.value('version', id, item) as SharedVersion;
    const { number, createdAt, columnNames, model } = value;
    const { prompt, ...source } = sharedSource(value.source);
    // Its model's address was withheld, and its name must not be taken for another's.
    const name = model || !prompt?.model ? prompt?.model : `${prompt.model} (not shared)`;
    const renamed = prompt && { ...prompt, model: names.for(name ?? '', model) };
    return { id: item, number, createdAt, columnNames, source: { ...source, prompt: renamed } };
  };
  return [...new Set([...known.keys(), ...entries.itemsOf('version', id)])]
    .map((item) => {
      const version = known.get(item) ?? arrived(item);
      return {
        ...version,
        number: numbers.of({ id: item, number: version.number }),
        hypothesis: noteAt(entries, ['hypothesis', id, item]),
        result: noteAt(entries, ['result', id, item]),
        decision: entries.value('decision', id, item),
      };
    })
    .sort((a, b) => a.number - b.number);
}

function criteriaIn(
  entries: Entries,
  id: string,
  names: ModelNames,
  own?: Eval,
): Pick<Eval, 'criteria' | 'columnNames'> {
  const known = new Map(own?.criteria.map((each) => [each.id, each]));
  const columns = new Map(Object.entries(entries.value('columnNames', id) ?? {}));
  const columnFor = (then: ColumnNames, name: string): string => {
    const column = idNamed(then, name);
    if (column === undefined) return name;
    if (!columns.has(column)) columns.set(column, distinctName(name, new Set(columns.values())));
    return columns.get(column) as string;
  };
  const taken = new Set<string>();
  const criteria = [...new Set([...entries.itemsOf('criterion', id), ...known.keys()])]
    .flatMap((item): Criterion[] => {
      const [mine, [entry]] = [known.get(item), entries.at(['criterion', id, item])];
      if (!entry) return mine ? [mine] : [];
      if (!entry.value) return [];
      const { criterion, model, columnNames } = entry.value;
      const config = withColumns(criterion.config, (name) => columnFor(columnNames, name));
      const named =
        'model' in config ? { ...config, model: names.for(config.model, model) } : config;
      return [{ ...sharedCriterion(criterion), id: item, width: mine?.width, config: named }];
    })
    .sort(byOrder)
    .map((each) => {
      const name = distinctName(each.config.name, taken);
      taken.add(name);
      return { ...each, config: { ...each.config, name } };
    });
  return { criteria, columnNames: Object.fromEntries(columns) };
}

/** As the team has it, with what `own` has that is not shared. Undefined until it is whole. */
export function evalIn(
  entries: Entries,
  id: string,
  here: Pick<Eval, 'id' | 'datasetId'>,
  own?: Eval,
): Eval | undefined {
  const [head, name] = [entries.value('eval', id), entries.value('name', id)];
  const names = new ModelNames(own?.models ?? {});
  const versions = versionsIn(entries, id, names, own);
  if (!head || name === undefined || versions.length === 0) return undefined;
  return {
    ...own,
    ...here,
    ...criteriaIn(entries, id, names, own),
    name,
    createdAt: head.createdAt,
    deletedAt: entries.value('deletedAt', id),
    versions,
    models: names.models,
  };
}
