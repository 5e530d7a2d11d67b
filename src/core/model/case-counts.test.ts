import fc from 'fast-check';
import { expect, test } from 'vitest';
import { CaseCounts } from './case-counts';
import type { Case } from './dataset';

const pool = ['a', 'a', 'b', 'ab', ''].map((id) => ({ id }) as Case);

test('counts are those of the last list, whatever was counted or left half done before', () => {
  const round = fc.tuple(fc.array(fc.constantFrom(...pool)), fc.boolean());
  fc.assert(
    fc.property(fc.array(round), (rounds) => {
      const counts = new CaseCounts(({ id }) => id.split(''));
      for (const [cases, isDropped] of rounds) {
        if (isDropped) {
          counts.counting(cases).next();
          continue;
        }
        counts.count(cases);
        for (const label of ['a', 'b'])
          expect(counts.of(label)).toBe(cases.filter(({ id }) => id.includes(label)).length);
        expect([...counts.counting([...cases])]).toEqual([]);
      }
    }),
  );
});
