import fc from 'fast-check';
import { expect, test } from 'vitest';
import { ImportProblem } from './import-options';
import { gridOf, read, readGrid } from './testing/files';

const table = '| q | a |\n|:--|--:|\n| norte \\| sur | uno<br>dos |\n';

test.each([
  ['a.md', table],
  ['A.MD', `Aquí están:\n\n${table}\nFin.`.replaceAll('\n', '\r\n')],
  ['a.txt', `# Casos\n\n${table}`],
  ['a.csv', `\`\`\`markdown\n${table}\`\`\``],
  ['a.md', 'q | a\n--- | ---\nnorte \\| sur | uno<br/>dos'],
])('a table in %s: %j', async (name, text) => {
  expect(await readGrid(text, name)).toEqual([
    ['q', 'a'],
    ['norte | sur', 'uno\ndos'],
  ]);
});

test('a second table is pointed out, and can be chosen', async () => {
  const text = `${table}\n| z |\n|---|\n| 1 |\n`;
  expect((await read(text, 'a.md')).notices.join()).toContain('choose its header row: line 5');
  expect(await readGrid(text, 'a.md', { headerRow: 5 })).toEqual([['z'], ['1']]);
});

test('a table inside a CSV cell stays a cell', async () => {
  expect(gridOf(await read(`q,a\n1,"\n${table}"`))[1]).toEqual(['1', table.trim()]);
});

test.each([
  [`${table}| 1 | 2 | 3 |`, /^Line 4 has 3 fields/],
  ['Solo texto.', /no Markdown table/],
])('%j is refused', (text, message) => expect(read(text, 'a.md')).rejects.toThrow(message));

test('mangled Markdown gives rows or a named problem', async () => {
  const junk = fc.string({ unit: fc.constantFrom(...'|-:\\\n\r a#`') });
  const property = fc.asyncProperty(junk, fc.nat(table.length), fc.nat(5), (text, at, cut) =>
    read(table.slice(0, at) + text + table.slice(at + cut), 'a.md').then(
      (file) => void expect(file.cases.length).toBeLessThan(text.length + 3),
      (error) => void expect(error).toBeInstanceOf(ImportProblem),
    ),
  );
  await fc.assert(property, { seed: 7, numRuns: 1000 });
}, 30_000);
