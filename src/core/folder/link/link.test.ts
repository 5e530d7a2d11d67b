import { describe, expect, test } from 'vitest';
import { deleteCases } from '#core/commands/cases';
import { renameColumn } from '#core/commands/columns';
import { saveCriterion } from '#core/commands/criteria';
import { resizeColumn } from '#core/commands/layout';
import { deleteColumn, toggleRating } from '#core/commands/testing/at-once';
import { assignCaseField } from '#core/model/change';
import type { Draft } from '#core/model/draft';
import { atOnce } from '#core/model/lists/steps';
import { variantsOf } from '#core/model/variants';
import { addKept } from '#core/variants/adding';
import { newFolderFiles } from '../new-folder';
import { World } from './testing/world';

const jsonl = (...rows: object[]) => rows.map((row) => `${JSON.stringify(row)}\n`).join('');
const criterion = '  - { name: Right, type: equals, expected: { column: expected } }\n';
const variant = "variants:\n  terse:\n    prompt: { model: m, messages: ['{{ question }}'] }\n";
const suite = `version: 1
name: Capitals
cases: cases.jsonl
models:
  m: { provider: openai, model: small }
output: { column: answer }
${variant}criteria:
  - { name: Said, type: contains, expected: { value: a } }
${criterion}`;
const rows = [
  { id: 'pe', question: '¿Perú?', expected: 'Lima', answer: 'Lima', note: 'n1' },
  { id: 'jp', question: '日本?', expected: '東京', answer: '京都', note: 'n2' },
  { id: 'no', question: 'Norge?', expected: 'Oslo', answer: 'Oslo', note: 'n3' },
];
const cases = 'cases.jsonl';
const files = { 'suite.yaml': suite, [cases]: jsonl(...rows) };
const unnamed = rows.map((row) => ({ ...row, id: undefined }));
const withoutIds = { ...files, [cases]: jsonl(...unnamed) };
const onlyExpected = (text: string) => [...text.matchAll(/"expected":"(.*?)"/g)].map((it) => it[1]);

function expectAgreed(world: World, expected: string[]) {
  expect(world.status).toMatchObject({ phase: 'idle', conflictCount: 0 });
  expect(world.column('expected')).toEqual(expected);
  expect(onlyExpected(world.folder.files[cases])).toEqual(expected);
}

const terse = ({ variants }: Draft) => variants.find((it) => it.settings.prompt)!;

function runTerse(world: World) {
  const output = {
    text: 'de un modelo',
    origin: { source: 'prompt', setup: 1, inputs: 1 },
  } as const;
  world.edit((draft) =>
    draft.editIn(terse(draft).variant, (own) => ({
      label: 'run',
      assignments: own.cases.flatMap((each) => assignCaseField(each, 'output', output)),
    })),
  );
}

test('edits of different cells pass each other, and what only a sheet has writes nothing', async () => {
  const world = await World.of(files);
  runTerse(world);
  world.edit((draft) => resizeColumn(draft, draft.columns[0].id, 300));
  await world.sync();
  expect(world.folder.writes).toBe(0);
  world.type('pe', 'expected', 'Cusco');
  world.folder.replace(cases, '"expected":"Oslo"', '"expected":"Bergen"');
  await world.sync();
  expectAgreed(world, ['Cusco', '東京', 'Bergen']);
  expect(world.folder.files['suite.yaml']).toBe(suite);
});

test('a conflict outlasts other edits and a restart, until a side is chosen', async () => {
  const world = await World.of(files);
  world.type('pe', 'expected', 'Cusco');
  world.folder.replace(cases, '"expected":"Lima"', '"expected":"Ica"');
  await world.sync();
  world.type('no', 'expected', 'Bergen');
  await world.sync();
  const conflicts = [{ base: 'Lima', sheet: 'Cusco', disk: 'Ica' }];
  expect(world.status.conflicts).toMatchObject(conflicts);
  world.restart();
  await world.sync();
  expect(world.status.conflicts).toMatchObject(conflicts);
  await world.ask({ kind: 'choose', side: 'sheet' });
  expectAgreed(world, ['Cusco', '東京', 'Bergen']);
});

test.each([
  ['before', files, 'pe'],
  ['after', files, 'pe'],
  ['after', withoutIds, '¿Perú?'],
] as const)('an undo holds after a kill %s the write', async (moment, start, first) => {
  const world = await World.of(start);
  world.type(first, 'expected', 'Cusco');
  world.add({ question: 'Chile?', expected: 'Santiago' });
  world.once('write', moment, () => world.restart());
  await world.poll();
  world.undo();
  world.undo();
  await world.sync();
  expectAgreed(world, ['Lima', '東京', 'Oslo']);
});

describe('a tab’s edit that crosses the folder’s', () => {
  test.each([false, true])('of one cell is a conflict (restart: %s)', async (restarts) => {
    const world = await World.of(files);
    world.folder.replace(cases, '"expected":"Lima"', '"expected":"Ica"');
    await world.poll();
    world.type('pe', 'expected', 'Cusco');
    if (restarts) world.restart();
    await world.sync();
    expect(world.status.conflicts).toMatchObject([{ base: 'Lima', sheet: 'Cusco', disk: 'Ica' }]);
  });

  test('brings a deleted case back, as a conflict', async () => {
    const world = await World.of(files);
    world.folder.files[cases] = jsonl(...rows.slice(1));
    await world.poll();
    world.type('pe', 'expected', 'Cusco');
    await world.sync();
    expect(world.column('expected')).toEqual(['Cusco', '東京', 'Oslo']);
    expect(world.status.conflictCount).toBe(1);
  });

  test.each([
    ['case', (draft: Draft) => deleteCases(draft, [draft.caseIds[0]])],
    ['column', (draft: Draft) => deleteColumn(draft, draft.columnNamed('note')!)],
  ])('does not delete the %s that was just edited', async (_, remove) => {
    const world = await World.of(files);
    world.folder.replace(cases, 'n1', 'nuevo');
    await world.poll();
    world.edit(remove);
    await world.sync();
    expect(world.status.conflictCount).toBe(1);
    expect(world.folder.files[cases]).toContain('nuevo');
  });
});

describe('the id that a file gives a new case', () => {
  test('comes to the sheet, and is undone with the case', async () => {
    const world = await World.of(files);
    world.add({ question: 'Chile?', expected: 'Santiago' });
    await world.sync();
    expect(world.column('id')[3]).not.toBe('');
    world.undo();
    await world.sync();
    expect(world.folder.files).toEqual(files);
  });

  test('is no conflict with one that is being typed', async () => {
    const world = await World.of(files);
    world.add({ question: 'Chile?', expected: 'Santiago' });
    world.once('write', 'after', () => world.type('', 'id', 'cl'));
    await world.sync();
    expectAgreed(world, ['Lima', '東京', 'Oslo', 'Santiago']);
    expect(world.folder.files[cases]).toContain('"id":"cl"');
  });
});

test('a broken file pauses both ways, but not for a moment’s sake', async () => {
  const world = await World.of(files);
  world.folder.replace(cases, '"Norge?"', '');
  world.type('pe', 'expected', 'Cusco');
  await world.poll();
  expect(world.status.phase).toBe('reading');
  await world.sync();
  expect(world.status).toMatchObject({
    phase: 'paused',
    problem: expect.stringMatching(/cases\.jsonl.*ine 3/),
  });
  expect([world.folder.writes, world.sheet.caseCount]).toEqual([0, 3]);
  world.folder.files[cases] = files[cases];
  await world.sync();
  expectAgreed(world, ['Cusco', '東京', 'Oslo']);
});

test('the link finds its place again in a journal that was folded past it', async () => {
  const world = await World.of(files);
  world.type('pe', 'expected', 'Cusco');
  world.storage.foldedThrough = world.storage.journal.length;
  await world.sync();
  expectAgreed(world, ['Cusco', '東京', 'Oslo']);
});

test('undoing the deletion of a contested column takes in what the folder put there', async () => {
  const world = await World.of({ ...files, [cases]: files[cases].replace('n2', '') });
  world.edit((draft) => deleteColumn(draft, draft.columnNamed('note')!));
  world.folder.replace(cases, '"note":""', '"note":"nueva"');
  await world.sync();
  expect(world.status.conflictCount).toBe(1);
  world.undo();
  await world.sync();
  expect(world.column('note')).toEqual(['n1', 'nueva', 'n3']);
});

test('an example from the holdout that comes from the folder is dropped on both sides', async () => {
  const held = jsonl({ ...rows[0], case_split: 'holdout' }, rows[1]);
  const world = await World.of({ ...files, [cases]: held });
  world.folder.files['suite.yaml'] +=
    '  - { name: J, type: judge, model: m, rubric: Polite, examples: [{ output: Lima, pass: true }] }\n';
  await world.sync();
  expect(world.status.phase).toBe('idle');
  expect(world.sheet.criteria[2].config).not.toHaveProperty('examples');
  expect(world.folder.files['suite.yaml']).not.toContain('Lima');
});

test('a write that is refused is tried again', async () => {
  const world = await World.of(files);
  world.folder.refusal = 'The disk is full.';
  world.type('pe', 'expected', 'Cusco');
  await world.sync();
  expect(world.status).toMatchObject({ phase: 'paused', problem: 'The disk is full.' });
  world.folder.refusal = undefined;
  await world.sync();
  expectAgreed(world, ['Cusco', '東京', 'Oslo']);
});

test.each([
  ['with', files],
  ['without', withoutIds],
])('what leaves a folder %s ids comes back with its ids, widths and outputs', async (_, start) => {
  const world = await World.of(start);
  runTerse(world);
  world.edit((draft) => resizeColumn(draft, draft.criteria[1].id, 222));
  world.edit((draft) => resizeColumn(draft, draft.columnNamed('note')!.id, 333));
  await world.sync();
  const essence = ({ criteria, columns, caseIds }: Draft) => ({
    widths: [...criteria, ...columns].map(({ id, width }) => [id, width]),
    caseIds,
    variant: terse(world.sheet).variant,
    outputs: terse(world.sheet).cases.map(({ output }) => output),
  });
  const before = essence(world.sheet);
  world.folder.replace(cases, /(?<=\n)[^]*/, '');
  await world.sync();
  world.folder.replace(cases, /,"note":"n1"/, '');
  world.folder.files['suite.yaml'] = suite.replace(criterion, '').replace(variant, '');
  await world.sync();
  const { caseCount, variants, criteria } = world.sheet;
  expect([caseCount, variants.length, criteria.length]).toEqual([1, 1, 1]);
  expect(world.sheet.columnNamed('note')).toBeUndefined();
  world.restart();
  Object.assign(world.folder.files, start);
  await world.sync();
  expect(essence(world.sheet)).toEqual(before);
  expect(world.folder.writes).toBe(0);
});

describe('on another branch', () => {
  async function switched() {
    const world = await World.of(files);
    world.type('no', 'expected', 'Bergen');
    await world.sync();
    world.folder.isServed = false;
    world.type('pe', 'expected', 'Cusco');
    world.add({ id: 'cl', expected: 'Santiago' });
    const config = { name: 'Long', type: 'contains', expected: { value: 'b' } } as const;
    world.edit((draft) => saveCriterion(draft, config));
    await world.sync();
    expect(world.status.phase).toBe('offline');
    world.folder.switchTo('other');
    world.folder.replace(cases, '"expected":"東京"', '"expected":"大阪"');
    world.folder.isServed = true;
    await world.sync();
    return world;
  }

  test('unsent edits wait for their own, and cannot be undone into this one', async () => {
    const world = await switched();
    expectAgreed(world, ['Lima', '大阪', 'Bergen']);
    expect(world.status.setAside).toEqual([{ branch: 'main', count: 3 }]);
    expect(world.history.undoLabel).toBeUndefined();
    world.folder.switchTo('main');
    world.folder.replace(cases, '"expected":"Bergen"', '"expected":"Bodø"');
    world.restart();
    await world.sync();
    expectAgreed(world, ['Cusco', '東京', 'Bodø', 'Santiago']);
    expect(world.folder.files['suite.yaml']).toContain('Long');
    expect(world.folder.branches.other['suite.yaml']).toBe(suite);
    expect(world.status.setAside).toEqual([]);
  });

  test('they can be brought over, three-way', async () => {
    const world = await switched();
    world.folder.replace(cases, /.*"pe".*\n/, '');
    await world.ask({ kind: 'bring', branch: 'main' });
    expect(world.status).toMatchObject({ conflictCount: 1, setAside: [] });
    await world.ask({ kind: 'choose', side: 'sheet' });
    expectAgreed(world, ['Cusco', '大阪', 'Bergen', 'Santiago']);
  });

  test('they can be discarded', async () => {
    const world = await switched();
    await world.ask({ kind: 'discard', branch: 'main' });
    world.folder.switchTo('main');
    await world.sync();
    expectAgreed(world, ['Lima', '東京', 'Bergen']);
  });
});

test('a commit on a detached HEAD is no change of branch', async () => {
  const world = await World.of(files);
  world.folder.switchTo('c0');
  await world.sync();
  world.type('pe', 'expected', 'Cusco');
  await world.sync();
  world.folder.switchTo((world.folder.commit = 'c1'));
  await world.sync();
  world.undo();
  await world.sync();
  expectAgreed(world, ['Lima', '東京', 'Oslo']);
});

test('a dataset that is saved to a folder keeps all it has, and then sends its ratings', async () => {
  const source = await World.of(withoutIds);
  runTerse(source);
  source.edit((draft) => toggleRating(draft, [draft.caseIds[1]], { id: 'rater1' }, 'bad'));
  const { content } = source.sheet;
  const made = newFolderFiles(content).map(({ path, change }) => [path, change['text']]);
  const world = await World.of(Object.fromEntries(made), content);
  expect(world.sheet.content).toEqual(content);
  expect(world.folder.files).toEqual({
    ...Object.fromEntries(made),
    'answers/rater1.jsonl': expect.stringContaining('bad'),
  });
});

test('a judge against kept outputs waits, and does not keep its dataset out of a folder', async () => {
  const source = await World.of(files);
  source.edit((draft) => atOnce(addKept(draft)));
  const against = variantsOf(source.sheet.settings).find((it) => it.keptAt !== undefined)!.name;
  const config = {
    name: 'Better',
    type: 'pairwise',
    against,
    model: 'm',
    rubric: 'Short',
  } as const;
  source.edit((draft) => saveCriterion(draft, config));
  const { content } = source.sheet;
  const made = newFolderFiles(content).map(({ path, change }) => [path, change['text']]);
  const world = await World.of(Object.fromEntries(made), content);
  world.type('pe', 'expected', 'Cusco');
  await world.sync();
  expectAgreed(world, ['Cusco', '東京', 'Oslo']);
  expect(world.status.held).toMatch(/“Better” compares with “.*”, which has no source/);
  expect(world.sheet.criteria).toEqual(content.criteria);
});

describe.each([
  ['cases.csv', 'Peticion,answer\nHola,Sí\nAdiós,No\n'],
  ['cases.jsonl', jsonl({ peticion: 'Hola', answer: 'Sí' }, { peticion: 'Adiós', answer: 'No' })],
])('an edit reaches %s, and Undo gives back every byte', (name, text) => {
  const holdOut = ({ cases }: Draft) => ({
    label: 'hold out',
    assignments: assignCaseField(cases[0], 'holdout', true),
  });
  test.each([
    ['a header’s accents', (it: Draft) => renameColumn(it, it.columns[0], 'PETICIÓN'), /PETICIÓN/],
    ['a deleted column', (it: Draft) => deleteColumn(it, it.columns[0]), /^\W*answer/],
    ['the first holdout', holdOut, /case_split/],
  ])('%s', async (_, command, written) => {
    const world = await World.of({ 'suite.yaml': `version: 1\ncases: ${name}\n`, [name]: text });
    world.edit(command);
    await world.sync();
    expect(world.folder.files[name]).toMatch(written);
    world.undo();
    await world.sync();
    expect(world.folder.files[name]).toBe(text);
  });
});

test('a field of DeepEval’s keeps its spelling, and is its own again when a rename is undone', async () => {
  const text = '[{"input":"a","expected_output":"b","custom_column_key_values":null}]';
  const world = await World.of({ 'suite.yaml': 'version: 1\ncases: a.json\n', 'a.json': text });
  world.edit((draft) => renameColumn(draft, draft.columns[0], 'Input'));
  await world.sync();
  expect(world.folder.files['a.json']).toBe(text);
  world.edit((draft) => renameColumn(draft, draft.columns[1], 'gold'));
  await world.sync();
  expect(world.folder.files['a.json']).toContain('{"gold":"b"}');
  world.undo();
  await world.sync();
  expect(world.folder.files['a.json']).toBe(text);
  expect(world.status.held).toBeUndefined();
});

test('adding ids and converting keep the sheet’s cases', async () => {
  const yaml = unnamed.map((row) => `- ${JSON.stringify(row)}\n`).join('');
  const unwritable = { 'suite.yaml': suite.replace(cases, 'cases.yaml'), 'cases.yaml': yaml };
  for (const [kind, start] of [
    ['add-ids', withoutIds],
    ['convert', unwritable],
  ] as const) {
    const world = await World.of(start);
    runTerse(world);
    expect(!!world.status.readOnly).toBe(kind === 'convert');
    await world.ask({ kind });
    expect(world.status).toMatchObject({ ids: 'case_id', readOnly: undefined });
    expect(terse(world.sheet).cases.filter(({ output }) => output)).toHaveLength(3);
    expectAgreed(world, ['Lima', '東京', 'Oslo']);
  }
});
