import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { ScratchFile } from '#node/scratch-file';
import { assertPassed, evaluateSuite } from './index';

test('a suite’s temporary files are closed when it ends, and its failures can still be listed', async () => {
  const folder = mkdtempSync(join(tmpdir(), 'goldsheet-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  // Enough lines not to be held in memory.
  const rows = Array.from({ length: 100 }, (_, at) => `"año ${at}${'\né'.repeat(600)}",no\n`);
  writeFileSync(join(folder, 'cases.csv'), `q,answer\n${rows.join('')}`);
  const criteria = [{ name: 'Sí', type: 'regex', pattern: 'sí' }];
  const suite = { version: 1, cases: 'cases.csv', output: { column: 'answer' }, criteria };
  writeFileSync(join(folder, 'suite.yaml'), JSON.stringify(suite));
  const append = vi.spyOn(ScratchFile.prototype, 'append');
  const close = vi.spyOn(ScratchFile.prototype, 'close');

  const report = await evaluateSuite(join(folder, 'suite.yaml'));
  expect(append).toHaveBeenCalled();
  expect(append.mock.contexts.filter((file) => !close.mock.contexts.includes(file)).length).toBe(0);
  expect(() => assertPassed(report)).toThrow('año 0');
});
