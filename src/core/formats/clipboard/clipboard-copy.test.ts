import fc from 'fast-check';
import Papa from 'papaparse';
import { expect, test } from 'vitest';
import { readOwnClipboard, writeClipboard } from './clipboard-copy';

const text = fc.string({
  unit: fc.constantFrom(...`="'+-@\t\n ,<ñ5`, '🐧', '\uFEFF'),
  maxLength: 6,
});
const block = fc.array(fc.array(text, { minLength: 2, maxLength: 2 }), {
  minLength: 1,
  maxLength: 4,
});

test('copy then paste keeps every cell, and no plain cell starts a formula', () => {
  const places = fc.subarray([0, 1]);
  const property = fc.property(block, places, fc.boolean(), (rows, computed, isWholeRows) => {
    const copied = writeClipboard({ rows, computed, isWholeRows });
    expect(readOwnClipboard(copied.text, copied.html)).toEqual({ rows, computed, isWholeRows });
    const { data } = Papa.parse<string[]>(copied.text, { delimiter: '\t', newline: '\n' });
    expect(data.flat().filter((cell) => /^[=+@]/.test(cell))).toEqual([]);
  });
  fc.assert(property, { seed: 7, numRuns: 500 });
});

test('a cell keeps its own CRs, and not those that Windows adds', () => {
  const copy = (rows) => writeClipboard({ rows, computed: [], isWholeRows: false });
  const own = copy([['a\r\nb'], ['c']]);
  expect(readOwnClipboard(own.text, own.html).rows).toEqual([['a\r\nb'], ['c']]);
  const { text, html } = copy([['a\nb'], ['c']]);
  expect(readOwnClipboard(text.replaceAll('\n', '\r\n'), html).rows).toEqual([['a\nb'], ['c']]);
});

test('no formula starts where a spreadsheet splits at commas or semicolons', () => {
  const { text } = writeClipboard({
    rows: [['a,=1+1', 'b; =2']],
    computed: [],
    isWholeRows: false,
  });
  expect(text).toBe('"a,=1+1"\t"b; =2"');
});
