import { execFileSync } from 'node:child_process';
import { appendFileSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { open, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { Redactor } from '#core/formats/redaction/redactor';
import { importPath } from './import-path';
import { ScratchFile } from './scratch-file';

/** Enough lines to count as a large file, and enough text to reach the disk. */
const questions = Array.from({ length: 3000 }, (_, at) => `${at}${'\né'.repeat(20)}`);
const csv = `q,n\n${questions.map((text) => `"${text}",1\n`).join('')}`;

function newPath() {
  const folder = mkdtempSync(join(tmpdir(), 'goldsheet-'));
  onTestFinished(() => {
    vi.restoreAllMocks();
    vi.unstubAllEnvs();
    rmSync(folder, { recursive: true });
  });
  return join(folder, 'cases.csv');
}

const questionsIn = ({ cases }) => Array.from(cases, ({ cells }) => cells.c1);

test('a large file’s cases are not held, and a later edit does not reach them', async () => {
  const path = newPath();
  writeFileSync(path, csv);
  const file = await importPath(path, {});
  expect(Array.isArray(file.cases)).toBe(false);
  writeFileSync(path, 'q\nother');
  expect(questionsIn(file)).toEqual(questions);
});

test.each([
  ['a cut-off first line', '{"q": "cut\n{"q": "a"}\n'],
  ['a log’s text on line 2', '{"q": "a"}\nWarning: slow\n'],
  ['a log’s text on line 1', 'Loading\n{"q": "a"}\n'],
])('JSONL with %s is still read in parts', async (_, start) => {
  const path = newPath().replace(/csv$/, 'jsonl');
  writeFileSync(path, `${start}{"q": "b"}\n{"q": "c"}${'\n'.repeat(50_000)}`);
  await expect(importPath(path, {})).rejects.toThrow(/^Line [12] is not valid JSON/);
  const file = await importPath(path, { skipBadRows: true });
  expect(Array.isArray(file.cases)).toBe(false);
  expect(questionsIn(file)).toEqual(['a', 'b', 'c']);
});

test.skipIf(process.platform === 'win32')('a pipe gives its cases on every pass', async () => {
  const path = newPath();
  execFileSync('mkfifo', [path]);
  const [file] = await Promise.all([importPath(path, {}), writeFile(path, csv)]);
  expect([questionsIn(file), questionsIn(file)]).toEqual([questions, questions]);
});

test('a file that changes while it is read is refused', async () => {
  const path = newPath();
  writeFileSync(path, csv);
  const handle = await open(path);
  const handles = Object.getPrototypeOf(handle);
  await handle.close();
  const { read } = handles;
  vi.spyOn(handles, 'read').mockImplementationOnce(function (...given) {
    appendFileSync(path, 'late,1\n');
    return read.apply(this, given);
  });
  await expect(importPath(path, {})).rejects.toThrow('changed while it was read');
});

test('a large file is read where there is no temporary folder', async () => {
  const path = newPath();
  for (const name of ['TMPDIR', 'TEMP']) vi.stubEnv(name, `${path}.missing`);
  writeFileSync(path, csv);
  expect(questionsIn(await importPath(path, {}))).toEqual(questions);
});

test('text that is to be redacted cannot be read in the temporary files', async () => {
  const append = vi.spyOn(ScratchFile.prototype, 'append');
  onTestFinished(() => append.mockRestore());
  const path = newPath();
  writeFileSync(path, csv.replace('"0', '"rater@example.com'));
  const [first] = questionsIn(await importPath(path, {}, new Redactor()));
  expect(first).toMatch(/^\S*EMAIL\S*\né/);
  const written = Buffer.concat(append.mock.calls.map(([bytes]) => bytes));
  expect([written.length > 0, written.includes('example.com')]).toEqual([true, false]);
});
