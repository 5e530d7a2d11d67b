import fc from 'fast-check';
import { expect, test } from 'vitest';
import { importWithTable } from '#core/formats/import';
import { read, write } from '#core/formats/testing/files';
import { Problem } from '#core/model/problem';
import { linkedFile } from './testing/linked-file';

const records = [
  { input: '¿Qué año?', Año: 1999, context: ['a', 'b c'], notes: 'x "y"' },
  { input: 'dos, tres', Año: null, context: ['d'], notes: '42' },
  { input: 'línea\notra 😀', Año: 2.5, context: null },
  { input: '=1+1', Año: 7, context: [], notes: 'https://a/b' },
];
const python = (value) =>
  JSON.stringify(value, null, 1)
    .replace(/,\n */g, ', ')
    .replace(/\n */g, '')
    .replace(/[^\0-\x7f]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`);
const lines = records.map((each) => JSON.stringify(each));
const sheet = await read(lines.join('\n'), 'a.jsonl');
const own = {
  ...sheet,
  cases: sheet.cases.map((each, at) => ({
    ...each,
    id: `case${at}`,
    output: { text: `out ${at}` },
    ...(at === 1 && { holdout: true, ratings: { me: { value: 'good', judged: 1 } } }),
  })),
};
const chats = await read(
  ['uno', 'dos']
    .map((content) => JSON.stringify({ chat: [{ role: 'user', content }], notes: content }))
    .join('\n'),
  'a.jsonl',
);
const goldens = records.map(({ input, context, notes }) => ({
  input,
  actual_output: null,
  expected_output: 'sí',
  retrieval_context: null,
  context,
  source_file: null,
  additional_metadata: null,
  custom_column_key_values: notes ? { notes } : null,
}));

const files = {
  'JSON Lines': [`${lines.join('\n')}\n`, 'a.jsonl'],
  'Python’s, with a BOM and CRLF': [`\uFEFF${records.map(python).join('\r\n')}`, 'a.jsonl'],
  'blank lines and empty records': [`\n${lines.join('\n\n{}\n')}\n\n`, 'a.jsonl'],
  'lines in a .json file': [lines.join('\n'), 'a.json'],
  'a list on one line': [JSON.stringify(records), 'a.json'],
  'an indented list': [JSON.stringify(records, null, '\t').replaceAll('\n', '\r\n'), 'a.json'],
  'our JSON Lines': [write('jsonl', own), 'a.jsonl'],
  'our goldens': [write('golden', own), 'a.json'],
  'our goldens, indented': [JSON.stringify(JSON.parse(write('golden', own)), null, 2), 'a.json'],
  'our conversations': [write('golden', chats, { turns: 'chat' }), 'a.json'],
  'DeepEval’s JSON': [JSON.stringify(goldens, null, 4), 'a.json'],
  'DeepEval’s JSON Lines': [
    goldens.map((each) => python({ ...each, context: each.context?.join('|') ?? null })).join('\n'),
    'a.jsonl',
  ],
  'our CSV': [write('csv', own), 'a.csv'],
  CSV: ['q,Año,notes\nuno,1,"a, b"\n\n dos ,2\n"tres\nmás",3,😀\n,,\n', 'a.csv'],
  'quoted CSV': ['\uFEFF"q";"Año"\r\n"uno";"1"\r\n"dos";""\r\n"tres";"3"', 'a.csv'],
  'CSV with a title': ['Casos de soporte,,\n\nq,a,b\nuno,1,x\ndos,2,y\ntres,3,z\n', 'a.csv'],
  'CSV with spaces': ['q, a\nuno, "1, 2"\ndos, 3\ntres, 4\n', 'a.csv'],
  'CSV with CR': ['sep=|\rq|a\runo|1\rdos|2\r', 'a.csv'],
  'one column': ['q\nuno, dos\ntres\ncuatro\n', 'a.csv'],
  TSV: ['q\ta\tQ\nun "x"\t1\ta\ndos\t2\tb\n', 'a.tsv'],
};

const bits = [...'"\',;|\t\n\r\u2028 =-\\/{[aé', '😀', '\ud83d', '\r\n', '<<<<<<< a', 'NaN,'];
const cell = fc.oneof(
  fc.array(fc.constantFrom(...bits), { maxLength: 5 }).map((each) => each.join('')),
  fc.constantFrom('', '42', '2.50', 'true', 'null', '["a","b"]', '{"a": [1.0, "é"]}', 'texto'),
  fc.constant('[{"role":"user","content":"hola"},{"role":"assistant","content":"sí"}]'),
);
const header = fc.constantFrom('Más', 'extra', 'a, b', 'q', 'input', 'comments', 'output', 'item');
const ofCasesAlone = ['set', 'set', 'set', 'add', 'remove', 'move', 'touch'];
const step = fc.record({
  kind: fc.constantFrom(
    ...ofCasesAlone,
    'holdout',
    'mustPass',
    'addColumn',
    'rename',
    'removeColumn',
  ),
  first: fc.nat(20),
  second: fc.nat(20),
  cells: fc.array(cell, { minLength: 3, maxLength: 3 }),
  header,
});

function play(file, { kind, first, second, cells, header }) {
  const { caseCount, columns } = file.draft;
  if (caseCount === 0 || columns.length === 0) return;
  const row = first % caseCount;
  const { name } = columns[second % columns.length];
  if (kind === 'set') file.set(row, name, cells[0]);
  else if (kind === 'add') {
    const named = columns.map((each, at) => [each.name, cells[(at + second) % 4]]);
    file.add(first % (caseCount + 1), Object.fromEntries(named));
  } else if (kind === 'move') file.move(row, second % caseCount);
  else if (kind === 'holdout' || kind === 'mustPass') file.flag(row, kind, second % 3 > 0);
  else if (kind === 'addColumn') file.addColumn(header);
  else if (kind === 'rename') file.rename(name, header);
  else if (kind === 'removeColumn') file.removeColumn(name);
  else file[kind](row);
}

/** Reading may trim a cell, respace JSON, replace half a character or make a list of a passage. */
function expectExplained({ to, before, after = '' }) {
  if (to === 'case') return;
  const whole = before.toWellFormed();
  const unspaced = (text) => text.replaceAll(' ', '');
  if ([whole, whole.trim()].includes(after) || unspaced(after) === unspaced(before)) return;
  expect(after).toMatch(/^\[/);
  expect(JSON.parse(after).length).toBeGreaterThan(0);
}

/** Each case's record, by its id in the sheet. */
async function recordsIn(text, name, ids) {
  const { source, rows } = (await importWithTable(new TextEncoder().encode(text), name, {})).table;
  const lines = source.text.split(
    source.text.includes('\n') && !text.startsWith('sep=') ? '\n' : '\r',
  );
  const linesFrom = (line) =>
    lines.slice(line - 1, (source.lines.find((each) => each > line) ?? lines.length + 1) - 1);
  const records =
    source.kind === 'json'
      ? source.records
          .filter(({ row }) => row)
          .map(({ start, end }) => source.text.slice(start, end))
      : rows.map(({ line }) =>
          linesFrom(line)
            .join('\n')
            .replace(/[\r\n]+$/, ''),
        );
  return new Map(ids.map((id, at) => [id, records[at]]));
}

test.each(Object.keys(files))('%s: patch after patch, the file reads as the sheet', async (key) => {
  const patches = fc.array(fc.array(step, { minLength: 1, maxLength: 3 }), {
    minLength: 2,
    maxLength: 5,
  });
  const [text, name] = files[key];
  let [saved, refused] = [0, 0];
  const property = fc.asyncProperty(patches, async (all) => {
    const file = await linkedFile(text, name);
    for (const steps of all) {
      const before = await recordsIn(file.text, name, file.draft.caseIds);
      for (const each of steps) play(file, each);
      const untouched = file.draft.caseIds.filter((id) => !file.touched.has(id));
      try {
        await file.save();
        saved++;
      } catch (error) {
        // An `ImportProblem` would mean that the patch was made, and broke the file.
        if (error.constructor !== Problem) throw error;
        return void refused++;
      }
      file.readBack.forEach(expectExplained);
      if (steps.every(({ kind }) => ofCasesAlone.includes(kind))) {
        const after = await recordsIn(file.text, name, file.draft.caseIds);
        // The first record may have to declare a column.
        for (const id of untouched.filter((each) => each !== file.draft.caseIds[0]))
          expect(after.get(id)).toBe(before.get(id));
      }
      for (let row = 0; row < file.draft.caseCount; row++) file.touch(row);
      await file.save();
      expect(file.splices).toEqual([]);
    }
  });
  await fc.assert(property, { seed: 16, numRuns: 5 });
  expect(saved).toBeGreaterThan(refused * 3);
});
