import { expect, test } from 'vitest';
import { readClipboard } from './clipboard';

const paragraph =
  'El paquete llegó abierto y faltaba el cargador, así\nque pido que me lo envíen de nuevo cuanto antes, por\nfavor.';

test.each([
  ['one final line end is dropped', 'x\r\ny\r\n', [['x'], ['y']]],
  ['blank rows stay', '\r\nx\r\n\r\n', [[''], ['x'], ['']]],
  [
    'stray quotes are text',
    '"Vale" dijo ella\t1\r\n27" 🖥\t2\r\n',
    [
      ['"Vale" dijo ella', '1'],
      ['27" 🖥', '2'],
    ],
  ],
  [
    'a quoted cell holds tabs and line ends',
    '"paso 1\n\tpaso 2"\tok\r\n',
    [['paso 1\n\tpaso 2', 'ok']],
  ],
  ['quotes that nothing called for are text', '"Hola"\t1', [['"Hola"', '1']]],
  ['a line with a comma is one cell', 'Hola, ¿qué tal?', [['Hola, ¿qué tal?']]],
  ['lines of prose are not CSV', 'Hola, Ebro\nAdiós, Tajo', [['Hola, Ebro'], ['Adiós, Tajo']]],
  ['amounts are not CSV', '1,200\n$3,400.50\n2,5', [['1,200'], ['$3,400.50'], ['2,5']]],
  ['a wrapped paragraph is one cell', paragraph, [[paragraph]]],
  ['paragraphs are one cell', 'Hola.\n\nGracias.', [['Hola.\n\nGracias.']]],
  [
    'a list of questions is a column',
    '¿Dónde está?\n¿Cuándo llega?',
    [['¿Dónde está?'], ['¿Cuándo llega?']],
  ],
  ['pretty JSON is one cell', '{\n\t"a": 1,\n\t"b": 2\n}', [['{\n\t"a": 1,\n\t"b": 2\n}']]],
  [
    'JSON lines are a column',
    '{"a":1,"b":2}\n{"a":3,"b":4}',
    [['{"a":1,"b":2}'], ['{"a":3,"b":4}']],
  ],
  [
    'CSV',
    'q,a\nsol,luz\nmar,sal',
    [
      ['q', 'a'],
      ['sol', 'luz'],
      ['mar', 'sal'],
    ],
  ],
  [
    'CSV with quotes',
    'q,a\n"sol, luna","di ""sí"""',
    [
      ['q', 'a'],
      ['sol, luna', 'di "sí"'],
    ],
  ],
  [
    'CSV with semicolons',
    'caso;nota\nrojo, azul;1,5',
    [
      ['caso', 'nota'],
      ['rojo, azul', '1,5'],
    ],
  ],
  [
    'Markdown',
    '| a | b |\n|:--:|--|\n| x \\| y | 1<br>2 |\n',
    [
      ['a', 'b'],
      ['x | y', '1\n2'],
    ],
  ],
])('%s', (_, text, rows) => {
  expect(readClipboard(text).rows).toEqual(rows);
});

test('the HTML table settles whether quotes are text', () => {
  const text = '"uno\t1\ndos"\t2';
  const table = [
    ['"uno', '1'],
    ['dos"', '2'],
  ];
  expect(readClipboard(text).rows).toEqual([['uno\t1\ndos', '2']]);
  expect(readClipboard(text, () => table).rows).toEqual(table);
});

test('a column copied from a spreadsheet is never split at its commas', () => {
  expect(readClipboard('a,b\nc,d\n', () => [['a,b'], ['c,d']]).rows).toEqual([['a,b'], ['c,d']]);
});
