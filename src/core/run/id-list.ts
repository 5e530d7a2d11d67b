import type { CaseId } from '#core/model/dataset';
import { fingerprint } from '#core/model/fingerprint';
import { listOf, type List } from '#core/model/lists/list';

const pageSize = 1024;

interface Page {
  readonly text: string;
  readonly ends: Uint32Array;
}

/** Ids in their order, in little more room than their letters. A `Map` of a million takes 90 MB. */
export class IdList {
  length = 0;
  private readonly pages: Page[] = [];
  private open: CaseId[] = [];
  /** A hash table of places, each plus one. It is filled when it is first asked. */
  private slots = new Uint32Array(0);
  private hashed = 0;

  /** `like` is a list that probably has the same ids, whose pages are then shared. */
  constructor(private readonly like?: IdList) {}

  push(id: CaseId): void {
    this.length++;
    if (this.open.push(id) < pageSize) return;
    let end = 0;
    const ends = Uint32Array.from(this.open, ({ length }) => (end += length));
    // Ids cut from a text that is not Latin take two bytes a letter, until they are parsed anew.
    const text = JSON.parse(JSON.stringify(this.open.join(''))) as string;
    const twin = this.like?.pages[this.pages.length];
    this.pages.push({ text: twin?.text === text ? twin.text : text, ends });
    this.open = [];
  }

  at(place: number): CaseId {
    const page = this.pages[Math.floor(place / pageSize)];
    const at = place % pageSize;
    if (!page) return this.open[at] as CaseId;
    return page.text.slice(at === 0 ? 0 : page.ends[at - 1], page.ends[at]);
  }

  /** Of an id that comes twice, the later place. */
  placeOf(id: CaseId): number | undefined {
    if (this.slots.length <= 2 * this.length) {
      this.slots = new Uint32Array(2 ** Math.ceil(Math.log2(2 * this.length + 1)));
      this.hashed = 0;
    }
    while (this.hashed < this.length) this.slots[this.slotOf(this.at(this.hashed))] = ++this.hashed;
    const found = this.slots[this.slotOf(id)] as number;
    return found === 0 ? undefined : found - 1;
  }

  has(id: CaseId): boolean {
    return this.placeOf(id) !== undefined;
  }

  /** The slot that has the id, or the free one that it would take. */
  private slotOf(id: CaseId): number {
    const mask = this.slots.length - 1;
    for (let slot = fingerprint(id) & mask; ; slot = (slot + 1) & mask) {
      const found = this.slots[slot] as number;
      if (found === 0 || this.at(found - 1) === id) return slot;
    }
  }
}

export interface Indexed<Item> extends List<Item> {
  readonly ids: IdList;
}

/** The list with its ids, unless it has them already. */
export function indexed<Item extends { readonly id: CaseId }>(list: List<Item>): Indexed<Item> {
  if ('ids' in list) return list as Indexed<Item>;
  const ids = new IdList();
  for (const { id } of list) ids.push(id);
  const view = listOf(list.length, (place) => list.at(place) as Item);
  return Object.assign(view, { ids });
}

export interface CaseSet extends Iterable<CaseId> {
  readonly size: number;
  has(id: CaseId): boolean;
}

/** Some of a list's ids, in the order of their adding, at five bytes each. */
export class IdSubset implements CaseSet {
  size = 0;
  private readonly isIn: Uint8Array;
  private readonly places: Uint32Array;

  constructor(private readonly ids: IdList) {
    this.isIn = new Uint8Array(ids.length);
    this.places = new Uint32Array(ids.length);
  }

  add(place: number): void {
    if (this.isIn[place]) return;
    this.isIn[place] = 1;
    this.places[this.size++] = place;
  }

  addAll({ places, size }: IdSubset): void {
    for (const place of places.subarray(0, size)) this.add(place);
  }

  has(id: CaseId): boolean {
    return this.size > 0 && this.isIn[this.ids.placeOf(id) ?? this.ids.length] === 1;
  }

  *[Symbol.iterator](): Generator<CaseId> {
    for (const place of this.places.subarray(0, this.size)) yield this.ids.at(place);
  }
}
