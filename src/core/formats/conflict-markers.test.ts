import { expect, test } from 'vitest';
import { problemOf, read, readGrid } from './testing/files';

const conflict = (ours, theirs) => `<<<<<<< HEAD\n${ours}\n=======\n${theirs}\n>>>>>>> main\n`;

test.each([
  ['a.csv', `q,v\na,b\n${conflict('c,d', 'c,e')}`, 3],
  ['a.csv', `q\r\na\r\n${conflict('b', 'c').replaceAll('\n', '\r\n')}`, 3],
  ['a.csv', `${conflict('q,v', 'q,w')}a,b\n`, 1],
  ['a.csv', `q,v\n"a\n${conflict('b",c', 'b",d')}`, 3],
  ['a.tsv', `q\tv\n${conflict('a\tb\n||||||| base\na\tc', 'a\td')}`, 2],
  ['a.jsonl', `{"q":1}\n${conflict('{"q":2}', '{"q":3}')}`, 2],
  ['a.md', `| q |\n|---|\n${conflict('| a |', '| b |')}`, 3],
])('%s with a git conflict is refused', async (name, text, line) => {
  const { message, remedies } = await problemOf(read(text, name));
  expect(message).toMatch(`Line ${line} begins a git conflict`);
  expect(remedies).toEqual([]);
});

test('a conflict within one cell is a case, and so is a lone marker', async () => {
  const cell = `Resolve:\n${conflict('a', 'b')}Thanks`;
  expect(await readGrid(`q;v\n1;"${cell}"\n<<<<<<< x;2\n`)).toEqual([
    ['q', 'v'],
    ['1', cell],
    ['<<<<<<< x', '2'],
  ]);
});
