import type { Ordered } from '#core/model/ids';
import { byOrder, ordersBetween } from '#core/model/lists/order';

/** The longest run of items, not always adjacent, in which each precedes the next. */
export function longestRun<Item>(
  items: readonly Item[],
  precedes: (a: Item, b: Item) => boolean,
): Item[] {
  interface Link {
    readonly item: Item;
    readonly previous?: Link;
  }
  const ends: Link[] = [];
  for (const item of items) {
    let [low, high] = [0, ends.length];
    while (low < high) {
      // The last is tried first, since most lists are in order.
      const middle = high === ends.length ? high - 1 : (low + high) >> 1;
      if (precedes((ends[middle] as Link).item, item)) low = middle + 1;
      else high = middle;
    }
    ends[low] = { item, previous: ends[low - 1] };
  }
  const run: Item[] = [];
  for (let link = ends.at(-1); link; link = link.previous) run.push(link.item);
  return run.reverse();
}

type OrderOf = (id: string) => string | undefined;

/**
 * Order keys for a file's list. The base's stay wherever they are still in order, so that only
 * what was moved counts as moved. Between them the sheet's stay, and the rest are new.
 */
export function ordersFor(ids: readonly string[], inBase: OrderOf, inSheet: OrderOf): string[] {
  const isBefore = (a?: Ordered, b?: Ordered): boolean => !a || !b || byOrder(a, b) < 0;
  const placed = new Array<Ordered | undefined>(ids.length).fill(undefined);
  const eachGap = (
    fill: (start: number, end: number, previous?: Ordered, next?: Ordered) => void,
  ): void => {
    for (let start = 0; start < ids.length; start++) {
      if (placed[start]) continue;
      let end = start;
      while (end < ids.length && !placed[end]) end++;
      fill(start, end, placed[start - 1], placed[end]);
      start = end;
    }
  };
  for (const orderOf of [inBase, inSheet]) {
    eachGap((start, end, previous, next) => {
      const fitting: (Ordered & { at: number })[] = [];
      for (let at = start; at < end; at++) {
        const id = ids[at] as string;
        const order = orderOf(id);
        const item = order === undefined ? undefined : { id, order, at };
        if (item && isBefore(previous, item) && isBefore(item, next)) fitting.push(item);
      }
      for (const item of longestRun(fitting, isBefore)) placed[item.at] = item;
    });
  }
  // Nothing fits between two that are tied, so those after the gap give up their key.
  eachGap((start, end, previous) => {
    for (
      let at = end;
      previous && at < ids.length && (placed[at] ?? previous).order === previous.order;
      at++
    )
      placed[at] = undefined;
  });
  eachGap((start, end, previous, next) => {
    ordersBetween(previous, next, end - start).forEach(
      (order, at) => (placed[start + at] = { id: '', order }),
    );
  });
  return placed.map((each) => (each as Ordered).order);
}
