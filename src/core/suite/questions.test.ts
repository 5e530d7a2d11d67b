import { expect, test } from 'vitest';
import { importFile } from '#core/formats/import';
import { questionsOf } from '#core/model/labels/questions';
import { variantsOf } from '#core/model/variants';
import { suiteFromDataset } from './from-dataset';
import { parseSuite } from './parse';
import { datasetFromSuite } from './to-dataset';

const head = `version: 1
cases: cases.csv
output: { column: a }
variants: { old: { column: b } }
criteria: [{ name: Valid, type: json }]
questions:
  - { name: Tone, type: choice, options: [007, true] }
`;

async function read(text) {
  const cases = await importFile(new TextEncoder().encode('Año,a,b\nx,y,z\n'), 'cases.csv');
  return datasetFromSuite(parseSuite(text, 'suite.yaml'), cases);
}

test('questions are read by name, and For CI writes them back', async () => {
  const dataset =
    await read(`${head}  - { name: Clear, type: scale, min: 1, max: 5, columns: [Año] }
  - { name: Better, type: preference, between: [old, output], guidance: Be fair. }`);
  const [first, old] = variantsOf(dataset.settings);
  expect(questionsOf(dataset.settings)).toMatchObject([
    { name: 'Tone', about: 'output', kind: 'choice', options: ['007', 'true'] },
    { name: 'Clear', about: 'case', kind: 'scale', columns: [dataset.columns[0].id] },
    { name: 'Better', about: 'pair', between: [old.id, first.id], guidance: 'Be fair.' },
  ]);
  expect(parseSuite(suiteFromDataset(dataset).suite, 'suite.yaml').suite.questions).toEqual([
    { name: 'Tone', type: 'choice', options: ['007', 'true'] },
    { name: 'Clear', type: 'scale', min: 1, max: 5, columns: ['ano'] },
    { name: 'Better', type: 'preference', between: ['old', 'output'], guidance: 'Be fair.' },
  ]);
});

test.each([
  ['{ name: A, type: stars }', 'questions[1].type: A question needs a type'],
  ['{ name: tone, type: text }', 'There is already a question “Tone”.'],
  ['{ name: A, type: text, options: [a] }', 'Unknown key “options”'],
  ['{ name: A, type: scale, min: 5, max: 1 }', 'A scale goes from a lower number'],
  ['{ name: A, type: choice, options: [a] }', 'Give at least two options.'],
  ['{ name: A, type: text, columns: [gone] }', 'cases.csv has no column “gone”'],
  ['{ name: A, type: preference, between: [old, new] }', 'There is no variant named “new”'],
  ['{ name: A, type: preference, between: [old, old] }', 'Choose two different variants.'],
])('%s is refused with its line', async (question, message) => {
  await expect(read(`${head}  - ${question}\n`)).rejects.toThrow(`line 8: ${message}`);
});
