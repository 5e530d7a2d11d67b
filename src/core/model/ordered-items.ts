import type { Ordered } from './dataset';
import { byOrder } from './order';

/** Up to this many edits, patching the last list is cheaper than looking up every item again. */
const mostPatches = 50;

/** Items by id, with their order worked out only when it is asked for. */
export class OrderedItems<Item extends Ordered> {
  readonly byId = new Map<string, Item>();
  private sortedIds: string[] | undefined;
  private sortedItems: Item[] | undefined;
  /** The edits that `sortedItems` lacks, oldest first. */
  private patches: (readonly [previous: Item, next: Item])[] = [];

  constructor(items: readonly Item[]) {
    for (const item of items) this.byId.set(item.id, item);
  }

  get ids(): readonly string[] {
    return (this.sortedIds ??= this.items.map((item) => item.id));
  }

  get items(): readonly Item[] {
    if (this.sortedItems && this.patches.length > 0) {
      const patched = this.sortedItems.slice();
      for (const [previous, next] of this.patches) patched[patched.indexOf(previous)] = next;
      this.sortedItems = patched;
    }
    this.patches = [];
    return (this.sortedItems ??=
      this.sortedIds?.map((id) => this.byId.get(id) as Item) ??
      [...this.byId.values()].sort(byOrder));
  }

  copy(): OrderedItems<Item> {
    const copy = new OrderedItems(this.items);
    copy.sortedItems = this.sortedItems;
    copy.sortedIds = this.sortedIds;
    return copy;
  }

  /** Returns what was there before. */
  put(id: string, item: Item | undefined): Item | undefined {
    const previous = this.byId.get(id);
    if (item) this.byId.set(id, item);
    else this.byId.delete(id);
    const isInPlace = previous?.order === item?.order;
    if (!isInPlace) this.sortedIds = undefined;
    if (isInPlace && previous && item && this.patches.length < mostPatches)
      this.patches.push([previous, item]);
    else this.sortedItems = undefined;
    return previous;
  }
}
