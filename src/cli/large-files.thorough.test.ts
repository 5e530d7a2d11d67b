import { rmSync, statSync } from 'node:fs';
import { devNull } from 'node:os';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { parquetWriteBuffer } from 'hyparquet-writer';
import { expect, onTestFinished, test } from 'vitest';
import { evalFiles, folderWith, goldsheet, statuses, type Files } from './testing/command';

const suiteOf = (cases: string, more = {}) =>
  JSON.stringify({
    ...{ version: 1, cases, output: { column: 'answer' }, ...more },
    criteria: [{ name: 'Same', type: 'equals', expected: { column: 'wanted' } }],
  });

function temporary(files: Files) {
  const folder = folderWith(files);
  onTestFinished(() => rmSync(folder, { recursive: true }));
  return folder;
}

const columnData = [
  { name: 'answer', data: ['sí', 'no'] },
  { name: 'wanted', data: ['sí', 'sí'] },
];

test.each([
  ['a.csv.gz', gzipSync('answer,wanted\nsí,sí\nno,sí\n'), {}],
  ['a.parquet', new Uint8Array(parquetWriteBuffer({ columnData })), {}],
  ['a.json', '{"x":{"answer":1,"wanted":1},"y":{"answer":1,"wanted":2}}', { layout: 'cases' }],
])('a suite reads its cases from %s', (name, content, options) => {
  const { report } = evalFiles({
    'suite.yaml': suiteOf(name, { import: options }),
    [name]: content,
  });
  expect(statuses(report, 'Same')).toEqual(['pass', 'fail']);
});

test('an export that is too large to import says so', () => {
  // JSON spells each of these characters with six.
  const cwd = temporary({ 'a.csv': `input\n${`a${'\x01'.repeat(30_000)}\n`.repeat(1200)}` });
  const { status, stderr } = goldsheet(['convert', 'a.csv', '--to', 'golden', '-o', devNull], cwd);
  expect(stderr).toMatch(/cannot read it back: it is 2\d\d MB, and the limit is 200 MB/);
  expect(status).toBe(0);
}, 90_000);

test('a report that is longer than a string can be serves as a baseline', () => {
  const rows = `a${'\x01'.repeat(10 ** 6)},x\n`.repeat(90);
  const cwd = temporary({ 'suite.yaml': suiteOf('a.csv'), 'a.csv': `answer,wanted\n${rows}` });
  expect(goldsheet(['eval', 'suite.yaml', '--report', 'b.json'], cwd).status).toBe(1);
  expect(statSync(join(cwd, 'b.json')).size).toBeGreaterThan(2 ** 29);
  const { status, stderr } = goldsheet(['eval', 'suite.yaml', '--baseline', 'b.json'], cwd);
  expect([status, stderr]).toEqual([0, expect.not.stringContaining('baseline')]);
}, 150_000);
