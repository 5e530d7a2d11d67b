import fc from 'fast-check';
import { expect, test } from 'vitest';
import { packCases, unpackCases } from './packed-cases';
import { packVerdicts, unpackVerdicts } from './packed-verdicts';
import { paginate } from '../pages';

// Halves of a surrogate pair, a byte-order mark and a NUL are what an encoding would lose.
const unit = fc.constantFrom('a', '"', '\n', '\0', 'é', '語', '\uFEFF', '\uD83D', '\uDE00');
const text = fc.string({ unit, maxLength: 3 });
const record = (fields, requiredKeys) => fc.record(fields, { requiredKeys, noNullPrototype: true });

test('cases come back as they were packed', () => {
  const fields = record({ output: record({ text, error: text }, ['text']), failureMode: text }, []);
  const testCase = record(
    {
      id: text,
      order: text,
      cells: record({ c1: text, c2: text, c3: text }, []),
      output: record({ text, error: text }, ['text']),
      ratings: fc
        .constantFrom('me', '__proto__')
        .map((rater) => ({ [rater]: { judged: 2 ** 52 } })),
      provenance: fc.oneof(
        record(
          { source: fc.constant('imported'), file: fc.constantFrom('a', ''), line: fc.nat(2) },
          ['source', 'file'],
        ),
        fc.constant({ source: 'typed' }),
      ),
      holdout: fc.boolean(),
      others: record({ v1: fields, v2: fields, v3: fields }, []),
    },
    ['id', 'order', 'cells'],
  );
  fc.assert(
    fc.property(fc.array(testCase), (cases) => {
      expect(unpackCases(structuredClone(packCases(cases)))).toStrictEqual(cases);
    }),
    { seed: 1, numRuns: 300 },
  );
});

test('an output that copies a cell is stored once', () => {
  const packed = packCases([
    { id: 'a', order: 'a0', cells: { c1: 'reply' }, output: { text: 'reply' } },
  ]);
  expect(packed.outlines).not.toContain('reply');
  expect(unpackCases(packed)[0].output).toEqual({ text: 'reply' });
});

test('a further variant that copies a column takes a few characters a case', () => {
  const ids = ['x', 'y', 'z'].map((letter) => letter.repeat(12));
  const cells = { c1: 'reply 1', c2: 'reply 2', c3: 'reply 3' };
  const others = Object.fromEntries(
    ids.map((id, at) => [id, { output: { text: `reply ${at + 1}` } }]),
  );
  const size = (more) => packCases([{ id: 'a', order: 'a0', cells, ...more }]).outlines.length;
  expect(size({ others }) - size({})).toBeLessThan(30);
});

test('every variant’s outputs count towards the size of a page', () => {
  const others = { v: { output: { text: 'x'.repeat(2_100_000) } } };
  const cases = ['a', 'b', 'c'].map((id) => ({ id, order: 'a0', cells: {}, others }));
  expect(paginate('d', cases).map((page) => page.cases.length)).toEqual([2, 1]);
});

test('verdicts come back as they were packed, and shared ones stay shared', () => {
  const pass = { status: 'pass', score: 1 / 3, reason: 'Близко \uD83D' };
  const batch = {
    criterionKey: 'k',
    caseIds: ['a', 'b"', 'c'],
    fingerprints: [2 ** 53 - 1, 0, 7],
    verdicts: [pass, { status: 'skip', reason: '' }, pass],
  };
  const unpacked = unpackVerdicts(structuredClone(packVerdicts(batch)));
  expect(unpacked).toStrictEqual(batch);
  expect(unpacked.verdicts[2]).toBe(unpacked.verdicts[0]);
});
