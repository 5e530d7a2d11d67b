import fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { read, write } from '#core/formats/testing/files';
import { sharedContent } from '#core/merge/shared';
import { Draft } from '#core/model/draft';
import { spliced } from './cases/testing/linked-file';
import { openFolder } from './folder';
import { suiteKey } from './link/testing/memory-folder';
import { World } from './link/testing/world';

vi.mock('./folder', { spy: true });

const suiteOf = (name: string) => `version: 1
cases: ${name}
models:
  m: { provider: openai, model: small }
output: { column: answer }
criteria:
  - { name: Polite, type: judge, model: m, rubric: It is polite. }
`;
const rows = [
  { id: 'pe', day: '2024-01-01', text: '¿Perú?', answer: 'Lima', size: 12 },
  { id: 'jp', day: '2024-01-02', text: '日本? 😀', answer: '京都', size: '42' },
  { id: 'no', day: '2024-01-03', text: 'a, "b"\nc', answer: 'Oslo', note: 'nota' },
];
const jsonl = (all: object[]) => all.map((row) => `${JSON.stringify(row)}\n`).join('');
const own = await read(jsonl(rows.map((row) => ({ ...row, id: undefined }))), 'a.jsonl');
const exported = { ...own, cases: own.cases.map((each, at) => ({ ...each, id: `case${at}` })) };
const texts = {
  'a.jsonl': jsonl(rows),
  'marked.jsonl': `\uFEFF${jsonl(rows).trim().replaceAll('\n', '\r\n')}`,
  'a.json': JSON.stringify(rows, null, 2),
  'a.csv': 'id,day,text,answer\npe,2024-01-01,¿Perú?,Lima\njp,2024-01-02,"a, b\nc",京都\n',
  'own.jsonl': write('jsonl', exported),
  'own.csv': write('csv', exported),
};
const encode = (text: string) => new TextEncoder().encode(text);
const decode = (bytes: Uint8Array) => new TextDecoder('utf-8', { ignoreBOM: true }).decode(bytes);
const filesOf = (name: string, text: string, suite = suiteOf(name)) =>
  new Map(Object.entries({ 'suite.yaml': encode(suite), [name]: encode(text) }));
const blank = () => new Draft({ settings: { name: '' }, columns: [], criteria: [], cases: [] });

/** Checks what was retraced against a reading. */
async function retraced(folder, path: string, files: Map<string, Uint8Array>) {
  const before = new Draft(folder.disk.content);
  const changed = await folder.retrace({ paths: [path], files }, before, before);
  if (!changed) return undefined;
  // A new criterion has a random id, which the reading is to find in the sheet.
  const { disk, ids } = await openFolder(suiteKey, files, before, folder.disk);
  expect(sharedContent(folder.disk.content)).toEqual(sharedContent(disk.content));
  expect(folder.ids).toBe(ids);
  const edited = before.caseIds.filter((id) => before.case(id) !== folder.disk.case(id));
  expect(edited).toEqual(changed === 'setup' ? [] : changed);
  return changed;
}

const words = ['x', 'é 😀', '7', '42', 'pe', 'Lima', 'Una frase más larga.', '', '[1]', 'null'];
const marks = ['"', ',', '\n', ' ', '\\', '\\u00e9', 'NaN', '","new":"', '}\n{', '\n<<<<<<< a\n'];
const patterns = {
  cell: /Lima|Perú|京都|Oslo|nota|\b(?:12|x|7)\b/g,
  word: /[\p{L}\d-]+/gu,
  field: /"[^"]*"|[^,]+/g,
};
const step = fc.record({
  at: fc.nat(200),
  text: fc.constantFrom(...words, ...words, ...marks),
  kind: fc.constantFrom('cell', 'cell', 'cell', 'word', 'field', 'sheet'),
});

test.each(Object.keys(texts))('%s: a save that is retraced reads the same', async (name) => {
  const counts = { retraced: 0, read: 0 };
  const saves = fc.array(fc.array(step, { minLength: 1, maxLength: 2 }), { minLength: 6 });
  const property = fc.asyncProperty(saves, async (all) => {
    let text = texts[name];
    const folder = await openFolder(suiteKey, filesOf(name, text), blank(), blank());
    for (const steps of all) {
      const [{ at, text: after, kind }] = steps;
      if (kind === 'sheet') {
        const { caseIds, caseCount } = folder.disk;
        const [id, column] = [caseIds[at % caseCount], folder.disk.columnNamed('answer').id];
        const [file] = folder.write([{ to: 'cell', id, column, after: `${after}.` }]).files;
        if (file) text = decode(spliced(encode(text), file.change));
        continue;
      }
      for (const each of steps) {
        const found = [...text.matchAll(patterns[each.kind] ?? patterns.cell)];
        if (found.length === 0) continue;
        const { 0: old, index } = found[each.at % found.length];
        text = text.slice(0, index) + each.text + text.slice(index + old.length);
      }
      const changed = await retraced(folder, name, filesOf(name, text));
      if (!changed) return void counts.read++;
      counts.retraced += changed.length;
    }
  });
  await fc.assert(property, { seed: 16, numRuns: 12 });
  expect(Math.min(counts.retraced, counts.read)).toBeGreaterThan(0);
});

const suiteEdits = [
  ['It is', 'It seems'],
  ['name: Polite', 'name: Kind'],
  ['criteria:\n', 'criteria:\n  - { name: Short, type: length, max: 9 }\n'],
  [/ {2}- .*judge.*\n/, ''],
  ['models:', 'gate: { minPassRate: 0.5 }\nmodels:'],
  [/gate:.*\n/, ''],
  ['model: small', 'model: large'],
  ['column: answer', 'column: text'],
  ['{ column: answer }', "{ prompt: { model: m, messages: ['{{ text }}'] } }"],
  ['models:', 'variants: { other: { column: text } }\nmodels:'],
  ['models:', 'import: { keepSpaces: true }\nmodels:'],
  ['output:', 'outputs:'],
] as const;

test.each([
  ['a.json', texts['a.json']],
  ['a.csv', `day,text,answer\n${'2024-01-01,a,b\n'.repeat(200)}mañana, c ,d\n`],
])('%s: a saved suite that is retraced reads the same', async (name, text) => {
  const counts = { retraced: 0, read: 0 };
  const edits = fc.array(fc.constantFrom(...suiteEdits), { minLength: 4 });
  const property = fc.asyncProperty(edits, async (all) => {
    let suite = suiteOf(name);
    const folder = await openFolder(suiteKey, filesOf(name, text), blank(), blank());
    for (const [from, to] of all) {
      suite = suite.replace(from, to);
      if (!(await retraced(folder, 'suite.yaml', filesOf(name, text, suite))))
        return void counts.read++;
      counts.retraced++;
    }
  });
  await fc.assert(property, { seed: 16, numRuns: 8 });
  expect(Math.min(counts.retraced, counts.read)).toBeGreaterThan(0);
});

const rated = rows.map((row) => ({ id: row.id, output: row.text, output_rating: 'good' }));
const unnamed = rows.map(({ id, ...rest }, at) => ({ case_id: at > 0 ? id : '', ...rest }));

test.each([
  ['the last number of a column', rows, '12', '"doce"'],
  ['a number in quotes', rows, '"42"', '"many"'],
  ['a cell that decides which column is the input', rows, '2024-01-01', 'Is it a question?'],
  ['the only cell of a column', rows, ',"note":"nota"', ''],
  ['an id', rows, '"pe"', '"cl"'],
  ['a case whose id is made from its cells', unnamed, 'Lima', 'Cusco'],
  ['an output that the file rates', rated.map((row) => ({ ...row, answer: 'a' })), 'Perú', 'Chile'],
])('a change of %s takes a whole reading', async (_, given, from, to) => {
  const folder = await openFolder(suiteKey, filesOf('a.jsonl', jsonl(given)), blank(), blank());
  const saved = filesOf('a.jsonl', jsonl(given).replace(from, to));
  expect(await retraced(folder, 'a.jsonl', saved)).toBeUndefined();
});

test('a link merges a saved cell or suite without reading the folder, unless more has changed', async () => {
  const world = await World.of({ 'suite.yaml': suiteOf('a.jsonl'), 'a.jsonl': jsonl(rows) });
  const { folder } = world;
  world.type('no', 'answer', 'Bergen');
  await world.sync();
  vi.mocked(openFolder).mockClear();
  folder.replace('a.jsonl', 'Lima', 'Cusco');
  folder.replace('a.jsonl', '京都', '東京');
  world.once('read', 'after', () => world.type('jp', 'answer', '大阪'));
  await world.sync();
  expect(world.column('answer')).toEqual(['Cusco', '大阪', 'Bergen']);
  expect(world.status.conflicts).toMatchObject([{ base: '京都', disk: '東京', sheet: '大阪' }]);
  await world.ask({ kind: 'choose', side: 'sheet' });
  expect(folder.files['a.jsonl']).toContain('大阪');
  const right = '  - { name: Right, type: length, max: 9 }\n';
  folder.files['suite.yaml'] += right;
  await world.sync();
  const added = world.sheet.criteria[1];
  folder.replace('suite.yaml', right, '# None.\n');
  await world.sync();
  expect(world.sheet.criteria).toHaveLength(1);
  folder.files['suite.yaml'] += right;
  await world.sync();
  expect(world.sheet.criteria[1]).toEqual(added);
  world.edit(() => ({
    label: '',
    assignments: [{ to: 'setting', field: 'name', after: 'Trips' }],
  }));
  await world.sync();
  expect(folder.files['suite.yaml']).toMatch(/Trips[^]*# None[^]*Right/);
  expect(openFolder).not.toHaveBeenCalled();

  folder.replace('a.jsonl', 'Cusco', 'Puno');
  folder.replace('suite.yaml', 'Polite', 'Kind');
  await world.sync();
  expect([world.column('answer')[0], world.sheet.criteria[0].config.name]).toEqual([
    'Puno',
    'Kind',
  ]);

  folder.switchTo('other');
  folder.replace('a.jsonl', 'Puno', 'Ica');
  await world.sync();
  expect([world.column('answer')[0], world.storage.notes.branch]).toEqual(['Ica', 'other']);
});
