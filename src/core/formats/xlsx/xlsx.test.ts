import fc from 'fast-check';
import { expect, test } from 'vitest';
import { ImportProblem } from '../import-options';
import { gridOf, problemOf, read, readGrid, write } from '../testing/files';
import { rowsXml, workbook, workbookParts, zipOf } from '../testing/workbooks';
import { writeXlsx } from './write-xlsx';

const written = (file) =>
  Buffer.concat([
    ...writeXlsx({ criteria: [], verdictOf: () => undefined, viewer: 'me', ...file }),
  ]);

async function readCell(xml: string, book = {}) {
  return (await readGrid(workbook({ Hoja: rowsXml([['v'], [xml]]) }, book)))[1][0];
}

test.each([
  ['0.30000000000000004', 0, '0.3'],
  ['1.1000000000000001', 0, '1.1'],
  ['123456789012345', 0, '123456789012345'],
  ['9007199254740993', 0, '9007199254740993'],
  ['1E-7', 0, '0.0000001'],
  ['2.5', 2, '2.50'],
  ['3.14159', 2, '3.14159'],
  ['0.07', 9, '7%'],
  ['0.125', 9, '12.5%'],
  ['750', '00000', '00750'],
  ['1234.5', '"$"#,##0.00', '$1,234.50'],
  ['45322', 14, '2024-01-31'],
  ['45322', 'dd/mm/yyyy', '31/01/2024'],
  ['45322.395833333336', 22, '2024-01-31 09:30'],
  ['0.39583333333333331', 20, '9:30'],
  ['1.5', 46, '36:00:00'],
])('%s in the format %s reads as %s', async (stored, format, text) => {
  expect(await readCell(`<c s="1"><v>${stored}</v></c>`, { format })).toBe(text);
});

test.each([
  ['<c><f>1+1</f><v>2</v></c>', {}, '2'],
  ['<c t="str"><f>A1</f><v>sí</v></c>', {}, 'sí'],
  ['<c t="b"><v>1</v></c>', {}, 'TRUE'],
  ['<c s="1"><v>43860</v></c>', { format: 14, properties: 'date1904="1"' }, '2024-01-31'],
  [
    '<c t="s"><v>0</v></c>',
    { strings: '<si><r><t>東</t></r><r><t>京&#128039;</t></r><rPh><t>とう</t></rPh></si>' },
    '東京🐧',
  ],
])('%s reads by its stored value', async (xml, book, text) => {
  expect(await readCell(xml, book)).toBe(text);
});

test('a title, a cell with no header and a formula with no value are pointed out', async () => {
  const rows = [['Casos de junio'], [], ['q', 'a'], ['uno', '<c><f>1+1</f></c>', 'suelto']];
  const file = await read(workbook({ Hoja: rowsXml(rows) }));
  expect(gridOf(file)).toEqual([
    ['q', 'a', 'column_1'],
    ['uno', '', 'suelto'],
  ]);
  expect(file.notices.join()).toMatch(/no stored value.*B4.*row 3 as the header/);
});

test('the first sheet with cases is read, and another can be chosen', async () => {
  const bytes = workbook({ Vacía: '', Uno: rowsXml([['q'], ['1']]), Año: rowsXml([['q'], ['2']]) });
  expect((await read(bytes)).notices).toEqual([
    'Read the sheet "Uno", and left out "Vacía", "Año".',
  ]);
  for (const sheet of ['año', '3'])
    expect(await readGrid(bytes, 'a.xlsx', { sheet })).toEqual([['q'], ['2']]);
  const { message, remedies } = await problemOf(read(bytes, 'a.xlsx', { sheet: 'Dos' }));
  expect(message).toMatch(/no sheet "Dos"/);
  expect(remedies.map(({ options }) => options.sheet)).toEqual(['Vacía', 'Uno', 'Año']);
});

const oldContainer = Buffer.from('d0cf11e0a1b11ae1', 'hex');

test.each([
  [oldContainer, /old Excel workbook/],
  [Buffer.concat([oldContainer, Buffer.from('EncryptedPackage', 'utf16le')]), /encrypted/],
  [zipOf({ 'content.xml': '' }), /\.ods/],
  [zipOf({ 'a.csv': '' }), /holds no Excel workbook/],
  [workbook({ Hoja: '' }), /is empty/],
  [workbook({ Hoja: '' }).slice(0, 200), /damaged/],
])('what is not a readable workbook is named: %#', async (bytes, message) => {
  await expect(read(bytes, 'a.xlsx')).rejects.toThrow(message);
});

test('a cell that Excel cannot hold is refused by name', async () => {
  const longest = 'x'.repeat(32_767);
  expect((await readGrid(written(await read(`q\n${longest}`))))[1]).toEqual([longest]);
  const file = await read(`q,nota\n1,2\n3,${longest}x`);
  expect(() => written(file)).toThrow('Case 2 has 32,768 characters in nota');
});

test('export then import keeps every cell, id and system column', async () => {
  const awkward = [
    '_x0041_',
    '_x0041',
    '_',
    '\r',
    '\n',
    '\0',
    '\x1f',
    '\ud800',
    '\uffff',
    '\ufeff',
    ' ',
    '=',
    "'",
    '<&>',
    '🐧',
    '__proto__',
  ];
  const text = fc.string({
    unit: fc.oneof(fc.constantFrom(...awkward), fc.string({ unit: 'binary', maxLength: 2 })),
  });
  const row = fc.record({
    q: text,
    a: text,
    case_split: fc.constantFrom('dev', 'holdout'),
    failure_mode: fc.constantFrom('', '=tono'),
  });
  const property = fc.asyncProperty(fc.array(row, { minLength: 1 }), async (rows) => {
    const file = await read(JSON.stringify(rows), 'a.json');
    expect(write('jsonl', await read(written(file), 'b.xlsx'))).toBe(write('jsonl', file));
  });
  await fc.assert(property, { seed: 7, numRuns: 150 });
}, 60_000);

test('a mangled workbook gives rows or a named problem', async () => {
  const rows = rowsXml([
    ['q', 'n'],
    ['<c r="A2" t="s"><v>0</v></c>', '<c r="B2" s="1"><v>45322</v></c>'],
  ]);
  const parts = workbookParts(
    { Hoja: rows },
    { format: 'dd/mm/yyyy', strings: '<si><t>sí</t></si>' },
  );
  const changes = fc.array(fc.tuple(fc.nat(), fc.nat(255)), { minLength: 1, maxLength: 4 });
  const property = fc.asyncProperty(fc.constantFrom(0, 1), changes, async (level, edits) => {
    const bytes = zipOf(parts, level as 0 | 1);
    for (const [at, byte] of edits) bytes[at % bytes.length] = byte;
    await read(bytes, 'a.xlsx').then(
      (file) => expect(file.columns.length).toBeGreaterThan(0),
      (error) => expect(error).toBeInstanceOf(ImportProblem),
    );
  });
  await fc.assert(property, { seed: 7, numRuns: 1000 });
}, 60_000);
