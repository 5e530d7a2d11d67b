import type { Draft } from '#core/model/draft';
import { isSame } from '#core/model/entries';
import { setupText } from './conflict-texts';
import { partLabel } from './part-label';
import { isEdited, workOn } from './contested';
import type { Item, ItemKind } from './item-kinds';
import type { MergeSide } from './sides';
import {
  mergeParts,
  mergeSides,
  mergeValue,
  otherSide,
  three,
  type Referee,
  type Three,
} from './three-way';

export type Outcomes<Shared> = Map<string, Three<Shared | undefined>>;

interface ItemMerge<Shared extends Item> {
  readonly kind: ItemKind<Shared>;
  readonly lists: Three<readonly Shared[]>;
  readonly drafts: Three<Draft>;
  readonly referee: Referee;
  /** The items that are left as they are for now. */
  readonly waiting: ReadonlySet<string>;
}

/** The side that has an item, where only one does. */
export function keeperOf(items: Three<Item | undefined>): MergeSide | undefined {
  return mergeSides.find((side) => items[side] && !items[otherSide(side)]);
}

/** Whether both sides' edits together would leave one of them with an item that is not valid. */
function editsClash<Shared extends Item>(
  kind: ItemKind<Shared>,
  items: Three<Shared | undefined>,
): boolean {
  const merged = mergeParts(items, () => undefined);
  return mergeSides.some((side) => {
    const item = merged[side];
    const isMixed = item && mergeSides.every((each) => !isSame(item, items[each]));
    return isMixed && kind.isValid?.(item) === false;
  });
}

/** What each party is to have of each item of a kind. */
export function mergeItems<Shared extends Item>(merge: ItemMerge<Shared>): Outcomes<Shared> {
  const { kind, lists, drafts, referee } = merge;
  const outcomes: Outcomes<Shared> = new Map();
  for (const { id } of [...lists.disk, ...lists.sheet, ...lists.base]) {
    if (outcomes.has(id)) continue;
    const items = three((party) => lists[party].find((each) => each.id === id));
    if (merge.waiting.has(id)) {
      outcomes.set(id, items);
      continue;
    }
    const named = (items.sheet ?? items.disk ?? items.base) as Shared;
    // A sheet with one variant never calls it that.
    const isOnlyVariant =
      kind.noun === 'Variant' && [...lists.sheet, ...lists.disk].every((each) => each.id === id);
    const label = isOnlyVariant ? 'Outputs' : `${kind.noun} ${kind.nameOf(named)}`;
    const where = kind.noun === 'Column' && { column: id };
    const keeper = keeperOf(items);
    if (
      keeper &&
      items.base &&
      kind.isHollow?.(items.base) &&
      !kind.isHollow(items[keeper] as Shared)
    ) {
      outcomes.set(id, { ...items, [otherSide(keeper)]: items[keeper] });
      continue;
    }
    if (!keeper || !items.base) {
      const decide = (path: readonly string[], values: Three<unknown>): MergeSide | undefined => {
        if (path[0] === 'order') return 'disk';
        const texts = three((party) => setupText(values[party], drafts[party], path.at(-1)));
        return referee.winner([kind.noun, id, ...path], {
          label: partLabel(label, path),
          ...where,
          ...texts,
        });
      };
      const isOneValue = editsClash(kind, items);
      outcomes.set(
        id,
        isOneValue ? mergeValue(items, () => decide([], items)) : mergeParts(items, decide),
      );
      continue;
    }
    const work = workOn(kind.noun, drafts, keeper, id);
    let winner: MergeSide | undefined = otherSide(keeper);
    if (work.length > 0 || isEdited(items.base, items[keeper] as Shared)) {
      const texts = three((party) => setupText({ order: '', ...items[party] }, drafts[party]));
      const kept = [texts[keeper], ...work].join('\n');
      winner = referee.winner([kind.noun, id], {
        label,
        ...where,
        base: texts.base,
        [keeper]: kept,
      });
    }
    outcomes.set(id, winner ? { ...items, disk: items[winner], sheet: items[winner] } : items);
  }
  return outcomes;
}

/** Where the merge would leave two items with one name, the sheet's is numbered on both sides. */
export function keepNamesApart<Shared extends Item>(
  { kind, lists }: Pick<ItemMerge<Shared>, 'kind' | 'lists'>,
  outcomes: Outcomes<Shared>,
): void {
  const keyOf = (item: Shared): string => kind.fold(kind.nameOf(item));
  const listed = (side: MergeSide): Shared[] =>
    [...outcomes.values()].flatMap((each) => each[side] ?? []);
  const taken = new Set(mergeSides.flatMap(listed).map((each) => kind.nameOf(each)));
  const onDisk = (item: Shared): boolean =>
    lists.disk.some((each) => each.id === item.id && keyOf(each) === keyOf(item));
  for (const [id, outcome] of outcomes) {
    const { disk, sheet } = outcome;
    if (!sheet || onDisk(sheet)) continue;
    const clashes = (side: MergeSide): boolean => {
      const own = outcome[side];
      return (
        !!own &&
        keyOf(own) === keyOf(sheet) &&
        listed(side).some((each) => each.id !== id && keyOf(each) === keyOf(own))
      );
    };
    if (!mergeSides.some(clashes)) continue;
    const numbered = kind.numbered(sheet, taken);
    const follows = disk && keyOf(disk) === keyOf(sheet);
    outcomes.set(id, {
      ...outcome,
      sheet: numbered,
      disk: follows ? kind.numbered(disk, taken) : disk,
    });
    taken.add(kind.nameOf(numbered));
  }
}
