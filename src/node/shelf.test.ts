import { mkdtempSync, readdirSync, rmdirSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { shelfFor } from './shelf';

test('a shelf gives back its texts, and leaves no file to find', () => {
  const folder = mkdtempSync(join(tmpdir(), 'goldsheet-'));
  for (const name of ['TMPDIR', 'TEMP']) vi.stubEnv(name, folder);
  onTestFinished(() => void vi.unstubAllEnvs());
  const shelf = shelfFor({ cases: [] });
  const texts = ['東京', 'a'.repeat(100_000), '🐧'];
  const readers = texts.map((text) => shelf.put(text));
  expect(readers.map((read) => read())).toEqual(texts);
  expect(readdirSync(folder)).toEqual([]);
  rmdirSync(folder);
});
