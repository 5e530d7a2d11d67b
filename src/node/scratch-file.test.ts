import { randomUUID } from 'node:crypto';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { ScratchFile } from './scratch-file';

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
