import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { folderWith, goldsheet } from './testing/command';

test('the suite passes as written, and fails when the application breaks', () => {
  const root = folderWith({});
  expect(goldsheet(['init', 'my evals/año'], root)).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(
      /goldsheet eval suite.yaml.*goldsheet serve \. --allow-commands/s,
    ),
  });
  const folder = join(root, 'my evals/año');
  expect(goldsheet(['eval', 'suite.yaml'], folder).status).toBe(0);
  writeFileSync(join(folder, 'answer.mjs'), 'console.log("other")');
  expect(goldsheet(['eval', 'suite.yaml'], folder).status).toBe(1);
});

test('nothing is written where a file is in the way', () => {
  const folder = folderWith({ 'cases.csv': 'mine' });
  expect(goldsheet(['init'], folder)).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('would replace cases.csv'),
  });
  expect(goldsheet(['init', 'cases.csv'], folder)).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('Cannot write cases.csv'),
  });
  expect(readdirSync(folder)).toEqual(['cases.csv']);
  expect(readFileSync(join(folder, 'cases.csv'), 'utf8')).toBe('mine');
});
