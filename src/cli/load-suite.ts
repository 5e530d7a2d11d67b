import { basename, dirname, isAbsolute, join } from 'node:path';
import type { DatasetContent } from '#core/dataset/model';
import type { Suite } from '#core/evals/suite';
import { datasetFromSuite } from '#core/evals/suite-dataset';
import { parseSuite } from '#core/evals/suite-file';
import { decode } from '#core/formats/decode';
import { importFile, type ImportedFile, type ImportOptions } from '#core/formats/import';
import { ImportProblem } from '#core/formats/import-options';
import { Problem } from '#core/problem';
import { readBytes } from './files';
import { notify } from './terminal';

export async function loadSuite(path: string): Promise<{ suite: Suite; dataset: DatasetContent }> {
  const file = parseSuite(await readSuiteText(path), path);
  const { suite } = file;
  const casesPath = isAbsolute(suite.cases) ? suite.cases : join(dirname(path), suite.cases);
  const imported = await readCases(casesPath, suite.import);
  for (const notice of imported.notices) notify(`${casesPath}: ${notice}`);
  return { suite, dataset: datasetFromSuite(file, imported) };
}

async function readSuiteText(path: string): Promise<string> {
  const bytes = await readBytes(path);
  try {
    return decode(bytes);
  } catch {
    throw new Problem(`${path} is not UTF-8 text. Save it as UTF-8.`);
  }
}

async function readCases(path: string, options?: ImportOptions): Promise<ImportedFile> {
  const bytes = await readBytes(path);
  try {
    return await importFile(bytes, basename(path), options);
  } catch (error) {
    if (!(error instanceof ImportProblem)) throw error;
    // A gate must see every case, so leaving out bad rows is no remedy here.
    const remedy = error.remedies.find(({ options }) => !options.skipBadRows);
    const hint = remedy ? `\nIn the suite, try: import: ${JSON.stringify(remedy.options)}` : '';
    throw new Problem(`${path}: ${error.message}${hint}`);
  }
}
