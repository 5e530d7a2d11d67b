import fc from 'fast-check';
import { expect, test } from 'vitest';
import { restoreSnapshot } from '#core/evals/snapshot-diff';
import { read, write } from '#core/formats/testing/files';
import { Draft } from '#core/model/draft';
import { namingFor, namingsFor, titleOf } from '#core/model/names';
import { atOnce } from '#core/model/lists/steps';
import { appendCases } from './incoming/append';
import { renameColumn } from './columns';
import { pasteBlock } from './testing/at-once';

async function draftFrom(csv: string) {
  const { columns, cases } = await read(csv);
  const prompt = { model: '', messages: [{ role: 'user', content: '{{ ano }}' }] };
  return new Draft({ settings: { name: 'Casos', prompt }, columns, cases, criteria: [] });
}

const namesIn = ({ columns }) => columns.map((column) => `${titleOf(column)}=${column.name}`);

test('a column is shown under its header, and exported under its name', async () => {
  const draft = await draftFrom('Año,Año,output,,q\n1,2,3,4,5');
  expect(namesIn(draft)).toEqual([
    'Año=ano',
    'Año_2=ano_2',
    'output_2=output_2',
    'column_1=column_1',
    'q=q',
  ]);
  expect(write('flat', { columns: draft.columns, cases: draft.cases })).toMatch(/^\{"ano":"1"/);
});

test('a rename shows what was typed, and templates follow the name', async () => {
  const draft = await draftFrom('Año,output\n1,2');
  const before = { columns: draft.columns, cases: draft.cases };
  for (const column of draft.columns)
    expect(renameColumn(draft, column, titleOf(column)).assignments).toEqual([]);
  expect(() => renameColumn(draft, draft.columns[1], 'ano')).toThrow('a column “Año”');

  for (const [typed, name] of [
    ['AÑO', 'ano'],
    ['ano', 'ano'],
    ['Año de alta', 'ano_de_alta'],
  ]) {
    draft.apply(renameColumn(draft, draft.columns[0], ` ${typed} `).assignments);
    expect(namesIn(draft)[0]).toBe(`${typed}=${name}`);
    expect(draft.settings.prompt.messages[0].content).toBe(`{{ ${name} }}`);
  }
  draft.apply(atOnce(restoreSnapshot(draft, before)).assignments);
  expect(draft.columns.map((each) => ({ ...each, formerNames: undefined }))).toEqual(
    before.columns,
  );
});

test('pasted and appended headers are kept', async () => {
  const draft = await draftFrom('q\n1');
  const target = { ids: draft.caseIds, columns: [draft.columns[0].id] };
  draft.apply(
    pasteBlock(
      draft,
      target,
      [
        ['¿Qué?', 'País'],
        ['a', 'b'],
      ],
      true,
    ).assignments,
  );
  draft.apply(atOnce(appendCases(draft, await read('pais,Día\nc,d'))).assignments);
  expect(namesIn(draft)).toEqual(['¿Qué?=_que_', 'País=pais', 'Día=dia']);
});

test('headers that share a variable name are shown as they are, and can be typed', async () => {
  const draft = await draftFrom('Price $,Price €,Ano,Año,Output,q\n1,2,3,4,5,6');
  draft.apply(renameColumn(draft, draft.columns[5], 'Price £').assignments);
  expect(namesIn(draft)).toEqual([
    'Price $=price__',
    'Price €=price___2',
    'Ano=ano',
    'Año=ano_2',
    'Output_2=output_2',
    'Price £=price___3',
  ]);
  expect(renameColumn(draft, draft.columns[1], 'Price €').assignments).toEqual([]);
  expect(() => renameColumn(draft, draft.columns[0], 'price €')).toThrow('a column “Price €”');
});

test('no two columns look alike or share a name', () => {
  const header = fc.string({ unit: fc.constantFrom(...'aAñÑΣİß_2 ?\u0301年'), maxLength: 3 });
  const property = fc.property(fc.array(header), (headers) => {
    const oneByOne = headers.reduce((others, each) => [...others, namingFor(each, others)], []);
    for (const namings of [oneByOne, namingsFor(headers.map((each) => each.trim()))]) {
      expect(new Set(namings.map(titleOf)).size).toBe(headers.length);
      expect(new Set(namings.map(({ name }) => name)).size).toBe(headers.length);
    }
  });
  fc.assert(property, { seed: 7, numRuns: 500 });
});
