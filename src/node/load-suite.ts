import { basename, dirname, isAbsolute, join } from 'node:path';
import { importFile, type ImportedFile, type ImportOptions } from '#core/formats/import';
import { ImportProblem } from '#core/formats/import-options';
import { leftBehind } from '#core/formats/tools/rebuilt';
import { Problem } from '#core/model/problem';
import type { SuiteDataset } from '#core/report/suite-dataset';
import { gitConflictIn, parseSuite, type SuiteFile } from '#core/suite/parse';
import { readingOf } from '#core/suite/reading';
import { checkScriptFiles } from '#core/suite/script-files';
import { datasetFromSuite } from '#core/suite/to-dataset';
import { readBytes, readText } from './files';
import { importPath } from './import-path';

export interface LoadedSuite extends SuiteFile {
  readonly dataset: SuiteDataset;
  /** Where its command runs, and its replies are cached. */
  readonly folder: string;
  /** Of the suite, its cases and the texts that it names. */
  readonly paths: readonly string[];
}

/** A process that lives on aborts `ended` once it has no more use for the cases. */
export async function loadSuite(
  path: string,
  tell: (notice: string) => void,
  amend = (file: SuiteFile): SuiteFile => file,
  ended?: AbortSignal,
): Promise<LoadedSuite> {
  const paths = [path];
  function besideSuite(name: string): string {
    const found = isAbsolute(name) ? name : join(dirname(path), name);
    paths.push(found);
    return found;
  }
  function readNamed(name: string): string {
    const text = readText(besideSuite(name));
    // Only a notice, since a prompt may show a conflict on purpose.
    const conflict = gitConflictIn(text, name);
    if (conflict) tell(conflict);
    return text;
  }
  const file = amend(parseSuite(readText(path), path, readNamed));
  await checkScriptFiles(file);
  const { suite } = file;
  const casesPath = besideSuite(suite.cases);
  const hint = (options: string): string => `In the suite, try: import: ${options}`;
  const importing = importPath(casesPath, readingOf(suite), undefined, ended);
  const imported = await withHint(importing, casesPath, hint);
  for (const notice of [...imported.notices, ...leftBehind(imported.rebuilt)])
    tell(`${casesPath}: ${notice}`);
  return { ...file, paths, folder: dirname(path), dataset: datasetFromSuite(file, imported) };
}

/** Reads a file whole. `hintFor` says how to give the options that would mend a fault. */
export async function readCases(
  path: string,
  options: ImportOptions | undefined,
  hintFor: (options: string) => string,
): Promise<ImportedFile> {
  const bytes = await readBytes(path, 'A suite can name a larger file of CSV or JSONL.');
  return withHint(importFile(bytes, basename(path), options), path, hintFor);
}

async function withHint<Read>(
  reading: Promise<Read>,
  path: string,
  hintFor: (options: string) => string,
): Promise<Read> {
  try {
    return await reading;
  } catch (error) {
    if (!(error instanceof ImportProblem)) throw error;
    // A gate must see every case, so leaving out bad rows is no remedy here.
    const remedy = error.remedies.find(({ options }) => !options.skipBadRows);
    const hint = remedy ? `\n${hintFor(JSON.stringify(remedy.options))}` : '';
    throw new Problem(`${path}: ${error.message}${hint}`);
  }
}
