import { isHeld, type Sequence } from './sequence';

/** A sequence whose items can also be had by their place, from 0. An array is one. */
export interface List<Item> extends Sequence<Item> {
  at(place: number): Item | undefined;
}

function isList<Item>(list: Sequence<Item>): list is List<Item> {
  return 'at' in list;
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

type Make<Item, Made> = (item: Item, place: number) => Made;

export function mapped<Item, Made>(list: List<Item>, make: Make<Item, Made>): List<Made>;
export function mapped<Item, Made>(list: Sequence<Item>, make: Make<Item, Made>): Sequence<Made>;
export function mapped<Item, Made>(list: Sequence<Item>, make: Make<Item, Made>): Sequence<Made> {
  if (isHeld(list)) return list.map(make);
  if (isList(list)) return listOf(list.length, (place) => make(list.at(place) as Item, place));
  return {
    length: list.length,
    *[Symbol.iterator]() {
      let place = 0;
      for (const item of list) yield make(item, place++);
    },
  };
}

export function filtered<Item>(list: List<Item>, test: (item: Item) => unknown): List<Item> {
  if (isHeld(list)) return list.filter((item) => test(item));
  const places = new Uint32Array(list.length);
  let count = 0;
  for (let place = 0; place < list.length; place++)
    if (test(list.at(place) as Item)) places[count++] = place;
  if (count === list.length) return list;
  return listOf(count, (at) => list.at(places[at] as number) as Item);
}
