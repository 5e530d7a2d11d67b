import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { Problem } from '#core/model/problem';
import { printable } from '#core/report/log-text';
import { writeFile } from '#node/write-file';
import answer from './starter/answer.mjs?raw';
import cases from './starter/cases.csv?raw';
import suite from './starter/suite.yaml?raw';

const starter = { 'suite.yaml': suite, 'cases.csv': cases, 'answer.mjs': answer };

export async function init(folder: string): Promise<void> {
  const taken = Object.keys(starter)
    .map((name) => join(folder, name))
    .filter(existsSync);
  if (taken.length > 0) {
    throw new Problem(
      `Nothing was written, as that would replace ${taken.join(', ')}. Name another folder.`,
    );
  }
  for (const [name, text] of Object.entries(starter)) await writeFile(join(folder, name), [text]);
  const place = folder === '.' ? 'this folder' : folder;
  console.log(
    printable(`Wrote suite.yaml, cases.csv and answer.mjs in ${place}.

Next, from ${place}:
  1. Run the suite: goldsheet eval suite.yaml
  2. Put your cases in cases.csv, and call your application in answer.mjs.
  3. Run the same command in CI. It exits with 1 when the gate fails.

To edit these files as a sheet: goldsheet serve . --allow-commands`),
  );
}
