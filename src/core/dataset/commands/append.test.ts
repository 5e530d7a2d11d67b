import { expect, test } from 'vitest';
import { read, write } from '../../formats/testing/files';
import { inverseOf } from '../change';
import { Draft } from '../draft';
import { appendCases } from './append';

const draftOf = async (text) =>
  new Draft({ ...(await read(text)), settings: { name: 'A' }, criteria: [] });

test('columns are matched by name, a taken id is replaced, and values keep their kind', async () => {
  const draft = await draftOf('case_id,q,n\na,uno,1');
  const before = write('jsonl', draft.content);
  const file = await read('{"case_id":"a","m":[1],"n":2,"Q":"dos"}\n{"case_id":"b","n":"3"}');
  const applied = draft.apply(appendCases(draft, file).assignments);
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
  expect(() => appendCases(draft, file)).toThrow('501 columns');
});
