import { expect, test } from 'vitest';
import { Draft } from '#core/model/draft';
import { openFolder } from './folder';

async function convert(column: string) {
  const files = new Map([
    ['suite.yaml', Buffer.from(`version: 1\ncases: a.md\noutput: { column: ${column} }\n`)],
    ['a.md', Buffer.from('| answer | Answer | Best Try |\n|-|-|-|\n| Lima | Cusco | Ica |\n')],
  ]);
  const empty = new Draft({ settings: { name: '' }, columns: [], criteria: [], cases: [] });
  return (await openFolder('/a/suite.yaml', files, empty, empty)).convert().map(({ path }) => path);
}

test('converting does not point the suite at another column', async () => {
  await expect(convert('Answer')).rejects.toThrow('write answer_2 in its place');
  for (const column of ['answer', 'answer_2', 'Best Try'])
    expect(await convert(column)).toEqual(['a.jsonl', 'suite.yaml']);
});
