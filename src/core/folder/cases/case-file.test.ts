import { gzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { gridOf, problemOf, read, write } from '#core/formats/testing/files';
import { withStableIds } from '#core/suite/case-identity';
import { openCaseFile } from './case-file';
import { convertedCases } from './convert';
import { linkedFile, sharedOf } from './testing/linked-file';

const open = (text, name, options = {}) =>
  openCaseFile(typeof text === 'string' ? new TextEncoder().encode(text) : text, name, options);
const saved = async (text, name, edit) => edit(await linkedFile(text, name)).save();

describe('an edited cell changes only its value', () => {
  test.each([
    ['{"v":"a"}\n{"w":null}', 'b', '{"v":"b"}\n{"w":null}'],
    ['{"q": "a",  "v": 1.50}', '2.50', '{"q": "a",  "v": 2.50}'],
    ['{"v":1,"q":"a"}', 'uno', '{"v":"uno","q":"a"}'],
    ['{"v":1,"q":"a"}', '', '{"v":null,"q":"a"}'],
    ['{"v":"42"}\n{"v":7}', '43', '{"v":"43"}\n{"v":7}'],
    ['{"v":null,"q":"a"}\n{"v":7}', '8', '{"v":8,"q":"a"}\n{"v":7}'],
    ['{"v":"a"}\n{"v":"b"}', '8', '{"v":"8"}\n{"v":"b"}'],
    ['{"v": "a"}\r\n{"v": "\\u00f1"}', 'é😀', '{"v": "\\u00e9\\ud83d\\ude00"}\r\n{"v": "\\u00f1"}'],
    ['\uFEFF{"v":"ñ"}\n\n', 'é', '\uFEFF{"v":"é"}\n\n'],
    ['{"v":"a\\/b"}', 'c/d', '{"v":"c\\/d"}'],
    ['{"v": {"a": 1.0, "b": 2}}', '{"a":1.0,"b":[3,4]}', '{"v": {"a": 1.0, "b": [3, 4]}}'],
    [
      '{"q": "a", "z": 1}\n{"q": "b", "v": "c"}',
      'd',
      '{"q": "a", "z": 1, "v": "d"}\n{"q": "b", "v": "c"}',
    ],
    [
      '{"item":{"v":"a"},"evaluations":{"x":1.0}}',
      'b',
      '{"item":{"v":"b"},"evaluations":{"x":1.0}}',
    ],
  ])('%s with %s', async (text, cell, expected) => {
    expect(await saved(text, 'a.jsonl', (file) => file.set(0, 'v', cell))).toBe(expected);
  });

  test.each([
    ['q,v\r\n"a" , b \r\n', 'c, "d"', 'q,v\r\n"a" ,"c, ""d"""\r\n'],
    ['"q";"v"\n"a";"b"', 'c', '"q";"v"\n"a";"c"'],
    ['q,v\na,"b, c"\nd,e\n', 'b', 'q,v\na,b\nd,e\n'],
    ['q\tv\na\tb\n', 'say "c", d', 'q\tv\na\tsay "c", d\n'],
    ['q, v\na, b\n', 'c', 'q, v\na, c\n'],
    ['v,case_id,case_provenance\na,1,typed\n', '=b', "v,case_id,case_provenance\n'=b,1,typed\n"],
  ])('%j with %s', async (text, cell, expected) => {
    expect(await saved(text, 'a.csv', (file) => file.set(0, 'v', cell))).toBe(expected);
  });

  test('nested JSON keeps its indentation', async () => {
    const indented = (tags) => `${JSON.stringify([{ q: 'a', meta: { tags, n: 1 } }], null, 4)}\n`;
    const file = await linkedFile(indented(['x']), 'a.json');
    expect(await file.set(0, 'meta', '{"tags":["x","y"],"n":1}').save()).toBe(indented(['x', 'y']));
  });

  test('the splice counts bytes', async () => {
    const file = await linkedFile('\uFEFF{"q":"ñ😀"}\n{"q":"é😀"}\n');
    await file.set(1, 'q', 'é😁').save();
    expect(file.splices).toEqual([{ start: 26, end: 30, text: '😁' }]);
  });

  test('what reading would change comes back', async () => {
    const file = await linkedFile('q,v\na,b\nc,d\n', 'a.csv');
    await file.set(0, 'v', ' e ').set(1, 'q', '').set(1, 'v', '').save();
    expect(file.readBack).toMatchObject([
      { to: 'cell', before: ' e ', after: 'e' },
      { to: 'case' },
    ]);
  });
});

describe('cases', () => {
  test.each([
    ['a.jsonl', '{"q": "a", "n": 1}', '{"q": "a", "n": 1}\n{"q": "b", "n": 2}'],
    ['a.json', '[{"q":"a","n":1}]', '[{"q":"a","n":1},{"q":"b","n":2}]'],
    [
      'a.json',
      ...[[1], [1, 2]].map((all) =>
        JSON.stringify(
          all.map((n) => ({ q: ' ab'[n], n })),
          null,
          2,
        ),
      ),
    ],
    ['a.csv', '"q","n"\r\n"a",1\r\n,\r\n', '"q","n"\r\n"a",1\r\n"b",2\r\n,\r\n'],
  ])(
    'a new one is written as its neighbour in %s is, and leaves no trace',
    async (name, text, expected) => {
      const file = await linkedFile(text, name);
      expect(await file.add(1, { q: 'b', n: '2' }).save()).toBe(expected);
      expect(await file.remove(1).save()).toBe(text);
    },
  );

  test('they move, and blank lines stay', async () => {
    const file = await linkedFile('{"q":1}\n{"q":2}\n\n{"q":3}\n{"q":4}');
    expect(await file.move(3, 0).save()).toBe('{"q":4}\n{"q":1}\n{"q":2}\n\n{"q":3}');
    expect(await file.remove(2).save()).toBe('{"q":4}\n{"q":1}\n\n{"q":3}');
  });

  test.each(['jsonl', 'golden', 'csv'])(
    'in our %s, a new one has its id and nothing of its neighbour’s',
    async (format) => {
      const { columns, cases } = await read('q\nuno');
      const rated = {
        ...cases[0],
        id: 'old',
        output: { text: 'salida' },
        mustPass: true,
        ratings: { me: { value: 'bad', feedback: 'mal', judged: 1 } },
      };
      const name = `a.${format.replace('golden', 'json')}`;
      const file = await linkedFile(write(format, { columns, cases: [rated] }), name);
      await file.add(1, { q: 'dos' }).save();
      const [old, added] = file.imported.cases;
      expect(old.ratings.me.feedback).toBe('mal');
      expect(added).toEqual({
        id: 'new1',
        order: added.order,
        cells: { c1: 'dos' },
        provenance: { source: 'typed' },
      });
    },
  );

  test('the outline of one of our exports outlives the case that held it', async () => {
    const outline = JSON.stringify({
      variants: [{ id: 'first', name: 'A' }],
      main: 'first',
      questions: [],
    });
    const line = (id, more) =>
      JSON.stringify({ item: { q: id, case_id: id, case_provenance: 'typed', ...more } });
    const stated = { 'goldsheet.outline': outline };
    const file = await linkedFile(`${line('a', stated)}\n${line('b')}`);
    expect(await file.remove(0).save()).toBe(line('b', stated));
  });

  test('holdout and must-pass are added when needed, in the file’s own words', async () => {
    const json = await linkedFile('{"q": "a"}\n{"q": "b"}\n');
    expect(await json.flag(1, 'holdout', true).flag(1, 'mustPass', true).save()).toBe(
      '{"q": "a"}\n{"q": "b", "case_split": "holdout", "case_must_pass": true}\n',
    );
    expect(await json.flag(1, 'holdout').flag(1, 'mustPass').save()).toBe(
      '{"q": "a"}\n{"q": "b"}\n',
    );
    const csv = await linkedFile('q,case_must_pass\na,sí\nb,no\n', 'a.csv');
    expect(
      await csv.flag(0, 'mustPass').flag(1, 'mustPass', true).flag(0, 'holdout', true).save(),
    ).toBe('q,case_must_pass,case_split\na,no,holdout\nb,sí,\n');
  });

  test('the last one cannot go, and a refusal changes nothing', async () => {
    const file = await linkedFile('{"q":"a"}\n');
    await expect(file.remove(0).save()).rejects.toThrow('cannot be empty');
    expect(await file.add(0, { q: 'b' }).save()).toBe('{"q":"b"}\n');
  });
});

describe('ids', () => {
  const withIds = () => linkedFile('id,q\n1,a\n2,b\n', 'a.csv', { ids: 'id' });

  test('a new case with no id of its own gets the sheet’s', async () => {
    const file = await withIds();
    file.add(2, { q: 'c' }).add(0, { id: '2', q: 'd' }).add(0, { id: '3', q: 'e' });
    expect(await file.save()).toBe('id,q\n3,e\nnew2,d\n1,a\n2,b\nnew1,c\n');
    expect(file.readBack.map(({ after }) => after)).toEqual(['new1', 'new2']);
  });

  test.each([
    [(file) => file.set(0, 'id', ' 2'), 'Two cases have the id "2"'],
    [(file) => file.set(0, 'id', ''), 'empty id'],
    [(file) => file.rename('id', 'key'), 'deleted or renamed'],
  ])('an edit that would change every id is refused', async (edit, message) => {
    await expect(edit(await withIds()).save()).rejects.toThrow(message);
  });

  test('cases may swap them, and take one that was given up', async () => {
    const file = await withIds();
    await file.set(0, 'id', '2').set(1, 'id', '7').save();
    expect(await file.set(1, 'id', '1').save()).toBe('id,q\n2,a\n1,b\n');
    await expect(file.set(1, 'id', '2').save()).rejects.toThrow('Two cases');
  });

  test.each([
    ['a.csv', 'q\na, b\nc\nd\n', 'q,case_id\n"a, b",c0\nc,c1\nd,c2\n'],
    [
      'a.jsonl',
      '{"q": "a"}\n{}\n{"q": "b"}',
      '{"q": "a", "case_id": "c0"}\n{}\n{"q": "b", "case_id": "c1"}',
    ],
    [
      'a.json',
      '[{"input":"a","custom_column_key_values":null}]',
      '[{"input":"a","custom_column_key_values":{"case_id":"c0"}}]',
    ],
  ])('they are added to every record of %s', async (name, text, expected) => {
    const file = await linkedFile(text, name);
    const ids = new Map(file.draft.caseIds.map((id, at) => [id, `c${at}`]));
    expect(await file.take(file.writer.addIds(ids))).toBe(expected);
    expect(file.imported.cases.map(({ id }) => id)).toEqual([...ids.values()]);
  });
});

describe('columns', () => {
  test('in JSON', async () => {
    const file = await linkedFile('{"Año": 1, "q": "a"}\n{"Año": 2, "q": "b"}\n');
    expect(await file.rename('q', 'Pregunta').addColumn('nota').save()).toBe(
      '{"Año": 1, "Pregunta": "a", "nota": ""}\n{"Año": 2, "Pregunta": "b"}\n',
    );
    file.removeColumn('nota').addColumn('tag').set(1, 'tag', 'x');
    expect(
      await file
        .addColumn('docs', { retrieval: { dynamic: true } })
        .set(0, 'docs', 'y')
        .save(),
    ).toBe('{"Año": 1, "Pregunta": "a"}\n{"Año": 2, "Pregunta": "b", "tag": "x"}\n');
    expect(await file.remove(1).save()).toBe('{"Año": 1, "Pregunta": "a", "tag": ""}\n');
  });

  test('in CSV, under a title', async () => {
    const title = 'Casos de soporte;;\n\n';
    const file = await linkedFile(`${title}Año;q;x\n1;a;b\n2;c;d\n`, 'a.csv');
    expect(await file.rename('q', 'Más').removeColumn('x').addColumn('y').save()).toBe(
      `${title}Año;Más;y\n1;a;\n2;c;\n`,
    );
  });

  test('two may swap names', async () => {
    const file = await linkedFile('{"a":1,"b":2}');
    expect(await file.rename('a', 'c').rename('b', 'a').rename('c', 'b').save()).toBe(
      '{"b":1,"a":2}',
    );
  });

  test('a name that would make it another tool’s file is refused', async () => {
    const file = await linkedFile('{"input":"a","expected":"b"}');
    await expect(file.rename('expected', 'ideal').save()).rejects.toThrow('read in another way');
  });

  test('DeepEval’s fields keep their types, and other columns are custom ones', async () => {
    const golden = (context, custom) =>
      JSON.stringify({
        input: 'a',
        actual_output: null,
        expected_output: null,
        retrieval_context: null,
        context,
        source_file: null,
        custom_column_key_values: custom,
      });
    const file = await linkedFile(golden('x|y', null));
    file.set(0, 'context', '["x","z"]').addColumn('n', { json: true }).set(0, 'n', '1');
    expect(await file.save()).toBe(golden('x|z', { n: '1' }));
  });
});

test.each([
  ['a.csv.gz', gzipSync('q\na'), {}, 'is compressed'],
  ['a.csv', 'q\na', { encoding: 'windows-1252' }, 'UTF-8'],
  ['a.md', '| q |\n|---|\n| a |', {}, 'is Markdown'],
  ['a.jsonl', '{"q":"a","n":NaN}', {}, 'NaN'],
  ['a.json', '{"q":["a","b"],"n":[1,2]}', {}, 'not a plain list'],
  ['a.csv', '```\nq,v\na,b\n```', {}, 'not a plain list'],
  ['a.csv', 'q,__expected\na,b', {}, 'another tool'],
  ['a.tsv', 'q\tv\n"Sí" dijo\tb', {}, 'no way to quote'],
  ['a.jsonl', '{"q":"a"}\n{"Q":"b"}', {}, 'two keys for the column "q"'],
  ['a.jsonl', '[{"role":"user","content":"a"}]\n[{"role":"user","content":"b"}]', {}, 'bare lists'],
])('%s is read-only, and says why', async (name, text, options, reason) => {
  const file = await open(text, name, options);
  expect(file.readOnly).toContain(reason);
  expect(() => file.writer([], [])).toThrow(reason);
});

test.each([
  ['a.jsonl', '{"q":"a"}\n{"q":"b', /^Line 2 /],
  ['a.json', '[\n{"q":"a"},\n{"q":"b"}', /^Line 3 /],
  ['a.csv', 'q,v\na,b\nc,"d', /^Line 3 /],
  ['a.csv', 'q,v\na,b\nc', /^Line 3 .* half written/],
])('%s that was cut off is refused', async (name, text, message) => {
  expect((await problemOf(open(text, name))).message).toMatch(message);
});

test('a short row does not come to look cut off', async () => {
  expect(await saved('q,v\na\nb,c', 'a.csv', (file) => file.remove(1))).toBe('q,v\na,');
});

describe('converting', () => {
  const text =
    'input,ideal,output,case_split,case_must_pass,output_rating\n a ,"{""b"": 1}",c,holdout,,good\n42,,,,x,\n';

  test('keeps the cells, the marks, the ratings and the ids', async () => {
    const content = withStableIds(await read(text, 'a.csv', { keepSpaces: true }));
    const columns = content.columns.map((each) => ({ ...each, json: true }));
    const cases = content.cases.map((each, at) => ({ ...each, id: `sheet${at}` }));
    const fileIds = new Map(cases.map(({ id }, at) => [id, content.cases[at].id]));
    const { imported, readOnly } = await open(
      convertedCases({ columns, cases }, fileIds),
      'a.jsonl',
    );
    expect(readOnly).toBeUndefined();
    expect(gridOf(imported)).toEqual(gridOf(content));
    expect(sharedOf(imported)).toEqual(sharedOf(content));
    expect(imported.cases.map(({ id }) => id)).toEqual([...fileIds.values()]);
    expect(imported.cases[0].ratings).toEqual({ imported: content.cases[0].ratings.imported });
  });

  test('does not turn a failed call into an empty answer', () => {
    const cases = [{ id: 'a', cells: {}, output: { text: '', error: 'Timed out' } }];
    expect(() => convertedCases({ columns: [], cases }, new Map())).toThrow('failed call');
  });
});
