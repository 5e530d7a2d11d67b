import type { Assignment } from '#core/model/change';
import type { Criterion, CriterionId, Settings, Setup } from '#core/model/dataset';
import { withSortedKeys } from '#core/model/fingerprint';
import { distinctName, columnNamesOf } from '#core/model/names';
import { byOrder } from '#core/model/lists/order';
import type { Connection } from '#core/services/connections';
import type { Source } from './model';
import { overColumns, sourceOf, withModelsAmong } from './versions';

/** The sheet of an eval's next version. The eval may have been revised since it was opened. */
export interface NextVersion {
  readonly opened: Setup;
  readonly edited: Setup;
}

export function differs(one: unknown, other: unknown): boolean {
  return JSON.stringify(one, withSortedKeys) !== JSON.stringify(other, withSortedKeys);
}

function sourcesIn({ outputSource, prompt, request }: Settings): Source {
  return { outputSource, prompt, request };
}

function criterionIn({ criteria }: Setup, id: CriterionId): Criterion | undefined {
  return criteria.find((each) => each.id === id);
}

function isSourceEdited({ opened, edited }: NextVersion): boolean {
  return differs(sourcesIn(opened.settings), sourcesIn(edited.settings));
}

function isCriterionEdited({ opened, edited }: NextVersion, id: CriterionId): boolean {
  return differs(criterionIn(opened, id)?.config, criterionIn(edited, id)?.config);
}

export function isEdited(next: NextVersion): boolean {
  const criteria = [...next.opened.criteria, ...next.edited.criteria];
  return isSourceEdited(next) || criteria.some(({ id }) => isCriterionEdited(next, id));
}

/** A prompt or a request written in the sheet replaces the old source without having been run. */
function writtenSource({ prompt, request }: Settings, edited: Settings): Source {
  const isNew = (!prompt && edited.prompt?.model) || (!request && edited.request);
  const { outputSource } = isNew
    ? sourceOf({ ...edited, outputSource: undefined, ...(prompt && { prompt: undefined }) })
    : edited;
  return { ...sourcesIn(edited), outputSource };
}

/** The eval as it is at `present`, with what was edited in the sheet. Where both changed, the sheet wins. */
export function carriedOver(
  next: NextVersion,
  present: Setup,
  connections: readonly Connection[],
): Setup {
  const { opened, edited } = next;
  const own = withModelsAmong(
    overColumns(edited, columnNamesOf(edited.columns), present.columns),
    present.settings.models ?? {},
    connections,
  );
  const untouched = present.criteria
    .filter(({ id }) => !isCriterionEdited(next, id))
    .map((each) => ({ ...(criterionIn(own, each.id) ?? each), config: each.config }));
  const taken = new Set(untouched.map(({ config }) => config.name));
  const written = own.criteria
    .filter(({ id }) => isCriterionEdited(next, id))
    .map((each) => {
      const name = distinctName(each.config.name, taken);
      taken.add(name);
      return { ...each, config: { ...each.config, name } };
    });
  const source = isSourceEdited(next) && writtenSource(opened.settings, own.settings);
  return {
    settings: { ...present.settings, models: own.settings.models, ...source },
    columns: present.columns,
    criteria: [...untouched, ...written].sort(byOrder),
  };
}

/** Gives a sheet this source, these models and these criteria, in place of any of `earlier`. */
export function assignSetup(setup: Setup, earlier: readonly Criterion[]): Assignment[] {
  const settings = { ...sourcesIn(setup.settings), models: setup.settings.models };
  return [
    ...Object.entries(settings).map(
      ([field, after]) => ({ to: 'setting', field, after }) as Assignment,
    ),
    ...earlier.map(({ id }): Assignment => ({ to: 'criterion', id })),
    ...setup.criteria.map((after): Assignment => ({ to: 'criterion', id: after.id, after })),
  ];
}
