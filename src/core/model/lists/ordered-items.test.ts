import fc from 'fast-check';
import { expect, test } from 'vitest';
import { byOrder } from './order';
import { OrderedItems } from './ordered-items';

test('the lists follow any edits, and a list handed out never changes', () => {
  const put = fc.record({
    id: fc.constantFrom('x', 'y', 'z'),
    order: fc.constantFrom('a0', 'a0', 'a0', 'a1', undefined),
    times: fc.constantFrom(1, 1, 2, 60),
  });
  fc.assert(
    fc.property(fc.array(fc.array(put, { maxLength: 3 })), (rounds) => {
      const list = new OrderedItems([]);
      let version = 0;
      for (const puts of rounds) {
        const [earlier, copy] = [list.items, [...list.items]];
        for (const { id, order, times } of puts) {
          for (let time = 0; time < times; time++)
            list.put(id, order && { id, order, version: version++ });
        }
        const wanted = ['x', 'y', 'z'].flatMap((id) => list.get(id) ?? []).sort(byOrder);
        expect(list.ids).toEqual(wanted.map(({ id }) => id));
        expect(list.items).toEqual(wanted);
        expect(earlier).toEqual(copy);
      }
    }),
    { seed: 1, numRuns: 200 },
  );
});

const packedPart = (items, onUnpack = () => {}) => ({
  places: () => [items.map(({ id }) => id), items.map(({ order }) => order)],
  unpack: () => (onUnpack(), items),
});

test('packed items read and change as if they were not packed', () => {
  const order = fc.constantFrom('a0', 'a1', 'a2');
  const id = fc.constantFrom(...'012345n');
  const step = fc.record({ id, order: fc.option(order, { nil: undefined }), isRead: fc.boolean() });
  fc.assert(
    fc.property(
      fc.array(order, { minLength: 6, maxLength: 6 }),
      fc.array(step),
      (orders, steps) => {
        const items = orders.map((order, at) => ({ id: String(at), order }));
        const parts = [1, 3, 5].map((at) => packedPart(items.slice(at, at + 2)));
        const [list, plain] = [new OrderedItems(items.slice(0, 1), parts), new OrderedItems(items)];
        for (const { id, order, isRead } of steps) {
          const act = (on) =>
            isRead ? on.get(id) : on.put(id, order && { id, order, isNew: true });
          expect([act(list), list.ids, list.size]).toEqual([act(plain), plain.ids, plain.size]);
        }
        expect(list.items).toEqual(plain.items);
      },
    ),
    { seed: 1, numRuns: 200 },
  );
});

test('only the part that is asked for is unpacked', () => {
  const unpacked = [];
  const parts = [...'xyz'].map((id) => packedPart([{ id, order: id }], () => unpacked.push(id)));
  const list = new OrderedItems([], parts);
  expect([list.ids, list.size, list.get('none')]).toEqual([['x', 'y', 'z'], 3, undefined]);
  expect(list.get('y')).toEqual({ id: 'y', order: 'y' });
  expect(unpacked).toEqual(['y']);
});
