import type { Assignment, Edit } from '../change';
import type { Draft } from '../draft';
import type { Ordered } from '../dataset';
import { freeName } from '../names';
import { foldedName, variantsOf } from '../variants';

/** The items whose name an earlier one has. Newcomers count as last. */
function namesakes<Item extends Ordered>(
  items: readonly Item[],
  nameOf: (item: Item) => string,
  newcomers: ReadonlySet<string>,
): Item[] {
  const ranked = items.toSorted((a, b) => +newcomers.has(a.id) - +newcomers.has(b.id));
  const names = ranked.map(nameOf);
  return ranked.filter((item, index) => names.indexOf(nameOf(item)) < index);
}

function numbered(name: string, isTaken: (name: string) => boolean): string {
  let number = 2;
  while (isTaken(`${name} ${number}`)) number++;
  return `${name} ${number}`;
}

/**
 * Numbers the columns, criteria and variants that share a name, as they can when two tabs edit. What `cause`
 * brought in gives way, or else the later of the two, so that every tab chooses alike.
 */
export function renameNamesakes(draft: Draft, cause: readonly Assignment[] = []): Edit {
  const newcomers = new Set(
    cause.flatMap((each) =>
      each.to === 'column' ||
      each.to === 'variant' ||
      each.to === 'criterion' ||
      each.to === 'criterionField'
        ? each.id
        : [],
    ),
  );
  const assignments: Assignment[] = [];

  const columnNames = new Set(draft.columns.map(({ name }) => name));
  for (const { id, name } of namesakes(draft.columns, (each) => each.name, newcomers)) {
    const after = freeName(name, columnNames);
    columnNames.add(after);
    assignments.push({ to: 'columnField', id, field: 'name', before: name, after });
  }

  const nameOf = ({ config }: Draft['criteria'][number]): string => config.name.normalize();
  const criterionNames = new Set(draft.criteria.map(nameOf));
  for (const criterion of namesakes(draft.criteria, nameOf, newcomers)) {
    const name = numbered(nameOf(criterion), (each) => criterionNames.has(each));
    criterionNames.add(name);
    const { id, config: before } = criterion;
    const after = { ...before, name };
    assignments.push({ to: 'criterionField', id, field: 'config', before, after });
  }

  const variants = variantsOf(draft.settings);
  const variantNames = new Set(variants.map(({ name }) => foldedName(name)));
  for (const before of namesakes(variants, ({ name }) => foldedName(name), newcomers)) {
    const name = numbered(before.name, (each) => variantNames.has(foldedName(each)));
    variantNames.add(foldedName(name));
    assignments.push({ to: 'variant', id: before.id, before, after: { ...before, name } });
  }
  return { label: 'keep names apart', assignments };
}
