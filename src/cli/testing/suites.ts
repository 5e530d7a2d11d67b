import { rmSync } from 'node:fs';
import { onTestFinished } from 'vitest';
import { startFakeServer } from '#providers/testing/fake-server';
import { folderWith, type Files } from './command';

export async function serverForTest() {
  const server = await startFakeServer();
  onTestFinished(() => server.close());
  return server;
}

const capitals = 'country,Best Answer\nPerú,Lima\nChile,Santiago\n';
export const equalsBest = '{ name: Capital, type: equals, expected: { column: best_answer } }';

/** A folder with a suite on `capitals`, whose own lines begin at line 3. */
export function suiteFolder(lines: string, files: Files = {}) {
  const suite = `version: 1\ncases: cases.csv\n${lines}\n`;
  const folder = folderWith({ 'suite.yaml': suite, 'cases.csv': capitals, ...files });
  onTestFinished(() => rmSync(folder, { recursive: true }));
  return folder;
}
