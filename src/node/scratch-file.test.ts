import { randomUUID } from 'node:crypto';
import { writeSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { ScratchFile } from './scratch-file';

vi.mock('node:fs', { spy: true });

test('memory stands in for a missing folder, which is named once that is too little', () => {
  const folder = join(tmpdir(), randomUUID());
  for (const name of ['TMPDIR', 'TEMP']) vi.stubEnv(name, folder);
  onTestFinished(() => void vi.unstubAllEnvs());
  const file = new ScratchFile('the results');
  for (const text of ['abc', 'def']) file.append(Buffer.from(text));
  const readFrom = (start) => file.read(Buffer.alloc(3), start).toString();
  expect([1, 4, 6, 9].map(readFrom)).toEqual(['bcd', 'ef', '', '']);

  expect(() => file.append(new Uint8Array(2 ** 29))).toThrow(
    `Cannot keep the results in a temporary file in ${folder}: no such file or directory.`,
  );
});

test('memory takes what a full disk does not', () => {
  const file = new ScratchFile('the results');
  onTestFinished(() => file.close());
  file.append(Buffer.from('abc'));
  vi.mocked(writeSync).mockImplementationOnce(() => {
    throw new Error('no space left on device');
  });
  for (const text of ['def', 'gh']) file.append(Buffer.from(text));
  const readFrom = (start) => file.read(Buffer.alloc(3), start).toString();
  expect([0, 2, 3, 6].map(readFrom)).toEqual(['abc', 'cde', 'def', 'gh']);
  expect(() => file.append(new Uint8Array(2 ** 29))).toThrow('no space left on device');
});
