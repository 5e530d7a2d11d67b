import fc from 'fast-check';
import { expect, test } from 'vitest';
import { drawFrom, rankCase } from './stratified-draw';

const stratifiedDraw = (cases, draw) =>
  drawFrom(
    cases.map((each) => rankCase(each, draw)),
    draw,
  );

const casesOf = (kinds: string[]) =>
  kinds.map((kind, at) => ({ id: `c${at}`, cells: { kind, text: `question ${at}` } }));

test('every stratum gives its share, whatever the order of the cases', () => {
  const kinds = fc.array(fc.constantFrom('a', 'b', 'b', 'ç', ''), {
    minLength: 1,
    maxLength: 200,
    size: 'max',
  });
  fc.assert(
    fc.property(kinds, fc.integer({ min: 1, max: 99 }), fc.string(), (all, percent, seed) => {
      const cases = casesOf(all);
      const draw = { share: percent / 100, seed, columns: ['kind'] };
      const drawn = stratifiedDraw(cases, draw);
      expect(drawn.size).toBe(Math.round(cases.length * draw.share));
      expect(stratifiedDraw(cases.toReversed(), draw)).toEqual(drawn);
      for (const kind of new Set(all)) {
        const stratum = cases.filter(({ cells }) => cells.kind === kind);
        const due = (stratum.length * drawn.size) / cases.length;
        expect(Math.abs(stratum.filter(({ id }) => drawn.has(id)).length - due)).toBeLessThan(1);
      }
    }),
    { seed: 1 },
  );
});

test('over many seeds, every case is drawn about as often', () => {
  const cases = casesOf([...'aaaaaaaaaaaaaaaabbbc']);
  const draws = Array.from({ length: 1000 }, (_, seed) =>
    stratifiedDraw(cases, { share: 0.2, seed: String(seed), columns: ['kind'] }),
  );
  for (const { id } of cases)
    expect(Math.abs(draws.filter((drawn) => drawn.has(id)).length - 200)).toBeLessThan(50);
});
