import { expect, test } from 'vitest';
import { read } from './testing/files';

test.each([
  ['q,n\nuno,1\ndos,2\nTotal,3\n', /total on line 4/],
  ['q;n\nuno;1,5\nSumme:;1,5 €\n', /total on line 3/],
  ['q,peso\n,(kg)\nuno,1\n', /Line 2 looks like units/],
  ['Caso,,Nota\nq,a,n\nuno,dos,3\n', /two rows, choose line 2/],
  ['q,a\n', /no cases below it/],
  ['q,a\nTotal,la suma de todo\nuno,1\n', /^$/],
  ['q,a\n(a),(b)\n(c),(d)\n', /^$/],
])('%j keeps every row, and says %s', async (text, notice) => {
  const { cases, notices } = await read(text);
  expect(cases).toHaveLength(text.split('\n').length - 2);
  expect(notices.filter((each) => !each.includes('separator')).join()).toMatch(notice);
});

test('separators inside quotes do not count towards a row’s width', async () => {
  expect((await read(`q,a\n1,"""${','.repeat(20_000)}"\n`)).cases).toHaveLength(1);
});
