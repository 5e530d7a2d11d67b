import { expect, test } from '@playwright/test';
import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { folderWith, goldsheet } from '../../src/cli/testing/command';
import { runProgram } from './python';

const texts = ['¿Pingüino? 企鹅 🐧', '=1+1', '@sum', '+2+3', '- item', '-5', "'=x", 'a;"b"\nfin'];
const xlsxOnly = ['00750', '1/2', 'con\x01trol', '_x0041_', ' margen '];
const linesOf = (cells: string[]) => cells.map((q) => `${JSON.stringify({ q })}\n`).join('');
const typed =
  'año,fecha,hora,parte,suma,id\nmañana,2024-01-31,09:30:00,12.50%,=0.1+0.2,123456789012345\n';

let folder: string;
test.describe.configure({ timeout: 180_000 });
test.beforeAll(() => {
  folder = folderWith({
    'csv.jsonl': linesOf(texts),
    'xlsx.jsonl': linesOf([...texts, ...xlsxOnly]),
    'typed.csv': typed,
  });
});
test.afterAll(() => rmSync(folder, { recursive: true }));

/** Opens a file and saves it into `saved/`. CSV is read as UTF-8, with dates found and formulas run. */
async function saveAs(format: string, name: string) {
  const profile = `-env:UserInstallation=${pathToFileURL(join(folder, 'profile'))}`;
  const filter = name.endsWith('.csv')
    ? ['--infilter=CSV:44,34,76,1,,1033,false,true,false,false,false,0,true']
    : [];
  const saving = ['--headless', ...filter, '--convert-to', format, '--outdir', 'saved', name];
  const { status, stderr } = await runProgram(['soffice', profile, ...saving], folder);
  expect(status, stderr).toBe(0);
}

function convert(...args: string[]) {
  const { status, stdout, stderr } = goldsheet(['convert', ...args], folder);
  expect(status, stderr).toBe(0);
  return stdout;
}

test('LibreOffice opens our CSV with its accents, and runs no formula', async () => {
  convert('csv.jsonl', '--to', 'csv', '-o', 'ours.csv');
  await saveAs('fods', 'ours.csv');
  const opened = readFileSync(join(folder, 'saved/ours.fods'), 'utf8');
  expect(opened).toContain('¿Pingüino? 企鹅 🐧');
  expect(opened).toContain('=1+1');
  expect(opened).toContain('office:value="-5"');
  expect(opened).not.toContain('table:formula');
});

test('our workbook, opened and saved by LibreOffice, keeps every cell and id', async () => {
  convert('xlsx.jsonl', '--to', 'xlsx', '-o', 'ours.xlsx');
  await saveAs('xlsx', 'ours.xlsx');
  expect(convert('saved/ours.xlsx', '--to', 'jsonl')).toBe(convert('xlsx.jsonl', '--to', 'jsonl'));
});

test('a workbook that LibreOffice made reads as it shows, and its other formats are named', async () => {
  await saveAs('xlsx', 'typed.csv');
  expect(JSON.parse(convert('saved/typed.xlsx', '--to', 'flat'))).toEqual({
    ano: 'mañana',
    fecha: '2024-01-31',
    hora: expect.stringMatching(/^09:30:00( AM)?$/),
    parte: '12.50%',
    suma: '0.3',
    id: '123456789012345',
  });
  for (const format of ['xls', 'ods']) {
    await saveAs(format, 'typed.csv');
    const { status, stderr } = goldsheet(
      ['convert', `saved/typed.${format}`, '--to', 'flat'],
      folder,
    );
    expect([status, stderr]).toEqual([2, expect.stringContaining(`(.${format})`)]);
  }
});
