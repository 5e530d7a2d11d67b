import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { read, write } from '#core/formats/testing/files';
import { cellOf } from '#core/model/dataset';
import { Draft } from '#core/model/draft';
import { namingsFor, titleOf } from '#core/model/names';
import { atOnce } from '#core/model/lists/steps';
import { mergeFile } from '#core/raters/merge';
import { planMerge } from '#core/raters/merge-plan';
import { appendCases } from './append';
import { repeatsHeaders } from '../paste';
import { matchColumns } from './match-columns';
import { pasteBlock } from '../testing/at-once';

const draftOf = async (text) =>
  new Draft({ ...(await read(text)), settings: { name: 'A' }, criteria: [] });
const blockOf = (csv) => csv.split('\n').map((line) => line.split(','));
const lastCase = ({ columns, cases }) =>
  columns.map((column) => `${titleOf(column)}=${cellOf(cases.at(-1), column.id)}`).join();
const below = ({ columns }, from = 0) => ({
  ids: [],
  columns: columns.slice(from).map(({ id }) => id),
});

describe.each([
  ['append', async (draft, csv) => atOnce(appendCases(draft, await read(csv)))],
  ['paste', (draft, csv) => pasteBlock(draft, below(draft), blockOf(csv), true)],
  [
    'merge',
    async (draft, csv) => {
      const incoming = { ...(await read(csv)), madeUpIds: new Set() };
      return atOnce(
        mergeFile(draft, atOnce(planMerge(draft, incoming, { key: [], me: { id: 'me' } })), {
          all: 'mine',
        }),
      );
    },
  ],
])('%s matches columns by header', (_, bring) => {
  test.each([
    ['Price $,Price €', 'Price €,Price $\neur,usd', 'Price $=usd,Price €=eur'],
    ['q,Año', 'Ano,Año\nno,sí', 'q=,Año=sí,Ano=no'],
    ['q,Price $', 'q,Price €\nx,eur', 'q=x,Price $=,Price €=eur'],
    ['Ano,Año', 'AÑO,ANO\nsí,no', 'Ano=no,Año=sí'],
    ['País,User Question', 'user_question,Pais\nx,Perú', 'País=Perú,User Question=x'],
    ['Año,Año', 'Año,Año\n1,2', 'Año=1,Año_2=2'],
    ['Price $,Price €', 'price___2,price__\neur,usd', 'Price $=usd,Price €=eur'],
    ['Año,ano', 'ano,ano_2\nsí,no', 'Año=sí,ano_2=no'],
    ['q,price__', 'q,Price €,Price $\nx,eur,usd', 'q=x,price__=,Price €=eur,Price $=usd'],
  ])('%s takes %j', async (headers, csv, expected) => {
    const draft = await draftOf(`${headers}\na,b`);
    draft.apply((await bring(draft, csv)).assignments);
    expect(lastCase(draft)).toBe(expected);
  });
});

test('a merge reads its key from the column with the same header', async () => {
  const draft = await draftOf('Nº $,Nº €\n1,2');
  const incoming = await read('Nº €,Nº $\n2,1');
  const key = [draft.columns[0].name];
  expect(atOnce(planMerge(draft, incoming, { key, me: { id: 'me' } }))).toMatchObject({
    matched: 1,
    added: [],
  });
});

test('our own export finds its columns, also beside one headed output', async () => {
  const draft = await draftOf('Año,ano,output\n1,2,3');
  const cases = draft.cases.map((each) => ({ ...each, output: { text: 'made' } }));
  const file = await read(write('csv', { ...draft.content, cases }));
  draft.apply(atOnce(appendCases(draft, file)).assignments);
  expect(lastCase(draft)).toBe('Año=1,ano_2=2,output_2=3,output_3=made');
});

test('the same headers in any order find their own columns', () => {
  const header = fc.string({ unit: fc.constantFrom(...'nNñÑ$€'), minLength: 1, maxLength: 2 });
  const twoOrders = fc
    .uniqueArray(header)
    .chain((all) => fc.tuple(fc.constant(all), fc.shuffledSubarray(all)));
  const property = fc.property(twoOrders, ([mine, theirs]) => {
    const [sheet, incoming] = [namingsFor(mine), namingsFor(theirs)];
    const matches = matchColumns(sheet, incoming);
    expect(incoming.map((each) => mine[sheet.indexOf(matches.get(each))])).toEqual(theirs);
  });
  fc.assert(property, { seed: 7, numRuns: 300 });
});

test.each([
  ['tag,Question\na,b', 0, true],
  ['tag,question,extra\na,b,c', 1, true],
  ['tag\na', 1, true],
  ['question\nclaim', 1, false],
  ['Why?,question\nStop,claim', 0, false],
  ['tag', 1, false],
])('%j pasted at column %i repeats the headers: %s', async (csv, at, expected) => {
  const draft = await draftOf('question,tag\nx,y');
  expect(repeatsHeaders(draft, below(draft, at), blockOf(csv))).toBe(expected);
});
