import { expect, test } from 'vitest';
import { read, write } from '#core/formats/testing/files';
import { assistant, chat, ofSpans, span, user } from '#core/formats/traces/testing/otlp';
import { inverseOf } from '#core/model/change';
import { Draft } from '#core/model/draft';
import { atOnce } from '#core/model/lists/steps';
import { findKnownCases } from './known-cases';
import { appendCases } from './append';

const draftOf = async (text) =>
  new Draft({ ...(await read(text)), settings: { name: 'A' }, criteria: [] });

test('columns are matched by name, a taken id is replaced, and values keep their kind', async () => {
  const draft = await draftOf('case_id,q,n\na,uno,1');
  const before = write('jsonl', draft.content);
  const file = await read('{"case_id":"a","m":[1],"n":2,"Q":"dos"}\n{"case_id":"b","n":"3"}');
  const applied = draft.apply(atOnce(appendCases(draft, file)).assignments);
  expect(write('flat', draft.content)).toBe(
    '{"q":"uno","n":"1","m":null}\n{"q":"dos","n":2,"m":[1]}\n{"q":"","n":"3","m":null}\n',
  );
  expect(draft.caseIds).toEqual(['a', expect.stringMatching(/../), 'b']);
  draft.apply(inverseOf(applied));
  expect(write('jsonl', draft.content)).toBe(before);
});

test('too many columns are refused', async () => {
  const file = await read(Array.from({ length: 500 }, (_, at) => `c${at}`).join());
  const draft = await draftOf('q\nuno');
  expect(() => atOnce(appendCases(draft, file))).toThrow('501 columns');
});

const rowsOf = ({ columns, cases }) =>
  cases.map(({ cells }) => columns.map(({ id }) => cells[id] ?? '').join());

test.each([
  ['skip', ['uno,1,a', 'dos,2,b', 'tres,3,']],
  ['update', ['uno,1,a', 'dos,22,b', 'tres,3,']],
  ['add', ['uno,1,a', 'dos,2,b', 'uno,1,a', 'dos,22,', 'tres,3,']],
])('cases that are already there: %s', async (ifKnown, rows) => {
  const draft = await draftOf('question,n,tag\nuno,1,a\ndos,2,b');
  const file = await read('question,n,tag\nuno,1,a\ndos,22,\ntres,3,');
  const applied = draft.apply(atOnce(appendCases(draft, file, ifKnown)).assignments);
  expect(rowsOf(draft)).toEqual(rows);
  draft.apply(inverseOf(applied));
  expect(rowsOf(draft)).toEqual(['uno,1,a', 'dos,2,b']);
});

test.each([
  ['case_id,q\na,uno', 'case_id,q\na,otro', 1, ['case_id'], 1],
  ['id,question\n7,uno', 'id,question\n7,otro\n8,uno', 1, ['id'], 1],
  ['question,n\nuno,1\nuno,1', 'question,n\nuno,1\nuno,1\nuno,1', 2, ['cells'], 0],
  ['question,n\nuno,1\nuno,2', 'question,n\nuno,3', 0, [], 0],
  ['question,tag\nuno,a', 'pregunta,tag\ndos,a', 0, [], 0],
])('%j already has of %j: %i', async (sheet, csv, count, toldBy, differing) => {
  const known = atOnce(findKnownCases(await draftOf(sheet), await read(csv)));
  expect({ ...known, pairs: known.pairs.size }).toEqual({ pairs: count, toldBy, differing });
});

test('of an export that overlaps, only the new traces are added, even with the same words', async () => {
  const traces = (...ids) =>
    ofSpans(...ids.map((trace) => span(trace, chat([user('Hola')], assistant('Sí')), { trace })));
  const draft = await draftOf(traces(1, 2));
  expect(atOnce(appendCases(draft, await read(traces(2, 3)), 'skip'))).toMatchObject({
    ids: [expect.stringMatching(/a3$/)],
    skipped: 1,
  });
});

test('an updated value keeps the kind that it has in the file', async () => {
  const draft = await draftOf('case_id,n\na,1\nb,2\nc,3');
  const file = await read('{"case_id":"a","n":10}\n{"case_id":"b","n":"20"}');
  draft.apply(atOnce(appendCases(draft, file, 'update')).assignments);
  expect(write('flat', draft.content)).toBe('{"n":10}\n{"n":"20"}\n{"n":"3"}\n');
  expect(atOnce(appendCases(draft, file, 'update'))).toMatchObject({ assignments: [], skipped: 2 });
});

test.each([
  ['[EMAIL_5] y [EMAIL_6],[EMAIL_5]', 0],
  ['[EMAIL_2] y [EMAIL_1],', 0],
  ['[EMAIL_5] y [EMAIL_6],[EMAIL_6]', 1],
  ['[EMAIL_5] y [EMAIL_5],[EMAIL_5]', 1],
  ['[EMAIL_5] y [PHONE_2],[EMAIL_5]', 1],
  ['[EMAIL_5] o [EMAIL_6],[EMAIL_5]', 1],
])('placeholders that are only numbered anew are no difference: %s', async (cells, differing) => {
  const draft = await draftOf('case_id,q,a\nx,[EMAIL_1] y [EMAIL_2],[EMAIL_1]');
  const file = await read(`case_id,q,a\nx,${cells}`);
  expect(atOnce(findKnownCases(draft, file)).differing).toBe(differing);
  const edit = atOnce(appendCases(draft, file, 'update'));
  expect(edit.updated).toBe(differing);
  draft.apply(edit.assignments);
  expect(rowsOf(draft)).toEqual([differing ? cells : '[EMAIL_1] y [EMAIL_2],[EMAIL_1]']);
});
