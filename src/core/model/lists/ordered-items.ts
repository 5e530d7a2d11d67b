import type { Ordered } from '../dataset';
import { byOrder } from './order';

/** Up to this many edits, patching the last list is cheaper than looking up every item again. */
const mostPatches = 50;

/** After this many searches in vain, each further one unpacks a part, so that searching ends. */
const mostMisses = 50;

export type Places = readonly [ids: readonly string[], orders: readonly string[]];

/** Some items that are made only when one of them is needed. */
export interface Packed<Item> {
  readonly places: () => Places;
  readonly unpack: () => readonly Item[];
}

/** Items by id, with their order worked out only when it is asked for. */
export class OrderedItems<Item extends Ordered> {
  private readonly byId = new Map<string, Item>();
  private readonly packed: Packed<Item>[];
  /** Ids that no packed part has. */
  private readonly misses = new Set<string>();
  private sortedIds: string[] | undefined;
  private sortedItems: Item[] | undefined;
  /** The edits that `sortedItems` lacks, oldest first. */
  private patches: (readonly [previous: Item, next: Item])[] = [];

  constructor(items: readonly Item[], packed: readonly Packed<Item>[] = []) {
    for (const item of items) this.byId.set(item.id, item);
    this.packed = [...packed];
  }

  get isPacked(): boolean {
    return this.packed.length > 0;
  }

  get size(): number {
    return this.packed.reduce((size, part) => size + part.places()[0].length, this.byId.size);
  }

  get ids(): readonly string[] {
    return (this.sortedIds ??= (this.isPacked ? this.places() : this.items).map((item) => item.id));
  }

  get items(): readonly Item[] {
    while (this.isPacked) this.unpackPart();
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

  get(id: string): Item | undefined {
    const item = this.byId.get(id);
    if (item || !this.isPacked || this.misses.has(id)) return item;
    const at = this.packed.findIndex((part) => part.places()[0].includes(id));
    if (at >= 0) this.unpackPart(at);
    else if (this.misses.add(id).size > mostMisses) this.unpackPart();
    return this.byId.get(id);
  }

  unpackPart(at = 0): void {
    for (const item of this.packed.splice(at, 1)[0]?.unpack() ?? []) this.byId.set(item.id, item);
  }

  copy(): OrderedItems<Item> {
    const copy = new OrderedItems(this.items);
    copy.sortedItems = this.sortedItems;
    copy.sortedIds = this.sortedIds;
    return copy;
  }

  /** Returns what was there before. */
  put(id: string, item: Item | undefined): Item | undefined {
    const previous = this.get(id);
    if (item) this.byId.set(id, item);
    else this.byId.delete(id);
    const isInPlace = previous?.order === item?.order;
    if (!isInPlace) this.sortedIds = undefined;
    if (isInPlace && previous && item && this.patches.length < mostPatches)
      this.patches.push([previous, item]);
    else this.sortedItems = undefined;
    return previous;
  }

  private places(): Ordered[] {
    const all: Ordered[] = [...this.byId.values()];
    for (const part of this.packed) {
      const [ids, orders] = part.places();
      ids.forEach((id, at) => all.push({ id, order: orders[at] as string }));
    }
    return all.sort(byOrder);
  }
}
