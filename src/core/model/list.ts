import type { Sequence } from './sequence';

/** A sequence whose items can also be had by their place, from 0. An array is one. */
export interface List<Item> extends Sequence<Item> {
  at(place: number): Item | undefined;
}

/** Makes each item when it is asked for. */
export function listOf<Item>(length: number, itemAt: (place: number) => Item): List<Item> {
  return {
    length,
    at: (place) => (place < length ? itemAt(place) : undefined),
    *[Symbol.iterator]() {
      for (let place = 0; place < length; place++) yield itemAt(place);
    },
  };
}

// An array gives an array. Any other list gives a view, which holds none of its items.

export function mapped<Item, Other>(list: List<Item>, change: (item: Item) => Other): List<Other> {
  if (Array.isArray(list)) return (list as Item[]).map((item) => change(item));
  return listOf(list.length, (place) => change(list.at(place) as Item));
}

export function filtered<Item>(list: List<Item>, test: (item: Item) => unknown): List<Item> {
  if (Array.isArray(list)) return (list as Item[]).filter((item) => test(item));
  const places = new Uint32Array(list.length);
  let count = 0;
  for (let place = 0; place < list.length; place++)
    if (test(list.at(place) as Item)) places[count++] = place;
  if (count === list.length) return list;
  return listOf(count, (at) => list.at(places[at] as number) as Item);
}
